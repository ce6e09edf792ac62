//! `undercroft tune`: name a win rate, and get the constant.

use std::sync::atomic::Ordering;

use anyhow::{Context as _, bail, ensure};
use serde_json::json;

use super::common::{Common, Reported};
use super::games::{Games, Players};
use super::output;
use super::pen::grouped;
use crate::config::{Loaded, Setting, Sources, schema};
use crate::sim::{Answer, Stage, Tuning};
use crate::text::clean;

/// Halving the range this often finds its playable end closely enough.
const HALVINGS: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The share of games that the bot should win, from 0 to 100
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    win_rate: f64,
    /// The number to change
    #[arg(long, default_value = "spawn.hp_percent")]
    key: String,
    /// How many games check the answer; the search takes under twice as many
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    #[command(flatten)]
    players: Players,
    /// Write the answer into the config file, if it reaches the target
    #[arg(long)]
    write: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f64, String> {
    let number = text
        .trim()
        .trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|number| (0.0..=100.0).contains(number));
    match number {
        None => Err("it takes a percent from 0 to 100".to_owned()),
        Some(share) if share > 0.0 && share < 1.0 && !text.contains('%') => Err(format!(
            "it takes a percent; write {:.0}, or {share}% if you mean that",
            share * 100.0
        )),
        Some(percent) => Ok(percent),
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let loaded = common.load()?;
    let setting = Setting::find(&args.key, &loaded.tree()).map_err(anyhow::Error::msg)?;
    let key = setting.key();
    let sources = common.sources();
    let tuning = plan(args, &setting, &sources)?;

    let mut games = Games::new(
        &args.players,
        common,
        &loaded.config,
        tuning.expected_games(),
    )?;
    let mut failure = None;
    let answer = tuning.run(|stage, value, count| {
        let doing = if stage == Stage::Check {
            "Checking"
        } else {
            "Trying"
        };
        games
            .bar
            .set_message(clean(&format!("{doing} {key} = {value} ")));
        let trials = games.play(&[with_value(&sources, &key, value).config.rules], count);
        let stats = trials
            .map_err(|error| failure = Some(error))
            .ok()?
            .remove(0)
            .stats;
        (stats.games == count).then_some(stats.wins)
    });
    games.bar.finish_and_clear();
    failure.map_or(Ok(()), Err)?;
    let answer = answer.context("interrupted before any games had ended")?;

    let was_interrupted = games.stop.load(Ordering::Relaxed);
    if args.json {
        output::json(&json!({
            "key": key,
            "value": if tuning.is_whole { json!(answer.sample.value as i64) } else { json!(answer.sample.value) },
            "win_rate": answer.sample.rate(),
            "win_interval": answer.sample.interval(),
            "reached": answer.is_reached,
            "games": games.played,
            "interrupted": was_interrupted,
        }))?;
    } else {
        output::line(clean(&format!("{key} = {}", answer.sample.value)))?;
    }
    output::note(verdict(args, &answer, games.played, was_interrupted));
    if !answer.is_reached {
        return Err(Reported.into());
    }
    if args.write {
        sources.change(|edit| edit.set_text(&setting.path, &answer.sample.value.to_string()))?;
        output::note(
            "It is written into your config file; `undercroft config diff` shows all that you have changed.",
        );
    }
    Ok(())
}

fn plan(args: &Args, setting: &Setting, sources: &Sources) -> anyhow::Result<Tuning> {
    let key = setting.key();
    let Some(start) = setting
        .value
        .as_f64()
        .filter(|_| setting.schema.get("maximum").is_some())
    else {
        bail!("`{key}` is not a plain number; `simulate --sweep` compares values of any setting");
    };
    ensure!(
        schema::is_rules(&setting.path[0]),
        "`{key}` is not one of the rules, so it changes no game"
    );
    let is_whole = setting.schema["type"] == "integer";
    // Another setting may narrow the range, as `gold.min` does that of `gold.max`.
    let is_playable = |value| with_value(sources, &key, value).errors().next().is_none();
    let playable_end = |end: f64| {
        let mut good = start;
        let mut bad = end;
        if is_playable(end) {
            return end;
        }
        for _ in 0..HALVINGS {
            let places = if is_whole { 1.0 } else { 1000.0 };
            let middle = (f64::midpoint(good, bad) * places).round() / places;
            *(if is_playable(middle) {
                &mut good
            } else {
                &mut bad
            }) = middle;
        }
        good
    };
    let (min, max) = schema::range(&setting.schema);
    let min = playable_end(min);
    let max = playable_end(max);
    Ok(Tuning {
        target: args.win_rate / 100.0,
        start,
        min,
        max,
        is_whole,
        games: args.games,
    })
}

fn with_value(sources: &Sources, key: &str, value: f64) -> Loaded {
    sources.with_setting(&format!("{key}={value}")).load()
}

fn verdict(args: &Args, answer: &Answer, played: u64, was_interrupted: bool) -> String {
    let sample = answer.sample;
    let target = args.win_rate;
    let (low, high) = sample.interval();
    let result = format!(
        "the {} bot won {:.1}% of {} games (95% interval: {:.1} to {:.1}%)",
        args.players.bot,
        100.0 * sample.rate(),
        grouped(sample.games),
        100.0 * low,
        100.0 * high
    );
    if answer.is_reached {
        format!(
            "On seeds that were not searched, {result}. It took {} games in all.",
            grouped(played)
        )
    } else if was_interrupted {
        format!("Interrupted. This is the nearest value so far, and it is unchecked: {result}.")
    } else {
        format!(
            "No value was found that gives {target}%. With the nearest, {result}. Try another --key."
        )
    }
}
