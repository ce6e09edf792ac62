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

/// Why some text cannot be a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GlyphError {
    #[error("a glyph must be a single character, one cell wide")]
    NotOneCharacter,
    #[error("a glyph must be one cell wide, and this one takes {0}")]
    WrongWidth(usize),
}

impl Glyph {
    pub fn char(self) -> char {
        self.0
    }
}

impl TryFrom<char> for Glyph {
    type Error = GlyphError;

    fn try_from(character: char) -> Result<Self, GlyphError> {
        if !is_printable(character) {
            return Err(GlyphError::WrongWidth(0));
        }
        match character.width().unwrap_or(0) {
            1 => Ok(Self(character)),
            width => Err(GlyphError::WrongWidth(width)),
        }
    }
}

impl FromStr for Glyph {
    type Err = GlyphError;

    fn from_str(text: &str) -> Result<Self, GlyphError> {
        let character: char = text.parse().map_err(|_| GlyphError::NotOneCharacter)?;
        Self::try_from(character)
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
