//! Lets a bot play on all cores, with a progress bar, until Ctrl-C is pressed.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context as _;
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::charts::ChartStyle;
use super::common::Common;
use crate::bot::BotStyle;
use crate::config::Config;
use crate::rng::Seed;
use crate::rules::{Id, Rules};
use crate::sim::{Simulation, VariantResults};

#[derive(Debug, clap::Args)]
pub struct BotOptions {
    /// Who plays
    #[arg(long, value_enum, default_value_t = BotName::Skilled)]
    pub bot: BotName,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BotName {
    /// Plays to win
    Skilled,
    /// Explores, fights and rests by habit, and never retreats or uses powers or the ground
    Routine,
    /// Heads for the stairs, and hits whatever is in the way
    Careless,
}

impl From<BotName> for BotStyle {
    fn from(name: BotName) -> Self {
        match name {
            BotName::Skilled => Self::Skilled,
            BotName::Routine => Self::Routine,
            BotName::Careless => Self::Careless,
        }
    }
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let as_option_value = self.to_possible_value().unwrap_or_default();
        f.write_str(as_option_value.get_name())
    }
}

/// Plays batches of games on seeds that count up, so that no seed is played twice.
pub struct BotGames {
    style: BotStyle,
    class: Option<Id>,
    /// It is 0 for one thread on each core.
    threads: usize,
    pub first_seed: Seed,
    pub seeds_played: u64,
    /// Ctrl-C sets it.
    interrupted: Arc<AtomicBool>,
    /// It draws on stderr, and only if that is a terminal.
    pub progress: ProgressBar,
}

impl BotGames {
    /// The progress bar begins with room for `expected_seeds`, and grows if more are played.
    pub fn new(
        options: &BotOptions,
        common: &Common,
        config: &Config,
        expected_seeds: u64,
    ) -> anyhow::Result<Self> {
        let interrupted = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;

        let template = "{msg}{wide_bar} {human_pos} of {human_len} seeds, {eta} left";
        let cells = ChartStyle::for_charset(config.settings.theme.glyphs).progress_cells;
        let progress_style = ProgressStyle::with_template(template)?.progress_chars(cells);
        Ok(Self {
            style: options.bot.into(),
            class: config.class,
            threads: options.threads.map_or(0, usize::from),
            first_seed: common.first_seed(),
            seeds_played: 0,
            interrupted,
            progress: ProgressBar::new(expected_seeds).with_style(progress_style),
        })
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Plays the next `games` seeds under each of `variants`, and returns a trial for each variant.
    /// While they are played, a terminal shows what `describe` makes of the results so far.
    pub fn play(
        &mut self,
        variants: &[Arc<Rules>],
        games: u64,
        describe: impl Fn(&[VariantResults]) -> String + Sync,
    ) -> anyhow::Result<Vec<VariantResults>> {
        let seeds_afterwards = self.seeds_played + games;
        if self
            .progress
            .length()
            .is_none_or(|length| length < seeds_afterwards)
        {
            self.progress.set_length(seeds_afterwards);
        }

        let simulation = Simulation {
            style: self.style,
            first_seed: self.first_seed.plus(self.seeds_played),
            games,
            threads: self.threads,
        };
        let variants: Vec<Arc<Rules>> = variants
            .iter()
            .map(|rules| self.with_chosen_class(rules))
            .collect();
        let show_progress = |so_far: &[VariantResults]| {
            self.progress.inc(1);
            if !self.progress.is_hidden() {
                self.progress.set_message(describe(so_far));
            }
        };
        let trials = simulation
            .run(&variants, &self.interrupted, show_progress)
            .context("cannot start that many threads; try fewer with --threads")?;

        self.seeds_played += trials.first().map_or(0, |trial| trial.totals.games);
        Ok(trials)
    }

    /// A bot plays the default class, so the class that was asked for is made the default.
    fn with_chosen_class(&self, rules: &Rules) -> Arc<Rules> {
        let mut rules = rules.clone();
        if let Some(class) = self.class
            && rules.classes.contains_key(&class)
        {
            rules.growth.default_class = Some(class);
        }
        Arc::new(rules)
    }
}
