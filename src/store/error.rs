//! The errors that reading a stored file can give.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::format::{MAX_FILE_BYTES, MIB};
use crate::game::ENGINE_REVISION;
use crate::text::sanitized;

/// What is wrong with a file. Each message completes a sentence that begins with the file's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("does not exist")]
    NotFound,
    #[error("cannot be read: {message}")]
    Io { message: String },
    #[error("is larger than the limit of {} MiB", MAX_FILE_BYTES / MIB)]
    TooLarge,
    #[error("is damaged, or is not an Undercroft {format_name}")]
    WrongFormat { format_name: &'static str },
    #[error(
        "is from a newer Undercroft: its format is {version}, and this version reads up to {newest_known}"
    )]
    NewerFormat { version: u32, newest_known: u32 },
    #[error(
        "is from a newer Undercroft: its engine has revision {revision}, and this one {}",
        ENGINE_REVISION
    )]
    NewerEngine { revision: u32 },
    #[error("is cut off")]
    FirstLineCutOff,
    #[error("is cut off: it has {found} of {expected} bytes")]
    BodyCutOff { found: usize, expected: usize },
    #[error("is damaged: {detail}")]
    Damaged { detail: String },
    #[error("is damaged, or has a part that unpacks to more than the limit of {} MiB", .limit / MIB)]
    CannotInflate { limit: u64 },
    #[error("is past the limit of {limit} {what}")]
    PastLimit { what: &'static str, limit: u64 },
    #[error("is damaged or cut off in its header")]
    BadRecordingHeader,
    #[error("is damaged or cut off after byte {good_bytes}")]
    BadRecordingBlock { good_bytes: u64 },
    #[error("is damaged: a part of it makes no sense")]
    InvalidChunk,
    #[error("is damaged")]
    InvalidScore,
}

impl ReadError {
    pub(super) fn damaged(detail: impl Display) -> Self {
        Self::Damaged {
            detail: detail.to_string(),
        }
    }
}

/// A message for the player that names a file and says what is wrong with it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{} {}", sanitized(&path.display().to_string()), sanitized(cause))]
pub struct FileError {
    pub path: PathBuf,
    /// Completes a sentence that begins with the file, such as "is cut off".
    pub cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }
}
