//! Writes the user's file, but only if the result passes the check.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::edit::Edit;
use super::source::Source;
use super::{Loaded, Sources};
use crate::store::Disk;
use crate::text::listed;

/// Symbolic links are followed this many times, so that a loop of them ends.
const MAX_LINKS: usize = 16;

/// Why the file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum Unchanged {
    #[error("there is no home folder; name a config file with --config")]
    NoFile,
    #[error("the config file must be mended first: {0}")]
    Broken(String),
    #[error("the config file has been changed since")]
    Overtaken,
    #[error("{0}")]
    Invalid(String),
    #[error("{} cannot be written ({cause}), so {by_hand} yourself", file.display())]
    Unwritable {
        file: PathBuf,
        cause: io::Error,
        by_hand: String,
    },
}

#[derive(Debug)]
pub struct Changed {
    pub loaded: Loaded,
    /// `None` if there was nothing to change.
    pub revision: Option<Revision>,
}

/// The file's text before and after a change.
#[derive(Debug)]
pub struct Revision {
    before: String,
    after: String,
}

impl Sources {
    fn read_file(&self) -> Result<(&PathBuf, String), Unchanged> {
        let file = self.file.as_ref().ok_or(Unchanged::NoFile)?;
        let source = Source::read(file).map_err(|problem| Unchanged::Broken(problem.brief()))?;
        Ok((file, source.map(|source| source.text).unwrap_or_default()))
    }

    pub fn edit(&self) -> Result<Edit, Unchanged> {
        let (_, text) = self.read_file()?;
        let first_error = || {
            self.load_text(&text)
                .errors()
                .next()
                .map(|error| error.brief())
                .unwrap_or_default()
        };
        Edit::open(&text).ok_or_else(|| Unchanged::Broken(first_error()))
    }

    pub fn undo(&self, revision: &Revision) -> Result<Loaded, Unchanged> {
        let (file, text) = self.read_file()?;
        if text != revision.after {
            return Err(Unchanged::Overtaken);
        }
        let by_hand = "undo it".to_owned();
        write(file, &revision.before).map_err(|cause| Unchanged::Unwritable {
            file: file.clone(),
            cause,
            by_hand,
        })?;
        Ok(self.load_text(&revision.before))
    }

    /// Errors that the file had already do not stand in the way, so that they can be mended one by one.
    pub fn change(&self, change: impl FnOnce(&mut Edit)) -> Result<Changed, Unchanged> {
        let (file, before) = self.read_file()?;
        let mut edit = self.edit()?;
        change(&mut edit);
        let after = edit.text();
        // The file must be right for this launch, and for one without options.
        for sources in [
            &Self {
                no_tuning: false,
                ..self.clone()
            },
            &Self {
                file: Some(file.clone()),
                ..Self::default()
            },
        ] {
            let old = sources.load_text(&before);
            let new = sources.load_text(&after);
            if let Some(error) = new
                .errors()
                .find(|error| old.errors().all(|it| it.message != error.message))
            {
                return Err(Unchanged::Invalid(error.message.clone()));
            }
        }
        if !edit.steps.is_empty() {
            let by_hand = listed(&edit.steps, "and");
            write(file, &after).map_err(|cause| Unchanged::Unwritable {
                file: file.clone(),
                cause,
                by_hand,
            })?;
        }
        Ok(Changed {
            loaded: self.load_text(&after),
            revision: (!edit.steps.is_empty()).then_some(Revision { before, after }),
        })
    }
}

/// With the line endings that the file had. A link is followed, even to a file that is yet to be made.
fn write(file: &Path, text: &str) -> io::Result<()> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let file = std::iter::successors(Some(file.to_owned()), follow)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_default();
    // Renaming a new file over it would succeed even where it is not ours to change.
    if let Ok(metadata) = fs::metadata(&file) {
        if metadata.permissions().readonly() || !metadata.is_file() {
            return Err(io::Error::other("it is read-only"));
        }
        File::options().append(true).open(&file)?;
    }
    let is_from_windows = fs::read(&file).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let text = if is_from_windows {
        text.replace('\n', "\r\n")
    } else {
        text.to_owned()
    };
    Disk::default().replace(&file, text.as_bytes())
}
