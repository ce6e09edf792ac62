//! Values such as `"+10"` and `"*2"`, which change the number or dice in the layer beneath.

use serde::Deserialize;
use serde_json::{Value, json};

use super::schema;
use crate::rng::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relative {
    Plus(f64),
    Times(f64),
}

/// A relative value applied.
pub struct Outcome {
    pub value: Value,
    /// It would have left the setting's range, and stops at the end of that.
    pub is_capped: bool,
}

impl Relative {
    /// `None` if `text` is not meant to be relative. The error completes "`gold.max` cannot be …: ".
    pub fn parse(text: &str, schema: &Value) -> Option<Result<Self, String>> {
        if !(schema["format"] == "dice"
            || schema["type"] == "integer"
            || schema["type"] == "number")
        {
            return None;
        }
        let text = text.trim();
        let rest = text.strip_prefix(['+', '*'])?;
        let (digits, in_percent) = rest
            .strip_suffix('%')
            .map_or((rest, false), |digits| (digits, true));
        let number = digits
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite());
        let relative = number.map(|number| match (text.starts_with('+'), in_percent) {
            (true, true) if !schema::is_percent(schema) => Self::Times(1.0 + number / 100.0),
            (true, _) => Self::Plus(number),
            (false, true) => Self::Times(number / 100.0),
            (false, false) => Self::Times(number),
        });
        Some(match relative {
            None => {
                Err("a relative value is + or * and then a number, such as \"+10\", \"+-5\" or \"*1.5\"".to_owned())
            }
            Some(Self::Times(factor)) if factor < 0.0 => Err("a factor cannot be below 0".to_owned()),
            Some(Self::Plus(amount)) if amount.fract() != 0.0 && schema["type"] != "number" => {
                Err("only a whole number can be added to it".to_owned())
            }
            Some(relative) => Ok(relative),
        })
    }

    /// With nothing `beneath`, an addition starts from 0.
    pub fn apply(self, beneath: &Value, schema: &Value) -> Result<Outcome, String> {
        if beneath.is_null() && matches!(self, Self::Times(_)) {
            return Err("no layer beneath gives it a value to multiply".to_owned());
        }
        if schema["format"] == "dice" {
            let dice = Dice::deserialize(beneath).unwrap_or_default();
            let dice = match self {
                Self::Plus(amount) => dice.plus(amount as i64),
                Self::Times(factor) => dice.times(factor),
            };
            return Ok(Outcome {
                value: json!(dice?),
                is_capped: false,
            });
        }
        let number = beneath.as_f64().unwrap_or(0.0);
        let number = match self {
            Self::Plus(amount) => number + amount,
            Self::Times(factor) => number * factor,
        };
        let is_whole = schema["type"] == "integer";
        // Nine places are kept, so that 0.1 + 0.2 is 0.3.
        let number = if is_whole {
            number.round()
        } else {
            (number * 1e9).round() / 1e9
        };
        let (min, max) = schema::range(schema);
        let capped = number.clamp(min, max);
        Ok(Outcome {
            value: if is_whole {
                json!(capped as i64)
            } else {
                json!(capped)
            },
            is_capped: capped != number,
        })
    }
}
