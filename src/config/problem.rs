use std::fmt;

use crate::text::clean;

/// More than this many problems help nobody, and finding their columns takes time.
pub const MAX_PROBLEMS: usize = 200;

/// Something wrong with the config, and where.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub place: Place,
    /// A warning leaves every setting in force.
    pub is_error: bool,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// A file's path, or a command-line option.
    pub origin: String,
    /// Line and column, both from 1.
    pub position: Option<(usize, usize)>,
}

impl Problem {
    pub fn error(place: Place, message: impl AsRef<str>) -> Self {
        Self {
            place,
            is_error: true,
            message: clean(message.as_ref()),
        }
    }

    pub fn warning(place: Place, message: impl AsRef<str>) -> Self {
        Self {
            is_error: false,
            ..Self::error(place, message)
        }
    }

    /// Without the file's path, for where room is short.
    pub fn brief(&self) -> String {
        format!("{}: {}", self.place.brief(), self.message)
    }
}

impl Place {
    pub fn whole(origin: &str) -> Self {
        Self {
            origin: clean(origin),
            position: None,
        }
    }

    /// Without the folders before it.
    pub fn file_name(&self) -> String {
        std::path::Path::new(&self.origin)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    pub fn brief(&self) -> String {
        self.position
            .map_or_else(|| self.origin.clone(), |(line, _)| format!("line {line}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place.origin)?;
        if let Some((line, column)) = self.place.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(
            f,
            ": {}: {}",
            if self.is_error { "error" } else { "warning" },
            self.message
        )
    }
}
