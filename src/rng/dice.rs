use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Rng;

const MAX_COUNT: i64 = 100;
const MAX_SIDES: i64 = 1000;
const MAX_BONUS: i64 = 1_000_000;
const SPELLING: &str = "write a whole number, dice such as \"2d8+3\", or a range such as \"4..8\"";

/// `2d8+3`, or a fixed number. A roll is never below zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Dice {
    count: i32,
    sides: i32,
    bonus: i32,
}

impl Dice {
    pub fn roll(self, rng: &mut Rng) -> i32 {
        ((0..self.count)
            .map(|_| rng.between(1, self.sides))
            .sum::<i32>()
            + self.bonus)
            .max(0)
    }

    pub fn min(self) -> i32 {
        (self.count + self.bonus).max(0)
    }

    pub fn max(self) -> i32 {
        (self.count * self.sides + self.bonus).max(0)
    }

    pub fn mean(self) -> f64 {
        f64::from(self.min() + self.max()) / 2.0
    }

    pub fn plus(self, amount: i64) -> Result<Self, String> {
        let bonus = i64::from(self.bonus).saturating_add(amount);
        Self::checked(
            self.count.into(),
            self.sides.into(),
            if self.count == 0 { bonus.max(0) } else { bonus },
        )
    }

    /// More dice where the factor gives a whole number of them, and larger or smaller ones where it does not.
    pub fn times(self, factor: f64) -> Result<Self, String> {
        let scale = |part: i32| (f64::from(part) * factor).round() as i64;
        let count = f64::from(self.count) * factor;
        if count.fract() == 0.0 && count <= MAX_COUNT as f64 {
            Self::checked(
                count as i64,
                if count == 0.0 { 0 } else { self.sides.into() },
                scale(self.bonus),
            )
        } else {
            Self::checked(
                self.count.into(),
                scale(self.sides).max(1),
                scale(self.bonus),
            )
        }
    }

    fn checked(count: i64, sides: i64, bonus: i64) -> Result<Self, String> {
        if count > MAX_COUNT || sides > MAX_SIDES {
            return Err(format!("the largest dice are {MAX_COUNT}d{MAX_SIDES}"));
        }
        if count == 0 && !(0..=MAX_BONUS).contains(&bonus) {
            return Err(format!("a fixed number runs from 0 to {MAX_BONUS}"));
        }
        if bonus.abs() > MAX_BONUS {
            return Err(format!(
                "at most {MAX_BONUS} can be added to dice or taken from them"
            ));
        }
        Ok(Self {
            count: count as i32,
            sides: sides as i32,
            bonus: bonus as i32,
        })
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Overlong numbers saturate, so that they meet the limits' messages.
        let number = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(SPELLING.to_owned())
            }
            digits => Ok(i64::from(digits.parse::<u32>().unwrap_or(u32::MAX))),
        };
        let text = text.trim().to_lowercase().replace(['−', '–'], "-");
        if let Some((count, rest)) = text.split_once('d') {
            let count = if count.is_empty() { 1 } else { number(count)? };
            let (sides, bonus) = match (rest.split_once('+'), rest.split_once('-')) {
                (Some((sides, bonus)), _) => (number(sides)?, number(bonus)?),
                (_, Some((sides, malus))) => (number(sides)?, -number(malus)?),
                _ => (number(rest)?, 0),
            };
            if count == 0 || sides == 0 {
                return Err("dice need at least one die of at least one side".to_owned());
            }
            return Self::checked(count, sides, bonus);
        }
        let Some((low, high)) = text.split_once("..").or_else(|| text.split_once('-')) else {
            return Self::checked(0, 0, number(&text)?);
        };
        match (number(low)?, number(high)?) {
            (low, high) if low > high => {
                Err("a range goes from the lower number to the higher".to_owned())
            }
            (low, high) if high - low >= MAX_SIDES => {
                Err(format!("a range spans at most {MAX_SIDES} numbers"))
            }
            (low, high) => Self::checked(1, high - low + 1, low - 1),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self {
                count: 0, bonus, ..
            } => write!(f, "{bonus}"),
            Self {
                count,
                sides,
                bonus: 0,
            } => write!(f, "{count}d{sides}"),
            Self {
                count,
                sides,
                bonus,
            } => write!(f, "{count}d{sides}{bonus:+}"),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Fixed(i64),
    Text(String),
}

impl TryFrom<Written> for Dice {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Fixed(number) => Self::checked(0, 0, number),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<Dice> for Written {
    fn from(dice: Dice) -> Self {
        if dice.count == 0 {
            Self::Fixed(dice.bonus.into())
        } else {
            Self::Text(dice.to_string())
        }
    }
}

impl JsonSchema for Dice {
    fn schema_name() -> Cow<'static, str> {
        "Dice".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"], "format": "dice" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_give_the_same_dice() {
        for (text, dice) in [
            ("2D8 + 3", "2d8+3"),
            ("d6", "1d6"),
            (" 3 d 4−1", "3d4-1"),
            ("7", "7"),
            ("4..8", "1d5+3"),
            ("4-8", "1d5+3"),
        ] {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), dice);
        }
    }

    #[test]
    fn nonsense_and_excess_are_refused() {
        for text in [
            "",
            "d",
            "2d",
            "0d6",
            "1d0",
            "-3",
            "1d6+",
            "1d6+1d4",
            "1 2d6",
            "8..4",
            "101d6",
            "1d1001",
            "99999999999999999999d6",
        ] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }

    #[test]
    fn rolls_reach_both_ends() {
        let dice = "2d3+1".parse::<Dice>().unwrap();
        let mut rng = Rng::new(0);
        let rolls: Vec<_> = (0..200).map(|_| dice.roll(&mut rng)).collect();
        assert_eq!(
            (rolls.iter().min(), rolls.iter().max()),
            (Some(&3), Some(&7))
        );
    }
}
