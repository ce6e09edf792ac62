use std::hash::BuildHasher;

use serde::{Deserialize, Serialize};

/// What tells one run from another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    pub id: u64,
    /// A built-in ruleset's name, or a file's path.
    pub ruleset: String,
    /// The mods laid over it, in order: names, or full paths.
    pub mods: Vec<String>,
    /// Of the ruleset with its mods, such as "Descent + Hard". It may be empty.
    pub title: String,
    /// The day on which it began.
    pub date: String,
}

impl Identity {
    pub fn fresh(ruleset: &str) -> Self {
        Self {
            id: entropy(),
            ruleset: ruleset.to_owned(),
            date: today(),
            ..Self::default()
        }
    }
}

/// A number that no other call or process gets.
pub fn entropy() -> u64 {
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now())
}

/// YYYY-MM-DD in UTC, so that it is the same for everyone.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%d").to_string()
}
