//! What is asked of `simulate`, and what comes of it.

use std::sync::Arc;

use super::sweep::Sweep;
use crate::cli::bot_games::BotOptions;
use crate::config::Config;
use crate::rng::Seed;
use crate::rules::{Id, Rules};
use crate::sim::VariantResults;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many games, on seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub games: u64,
    #[command(flatten)]
    pub bot_options: BotOptions,
    /// Play the same seeds with and without your changes, and compare the results
    #[arg(long)]
    pub compare: bool,
    /// Give a row for each value of one setting, such as gold.max=50,125,500 or gold.max=100..500:100
    #[arg(long, value_name = "KEY=A,B,...|KEY=A..B:STEP")]
    pub sweep: Option<Sweep>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

/// One set of rules that is played.
pub struct Variant {
    pub label: String,
    pub rules: Arc<Rules>,
}

/// A set of rules, and how its games went.
pub struct Row {
    pub variant: Variant,
    pub trial: VariantResults,
}

/// All that a report is made from.
pub struct Results<'a> {
    pub args: &'a Args,
    pub config: &'a Config,
    pub first_seed: Seed,
    /// The others are compared with the first. With `--compare`, that is the built-in ruleset.
    pub rows: Vec<Row>,
    pub seconds: f64,
}

impl Results<'_> {
    /// Returns the row of the user's rules, or those of a sweep's values.
    pub fn user_rows(&self) -> &[Row] {
        if self.args.compare {
            &self.rows[1..]
        } else {
            &self.rows
        }
    }

    /// Returns the row that the report is about: the user's rules, or the first value of a sweep.
    pub fn main_row(&self) -> &Row {
        &self.user_rows()[0]
    }

    /// Returns the class that the bot played, if the rules have classes.
    pub fn class(&self) -> Option<Id> {
        let rules = &self.main_row().variant.rules;
        self.config.class.or(rules.growth.default_class)
    }

    pub fn was_interrupted(&self) -> bool {
        self.main_row().trial.totals.games < self.args.games
    }
}
