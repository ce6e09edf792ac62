use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use super::is_printable;

const MAX_BYTES: usize = 44;

/// A short stable name, such as a kind's key in the config. Held inline and padded with zeros, so
/// copying it is free.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Id([u8; MAX_BYTES]);

impl Id {
    pub fn as_str(&self) -> &str {
        let length = memchr::memchr(0, &self.0).unwrap_or(MAX_BYTES);
        std::str::from_utf8(&self.0[..length]).expect("an id is made from text")
    }
}

impl Ord for Id {
    /// In the order of the text. Kinds are looked up all the time, and their first bytes settle most comparisons.
    fn cmp(&self, other: &Self) -> Ordering {
        let head = |id: &Self| u64::from_be_bytes(std::array::from_fn(|at| id.0[at]));
        head(self).cmp(&head(other)).then_with(|| if self == other { Ordering::Equal } else { self.0.cmp(&other.0) })
    }
}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES || text.trim().is_empty() || !text.chars().all(is_printable) {
            return Err(format!("it must be 1 to {MAX_BYTES} bytes of printable text"));
        }
        Ok(Self(std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0))))
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl JsonSchema for Id {
    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "id" })
    }
}
