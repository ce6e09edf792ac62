//! Every write to the file system goes through here, so that a test can make any one of them fail.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
#[cfg(test)]
use std::{ops::Range, sync::Mutex};

#[cfg(test)]
use super::power_cut::SyncedState;

/// A handle for writing files. Outside the tests it holds nothing.
#[derive(Clone, Debug, Default)]
pub struct Disk {
    #[cfg(test)]
    pub faults: std::sync::Arc<FaultInjector>,
    /// If a test sets this, it keeps track of what a power cut would leave.
    #[cfg(test)]
    pub synced: Option<std::sync::Arc<Mutex<SyncedState>>>,
}

/// Whether a write waits until the bytes are on the disk.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Synced,
    /// This is quicker, but a power cut can lose the bytes.
    Unsynced,
}

impl Disk {
    /// Fails if a test has asked for this operation to fail.
    fn injected_fault(&self) -> io::Result<()> {
        #[cfg(test)]
        self.faults.count_operation()?;
        Ok(())
    }

    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.injected_fault()?;
        fs::create_dir_all(path)
    }

    /// Opens a file for writing from byte `offset`, and cuts off what follows that byte.
    pub fn open_at(&self, path: &Path, offset: u64) -> io::Result<File> {
        self.injected_fault()?;
        let mut file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)?;
        if file.metadata()?.len() > offset {
            file.set_len(offset)?;
        }
        file.seek(SeekFrom::Start(offset))?;
        Ok(file)
    }

    pub fn write(&self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        if let Err(fault) = self.injected_fault() {
            // This imitates a full disk, which takes a part before it refuses the rest.
            file.write_all(&bytes[..bytes.len() / 2])?;
            return Err(fault);
        }
        file.write_all(bytes)
    }

    pub fn sync(&self, file: &File) -> io::Result<()> {
        self.injected_fault()?;
        file.sync_all()?;
        #[cfg(test)]
        if let Some(synced) = &self.synced {
            synced.lock().unwrap().note_file_synced(file);
        }
        Ok(())
    }

    /// Syncs the file at `path`, whichever handle wrote it, and does nothing if there is no such file.
    pub fn sync_if_present(&self, path: &Path) -> io::Result<()> {
        // Windows syncs only a file that is open for writing.
        let file = File::options().write(true).open(path);
        ignore_absent(file.and_then(|file| self.sync(&file)))
    }

    /// Makes the creation, renaming and removal of a folder's files survive a power cut.
    pub fn sync_folder(&self, folder: &Path) {
        // Errors are ignored, since some systems cannot open or sync a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        #[cfg(test)]
        if let Some(synced) = &self.synced {
            synced.lock().unwrap().note_folder_synced(folder);
        }
    }

    /// Syncs every folder on the way to `path`, since any of them may be new.
    pub fn sync_folders_above(&self, path: &Path) {
        for folder in path.ancestors().skip(1) {
            self.sync_folder(folder);
        }
    }

    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.injected_fault()?;
        fs::rename(from, to)
    }

    /// Renames a file, and does nothing if there is no such file.
    pub fn rename_if_present(&self, from: &Path, to: &Path) -> io::Result<()> {
        ignore_absent(self.rename(from, to))
    }

    /// Removes a file, and does nothing if there is no such file.
    pub fn remove(&self, path: &Path) -> io::Result<()> {
        self.injected_fault()?;
        ignore_absent(fs::remove_file(path))
    }

    /// Writes `bytes` to a temporary file beside `path`, ready to be renamed over it, and returns that file's path. It leaves nothing behind on failure.
    pub fn write_temporary(
        &self,
        path: &Path,
        bytes: &[u8],
        durability: Durability,
    ) -> io::Result<PathBuf> {
        let temporary = with_suffix(path, ".new");
        if let Err(error) = self.overwrite(&temporary, bytes, durability) {
            // The first error is the one to report, whether or not the cleanup works.
            let _ = fs::remove_file(&temporary);
            return Err(error);
        }
        Ok(temporary)
    }

    fn overwrite(&self, path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
        let file = self.open_at(path, 0)?;
        self.write(&file, bytes)?;
        if durability == Durability::Synced {
            self.sync(&file)?;
        }
        Ok(())
    }

    /// Replaces a file in one step, so that even after a power cut it is wholly old or wholly new. A symbolic link stays a link, and the permissions stay too.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        self.create_folder(path.parent().unwrap_or(Path::new("")))?;

        let temporary = self.write_temporary(&path, bytes, Durability::Synced)?;
        if let Ok(old) = fs::metadata(&path) {
            fs::set_permissions(&temporary, old.permissions())?;
        }

        self.rename(&temporary, &path)?;
        self.sync_folders_above(&path);
        Ok(())
    }

    /// Replaces a file in one step without waiting for the disk. Its folder must exist.
    pub fn replace_unsynced(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let temporary = self.write_temporary(path, bytes, Durability::Unsynced)?;
        self.rename(&temporary, path)
    }
}

fn ignore_absent(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if is_absent(&error) => Ok(()),
        result => result,
    }
}

/// Says whether an error means that there is no such file.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Counts the disk's operations, and fails those whose numbers are in a range.
#[cfg(test)]
#[derive(Debug, Default)]
pub struct FaultInjector(Mutex<FaultPlan>);

#[cfg(test)]
#[derive(Debug, Default)]
struct FaultPlan {
    operations_so_far: usize,
    failing: Range<usize>,
}

#[cfg(test)]
impl FaultInjector {
    fn count_operation(&self) -> io::Result<()> {
        let mut plan = self.0.lock().unwrap();
        plan.operations_so_far += 1;
        if plan.failing.contains(&plan.operations_so_far) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(())
    }

    /// Makes the operations in `failing` fail. The next operation is number 1.
    pub fn fail(&self, failing: Range<usize>) {
        *self.0.lock().unwrap() = FaultPlan {
            operations_so_far: 0,
            failing,
        };
    }

    pub fn stop_failing(&self) {
        self.fail(0..0);
    }

    pub fn has_failed(&self) -> bool {
        let plan = self.0.lock().unwrap();
        plan.operations_so_far >= plan.failing.start
    }
}
