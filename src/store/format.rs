//! What all files share: a first line with the format's name and version, and errors that name the file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::disk::is_absent;
use crate::rules::is_printable;
use crate::text::clean;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{} {}", clean(&path.display().to_string()), clean(cause))]
pub struct FileError {
    pub path: PathBuf,
    /// Completes a sentence that begins with the file: "is cut off".
    pub cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Into<String>) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.into(),
        }
    }
}

/// No more than this is read of a file, so no snapshot or recording is written that is larger.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    Ok(read_end(path, u64::MAX)?.map(|(_, bytes)| bytes))
}

/// The last `window` bytes or so of a file, and how many come before them.
pub fn read_end(path: &Path, window: u64) -> Result<Option<(u64, Vec<u8>)>, FileError> {
    let read = |mut file: File| {
        let size = file.metadata()?.len();
        if size.min(window) > MAX_FILE_BYTES {
            return Ok(None);
        }
        let skipped = size.saturating_sub(window);
        let mut bytes = Vec::with_capacity(size.min(window) as usize);
        // A pipe cannot seek, not even to its start.
        if skipped > 0 {
            file.seek(SeekFrom::Start(skipped))?;
        }
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some((skipped, bytes)))
    };
    match File::open(path).and_then(read) {
        Ok(None) => Err(FileError::new(path, "is larger than the limit of 256 MiB")),
        Ok(end) => Ok(end),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) => Err(FileError::new(path, format!("cannot be read: {error}"))),
    }
}

/// Refuses to write what could not be read again.
pub fn check_size(what: &str, size: u64, limit: u64) -> io::Result<()> {
    if size <= limit {
        return Ok(());
    }
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("the {what} would pass the limit of {} MiB", limit >> 20),
    ))
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 6)
}

pub fn inflate(bytes: &[u8], limit: u64) -> Result<Vec<u8>, String> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limit as usize).map_err(|_| {
        format!(
            "is damaged, or has a part that unpacks to more than the limit of {} MiB",
            limit >> 20
        )
    })
}

/// The same JSON, but with all that a terminal would obey spelt out in its strings.
pub fn disarmed(json: &str) -> Cow<'_, str> {
    if json.bytes().all(|byte| byte < 0x7f && byte != b'\\') {
        return Cow::Borrowed(json);
    }
    let mut safe = String::with_capacity(json.len());
    let mut chars = json.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => safe.extend([
                c,
                chars
                    .next_if(|next| matches!(next, '"' | '/' | '\\'))
                    .unwrap_or('\\'),
            ]),
            _ if c == '\n' || is_printable(c) => safe.push(c),
            _ => safe.extend(std::iter::once('\\').chain(c.escape_default())),
        }
    }
    Cow::Owned(safe)
}

pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

impl Format {
    pub fn first_line(&self, extra: &str) -> String {
        format!("undercroft-{} {}{extra}\n", self.name, self.version)
    }

    /// The file's version, the words that follow it on the first line, and the rest of the file.
    pub fn split<'a>(&self, bytes: &'a [u8]) -> Result<(u32, Vec<&'a str>, &'a [u8]), String> {
        let magic = format!("undercroft-{} ", self.name);
        let foreign = || format!("is damaged, or is not an Undercroft {}", self.name);
        let Some(end) = memchr::memchr(b'\n', bytes) else {
            let begins_well = bytes.iter().zip(magic.bytes()).all(|(&a, b)| a == b);
            return Err(if begins_well {
                "is cut off".to_owned()
            } else {
                foreign()
            });
        };
        let line = std::str::from_utf8(&bytes[..end])
            .ok()
            .and_then(|line| line.strip_prefix(&magic))
            .ok_or_else(foreign)?;
        let mut words = line.split_whitespace();
        let version: u32 = words
            .next()
            .and_then(|word| word.parse().ok())
            .ok_or_else(foreign)?;
        self.check_version(version)?;
        Ok((version, words.collect(), &bytes[end + 1..]))
    }

    pub fn check_version(&self, version: u32) -> Result<(), String> {
        if version > self.version {
            return Err(format!(
                "is from a newer Undercroft: its format is {version}, and this version reads up to {}",
                self.version
            ));
        }
        Ok(())
    }
}
