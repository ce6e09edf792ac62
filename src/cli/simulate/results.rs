//! What is asked of `simulate`, and what comes of it.

use std::sync::Arc;

use super::sweep::Sweep;
use crate::cli::games::Players;
use crate::config::Config;
use crate::rng::Seed;
use crate::rules::{Id, Rules};
use crate::sim::Trial;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many games, on seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub games: u64,
    #[command(flatten)]
    pub players: Players,
    /// Set your rules beside the built-in ruleset beneath them, on the same seeds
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

/// All that a report is made from.
pub struct Results<'a> {
    pub args: &'a Args,
    pub config: &'a Config,
    pub first_seed: Seed,
    /// The first is what the others are compared with.
    pub rows: Vec<(Variant, Trial)>,
    pub seconds: f64,
}

impl Results<'_> {
    /// The user's rules, or the first value of a sweep.
    pub fn subject(&self) -> &(Variant, Trial) {
        &self.rows[usize::from(self.args.compare)]
    }

    pub fn class(&self) -> Option<Id> {
        self.config
            .class
            .or(self.subject().0.rules.growth.default_class)
    }

    pub fn was_interrupted(&self) -> bool {
        self.subject().1.stats.games < self.args.games
    }
}
