//! Where things are in the data folder, and which names a hero can have.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::RunIdentity;
use crate::rng::stable_hash;
use crate::rules::is_printable;

pub const MAX_NAME_CHARS: usize = 40;
/// A file's name holds no more of a hero's name than this.
const MAX_SLUG_CHARS: usize = 20;
const RECORDING_FILE: &str = "run.ucrec";
const LOCK_FILE: &str = "lock";

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a name has 1 to {MAX_NAME_CHARS} characters, and no control characters")]
pub struct InvalidHeroName;

/// Checks a hero's name, and normalises it so that all ways of typing it give the same name.
pub fn parse_hero_name(text: &str) -> Result<String, InvalidHeroName> {
    let name: String = text.trim().nfc().collect();
    let has_valid_length = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
    if has_valid_length && name.chars().all(is_printable) {
        Ok(name)
    } else {
        Err(InvalidHeroName)
    }
}

/// Reduces text to ASCII letters and digits, so that no name can reach another folder or upset a file system.
fn slug(text: &str) -> String {
    let slug: String = text
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(MAX_SLUG_CHARS)
        .collect();
    if slug.is_empty() {
        "hero".to_owned()
    } else {
        slug.to_ascii_lowercase()
    }
}

/// The files of one hero's saved run.
#[derive(Clone, Debug)]
pub struct HeroFiles {
    pub folder: PathBuf,
    pub lock: PathBuf,
    pub snapshot: PathBuf,
    pub previous_snapshot: PathBuf,
    pub journal: PathBuf,
    pub recording: PathBuf,
}

impl HeroFiles {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        Self {
            lock: folder.join(LOCK_FILE),
            snapshot: folder.join("run.save"),
            previous_snapshot: folder.join("previous.save"),
            journal: folder.join("run.journal"),
            recording: folder.join(RECORDING_FILE),
            folder,
        }
    }

    /// Says whether `path` is the recording of a saved run, and not of a finished one.
    pub fn is_saved_run_recording(path: &Path) -> bool {
        path.ends_with(RECORDING_FILE) && path.with_file_name(LOCK_FILE).exists()
    }

    /// Lists the files that hold the run. When they are removed in this order, what is left is always the whole run or no run.
    pub fn run_files(&self) -> [&PathBuf; 4] {
        [
            &self.previous_snapshot,
            &self.snapshot,
            &self.journal,
            &self.recording,
        ]
    }
}

/// The folder that holds all saves, recordings and scores.
#[derive(Clone, Debug)]
pub struct DataDir(PathBuf);

impl DataDir {
    pub fn new(path: &Path) -> Self {
        Self(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Returns the paths of a hero's save. The folder's name ends in a hash, since two names can have the same slug.
    pub fn hero_files(&self, name: &str) -> HeroFiles {
        let folder_name = format!("{}-{:016x}", slug(name), stable_hash(name.as_bytes()));
        HeroFiles::in_folder(self.saves_folder().join(folder_name))
    }

    pub(super) fn saves_folder(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn scores_path(&self) -> PathBuf {
        self.0.join("scores.jsonl")
    }

    /// Returns the file name, without an extension, that a finished run's recording and summary share.
    pub fn archive_stem(identity: &RunIdentity, hero: &str) -> String {
        // The low 32 bits of the id are enough to tell one day's runs apart.
        format!(
            "{}-{}-{:08x}",
            slug(&identity.date),
            slug(hero),
            identity.id as u32
        )
    }

    pub fn recording_path(&self, stem: &str) -> PathBuf {
        self.archive_path("recordings", stem, "ucrec")
    }

    pub fn summary_path(&self, stem: &str) -> PathBuf {
        self.archive_path("summaries", stem, "txt")
    }

    fn archive_path(&self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        // The stem may come from a score file that somebody has edited, and must not lead to another folder.
        let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "");
        self.0.join(folder).join(format!("{stem}.{extension}"))
    }
}
