//! Values such as `"+10"` and `"*2"`, which change the number or dice in the layer beneath.

use serde::Deserialize;
use serde_json::{Value, json};

use super::schema;
use crate::rng::{Dice, DiceError};

/// A result keeps nine decimal places, so that 0.1 + 0.2 is 0.3.
const DECIMAL_SCALE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relative {
    Plus(f64),
    Times(f64),
}

/// Each message completes "`gold.max` cannot be …: ".
#[derive(Debug, thiserror::Error)]
pub enum RelativeError {
    #[error("a relative value is + or * and then a number, such as \"+10\", \"+-5\" or \"*1.5\"")]
    NotANumber,
    #[error("a factor cannot be below 0")]
    NegativeFactor,
    #[error("only a whole number can be added to it")]
    Fraction,
    #[error("no layer beneath gives it a value to multiply")]
    NothingToMultiply,
    #[error("{0}")]
    BadDice(DiceError),
}

/// What a relative value comes to.
pub struct Absolute {
    pub value: Value,
    /// Whether it would have left the setting's range, and stops at the end of that.
    pub is_capped: bool,
}

impl Relative {
    /// Returns `None` if `text` is not meant to be relative, or the setting is not a number or dice.
    pub fn parse(text: &str, schema: &Value) -> Result<Option<Self>, RelativeError> {
        let text = text.trim();
        let takes_relative = schema::is_number(schema) || schema::is_dice(schema);
        if !takes_relative || !text.starts_with(['+', '*']) {
            return Ok(None);
        }

        let (operator, operand) = text.split_at(1);
        let in_percent = operand.ends_with('%');
        let digits = operand.strip_suffix('%').unwrap_or(operand).trim();
        let number = match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => number,
            _ => return Err(RelativeError::NotANumber),
        };

        let relative = match operator {
            // "+20%" is a fifth more, but for a setting that is a percent itself it is 20 points.
            "+" if in_percent && !schema::is_percent(schema) => Self::Times(1.0 + number / 100.0),
            "+" => Self::Plus(number),
            _ if in_percent => Self::Times(number / 100.0),
            _ => Self::Times(number),
        };
        match relative {
            Self::Times(factor) if factor < 0.0 => Err(RelativeError::NegativeFactor),
            Self::Plus(amount) if amount.fract() != 0.0 && schema["type"] != "number" => {
                Err(RelativeError::Fraction)
            }
            _ => Ok(Some(relative)),
        }
    }

    /// If `beneath` is null, an addition starts from 0.
    pub fn apply(self, beneath: &Value, schema: &Value) -> Result<Absolute, RelativeError> {
        if beneath.is_null() && matches!(self, Self::Times(_)) {
            Err(RelativeError::NothingToMultiply)
        } else if schema::is_dice(schema) {
            self.apply_to_dice(Dice::deserialize(beneath).unwrap_or_default())
        } else {
            Ok(self.apply_to_number(beneath.as_f64().unwrap_or(0.0), schema))
        }
    }

    fn apply_to_dice(self, dice: Dice) -> Result<Absolute, RelativeError> {
        let changed = match self {
            Self::Plus(amount) => dice.plus(amount as i64),
            Self::Times(factor) => dice.times(factor),
        };
        let changed = changed.map_err(RelativeError::BadDice)?;
        Ok(Absolute {
            value: json!(changed),
            is_capped: false,
        })
    }

    fn apply_to_number(self, number: f64, schema: &Value) -> Absolute {
        let exact = match self {
            Self::Plus(amount) => number + amount,
            Self::Times(factor) => number * factor,
        };
        let rounded = if schema::is_integer(schema) {
            exact.round()
        } else {
            (exact * DECIMAL_SCALE).round() / DECIMAL_SCALE
        };

        let range = schema::range(schema);
        let capped = rounded.clamp(*range.start(), *range.end());
        Absolute {
            value: schema::number_value(capped, schema),
            is_capped: capped != rounded,
        }
    }
}
