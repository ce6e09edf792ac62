//! The sets of rules that one command plays.

use std::sync::Arc;

use super::results::{Args, Variant};
use crate::cli::common::{Common, reported};
use crate::config::{Config, Sources};
use crate::text::clean;

/// The built-in ruleset if it is to be compared, then `config`'s rules or each value of the sweep.
pub fn load(args: &Args, common: &Common, config: &Config) -> anyhow::Result<Vec<Variant>> {
    let mut variants = Vec::new();
    if args.compare {
        let defaults = reported(Sources::default().with_ruleset(config.built_in).load())?;
        variants.push(Variant {
            label: "defaults".to_owned(),
            rules: defaults.config.rules,
        });
    }
    match &args.sweep {
        None => variants.push(Variant {
            label: "yours".to_owned(),
            rules: Arc::clone(&config.rules),
        }),
        Some(sweep) => {
            // All are loaded before one fails, so that every bad value is reported at once.
            let swept: Vec<_> = sweep
                .values
                .iter()
                .map(|value| with_value(common, &sweep.key, value))
                .collect();
            variants.extend(swept.into_iter().collect::<anyhow::Result<Vec<_>>>()?);
        }
    }
    Ok(variants)
}

fn with_value(common: &Common, key: &str, value: &str) -> anyhow::Result<Variant> {
    let mut loaded = common
        .sources()
        .with_setting(&format!("{key}={value}"))
        .load();
    // The config's own warnings have been printed once already.
    loaded.problems.retain(|problem| problem.is_error);
    for problem in &mut loaded.problems {
        if problem.place.origin == format!("--set {key}={value}") {
            problem.place.origin = format!("--sweep {key}={value}");
        }
    }
    Ok(Variant {
        label: clean(value),
        rules: reported(loaded)?.config.rules,
    })
}
