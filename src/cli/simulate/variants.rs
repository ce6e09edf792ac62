//! Loads the sets of rules that one `simulate` command plays.

use std::sync::Arc;

use super::results::{Args, Variant};
use super::sweep::Sweep;
use crate::cli::common::{AlreadyReported, Common, report_problems};
use crate::config::{Config, ConfigSources};
use crate::text::sanitized;

/// Returns the built-in ruleset if it is to be compared, and then the rules of `config` or each
/// value of the sweep.
pub fn load(args: &Args, common: &Common, config: &Config) -> anyhow::Result<Vec<Variant>> {
    let mut variants = Vec::new();
    if args.compare {
        let defaults = ConfigSources::default()
            .with_ruleset(config.base_ruleset)
            .load();
        variants.push(Variant {
            label: "defaults".to_owned(),
            rules: defaults.config.rules,
        });
    }
    match &args.sweep {
        Some(sweep) => variants.extend(load_sweep(sweep, &common.sources())?),
        None => variants.push(Variant {
            label: "yours".to_owned(),
            rules: Arc::clone(&config.rules),
        }),
    }
    Ok(variants)
}

fn load_sweep(sweep: &Sweep, sources: &ConfigSources) -> Result<Vec<Variant>, AlreadyReported> {
    // All are loaded before one fails, so that every bad value is reported at once.
    let mut results = Vec::new();
    for value in &sweep.values {
        results.push(load_with_value(sources, &sweep.key, value));
    }
    results.into_iter().collect()
}

fn load_with_value(
    sources: &ConfigSources,
    key: &str,
    value: &str,
) -> Result<Variant, AlreadyReported> {
    let assignment = format!("{key}={value}");
    let mut loaded = sources.with_setting(&assignment).load();

    // The config's own warnings have been printed once already.
    loaded.problems.retain(|problem| problem.is_error);
    for problem in &mut loaded.problems {
        if problem.place.origin == format!("--set {assignment}") {
            problem.place.origin = format!("--sweep {assignment}");
        }
    }
    report_problems(&loaded)?;

    Ok(Variant {
        label: sanitized(value),
        rules: loaded.config.rules,
    })
}
