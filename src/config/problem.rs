//! An error or warning about the config, with the place that it points to.

use std::fmt;
use std::path::Path;

use crate::text::sanitized;

/// More than this many problems help nobody, and finding their columns takes time.
pub const MAX_PROBLEMS: usize = 200;

/// Something wrong with the config. Problems sort by their place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConfigProblem {
    pub place: Place,
    /// Whether it is an error, which fails `config check`, and not just a warning.
    pub is_error: bool,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// A file's path, or a command-line option.
    pub origin: String,
    /// It is `None` for an option, and for a file as a whole.
    pub position: Option<TextPosition>,
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

impl ConfigProblem {
    pub fn error(place: Place, message: impl AsRef<str>) -> Self {
        Self {
            place,
            is_error: true,
            message: sanitized(message.as_ref()),
        }
    }

    pub fn warning(place: Place, message: impl AsRef<str>) -> Self {
        Self {
            is_error: false,
            ..Self::error(place, message)
        }
    }

    /// Describes the problem without the file's path, for where room is short.
    pub fn brief(&self) -> String {
        format!("{}: {}", self.place.brief(), self.message)
    }
}

impl Place {
    /// Points to a whole file or option.
    pub fn whole(origin: &str) -> Self {
        Self {
            origin: sanitized(origin),
            position: None,
        }
    }

    /// Returns the origin without the folders before it.
    pub fn file_name(&self) -> String {
        file_name(&self.origin)
    }

    /// Returns "line 3", or the origin if there is no line.
    pub fn brief(&self) -> String {
        match self.position {
            Some(position) => format!("line {}", position.line),
            None => self.origin.clone(),
        }
    }
}

/// Returns the last part of `path`.
pub fn file_name(path: &str) -> String {
    let name = Path::new(path).file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

impl fmt::Display for ConfigProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place.origin)?;
        if let Some(TextPosition { line, column }) = self.place.position {
            write!(f, ":{line}:{column}")?;
        }
        let severity = if self.is_error { "error" } else { "warning" };
        write!(f, ": {severity}: {}", self.message)
    }
}
