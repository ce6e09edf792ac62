use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::is_printable;

const MAX_BYTES: usize = 44;

type Text = ArrayString<MAX_BYTES>;

/// A short stable name, such as a kind's key in the config. Held inline, so copying it is free.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Text", into = "Text")]
pub struct Id {
    /// The first eight bytes, which settle most comparisons at once and in the order of the text.
    prefix: u64,
    text: Text,
}

impl From<Text> for Id {
    fn from(text: Text) -> Self {
        let first = std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0));
        Self { prefix: u64::from_be_bytes(first), text }
    }
}

impl From<Id> for Text {
    fn from(id: Id) -> Self {
        id.text
    }
}

impl Id {
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match ArrayString::from(text) {
            Ok(id) if !text.trim().is_empty() && text.chars().all(is_printable) => Ok(id.into()),
            _ => Err(format!("it must be 1 to {MAX_BYTES} bytes of printable text")),
        }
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
