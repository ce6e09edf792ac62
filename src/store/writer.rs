//! Writes snapshots and the recording, in an order that leaves a whole save wherever it is cut short.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use super::disk::{Durability, with_suffix};
use super::format::{self, MAX_FILE_BYTES};
use super::recording::Recording;
use super::{Disk, HeroFiles, Snapshot};

/// How much of a recording its file holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecordingExtent {
    pub chunks: usize,
    pub bytes: u64,
}

/// Writes one hero's files, except the journal. Clones share their place in the recording, so a clone can write on another thread.
#[derive(Clone, Debug)]
pub struct SaveWriter {
    disk: Disk,
    files: HeroFiles,
    extent: Arc<Mutex<RecordingExtent>>,
    /// Whether the snapshot that the run began or resumed with, and the folders above it, have been synced.
    is_start_synced: Arc<AtomicBool>,
}

impl SaveWriter {
    pub fn new(disk: &Disk, files: &HeroFiles, extent: RecordingExtent) -> Self {
        Self {
            disk: disk.clone(),
            files: files.clone(),
            extent: Arc::new(Mutex::new(extent)),
            is_start_synced: Arc::default(),
        }
    }

    /// Waits until all that the journal has been given would survive a power cut.
    pub fn sync(&self) -> io::Result<()> {
        let Self { disk, files, .. } = self;
        if self.is_start_synced.load(Ordering::Relaxed) {
            return disk.sync_if_present(&files.journal);
        }

        disk.sync_if_present(&files.snapshot)?;
        disk.sync_if_present(&files.journal)?;
        disk.sync_folders_above(&files.journal);
        // If a full disk has kept the journal from being made, the next call must sync the folders
        // again.
        self.is_start_synced
            .store(files.journal.exists(), Ordering::Relaxed);
        Ok(())
    }

    /// Brings the recording up to date, then writes the snapshot. The old snapshot becomes the previous one.
    pub fn write(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        let Self { disk, files, .. } = self;
        let bytes = snapshot.encode()?;
        self.extend_recording(recording)?;

        let temporary = disk.write_temporary(&files.snapshot, &bytes, Durability::Synced)?;
        disk.rename_if_present(&files.snapshot, &files.previous_snapshot)?;
        disk.rename(&temporary, &files.snapshot)?;
        disk.sync_folder(&files.folder);
        Ok(())
    }

    /// Writes a run into a folder that holds none.
    pub fn write_first(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        if snapshot.header.step > 0 {
            return self.write(snapshot, recording);
        }
        // No turn can be lost yet and the first frame is waiting, so the sync is left for later.
        self.disk
            .replace_unsynced(&self.files.snapshot, &snapshot.encode()?)
    }

    /// Replaces the files of an older format with ones of the current format. Every file names its own
    /// format, and the journal goes only when both snapshots are past it, so each stage is a whole save.
    pub fn upgrade(&self, snapshot: &Snapshot, recording: &Recording) -> io::Result<()> {
        let Self { disk, files, .. } = self;
        let snapshot_bytes = snapshot.encode()?;
        let recording_bytes = recording.encode()?;

        disk.replace(&files.recording, &recording_bytes)?;
        *self.lock_extent() = RecordingExtent {
            chunks: recording.chunk_count(),
            bytes: recording_bytes.len() as u64,
        };

        disk.replace(&files.previous_snapshot, &snapshot_bytes)?;
        disk.replace(&files.snapshot, &snapshot_bytes)?;
        disk.remove(&files.journal)
    }

    /// Makes the previous snapshot a copy of the newest.
    pub fn duplicate_snapshot(&self) -> io::Result<()> {
        let bytes = fs::read(&self.files.snapshot)?;
        self.disk.replace(&self.files.previous_snapshot, &bytes)
    }

    /// Renames a file to `NAME.kept-N`, which the game never writes to.
    pub fn move_aside(&self, path: &Path) -> io::Result<()> {
        self.disk.rename_if_present(path, &unused_kept_path(path))
    }

    /// Copies a file to `NAME.kept-N`.
    pub fn copy_aside(&self, path: &Path) -> io::Result<()> {
        let Ok(Some(bytes)) = format::read(path) else {
            // The run uses nothing of a file that cannot be read, so it can be moved instead.
            return self.move_aside(path);
        };
        let temporary = self
            .disk
            .write_temporary(path, &bytes, Durability::Synced)?;
        self.disk.rename(&temporary, &unused_kept_path(path))
    }

    fn lock_extent(&self) -> MutexGuard<'_, RecordingExtent> {
        self.extent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Appends the chunks that the recording's file does not hold yet.
    fn extend_recording(&self, recording: &Recording) -> io::Result<()> {
        let mut extent = self.lock_extent();

        // If the file has been deleted or cut meanwhile, it is written again from its start.
        let is_intact =
            fs::metadata(&self.files.recording).is_ok_and(|file| file.len() >= extent.bytes);
        if !is_intact {
            *extent = RecordingExtent::default();
        }

        let new_bytes = recording.encode_beyond(*extent);
        if new_bytes.is_empty() {
            return Ok(());
        }
        let new_size = extent.bytes + new_bytes.len() as u64;
        format::check_size("recording", new_size, MAX_FILE_BYTES)?;

        let file = self.disk.open_at(&self.files.recording, extent.bytes)?;
        self.disk.write(&file, &new_bytes)?;
        self.disk.sync(&file)?;
        *extent = RecordingExtent {
            chunks: recording.chunk_count(),
            bytes: new_size,
        };
        Ok(())
    }
}

fn unused_kept_path(path: &Path) -> PathBuf {
    (1..)
        .map(|number| with_suffix(path, &format!(".kept-{number}")))
        .find(|kept| !kept.exists())
        .expect("the numbers never run out")
}
