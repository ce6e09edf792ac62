//! Every write to the file system, so that a test can make any one of them fail.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
#[cfg(test)]
use std::{ops::Range, sync::Mutex};

#[derive(Clone, Debug, Default)]
pub struct Disk {
    #[cfg(test)]
    pub fault: std::sync::Arc<Fault>,
}

impl Disk {
    fn permit(&self) -> io::Result<()> {
        #[cfg(test)]
        self.fault.strike()?;
        Ok(())
    }

    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.permit().and_then(|()| fs::create_dir_all(path))
    }

    /// Opens a file for writing on from `length`, and cuts off what follows.
    pub fn open_at(&self, path: &Path, length: u64) -> io::Result<File> {
        self.permit()?;
        let mut file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)?;
        if file.metadata()?.len() > length {
            file.set_len(length)?;
        }
        file.seek(SeekFrom::Start(length))?;
        Ok(file)
    }

    pub fn write(&self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        // A full disk takes a part before it refuses the rest.
        self.permit()
            .inspect_err(|_| _ = file.write_all(&bytes[..bytes.len() / 2]))?;
        file.write_all(bytes)
    }

    pub fn sync(&self, file: &File) -> io::Result<()> {
        self.permit().and_then(|()| file.sync_all())
    }

    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.permit().and_then(|()| fs::rename(from, to))
    }

    /// A file that is not there counts as removed.
    pub fn remove(&self, path: &Path) -> io::Result<()> {
        self.permit()
            .and_then(|()| fs::remove_file(path).or_else(absent_is_fine))
    }

    /// Writes `bytes` beside `path`, ready to be renamed over it. Leaves nothing behind on failure.
    pub fn stage(&self, path: &Path, bytes: &[u8], sync: bool) -> io::Result<PathBuf> {
        let staged = with_suffix(path, ".new");
        let write = |file: File| {
            self.write(&file, bytes)
                .and_then(|()| if sync { self.sync(&file) } else { Ok(()) })
        };
        self.open_at(&staged, 0)
            .and_then(write)
            .inspect_err(|_| _ = fs::remove_file(&staged))?;
        Ok(staged)
    }

    /// Afterwards the file is whole, either old or new. A symbolic link stays one.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        self.create_folder(path.parent().unwrap_or(Path::new("")))?;
        let staged = self.stage(&path, bytes, true)?;
        if let Ok(old) = fs::metadata(&path) {
            fs::set_permissions(&staged, old.permissions())?;
        }
        self.rename(&staged, &path)?;
        sync_folder_of(&path);
        Ok(())
    }
}

/// Makes a rename survive a power cut, where the system has a way to ask for that.
pub fn sync_folder_of(path: &Path) {
    _ = path
        .parent()
        .map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
}

pub fn absent_is_fine(error: io::Error) -> io::Result<()> {
    if is_absent(&error) {
        Ok(())
    } else {
        Err(error)
    }
}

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

/// Counts the disk's operations, and fails those in a range.
#[cfg(test)]
#[derive(Debug, Default)]
pub struct Fault(Mutex<(usize, Range<usize>)>);

#[cfg(test)]
impl Fault {
    fn strike(&self) -> io::Result<()> {
        let (count, failing) = &mut *self.0.lock().unwrap();
        *count += 1;
        if failing.contains(count) {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            Ok(())
        }
    }

    /// Counts from now: the next operation is number 1.
    pub fn arm(&self, failing: Range<usize>) {
        *self.0.lock().unwrap() = (0, failing);
    }

    pub fn has_struck(&self) -> bool {
        let (count, failing) = &*self.0.lock().unwrap();
        *count >= failing.start
    }
}
