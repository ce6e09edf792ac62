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
// RENAME: KindColor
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
