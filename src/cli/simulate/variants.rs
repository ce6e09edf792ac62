//! The sets of rules that one command plays.

use std::str::FromStr;
use std::sync::Arc;

use super::Args;
use crate::cli::common::{Common, reported};
use crate::config::{Config, Sources};
use crate::rules::Rules;
use crate::text::clean;

pub struct Variant {
    pub label: String,
    pub rules: Arc<Rules>,
}

#[derive(Clone, Debug)]
pub struct Sweep {
    pub key: String,
    values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const USAGE: &str = "write KEY=A,B,..., such as gold.max=50,125,500";
        let (key, list) = text.split_once('=').ok_or(USAGE)?;
        let values: Vec<String> = split_values(list).map(|value| value.trim().to_owned()).collect();
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err(USAGE);
        }
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

/// At commas, but not those inside a list, a table or quotes.
fn split_values(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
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

/// The ruleset's defaults if they are to be compared, then `config`'s rules or each value of the sweep.
pub fn load(args: &Args, common: &Common, config: &Config) -> anyhow::Result<Vec<Variant>> {
    let mut variants = Vec::new();
    if args.compare {
        let defaults = reported(Sources::default().with_ruleset(&config.ruleset).load())?;
        variants.push(Variant { label: "defaults".to_owned(), rules: defaults.config.rules });
    }
    match &args.sweep {
        None => variants.push(Variant { label: "yours".to_owned(), rules: Arc::clone(&config.rules) }),
        Some(sweep) => {
            // All are loaded before one fails, so that every bad value is reported at once.
            let swept: Vec<_> = sweep.values.iter().map(|value| with_value(common, &sweep.key, value)).collect();
            variants.extend(swept.into_iter().collect::<anyhow::Result<Vec<_>>>()?);
        }
    }
    Ok(variants)
}

fn with_value(common: &Common, key: &str, value: &str) -> anyhow::Result<Variant> {
    let mut sources = common.sources();
    sources.sets.push(format!("{key}={value}"));
    let mut loaded = sources.load();
    // The config's own warnings have been printed once already.
    loaded.problems.retain(|problem| problem.is_error);
    for problem in &mut loaded.problems {
        if problem.place.origin == format!("--set {key}={value}") {
            problem.place.origin = format!("--sweep {key}={value}");
        }
    }
    Ok(Variant { label: clean(value), rules: reported(loaded)?.config.rules })
}
