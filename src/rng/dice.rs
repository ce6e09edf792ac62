//! Dice, as the config writes them: `"2d8+3"`, a range such as `"4..8"`, or a fixed number.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Rng;

const MAX_COUNT: i64 = 100;
const MAX_SIDES: i64 = 1000;
const MAX_BONUS: i64 = 1_000_000;

/// Why some text or arithmetic does not give valid dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("write a whole number, dice such as \"2d8+3\", or a range such as \"4..8\"")]
    Syntax,
    #[error("dice need at least one die of at least one side")]
    NoDice,
    #[error("the largest dice are {MAX_COUNT}d{MAX_SIDES}")]
    DiceTooLarge,
    #[error("a fixed number runs from 0 to {MAX_BONUS}")]
    FixedOutOfRange,
    #[error("at most {MAX_BONUS} can be added to dice or taken from them")]
    BonusTooLarge,
    #[error("a range goes from the lower number to the higher")]
    RangeReversed,
    #[error("a range spans at most {MAX_SIDES} numbers")]
    RangeTooWide,
}

/// A number of equal dice plus a bonus. A fixed number is a bonus with no dice, and a range is one
/// die plus a bonus. A roll is never below zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "SerializedDice", into = "SerializedDice")]
pub struct Dice {
    count: i32,
    sides: i32,
    bonus: i32,
}

impl Dice {
    /// Returns the dice if they are within the limits that keep a roll from overflowing.
    fn new(count: i64, sides: i64, bonus: i64) -> Result<Self, DiceError> {
        if count > MAX_COUNT || sides > MAX_SIDES {
            return Err(DiceError::DiceTooLarge);
        }
        if count == 0 && !(0..=MAX_BONUS).contains(&bonus) {
            return Err(DiceError::FixedOutOfRange);
        }
        if bonus.abs() > MAX_BONUS {
            return Err(DiceError::BonusTooLarge);
        }
        Ok(Self {
            count: count as i32,
            sides: sides as i32,
            bonus: bonus as i32,
        })
    }

    fn fixed(number: i64) -> Result<Self, DiceError> {
        Self::new(0, 0, number)
    }

    pub fn roll(self, rng: &mut Rng) -> i32 {
        let mut total = self.bonus;
        for _ in 0..self.count {
            total += rng.between(1, self.sides);
        }
        total.max(0)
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

    /// Returns the mean of `convert(roll)`, by the exact odds of each roll.
    pub fn mean_of(self, convert: impl Fn(i32) -> i32) -> f64 {
        let sides = self.sides as usize;
        // `odds[n]` is the chance that the dice so far add up to n more than their least.
        let mut odds = vec![1.0];
        for _ in 0..self.count {
            let mut next = Vec::new();
            // This is the sum of the last `sides` odds.
            let mut window = 0.0;
            for total in 0..odds.len() + sides - 1 {
                window += odds.get(total).unwrap_or(&0.0);
                if total >= sides {
                    window -= odds[total - sides];
                }
                next.push(window / sides as f64);
            }
            odds = next;
        }
        let rolls = (self.count + self.bonus..).map(|roll| f64::from(convert(roll.max(0))));
        rolls.zip(odds).map(|(value, chance)| value * chance).sum()
    }

    /// Returns these dice with `amount` added to each roll. A fixed number stops at 0.
    pub fn plus(self, amount: i64) -> Result<Self, DiceError> {
        let bonus = i64::from(self.bonus).saturating_add(amount);
        if self.count == 0 {
            return Self::fixed(bonus.max(0));
        }
        Self::new(self.count.into(), self.sides.into(), bonus)
    }

    /// Returns dice that roll about `factor` times as much. It scales their number if that gives a
    /// whole number of dice, and their sides if not.
    pub fn times(self, factor: f64) -> Result<Self, DiceError> {
        let scale = |part: i32| (f64::from(part) * factor).round() as i64;
        let bonus = scale(self.bonus);
        let count = f64::from(self.count) * factor;
        if count == 0.0 {
            Self::fixed(bonus)
        } else if count.fract() == 0.0 && count <= MAX_COUNT as f64 {
            Self::new(count as i64, self.sides.into(), bonus)
        } else {
            Self::new(self.count.into(), scale(self.sides).max(1), bonus)
        }
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        // Pasted text may have a typographic minus or dash.
        let text = text.trim().to_lowercase().replace(['−', '–'], "-");
        if let Some((count, rest)) = text.split_once('d') {
            parse_dice(count, rest)
        } else if let Some((low, high)) = text.split_once("..").or_else(|| text.split_once('-')) {
            parse_range(low, high)
        } else {
            Self::fixed(parse_number(&text)?)
        }
    }
}

/// Parses the text before and after the `d` of `2d8+3`.
fn parse_dice(count: &str, rest: &str) -> Result<Dice, DiceError> {
    let count = if count.is_empty() {
        1
    } else {
        parse_number(count)?
    };
    let (sides, bonus) = if let Some((sides, bonus)) = rest.split_once('+') {
        (sides, parse_number(bonus)?)
    } else if let Some((sides, penalty)) = rest.split_once('-') {
        (sides, -parse_number(penalty)?)
    } else {
        (rest, 0)
    };
    let sides = parse_number(sides)?;
    if count == 0 || sides == 0 {
        return Err(DiceError::NoDice);
    }
    Dice::new(count, sides, bonus)
}

fn parse_range(low: &str, high: &str) -> Result<Dice, DiceError> {
    let low = parse_number(low)?;
    let high = parse_number(high)?;
    if low > high {
        return Err(DiceError::RangeReversed);
    }
    let sides = high - low + 1;
    if sides > MAX_SIDES {
        return Err(DiceError::RangeTooWide);
    }
    Dice::new(1, sides, low - 1)
}

/// Parses digits. An overlong number saturates, so that its error names the limit and not the syntax.
fn parse_number(text: &str) -> Result<i64, DiceError> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(DiceError::Syntax);
    }
    Ok(digits.parse::<u32>().unwrap_or(u32::MAX).into())
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            count,
            sides,
            bonus,
        } = *self;
        if count == 0 {
            write!(f, "{bonus}")
        } else if bonus == 0 {
            write!(f, "{count}d{sides}")
        } else {
            write!(f, "{count}d{sides}{bonus:+}")
        }
    }
}

/// Dice as they appear in a file: a bare number, or text.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum SerializedDice {
    Fixed(i64),
    Text(String),
}

impl TryFrom<SerializedDice> for Dice {
    type Error = DiceError;

    fn try_from(serialized: SerializedDice) -> Result<Self, DiceError> {
        match serialized {
            SerializedDice::Fixed(number) => Self::fixed(number),
            SerializedDice::Text(text) => text.parse(),
        }
    }
}

impl From<Dice> for SerializedDice {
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
    fn bad_dice_are_refused_for_the_right_reason() {
        for (text, error) in [
            ("", DiceError::Syntax),
            ("d", DiceError::Syntax),
            ("2d", DiceError::Syntax),
            ("-3", DiceError::Syntax),
            ("1d6+", DiceError::Syntax),
            ("1d6+1d4", DiceError::Syntax),
            ("1 2d6", DiceError::Syntax),
            ("0d6", DiceError::NoDice),
            ("1d0", DiceError::NoDice),
            ("8..4", DiceError::RangeReversed),
            ("1..1001", DiceError::RangeTooWide),
            ("1000001", DiceError::FixedOutOfRange),
            ("1d6+1000001", DiceError::BonusTooLarge),
            ("101d6", DiceError::DiceTooLarge),
            ("1d1001", DiceError::DiceTooLarge),
            ("99999999999999999999d6", DiceError::DiceTooLarge),
        ] {
            assert_eq!(text.parse::<Dice>(), Err(error), "{text}");
        }
    }

    #[test]
    fn rolls_reach_both_ends() {
        let dice = "2d3+1".parse::<Dice>().unwrap();
        let mut rng = Rng::new(0);
        let rolls: Vec<_> = (0..200).map(|_| dice.roll(&mut rng)).collect();
        assert_eq!(rolls.iter().min(), Some(&3));
        assert_eq!(rolls.iter().max(), Some(&7));
    }
}
