//! `undercroft simulate`: a bot plays many games, and a report says how they went.

mod json;
mod report;
mod results;
mod sweep;
mod table;
mod variants;

use std::sync::Arc;
use std::time::Instant;

use super::common::Common;
use super::games::Games;
use super::output;
use super::pen::{Pen, grouped};
pub use results::Args;
use results::Results;

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.load()?.config;
    let variants = variants::load(args, common, &config)?;
    let rules: Vec<_> = variants
        .iter()
        .map(|variant| Arc::clone(&variant.rules))
        .collect();
    let pen = Pen::for_charset(config.settings.theme.glyphs);
    let mut games = Games::new(&args.players, common, &config, args.games)?;
    let started = Instant::now();
    let trials = games.play(&rules, args.games)?;
    games.bar.finish_and_clear();
    let rows = variants.into_iter().zip(trials).collect();
    let seconds = started.elapsed().as_secs_f64();
    let results = Results {
        args,
        config: &config,
        first_seed: games.first_seed,
        rows,
        seconds,
    };
    if results.was_interrupted() {
        output::note("Interrupted: the report covers the games that had ended.");
    }
    if args.json {
        return Ok(output::json(&json::describe(&results))?);
    }
    output::line(report::write(&results, pen))?;
    // Not part of the report, which is the same on every machine.
    let turns = results
        .rows
        .iter()
        .map(|(_, trial)| trial.stats.turns)
        .sum();
    output::note(format_args!(
        "\nPlayed {} turns in {seconds:.1} s.",
        grouped(turns)
    ));
    Ok(())
}
