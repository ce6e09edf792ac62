//! Lets a bot play on all cores, with a progress bar, until Ctrl-C is pressed.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Context as _;
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::common::Common;
use super::pen::Pen;
use crate::bot::Style;
use crate::config::Config;
use crate::rng::Seed;
use crate::rules::{Id, Rules};
use crate::sim::{Simulation, Trial};

#[derive(Debug, clap::Args)]
pub struct Players {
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

impl From<BotName> for Style {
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
        f.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

pub struct Games {
    style: Style,
    class: Option<Id>,
    threads: usize,
    pub first_seed: Seed,
    /// Seeds that have been played. None is played twice.
    pub played: u64,
    pub stop: Arc<AtomicBool>,
    /// It draws on stderr, and only if that is a terminal.
    pub bar: ProgressBar,
}

impl Games {
    /// The bar begins with room for the `expected` seeds.
    pub fn new(
        players: &Players,
        common: &Common,
        config: &Config,
        expected: u64,
    ) -> anyhow::Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGINT, Arc::clone(&stop))?;
        let style = ProgressStyle::with_template(
            "{msg}{wide_bar} {human_pos} of {human_len} seeds, {eta} left",
        )?;
        let pen = Pen::for_charset(config.settings.theme.glyphs);
        Ok(Self {
            style: players.bot.into(),
            class: config.class,
            threads: players.threads.map_or(0, usize::from),
            first_seed: common.seed.clone().unwrap_or_else(|| 1.into()),
            played: 0,
            stop,
            bar: ProgressBar::new(expected).with_style(style.progress_chars(pen.progress)),
        })
    }

    /// A bot plays the default class.
    fn with_class(&self, rules: &Rules) -> Arc<Rules> {
        let mut rules = rules.clone();
        rules.growth.default_class = self
            .class
            .filter(|it| rules.classes.contains_key(it))
            .or(rules.growth.default_class);
        Arc::new(rules)
    }

    /// Plays the next `games` seeds under each of `variants`.
    pub fn play(&mut self, variants: &[Arc<Rules>], games: u64) -> anyhow::Result<Vec<Trial>> {
        self.bar
            .set_length(self.bar.length().unwrap_or(0).max(self.played + games));
        let first_seed = self.first_seed.plus(self.played);
        let simulation = Simulation {
            style: self.style,
            first_seed,
            games,
            threads: self.threads,
        };
        let variants: Vec<Arc<Rules>> = variants
            .iter()
            .map(|rules| self.with_class(rules))
            .collect();
        let trials = simulation.run(&variants, &self.stop, || self.bar.inc(1));
        let trials = trials.context("cannot start that many threads; try fewer with --threads")?;
        self.played += trials.first().map_or(0, |trial| trial.stats.games);
        Ok(trials)
    }
}
