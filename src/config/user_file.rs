//! Writes the user's config file, but only if the result passes the check.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::edit::FileEdit;
use super::loaded::LoadedConfig;
use super::problem::ConfigProblem;
use super::source_text::SourceText;
use super::sources::ConfigSources;
use crate::store::Disk;
use crate::text::listed;

/// Symbolic links are followed this many times, so that a loop of them ends.
const MAX_LINKS: usize = 16;

/// Why the user's file has been left as it was.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("there is no home folder; name a config file with --config")]
    NoFile,
    #[error("the config file must be mended first: {0}")]
    Broken(String),
    #[error("the config file has been changed since")]
    ChangedSince,
    #[error("{0}")]
    Invalid(String),
    #[error("{} cannot be written ({cause}), so {by_hand} yourself", file.display())]
    Unwritable {
        file: PathBuf,
        cause: io::Error,
        /// What the user can do by hand instead, such as "add `gold.max = 400`".
        by_hand: String,
    },
}

/// The result of changing the user's file.
#[derive(Debug)]
pub struct Changed {
    pub loaded: LoadedConfig,
    /// It is `None` if there was nothing to change.
    pub revision: Option<FileRevision>,
}

/// The file's text before and after a change, which is kept so that the change can be undone.
#[derive(Debug)]
pub struct FileRevision {
    before: String,
    after: String,
}

impl ConfigSources {
    /// Opens the user's file in memory. Nothing that is done to the result is written.
    pub fn open_file(&self) -> Result<FileEdit, EditError> {
        self.open_text(&read_text(self.path()?)?)
    }

    /// Lets `change` edit the user's file, checks the result, and writes it.
    pub fn change_file(&self, change: impl FnOnce(&mut FileEdit)) -> Result<Changed, EditError> {
        let file = self.path()?;
        let before = read_text(file)?;
        let mut edit = self.open_text(&before)?;
        change(&mut edit);
        let after = edit.text();

        // The file must be right for this launch, and for one without options.
        let this_launch = Self {
            no_tuning: false,
            ..self.clone()
        };
        let plain_launch = Self {
            file: Some(file.to_owned()),
            ..Self::default()
        };
        this_launch.refuse_new_errors(&before, &after)?;
        plain_launch.refuse_new_errors(&before, &after)?;

        let loaded = self.load_text(&after);
        let revision = if edit.steps.is_empty() {
            None
        } else {
            write_or_advise(file, &after, &listed(&edit.steps, "and"))?;
            Some(FileRevision { before, after })
        };
        Ok(Changed { loaded, revision })
    }

    /// Puts back the text from before `revision`, unless the file has been changed again since.
    pub fn undo(&self, revision: &FileRevision) -> Result<LoadedConfig, EditError> {
        let file = self.path()?;
        if read_text(file)? != revision.after {
            return Err(EditError::ChangedSince);
        }
        write_or_advise(file, &revision.before, "undo it")?;
        Ok(self.load_text(&revision.before))
    }

    fn path(&self) -> Result<&Path, EditError> {
        self.file.as_deref().ok_or(EditError::NoFile)
    }

    fn open_text(&self, text: &str) -> Result<FileEdit, EditError> {
        FileEdit::open(text).ok_or_else(|| {
            let first_error = self
                .load_text(text)
                .errors()
                .next()
                .map(ConfigProblem::brief);
            EditError::Broken(first_error.unwrap_or_default())
        })
    }

    /// Errors that the file had already do not count, so that they can be mended one by one.
    fn refuse_new_errors(&self, before: &str, after: &str) -> Result<(), EditError> {
        let old = self.load_text(before);
        for error in self.load_text(after).errors() {
            if !old.errors().any(|known| known.message == error.message) {
                return Err(EditError::Invalid(error.message.clone()));
            }
        }
        Ok(())
    }
}

/// A file that does not exist yet counts as empty.
fn read_text(file: &Path) -> Result<String, EditError> {
    match SourceText::read(file) {
        Ok(Some(source)) => Ok(source.text),
        Ok(None) => Ok(String::new()),
        Err(problem) => Err(EditError::Broken(problem.brief())),
    }
}

fn write_or_advise(file: &Path, text: &str, by_hand: &str) -> Result<(), EditError> {
    write(file, text).map_err(|cause| EditError::Unwritable {
        file: file.to_owned(),
        cause,
        by_hand: by_hand.to_owned(),
    })
}

/// Replaces the file's text, and keeps the line endings that it had.
fn write(file: &Path, text: &str) -> io::Result<()> {
    let file = follow_links(file);

    // Renaming a new file over the old would succeed even where the old is not ours to change.
    if let Ok(metadata) = fs::metadata(&file) {
        if metadata.permissions().readonly() || !metadata.is_file() {
            return Err(io::Error::other("it is read-only"));
        }
        File::options().append(true).open(&file)?;
    }

    let has_windows_endings = fs::read(&file).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let text = if has_windows_endings {
        text.replace('\n', "\r\n")
    } else {
        text.to_owned()
    };
    Disk::default().replace(&file, text.as_bytes())
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be made.
fn follow_links(file: &Path) -> PathBuf {
    let mut file = file.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&file) else {
            break;
        };
        // A relative target counts from the link's folder.
        file.pop();
        file.push(target);
    }
    file
}
