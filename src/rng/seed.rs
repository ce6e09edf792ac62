//! The seed from which all of a run's randomness comes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::stable_hash;

const MAX_CHARS: usize = 64;

/// The error for text that cannot be a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a number or a word of 1 to {MAX_CHARS} printable characters")]
pub struct InvalidSeed;

/// A number or any word. It is kept as text, so that it can be shown and shared as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Seed(String);

impl Seed {
    /// Returns the seed as a number. A word is hashed.
    pub fn number(&self) -> u64 {
        self.0
            .parse()
            .unwrap_or_else(|_| stable_hash(self.0.as_bytes()))
    }

    /// Returns the seed that comes `steps` after this one.
    pub fn plus(&self, steps: u64) -> Self {
        if steps == 0 {
            self.clone()
        } else {
            self.number().wrapping_add(steps).into()
        }
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl FromStr for Seed {
    type Err = InvalidSeed;

    fn from_str(text: &str) -> Result<Self, InvalidSeed> {
        let text = text.trim();
        let has_valid_length = (1..=MAX_CHARS).contains(&text.chars().count());
        if !has_valid_length || text.chars().any(char::is_control) {
            return Err(InvalidSeed);
        }
        // A number is respelled, so that "007" and "7" are equal.
        match text.parse::<u64>() {
            Ok(number) => Ok(Self::from(number)),
            Err(_) => Ok(Self(text.to_owned())),
        }
    }
}

impl TryFrom<String> for Seed {
    type Error = InvalidSeed;

    fn try_from(text: String) -> Result<Self, InvalidSeed> {
        text.parse()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
