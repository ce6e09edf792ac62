//! Interned names, which are as cheap to copy and compare as numbers.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use super::is_printable;

const MAX_BYTES: usize = 44;

/// The error for text that cannot be an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it must be 1 to {MAX_BYTES} bytes of printable text")]
pub struct InvalidId;

/// A short stable name, such as a kind's key in the config.
///
/// Each name is stored once for the life of the process and given a small number, so comparing two
/// and finding a kind in a [`Catalog`](super::Catalog) cost next to nothing. Files hold only the name.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(&'static Interned);

/// The one stored copy of a name.
struct Interned {
    text: Box<str>,
    /// The first eight bytes of the text as a number, which decides most comparisons quickly.
    sort_prefix: u64,
    /// How many names were interned before this one.
    number: usize,
}

/// Every id that has been made so far, by its text.
static INTERNED: Mutex<BTreeMap<&str, Id>> = Mutex::new(BTreeMap::new());

impl Id {
    pub fn as_str(&self) -> &'static str {
        &self.0.text
    }

    /// Returns the id's index for lookup tables. It depends on the order in which names were first
    /// seen, so no rule of play may depend on it.
    pub(super) fn number(self) -> usize {
        self.0.number
    }

    /// Returns the id for `text`, without checking that it is a valid name.
    pub(super) fn intern(text: &str) -> Self {
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&id) = interned.get(text) {
            return id;
        }

        let mut prefix = [0; 8];
        for (slot, byte) in prefix.iter_mut().zip(text.bytes()) {
            *slot = byte;
        }
        let id = Self(Box::leak(Box::new(Interned {
            text: text.into(),
            sort_prefix: u64::from_be_bytes(prefix),
            number: interned.len(),
        })));
        interned.insert(id.as_str(), id);
        id
    }
}

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Id {}

impl Ord for Id {
    /// Orders ids by their text.
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            Ordering::Equal
        } else {
            (self.0.sort_prefix, self.as_str()).cmp(&(other.0.sort_prefix, other.as_str()))
        }
    }
}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Id {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        if text.len() > MAX_BYTES || text.trim().is_empty() || !text.chars().all(is_printable) {
            return Err(InvalidId);
        }
        Ok(Self::intern(text))
    }
}

impl TryFrom<String> for Id {
    type Error = InvalidId;

    fn try_from(text: String) -> Result<Self, InvalidId> {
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
