//! Checks one number, word or switch against its schema, and gives it its canonical form.

use std::fmt::Display;
use std::str::FromStr;

use serde_json::{Value, json};
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use super::hints::quoted;
use super::layouts::DEFAULT_KEYS;
use super::relative::RelativeError;
use super::schema;
use crate::input::Key;
use crate::rng::Dice;
use crate::rules::{Glyph, Id, KindColor, is_printable, suggest};
use crate::text::{RuleQuery, listed};

/// With more choices than this, such as the actions of a macro, a message gives only the nearest.
const MAX_CHOICES: usize = 40;
const MAX_NEAREST: usize = 3;
/// The longest map, unless its schema gives another limit.
const MAX_MAP_CHARS: u64 = 65_536;
/// The longest text, unless its schema gives another limit.
const MAX_PROSE_CHARS: u64 = 4096;

/// Each message completes "`gold.max` cannot be 0.5: ".
#[derive(Debug, thiserror::Error)]
pub enum InvalidValue {
    /// It holds the advice: the nearest choice, or all of them.
    #[error("{0}")]
    NotAChoice(String),
    #[error("it is either true or false")]
    NotASwitch,
    #[error("write it as text, in quotes")]
    NotText,
    #[error("it takes a {noun} from {min} to {max}")]
    OutOfRange { noun: String, min: f64, max: f64 },
    #[error("it takes a {noun} from {min} to {max}; did you mean {percent}?")]
    FractionForPercent {
        noun: String,
        min: f64,
        max: f64,
        percent: f64,
    },
    #[error("it cannot be below 0")]
    NegativeDice,
    #[error("a map cannot hold tabs; use spaces")]
    TabInMap,
    #[error("it takes at most {max} characters")]
    MapTooLarge { max: u64 },
    #[error("text cannot hold control characters")]
    ControlCharacter,
    #[error("it takes {min} to {max} characters")]
    WrongLength { min: u64, max: u64 },
    #[error(transparent)]
    Relative(#[from] RelativeError),
    /// It holds the message of the parser of dice, keys, glyphs, colours, ids or queries.
    #[error("{0}")]
    Unparsable(String),
}

pub fn check(value: &DeValue, schema: &Value) -> Result<Value, InvalidValue> {
    let choices = schema::choices(schema);
    if !choices.is_empty() {
        check_choice(value, &choices)
    } else if schema["type"] == "boolean" {
        check_switch(value)
    } else if schema::is_number(schema) {
        check_number(value, schema)
    } else if schema::is_dice(schema) {
        check_dice(value)
    } else {
        let text = as_text(value).ok_or(InvalidValue::NotText)?;
        Ok(check_text(&text, schema)?.into())
    }
}

/// A bare whole number counts as text, so that the key `0` needs no quotes.
fn as_text(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(integer) => Some(integer.as_str().to_owned()),
        _ => None,
    }
}

/// A number in quotes counts as a number.
fn as_number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(integer) if integer.radix() != 10 => {
            let number = i128::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            Some(number as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => as_text(value)?.trim().parse().ok(),
    }
}

/// Reads text such as "75%".
fn as_percent(value: &DeValue) -> Option<f64> {
    let digits = value.as_str()?.trim().strip_suffix('%')?;
    digits.trim().parse().ok()
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, InvalidValue> {
    text.parse().map_err(unparsable)
}

fn unparsable(error: impl Display) -> InvalidValue {
    InvalidValue::Unparsable(error.to_string())
}

fn check_choice(value: &DeValue, choices: &[&str]) -> Result<Value, InvalidValue> {
    let word = suggest::normalized(&as_text(value).unwrap_or_default());
    if choices.contains(&word.as_str()) {
        return Ok(word.into());
    }
    let advice = if choices.len() <= MAX_CHOICES {
        suggest::choices(&word, choices)
    } else if let Some(nearest) = suggest::nearest(&word, choices.iter().copied()) {
        format!("did you mean `{nearest}`?")
    } else {
        let alike = suggest::by_likeness(&word, choices.iter().copied());
        format!(
            "the nearest is {}",
            listed(&quoted(&alike[..MAX_NEAREST]), "or")
        )
    };
    Err(InvalidValue::NotAChoice(advice))
}

fn check_switch(value: &DeValue) -> Result<Value, InvalidValue> {
    if let Some(switch) = value.as_bool() {
        return Ok(switch.into());
    }
    let word = value.as_str().unwrap_or_default();
    match word.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true.into()),
        "false" | "no" | "off" => Ok(false.into()),
        _ => Err(InvalidValue::NotASwitch),
    }
}

fn check_number(value: &DeValue, schema: &Value) -> Result<Value, InvalidValue> {
    let range = schema::range(schema);
    let is_integer = schema::is_integer(schema);
    let is_percent = schema::is_percent(schema);
    let fits = |number: f64| range.contains(&number) && (!is_integer || number.fract() == 0.0);

    let number = if is_percent {
        as_percent(value).or_else(|| as_number(value))
    } else {
        as_number(value)
    };
    if let Some(number) = number
        && fits(number)
    {
        return Ok(schema::number_value(number, schema));
    }

    let whole = if is_integer { "whole " } else { "" };
    let unit = if is_percent { "percent" } else { "number" };
    let noun = format!("{whole}{unit}");
    let min = *range.start();
    let max = *range.end();

    // Someone who writes 0.25 for a percent probably means 25.
    if let Some(fraction) = number
        && is_percent
        && fraction.fract() != 0.0
    {
        let percent = (fraction * 100.0).round();
        if fits(percent) {
            return Err(InvalidValue::FractionForPercent {
                noun,
                min,
                max,
                percent,
            });
        }
    }
    Err(InvalidValue::OutOfRange { noun, min, max })
}

fn check_dice(value: &DeValue) -> Result<Value, InvalidValue> {
    let written = match as_number(value) {
        Some(number) if number < 0.0 => return Err(InvalidValue::NegativeDice),
        Some(number) => number.to_string(),
        None => as_text(value).unwrap_or_default(),
    };
    let dice: Dice = parse(&written)?;
    Ok(json!(dice))
}

fn check_text(text: &str, schema: &Value) -> Result<String, InvalidValue> {
    match schema["format"].as_str() {
        Some("key") => check_key(text, schema),
        Some("glyph") => {
            // An accent that is typed as a character of its own is joined to its letter.
            let composed: String = text.nfc().collect();
            Ok(parse::<Glyph>(&composed)?.char().to_string())
        }
        Some("color") => Ok(parse::<KindColor>(text)?.into()),
        Some("id") => Ok(parse::<Id>(text)?.as_str().to_owned()),
        Some("query") => {
            RuleQuery::try_from(text.to_owned()).map_err(unparsable)?;
            Ok(text.to_owned())
        }
        Some("map") => check_map(text, schema),
        _ => check_prose(text, schema),
    }
}

/// The word `default` is allowed where the schema offers it: in a binding, but not for a macro.
fn check_key(text: &str, schema: &Value) -> Result<String, InvalidValue> {
    let allows_default = schema["examples"][0] == DEFAULT_KEYS;
    if allows_default && suggest::normalized(text) == DEFAULT_KEYS {
        Ok(DEFAULT_KEYS.to_owned())
    } else {
        Ok(parse::<Key>(text)?.to_string())
    }
}

/// A map is rows of glyphs, which are kept as they are written.
fn check_map(text: &str, schema: &Value) -> Result<String, InvalidValue> {
    if text.contains('\t') {
        return Err(InvalidValue::TabInMap);
    }
    let max = schema["maxLength"].as_u64().unwrap_or(MAX_MAP_CHARS);
    if text.chars().count() as u64 > max {
        return Err(InvalidValue::MapTooLarge { max });
    }
    for character in text.chars().filter(|&character| character != '\n') {
        Glyph::try_from(character).map_err(unparsable)?;
    }
    Ok(text.to_owned())
}

/// A long description is often written over several lines, so this joins them into one.
fn check_prose(text: &str, schema: &Value) -> Result<String, InvalidValue> {
    let lines: Vec<&str> = text
        .split(['\n', '\t'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let text = lines.join(" ");
    if !text.chars().all(is_printable) {
        return Err(InvalidValue::ControlCharacter);
    }

    let min = schema["minLength"].as_u64().unwrap_or(0);
    let max = schema["maxLength"].as_u64().unwrap_or(MAX_PROSE_CHARS);
    if !(min..=max).contains(&(text.chars().count() as u64)) {
        return Err(InvalidValue::WrongLength { min, max });
    }
    Ok(text)
}
