//! What all stored files share: a size limit, compression, and a first line with the format's name and version.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::ReadError;
use super::disk::is_absent;
use crate::rules::is_printable;

pub const MIB: u64 = 1024 * 1024;
/// No more than this is read of a file, so no snapshot or recording is written that is larger.
pub const MAX_FILE_BYTES: u64 = 256 * MIB;
const COMPRESSION_LEVEL: u8 = 6;

/// Reads a whole file. Returns `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, ReadError> {
    let end = read_end(path, u64::MAX)?;
    Ok(end.map(|end| end.bytes))
}

/// The last bytes of a file.
#[derive(Default)]
pub struct FileEnd {
    /// Where in the file the bytes begin.
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// Reads the last `length` bytes of a file, and any that are added meanwhile. Returns `None` if there is no such file.
pub fn read_end(path: &Path, length: u64) -> Result<Option<FileEnd>, ReadError> {
    match read_end_within_limit(path, length) {
        Ok(end) => Ok(Some(end)),
        Err(error) if is_absent(&error) => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(ReadError::TooLarge),
        Err(error) => Err(ReadError::Io {
            message: error.to_string(),
        }),
    }
}

fn read_end_within_limit(path: &Path, length: u64) -> io::Result<FileEnd> {
    let mut file = File::open(path)?;
    let file_size = file.metadata()?.len();
    let length = length.min(file_size);
    if length > MAX_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }

    let offset = file_size - length;
    // A pipe cannot seek, not even to its start.
    if offset > 0 {
        file.seek(SeekFrom::Start(offset))?;
    }

    // A pipe reports no size either, so the limit is checked again on what was read.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(FileEnd { offset, bytes })
}

/// Fails if `size` is above `limit`, so that nothing is written that could not be read again.
pub fn check_size(what: &str, size: u64, limit: u64) -> io::Result<()> {
    if size <= limit {
        return Ok(());
    }
    let message = format!("the {what} would pass the limit of {} MiB", limit / MIB);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, COMPRESSION_LEVEL)
}

/// Decompresses `bytes`, and fails if the result would be larger than `limit`.
pub fn inflate(bytes: &[u8], limit: u64) -> Result<Vec<u8>, ReadError> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limit as usize)
        .map_err(|_| ReadError::CannotInflate { limit })
}

/// Rewrites JSON so that its strings hold no control characters once it is parsed. Each one becomes
/// visible text such as `\n`, so that a file from a stranger cannot send commands to the terminal.
pub fn escape_control_characters(json: &str) -> Cow<'_, str> {
    const DELETE: u8 = 0x7f;
    // JSON allows no raw control character below the space, so plain ASCII without escapes is safe.
    if json.bytes().all(|byte| byte < DELETE && byte != b'\\') {
        return Cow::Borrowed(json);
    }

    let mut safe = String::with_capacity(json.len());
    let mut characters = json.chars().peekable();
    while let Some(character) = characters.next() {
        if character == '\\' {
            // Three escapes are harmless. Any other gets a second backslash, which makes it text.
            let harmless = characters.next_if(|next| matches!(next, '"' | '/' | '\\'));
            safe.push('\\');
            safe.push(harmless.unwrap_or('\\'));
        } else if character == '\n' || is_printable(character) {
            safe.push(character);
        } else {
            safe.push('\\');
            safe.extend(character.escape_default());
        }
    }
    Cow::Owned(safe)
}

/// Whether a file has the format that this release writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FormatAge {
    #[default]
    Current,
    /// The file can be read, but must be upgraded before anything is added to it.
    Outdated,
}

/// A kind of file, and the newest version of its format.
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

/// A file that has been split after its first line.
pub struct SplitFile<'a> {
    pub version: u32,
    /// The words that follow the version on the first line.
    pub extra_words: Vec<&'a str>,
    pub body: &'a [u8],
}

impl Format {
    /// Returns the line that begins a file. `extra` follows the version directly.
    pub fn first_line(&self, extra: &str) -> String {
        format!("undercroft-{} {}{extra}\n", self.name, self.version)
    }

    /// Parses the first line of a file, and checks that it names this format in a known version.
    pub fn split<'a>(&self, bytes: &'a [u8]) -> Result<SplitFile<'a>, ReadError> {
        let prefix = format!("undercroft-{} ", self.name);
        let wrong_format = || ReadError::WrongFormat {
            format_name: self.name,
        };

        let Some(line_end) = memchr::memchr(b'\n', bytes) else {
            if bytes.starts_with(prefix.as_bytes()) || prefix.as_bytes().starts_with(bytes) {
                return Err(ReadError::FirstLineCutOff);
            }
            return Err(wrong_format());
        };

        let line = std::str::from_utf8(&bytes[..line_end]).map_err(|_| wrong_format())?;
        let after_prefix = line.strip_prefix(&prefix).ok_or_else(wrong_format)?;
        let mut words = after_prefix.split_whitespace();
        let version_word = words.next().ok_or_else(wrong_format)?;
        let version = version_word.parse().map_err(|_| wrong_format())?;
        self.check_version(version)?;

        Ok(SplitFile {
            version,
            extra_words: words.collect(),
            body: &bytes[line_end + 1..],
        })
    }

    /// Fails if `version` is newer than this release can read.
    pub fn check_version(&self, version: u32) -> Result<(), ReadError> {
        if version > self.version {
            return Err(ReadError::NewerFormat {
                version,
                newest_known: self.version,
            });
        }
        Ok(())
    }

    pub fn age_of(&self, version: u32) -> FormatAge {
        if version < self.version {
            FormatAge::Outdated
        } else {
            FormatAge::Current
        }
    }
}
