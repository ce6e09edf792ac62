//! The argument of `--sweep`.

use std::str::FromStr;

const USAGE: &str =
    "write KEY=A,B,... or KEY=A..B:STEP, such as gold.max=50,125,500 or gold.max=100..500:100";
const MAX_VALUES: usize = 200;

#[derive(Clone, Debug)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, list) = text.split_once('=').ok_or(USAGE)?;
        let mut values = Vec::new();
        for value in split_values(list).map(str::trim) {
            values.extend(range(value).unwrap_or_else(|| Ok(vec![value.to_owned()]))?);
        }
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err(USAGE.to_owned());
        }
        Ok(Self {
            key: key.trim().to_owned(),
            values,
        })
    }
}

/// At commas, but not those inside a list, a table or quotes.
fn split_values(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut quoted = false;
    list.split(move |letter: char| {
        match letter {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth <= 0 && !quoted
    })
}

/// The values of `A..B:STEP`, upwards or downwards. Without a step it is no range, but dice.
fn range(text: &str) -> Option<Result<Vec<String>, String>> {
    let (ends, step) = text.split_once(':')?;
    let (first, last) = ends.split_once("..")?;
    let number = |text: &str| {
        text.trim()
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    let first = number(first)?;
    let last = number(last)?;
    let Some(step) = number(step).filter(|&step| step != 0.0) else {
        return Some(Err(
            "the step of a range is a number other than 0".to_owned()
        ));
    };
    // The nudge and the rounding keep 0.1..0.3:0.1 from ending at 0.2, or at 0.30000000000000004.
    let steps = ((last - first) / step).abs() + 1e-9;
    let value = |index: usize| {
        ((first + index as f64 * step.copysign(last - first)) * 1e9).round() / 1e9 + 0.0
    };
    Some(match steps as usize {
        MAX_VALUES.. => Err(format!(
            "a range has at most {MAX_VALUES} values; take a larger step"
        )),
        steps => Ok((0..=steps).map(|index| value(index).to_string()).collect()),
    })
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
            assert_eq!(
                format!("key={list}")
                    .parse::<Sweep>()
                    .unwrap()
                    .values
                    .join(" "),
                expected
            );
        }
        for list in ["1..5:0", "1..5:", "0..1e30:1"] {
            assert!(format!("key={list}").parse::<Sweep>().is_err(), "{list}");
        }
    }
}
