//! Writes snapshots, in an order that leaves a whole save wherever it is cut short.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::disk::{absent_is_fine, sync_folder_of, with_suffix};
use super::format::{self, MAX_FILE_BYTES};
use super::recording::Recording;
use super::{Disk, HeroFiles, Snapshot};

/// How much of a recording its file holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recorded {
    pub chunks: usize,
    pub bytes: u64,
}

/// A clone writes on where the other left off, so it can go to another thread.
#[derive(Clone, Debug)]
pub struct Writer {
    disk: Disk,
    files: HeroFiles,
    recorded: Arc<Mutex<Recorded>>,
}

impl Writer {
    pub fn new(disk: &Disk, files: &HeroFiles, recorded: Recorded) -> Self {
        Self {
            disk: disk.clone(),
            files: files.clone(),
            recorded: Arc::new(Mutex::new(recorded)),
        }
    }

    pub fn write(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        let Self { disk, files, .. } = self;
        let bytes = snapshot.encode()?;
        self.extend_recording(recording)?;
        let staged = disk.stage(&files.snapshot, &bytes, true)?;
        disk.rename(&files.snapshot, &files.previous)
            .or_else(absent_is_fine)?;
        disk.rename(&staged, &files.snapshot)?;
        sync_folder_of(&files.snapshot);
        Ok(())
    }

    pub fn write_first(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        if snapshot.step > 0 {
            return self.write(snapshot, recording);
        }
        // Not synced, since no turn can be lost by it and the first frame is waiting.
        self.disk.rename(
            &self
                .disk
                .stage(&self.files.snapshot, &snapshot.encode()?, false)?,
            &self.files.snapshot,
        )
    }

    /// Replaces each file of an older format with one of today's. Every file names its own format,
    /// and the journal goes only when both snapshots are past it, so each stage is a whole save.
    pub fn upgrade(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        let Self { disk, files, .. } = self;
        let snapshot = snapshot.encode()?;
        let recorded = recording.encode()?;
        disk.replace(&files.recording, &recorded)?;
        *self.recorded() = Recorded {
            chunks: recording.chunk_count(),
            bytes: recorded.len() as u64,
        };
        disk.replace(&files.previous, &snapshot)?;
        disk.replace(&files.snapshot, &snapshot)?;
        disk.remove(&files.journal)
    }

    /// Gives a file a name that is never written to, or with `copy` a twin of that name.
    pub fn keep(&self, path: &Path, copy: bool) -> io::Result<()> {
        let kept = (1..)
            .map(|number| with_suffix(path, &format!(".kept-{number}")))
            .find(|kept| !kept.exists());
        let kept = kept.unwrap_or_default();
        // What cannot be read has given the run nothing, so it can move.
        match copy.then(|| format::read(path)) {
            Some(Ok(Some(bytes))) => self
                .disk
                .rename(&self.disk.stage(path, &bytes, true)?, &kept),
            _ => self.disk.rename(path, &kept).or_else(absent_is_fine),
        }
    }

    fn recorded(&self) -> MutexGuard<'_, Recorded> {
        self.recorded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn extend_recording(&self, recording: &Recording) -> io::Result<()> {
        let mut recorded = self.recorded();
        // If the file has been deleted or cut meanwhile, it is written again from its start.
        let is_whole =
            std::fs::metadata(&self.files.recording).is_ok_and(|file| file.len() >= recorded.bytes);
        if recorded.chunks == 0 || !is_whole {
            *recorded = Recorded::default();
        }
        let more = recording.encode_from(recorded.chunks);
        let bytes = recorded.bytes + more.len() as u64;
        format::check_size("recording", bytes, MAX_FILE_BYTES)?;
        let file = self.disk.open_at(&self.files.recording, recorded.bytes)?;
        self.disk.write(&file, &more)?;
        self.disk.sync(&file)?;
        *recorded = Recorded {
            chunks: recording.chunk_count(),
            bytes,
        };
        Ok(())
    }
}
