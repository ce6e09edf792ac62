//! Keeps two processes from writing one hero's files.

use std::fs::{self, TryLockError};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use super::Disk;
use super::disk::is_absent;
use super::folder::HeroFiles;

/// The right to write one hero's files. It is not held until [`HeroLock::acquire`] succeeds.
#[derive(Debug)]
pub struct HeroLock {
    files: HeroFiles,
    /// The lock is on a file of its own, because renaming a snapshot would drop a lock on it.
    locked_file: Option<Handle>,
    /// How the run's files looked when this lock was made.
    first_stamps: [Option<FileStamp>; 4],
}

/// What happened to a run's files between the making of a lock and getting it.
#[derive(PartialEq)]
pub enum WhileUnlocked {
    FilesUnchanged,
    /// The lock could not be had at first, and another process has played in the meantime.
    FilesChanged,
}

impl HeroLock {
    pub fn new(files: &HeroFiles) -> Self {
        Self {
            files: files.clone(),
            locked_file: None,
            first_stamps: stamps(files),
        }
    }

    pub fn is_held(&self) -> bool {
        self.locked_file.is_some()
    }

    /// Says whether the locked file has been deleted or replaced, so that it keeps nobody out.
    pub fn is_lost(&self) -> bool {
        let Some(locked_file) = &self.locked_file else {
            return false;
        };
        match Handle::from_path(&self.files.lock) {
            Ok(file_at_path) => file_at_path != *locked_file,
            Err(error) => is_absent(&error),
        }
    }

    /// Takes the lock, unless it is held already. Fails with `WouldBlock` while another process holds it.
    pub fn acquire(&mut self, disk: &Disk) -> io::Result<WhileUnlocked> {
        if self.is_held() {
            return Ok(WhileUnlocked::FilesUnchanged);
        }

        disk.create_folder(&self.files.folder)?;
        let file = disk.open_at(&self.files.lock, 0)?;
        // Other errors are ignored, since a network file system without locks must still be able to save.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.locked_file = Some(Handle::from_file(file)?);

        if stamps(&self.files) == self.first_stamps {
            Ok(WhileUnlocked::FilesUnchanged)
        } else {
            Ok(WhileUnlocked::FilesChanged)
        }
    }
}

impl Drop for HeroLock {
    /// Unlocks the file. Closing it is not enough while a child process, between fork and exec, shares it.
    fn drop(&mut self) {
        if let Some(locked_file) = &self.locked_file {
            // If this fails, closing the file releases the lock a little later.
            let _ = locked_file.as_file().unlock();
        }
    }
}

/// Enough about a file to notice that it has been written to.
#[derive(Debug, PartialEq)]
struct FileStamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl FileStamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

fn stamps(files: &HeroFiles) -> [Option<FileStamp>; 4] {
    files.run_files().map(|path| FileStamp::of(path))
}
