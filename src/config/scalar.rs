//! Checks one number, word or switch against its schema, and gives it its canonical form.

use serde_json::Value;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use super::layouts::DEFAULT_KEYS;
use super::schema;
use crate::input::Key;
use crate::rng::Dice;
use crate::rules::{Glyph, Id, Paint, is_printable, suggest};
use crate::text::WrittenQuery;

const MAX_CHOICES: usize = 40;
const MAX_MAP_CHARS: u64 = 65_536;

/// The error completes "`gold.max` cannot be 0.5: …".
pub fn check(value: &DeValue, schema: &Value) -> Result<Value, String> {
    let choices = schema::choices(schema);
    if !choices.is_empty() {
        let typed = suggest::normalized(&text(value).unwrap_or_default());
        return if choices.contains(&typed.as_str()) {
            Ok(typed.into())
        } else {
            // The actions of a macro are too many to list.
            let nearest = suggest::nearest(&typed, choices.iter().copied())
                .filter(|_| choices.len() > MAX_CHOICES);
            Err(nearest.map_or_else(
                || suggest::choices(&typed, &choices),
                |name| format!("did you mean `{name}`?"),
            ))
        };
    }
    match (schema["type"].as_str(), schema["format"].as_str()) {
        (Some("boolean"), _) => switch(value),
        (Some("integer" | "number"), _) => bounded_number(value, schema),
        (_, Some("dice")) => dice(value),
        (_, format) => {
            let text = text(value).ok_or("write it as text, in quotes")?;
            match format {
                Some("key") if schema["examples"][0] == suggest::normalized(&text) => {
                    Ok(DEFAULT_KEYS.into())
                }
                Some("key") => Ok(text.parse::<Key>()?.to_string().into()),
                Some("glyph") => Ok(text
                    .nfc()
                    .collect::<String>()
                    .parse::<Glyph>()?
                    .char()
                    .to_string()
                    .into()),
                Some("color") => Ok(String::from(text.parse::<Paint>()?).into()),
                Some("id") => Ok(text.parse::<Id>()?.as_str().into()),
                Some("query") => WrittenQuery::try_from(text.clone()).map(|_| text.into()),
                Some("map") => map(&text, schema),
                _ => prose(&text, schema),
            }
        }
    }
}

/// A bare number counts as text, so that the key `0` needs no quotes.
fn text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(integer) => Some(integer.as_str().to_owned()),
        _ => None,
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(integer) if integer.radix() != 10 => {
            i128::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .map(|it| it as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => text(value)?.trim().parse().ok(),
    }
}

fn switch(value: &DeValue) -> Result<Value, String> {
    let word = value
        .as_bool()
        .map(|it| it.to_string())
        .or_else(|| text(value))
        .unwrap_or_default();
    match word.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true.into()),
        "false" | "no" | "off" => Ok(false.into()),
        _ => Err("it is either true or false".to_owned()),
    }
}

fn bounded_number(value: &DeValue, schema: &Value) -> Result<Value, String> {
    let (min, max) = schema::range(schema);
    let whole = schema["type"] == "integer";
    let is_percent = schema::is_percent(schema);
    let with_sign = value
        .as_str()
        .filter(|_| is_percent)
        .and_then(|text| text.trim().strip_suffix('%')?.trim().parse().ok());
    let number = with_sign.or_else(|| number(value));
    let fits = |number: f64| (min..=max).contains(&number) && (!whole || number.fract() == 0.0);
    if let Some(number) = number.filter(|&number| fits(number)) {
        return Ok(if whole {
            (number as i64).into()
        } else {
            number.into()
        });
    }
    let meant = number
        .filter(|number| is_percent && number.fract() != 0.0)
        .map(|number| (number * 100.0).round());
    let guess = meant
        .filter(|&meant| fits(meant))
        .map(|meant| format!("; did you mean {meant}?"))
        .unwrap_or_default();
    let noun = if is_percent { "percent" } else { "number" };
    Err(format!(
        "it takes a {}{noun} from {min} to {max}{guess}",
        if whole { "whole " } else { "" }
    ))
}

fn dice(value: &DeValue) -> Result<Value, String> {
    let written = match number(value) {
        Some(number) if number < 0.0 => return Err("it cannot be below 0".to_owned()),
        Some(number) => number.to_string(),
        None => text(value).unwrap_or_default(),
    };
    serde_json::to_value(written.parse::<Dice>()?).map_err(|error| error.to_string())
}

/// Rows of glyphs, kept as they are written.
fn map(text: &str, schema: &Value) -> Result<Value, String> {
    let max = schema["maxLength"].as_u64().unwrap_or(MAX_MAP_CHARS);
    if text.contains('\t') {
        return Err("a map cannot hold tabs; use spaces".to_owned());
    } else if text.chars().count() as u64 > max {
        return Err(format!("it takes at most {max} characters"));
    }
    text.chars()
        .filter(|&c| c != '\n')
        .try_for_each(|c| Glyph::try_from(c).map(drop))?;
    Ok(text.into())
}

fn prose(text: &str, schema: &Value) -> Result<Value, String> {
    // A long description is often written over several lines.
    let text = text
        .split(['\n', '\t'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let min = schema["minLength"].as_u64().unwrap_or(0);
    let max = schema["maxLength"].as_u64().unwrap_or(4096);
    if !text.chars().all(is_printable) {
        Err("text cannot hold control characters".to_owned())
    } else if !(min..=max).contains(&(text.chars().count() as u64)) {
        Err(format!("it takes {min} to {max} characters"))
    } else {
        Ok(text.into())
    }
}
