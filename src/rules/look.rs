//! How a kind is drawn.

use std::borrow::Cow;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

/// False for what a terminal would obey instead of show: control codes, line breaks and the
/// marks that reorder text.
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

/// A colour by name. Each theme picks a shade that is readable on its background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
    Brown,
    Gray,
    White,
}

impl Hue {
    pub const NAMED: [(Self, &'static str); 10] = [
        (Self::Red, "red"),
        (Self::Orange, "orange"),
        (Self::Yellow, "yellow"),
        (Self::Green, "green"),
        (Self::Cyan, "cyan"),
        (Self::Blue, "blue"),
        (Self::Magenta, "magenta"),
        (Self::Brown, "brown"),
        (Self::Gray, "gray"),
        (Self::White, "white"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Paint {
    Hue(Hue),
    Rgb([u8; 3]),
}

impl FromStr for Paint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text
            .trim()
            .to_lowercase()
            .replace("grey", "gray")
            .replace("purple", "magenta");
        if let Some(&(hue, _)) = Hue::NAMED.iter().find(|(_, name)| *name == text) {
            return Ok(Self::Hue(hue));
        }
        let digits = text.strip_prefix('#').and_then(|hex| {
            hex.chars()
                .map(|c| Some(c.to_digit(16)? as u8))
                .collect::<Option<Vec<u8>>>()
        });
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::Rgb([r * 17, g * 17, b * 17])),
            Some(&[r1, r2, g1, g2, b1, b2]) => {
                Ok(Self::Rgb([r1 * 16 + r2, g1 * 16 + g2, b1 * 16 + b2]))
            }
            _ => Err(format!(
                "a colour is \"#rrggbb\" or one of {}",
                Hue::NAMED.map(|(_, name)| name).join(", ")
            )),
        }
    }
}

impl TryFrom<String> for Paint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Paint> for String {
    fn from(paint: Paint) -> Self {
        match paint {
            Paint::Hue(hue) => Hue::NAMED[hue as usize].1.to_owned(),
            Paint::Rgb([r, g, b]) => format!("#{r:02x}{g:02x}{b:02x}"),
        }
    }
}

impl JsonSchema for Paint {
    fn schema_name() -> Cow<'static, str> {
        "Paint".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color", "examples": Hue::NAMED.map(|(_, name)| name) })
    }
}
