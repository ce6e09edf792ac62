//! The colours that kinds are drawn in.

use std::borrow::Cow;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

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
    /// Each hue with its name in the config, in the order of the variants.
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

/// A colour in the config: a hue that the theme picks a shade for, or an exact colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum KindColor {
    Hue(Hue),
    Rgb([u8; 3]),
}

/// The error for text that is neither a hue's name nor a hex colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is \"#rrggbb\" or one of {}", Hue::NAMED.map(|(_, name)| name).join(", "))]
pub struct InvalidColor;

impl FromStr for KindColor {
    type Err = InvalidColor;

    fn from_str(text: &str) -> Result<Self, InvalidColor> {
        let text = text.trim().to_lowercase();
        if let Some(hex) = text.strip_prefix('#') {
            return parse_hex(hex).map(Self::Rgb).ok_or(InvalidColor);
        }

        let name = text.replace("grey", "gray").replace("purple", "magenta");
        match Hue::NAMED.iter().find(|(_, known)| *known == name) {
            Some(&(hue, _)) => Ok(Self::Hue(hue)),
            None => Err(InvalidColor),
        }
    }
}

/// Parses `rrggbb`, or the short form `rgb`, in which each digit counts twice.
fn parse_hex(text: &str) -> Option<[u8; 3]> {
    let mut digits = Vec::new();
    for character in text.chars() {
        digits.push(character.to_digit(16)? as u8);
    }
    let byte = |high: u8, low: u8| high * 16 + low;
    match digits[..] {
        [r, g, b] => Some([byte(r, r), byte(g, g), byte(b, b)]),
        [r1, r2, g1, g2, b1, b2] => Some([byte(r1, r2), byte(g1, g2), byte(b1, b2)]),
        _ => None,
    }
}

impl TryFrom<String> for KindColor {
    type Error = InvalidColor;

    fn try_from(text: String) -> Result<Self, InvalidColor> {
        text.parse()
    }
}

impl From<KindColor> for String {
    fn from(paint: KindColor) -> Self {
        match paint {
            KindColor::Hue(hue) => Hue::NAMED[hue as usize].1.to_owned(),
            KindColor::Rgb([r, g, b]) => format!("#{r:02x}{g:02x}{b:02x}"),
        }
    }
}

impl JsonSchema for KindColor {
    fn schema_name() -> Cow<'static, str> {
        "Paint".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color", "examples": Hue::NAMED.map(|(_, name)| name) })
    }
}
