//! Writes snapshots, in an order that leaves a whole save wherever it is cut short.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::disk::{absent_is_fine, sync_folder_of, with_suffix};
use super::folder::HeroFiles;
use super::recording::Recording;
use super::snapshot::Snapshot;
use super::{Disk, format};

/// A clone writes on where the other left off, so it can go to another thread.
#[derive(Clone, Debug)]
pub struct Writer {
    disk: Disk,
    files: HeroFiles,
    /// The chunks that the recording's file holds, and their end.
    recorded: Arc<Mutex<(usize, u64)>>,
}

impl Writer {
    pub fn new(disk: &Disk, files: &HeroFiles, recorded: (usize, u64)) -> Self {
        Self { disk: disk.clone(), files: files.clone(), recorded: Arc::new(Mutex::new(recorded)) }
    }

    pub fn write(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        let Self { disk, files, .. } = self;
        self.extend_recording(recording)?;
        let staged = disk.stage(&files.snapshot, &snapshot.encode(), true)?;
        disk.rename(&files.snapshot, &files.previous).or_else(absent_is_fine)?;
        disk.rename(&staged, &files.snapshot)?;
        sync_folder_of(&files.snapshot);
        Ok(())
    }

    pub fn write_first(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        if snapshot.step > 0 {
            return self.write(snapshot, recording);
        }
        // Not synced, since no turn can be lost by it and the first frame is waiting.
        self.disk.rename(&self.disk.stage(&self.files.snapshot, &snapshot.encode(), false)?, &self.files.snapshot)
    }

    /// Gives a file a name that is never written to, or with `copy` a twin of that name.
    pub fn keep(&self, path: &Path, copy: bool) -> io::Result<()> {
        let kept = (1..).map(|number| with_suffix(path, &format!(".kept-{number}"))).find(|kept| !kept.exists());
        let kept = kept.unwrap_or_default();
        // What cannot be read has given the run nothing, so it can move.
        match copy.then(|| format::read(path)) {
            Some(Ok(Some(bytes))) => self.disk.rename(&self.disk.stage(path, &bytes, true)?, &kept),
            _ => self.disk.rename(path, &kept).or_else(absent_is_fine),
        }
    }

    fn extend_recording(&self, recording: &Recording) -> io::Result<()> {
        let mut recorded = self.recorded.lock().unwrap_or_else(PoisonError::into_inner);
        // If the file has been deleted or cut meanwhile, it is written again from its start.
        let is_whole = std::fs::metadata(&self.files.recording).is_ok_and(|file| file.len() >= recorded.1);
        let (chunks, length) = if recorded.0 > 0 && is_whole { *recorded } else { (0, 0) };
        *recorded = (chunks, length);
        let (file, bytes) = (self.disk.open_at(&self.files.recording, length)?, recording.encode_from(chunks));
        self.disk.write(&file, &bytes)?;
        self.disk.sync(&file)?;
        *recorded = (recording.chunk_count(), length + bytes.len() as u64);
        Ok(())
    }
}
