//! What tells one run from another: a random id, its ruleset and its date.

use std::hash::BuildHasher;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The facts about a run that are fixed when it begins, and that its save, recording and score share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunIdentity {
    pub id: u64,
    /// A built-in ruleset's name, or a file's path.
    pub ruleset: String,
    /// The names or full paths of the mods laid over the ruleset, in order.
    pub mods: Vec<String>,
    /// The title of the ruleset with its mods, such as "Descent + Hard". It may be empty.
    pub title: String,
    /// The day on which the run began.
    pub date: String,
}

impl RunIdentity {
    /// Returns the identity of a run that begins now, with no mods.
    pub fn new(ruleset: &str) -> Self {
        Self {
            id: random_u64(),
            ruleset: ruleset.to_owned(),
            date: today(),
            ..Self::default()
        }
    }

    /// Returns the identity with only the file's name left of each path, for a file that may be shared.
    pub fn without_paths(&self) -> Self {
        Self {
            ruleset: file_name(&self.ruleset),
            mods: self.mods.iter().map(|path| file_name(path)).collect(),
            ..self.clone()
        }
    }
}

fn file_name(path: &str) -> String {
    let name = Path::new(path).file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Returns a random number that differs from call to call and from process to process.
pub fn random_u64() -> u64 {
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now())
}

/// Returns the date as YYYY-MM-DD. It is in UTC, so that it is the same for everyone.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%d").to_string()
}
