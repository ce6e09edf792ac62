use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::stable_hash;

const MAX_CHARS: usize = 64;

/// A number or any word, kept as typed so that it can be passed on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Seed(String);

impl Seed {
    pub fn number(&self) -> u64 {
        self.0
            .parse()
            .unwrap_or_else(|_| stable_hash(self.0.as_bytes()))
    }

    /// The seed `steps` after this one.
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() || text.chars().count() > MAX_CHARS || text.chars().any(char::is_control)
        {
            return Err(format!(
                "a seed is a number or a word of 1 to {MAX_CHARS} printable characters"
            ));
        }
        Ok(text
            .parse::<u64>()
            .map_or_else(|_| Self(text.to_owned()), Self::from))
    }
}

impl TryFrom<String> for Seed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
