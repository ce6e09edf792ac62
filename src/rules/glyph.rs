//! The characters that kinds are drawn with.

use std::borrow::Cow;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

/// Returns false for a character that a terminal would obey instead of show: control codes, line
/// breaks, and the marks that reorder text.
pub fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One character that fills exactly one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "char")]
pub struct Glyph(char);

impl Glyph {
    pub fn char(self) -> char {
        self.0
    }
}

impl TryFrom<char> for Glyph {
    type Error = String;

    fn try_from(c: char) -> Result<Self, String> {
        match c.width().filter(|_| is_printable(c)) {
            Some(1) => Ok(Self(c)),
            width => Err(format!(
                "a glyph must be one cell wide, and this one takes {}",
                width.unwrap_or(0)
            )),
        }
    }
}

impl FromStr for Glyph {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<char>()
            .map_err(|_| "a glyph must be a single character, one cell wide".to_owned())?
            .try_into()
    }
}

impl JsonSchema for Glyph {
    fn schema_name() -> Cow<'static, str> {
        "Glyph".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "glyph" })
    }
}
