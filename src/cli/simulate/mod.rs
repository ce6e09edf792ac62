//! `undercroft simulate`: a bot plays many games, and a report says how they went.

mod floors;
mod json;
mod report;
mod results;
mod sweep;
mod table;
mod variants;

use std::sync::Arc;
use std::time::Instant;

use super::bot_games::BotGames;
use super::charts::ChartStyle;
use super::common::Common;
use super::numbers::with_commas;
use super::output;
use crate::config::Config;
pub use results::Args;
use results::{Results, Row};

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.load_config()?.config;
    let results = play(args, common, &config)?;
    if results.was_interrupted() {
        output::note("Interrupted: the report covers the games that had ended.");
    }
    if args.json {
        output::json(&json::report(&results))?;
        return Ok(());
    }

    let style = ChartStyle::for_charset(config.settings.theme.glyphs);
    output::line(report::write(&results, style))?;

    // The time is not part of the report, which is the same on every machine.
    let turns = with_commas(results.rows.iter().map(|row| row.trial.totals.turns).sum());
    let seconds = results.seconds;
    output::note(format_args!("\nPlayed {turns} turns in {seconds:.1} s."));
    Ok(())
}

fn play<'a>(args: &'a Args, common: &Common, config: &'a Config) -> anyhow::Result<Results<'a>> {
    let variants = variants::load(args, common, config)?;
    let rules: Vec<_> = variants
        .iter()
        .map(|variant| Arc::clone(&variant.rules))
        .collect();

    let mut games = BotGames::new(&args.bot_options, common, config, args.games)?;
    let started = Instant::now();
    let style = ChartStyle::for_charset(config.settings.theme.glyphs);
    let trials = games.play(&rules, args.games, |so_far| {
        table::figures_so_far(&variants, so_far, style)
    })?;
    games.progress.finish_and_clear();

    let pairs = variants.into_iter().zip(trials);
    let rows = pairs.map(|(variant, trial)| Row { variant, trial });
    Ok(Results {
        args,
        config,
        first_seed: games.first_seed,
        rows: rows.collect(),
        seconds: started.elapsed().as_secs_f64(),
    })
}
