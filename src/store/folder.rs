//! Where things are in the data folder.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Identity;
use crate::rng::stable_hash;
use crate::rules::is_printable;

pub const MAX_NAME_CHARS: usize = 40;
const RUN_RECORDING: &str = "run.ucrec";

/// A name in the one form that all ways of typing it share.
pub fn hero_name(text: &str) -> Result<String, String> {
    let name: String = text.trim().nfc().collect();
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || !name.chars().all(is_printable) {
        return Err(format!(
            "a name has 1 to {MAX_NAME_CHARS} characters, and no control characters"
        ));
    }
    Ok(name)
}

/// Only ASCII letters and digits, so that no name can reach another folder or upset a file system.
fn readable_part(name: &str) -> String {
    let part: String = name
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .take(20)
        .collect();
    if part.is_empty() {
        "hero".to_owned()
    } else {
        part
    }
}

#[derive(Clone, Debug)]
pub struct DataDir(PathBuf);

/// The files of one hero's run.
#[derive(Clone, Debug)]
pub struct HeroFiles {
    pub folder: PathBuf,
    pub lock: PathBuf,
    pub snapshot: PathBuf,
    pub previous: PathBuf,
    pub journal: PathBuf,
    pub recording: PathBuf,
}

impl HeroFiles {
    pub(super) fn within(folder: PathBuf) -> Self {
        Self {
            lock: folder.join("lock"),
            snapshot: folder.join("run.save"),
            previous: folder.join("previous.save"),
            journal: folder.join("run.journal"),
            recording: folder.join(RUN_RECORDING),
            folder,
        }
    }

    /// Whether this is the recording of a saved run, and not of a finished one.
    pub fn is_recording(path: &Path) -> bool {
        path.ends_with(RUN_RECORDING) && path.with_file_name("lock").exists()
    }

    /// In the order in which they can go: what is left is always the whole run, or no run.
    pub fn of_run(&self) -> [&PathBuf; 4] {
        [
            &self.previous,
            &self.snapshot,
            &self.journal,
            &self.recording,
        ]
    }
}

impl DataDir {
    pub fn new(path: &Path) -> Self {
        Self(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn hero(&self, name: &str) -> HeroFiles {
        HeroFiles::within(self.saves().join(format!(
            "{}-{:016x}",
            readable_part(name),
            stable_hash(name.as_bytes())
        )))
    }

    pub(super) fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn scores(&self) -> PathBuf {
        self.0.join("scores.jsonl")
    }

    /// The name that a finished run's recording and summary share.
    pub fn stem(identity: &Identity, hero: &str) -> String {
        format!(
            "{}-{}-{:08x}",
            readable_part(&identity.date),
            readable_part(hero),
            identity.id as u32
        )
    }

    pub fn recording(&self, stem: &str) -> PathBuf {
        self.archive("recordings", stem, "ucrec")
    }

    pub fn summary(&self, stem: &str) -> PathBuf {
        self.archive("summaries", stem, "txt")
    }

    /// The stem may come from a score file that somebody has edited.
    fn archive(&self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        let stem: String = stem
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || c == '-')
            .collect();
        self.0.join(folder).join(format!("{stem}.{extension}"))
    }
}
