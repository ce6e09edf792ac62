//! Keeps two processes from writing one hero's files.

use std::fs::{self, TryLockError};
use std::io;
use std::time::SystemTime;

use same_file::Handle;

use super::Disk;
use super::disk::is_absent;
use super::folder::HeroFiles;

/// The length and the time of each file of a run.
type Stamps = [Option<(u64, Option<SystemTime>)>; 4];

#[derive(Debug)]
pub struct Lock {
    files: HeroFiles,
    /// A file of its own, because renaming a snapshot would drop a lock on it.
    held: Option<Handle>,
    before: Stamps,
}

pub struct Taken {
    /// The lock could not be had at first, and another process has played in the meantime.
    pub files_changed: bool,
}

impl Lock {
    pub fn new(files: &HeroFiles) -> Self {
        Self {
            files: files.clone(),
            held: None,
            before: stamps(files),
        }
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// Whether the locked file has been deleted, so that it keeps nobody out.
    pub fn is_lost(&self) -> bool {
        let Some(held) = &self.held else { return false };
        Handle::from_path(&self.files.lock)
            .map_or_else(|error| is_absent(&error), |now| now != *held)
    }

    /// Fails with `WouldBlock` while another process holds it.
    pub fn take(&mut self, disk: &Disk) -> io::Result<Taken> {
        if self.is_held() {
            return Ok(Taken {
                files_changed: false,
            });
        }
        disk.create_folder(&self.files.folder)?;
        let file = disk.open_at(&self.files.lock, 0)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(io::ErrorKind::WouldBlock.into()),
            // Some network file systems have no locks, and must still be able to save.
            Ok(()) | Err(TryLockError::Error(_)) => self.held = Some(Handle::from_file(file)?),
        }
        Ok(Taken {
            files_changed: stamps(&self.files) != self.before,
        })
    }
}

impl Drop for Lock {
    /// Closing is not enough while a child process, between fork and exec, shares the file.
    fn drop(&mut self) {
        _ = self.held.as_ref().map(|held| held.as_file().unlock());
    }
}

fn stamps(files: &HeroFiles) -> Stamps {
    files.of_run().map(|path| {
        fs::metadata(path)
            .ok()
            .map(|file| (file.len(), file.modified().ok()))
    })
}
