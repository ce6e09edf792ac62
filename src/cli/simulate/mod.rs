//! `undercroft simulate`: a bot plays many games, and a report says how they went.

mod chart;
mod json;
mod report;
mod table;
mod variants;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Context as _;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use super::common::Common;
use super::output;
use crate::bot::Style;
use crate::sim::{Simulation, Trial};
use crate::text::clean;
use chart::{Pen, grouped};
use variants::{Sweep, Variant};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many games, on seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Who plays
    #[arg(long, value_enum, default_value_t = BotName::Skilled)]
    bot: BotName,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Set your rules beside the ruleset's defaults, on the same seeds
    #[arg(long)]
    compare: bool,
    /// Give a row for each value of one setting, such as gold.max=50,125,500
    #[arg(long, value_name = "KEY=A,B,...")]
    sweep: Option<Sweep>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum BotName {
    /// Plays to win
    Skilled,
    /// Heads for the stairs, and hits whatever is in the way
    Careless,
}

impl From<BotName> for Style {
    fn from(name: BotName) -> Self {
        match name {
            BotName::Skilled => Self::Skilled,
            BotName::Careless => Self::Careless,
        }
    }
}

/// All that a report is made from.
struct Results<'a> {
    args: &'a Args,
    ruleset: String,
    simulation: Simulation,
    /// The first is what the others are compared with.
    rows: Vec<(Variant, Trial)>,
    seconds: f64,
}

impl Results<'_> {
    /// The user's rules, or the first value of a sweep.
    fn subject(&self) -> &(Variant, Trial) {
        &self.rows[usize::from(self.args.compare)]
    }

    fn bot_name(&self) -> &'static str {
        match self.args.bot {
            BotName::Skilled => "skilled",
            BotName::Careless => "careless",
        }
    }

    fn was_interrupted(&self) -> bool {
        self.subject().1.stats.games < self.args.games
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.load()?.config;
    let variants = variants::load(args, common, &config)?;
    let simulation = Simulation {
        style: args.bot.into(),
        first_seed: common.seed.clone().unwrap_or_else(|| 1.into()),
        games: args.games,
        threads: args.threads.map_or(0, usize::from),
    };
    let pen = Pen::for_charset(config.settings.theme.glyphs);
    let started = Instant::now();
    let trials = play(&simulation, &variants, pen)?;
    let (rows, seconds) = (variants.into_iter().zip(trials).collect(), started.elapsed().as_secs_f64());
    let results = Results { args, ruleset: clean(&config.ruleset), simulation, rows, seconds };
    if args.json {
        return Ok(output::json(&json::describe(&results))?);
    }
    output::line(report::write(&results, pen))?;
    // Not part of the report, which is the same on every machine.
    let turns = results.rows.iter().map(|(_, trial)| trial.stats.turns).sum();
    output::note(format_args!("\nPlayed {} turns in {seconds:.1} s.", grouped(turns)));
    Ok(())
}

/// Until all games are played, or Ctrl-C is pressed.
fn play(simulation: &Simulation, variants: &[Variant], pen: Pen) -> anyhow::Result<Vec<Trial>> {
    let stop = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, Arc::clone(&stop))?;
    // It draws on stderr, and only if that is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} seeds, {eta} left")?;
    let bar = ProgressBar::new(simulation.games).with_style(style.progress_chars(pen.progress));
    bar.tick();
    let rules: Vec<_> = variants.iter().map(|variant| Arc::clone(&variant.rules)).collect();
    let trials = simulation.run(&rules, &stop, || bar.inc(1));
    bar.finish_and_clear();
    if stop.load(Ordering::Relaxed) {
        output::note("Interrupted: the report covers the games that had ended.");
    }
    trials.context("cannot start that many threads; try fewer with --threads")
}
