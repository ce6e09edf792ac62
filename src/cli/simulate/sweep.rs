//! Parses the argument of `--sweep`.

use std::str::FromStr;

/// A range stands for at most this many values.
const MAX_VALUES: usize = 200;

/// A value keeps nine decimal places. What is finer comes from floating point, not from the user.
const DECIMAL_SCALE: f64 = 1e9;

/// A setting, and the values to play it with.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error(
        "write KEY=A,B,... or KEY=A..B:STEP, such as gold.max=50,125,500 or gold.max=100..500:100"
    )]
    Malformed,
    #[error("the step of a range is a number other than 0")]
    BadStep,
    #[error("a range has at most {MAX_VALUES} values; take a larger step")]
    TooManyValues,
}

impl FromStr for Sweep {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let (key, list) = text.split_once('=').ok_or(SweepError::Malformed)?;
        let mut values = Vec::new();
        for entry in split_entries(list) {
            match SteppedRange::parse(entry) {
                Some(range) => values.extend(range.values()?),
                None => values.push(entry.to_owned()),
            }
        }

        let key = key.trim().to_owned();
        if key.is_empty() || values.iter().any(String::is_empty) {
            return Err(SweepError::Malformed);
        }
        Ok(Self { key, values })
    }
}

/// Splits at commas, but not at those inside a list, a table or quotes.
fn split_entries(list: &str) -> Vec<&str> {
    let mut entries = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut in_quotes = false;
    for (offset, character) in list.char_indices() {
        match character {
            '"' => in_quotes = !in_quotes,
            '[' | '{' if !in_quotes => depth += 1,
            ']' | '}' if !in_quotes => depth -= 1,
            ',' if !in_quotes && depth <= 0 => {
                entries.push(list[start..offset].trim());
                start = offset + 1;
            }
            _ => {}
        }
    }
    entries.push(list[start..].trim());
    entries
}

/// `A..B:STEP`, which may go upwards or downwards.
struct SteppedRange<'a> {
    first: f64,
    last: f64,
    step: &'a str,
}

impl<'a> SteppedRange<'a> {
    /// Returns `None` if `text` is not meant as a range. `A..B` without a step is dice.
    fn parse(text: &'a str) -> Option<Self> {
        let (ends, step) = text.split_once(':')?;
        let (first, last) = ends.split_once("..")?;
        Some(Self {
            first: parse_finite(first)?,
            last: parse_finite(last)?,
            step,
        })
    }

    fn values(&self) -> Result<Vec<String>, SweepError> {
        let distance = self.last - self.first;
        let step = match parse_finite(self.step) {
            Some(step) if step != 0.0 => step.copysign(distance),
            _ => return Err(SweepError::BadStep),
        };

        // In floating point, (0.3 - 0.1) / 0.1 is just under 2. Adding a little keeps 0.1..0.3:0.1
        // from ending at 0.2.
        let steps = (distance / step + 1.0 / DECIMAL_SCALE) as usize;
        if steps >= MAX_VALUES {
            return Err(SweepError::TooManyValues);
        }

        let mut values = Vec::new();
        for index in 0..=steps {
            let exact = self.first + index as f64 * step;
            // Rounding turns 0.30000000000000004 into 0.3, and adding 0 turns -0 into 0.
            let tidy = (exact * DECIMAL_SCALE).round() / DECIMAL_SCALE + 0.0;
            values.push(tidy.to_string());
        }
        Ok(values)
    }
}

fn parse_finite(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_with_a_step_stands_for_its_values() {
        for (list, expected) in [
            ("50..200:50", "50 100 150 200"),
            ("0.1..0.3:0.1", "0.1 0.2 0.3"),
            ("1,5..-5:4,9", "1 5 1 -3 9"),
            ("4..8,7..7:1", "4..8 7"),
        ] {
            let sweep: Sweep = format!("key={list}").parse().unwrap();
            assert_eq!(sweep.values.join(" "), expected);
        }
    }

    #[test]
    fn a_range_without_an_end_in_reach_is_refused() {
        for list in ["1..5:0", "1..5:", "0..1e30:1"] {
            assert!(format!("key={list}").parse::<Sweep>().is_err(), "{list}");
        }
    }
}
