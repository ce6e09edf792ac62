//! `undercroft tune`: finds the value of a setting that gives the bot a win rate.

use anyhow::{Context as _, bail, ensure};
use serde_json::{Value, json};

use super::bot_games::{BotGames, BotOptions};
use super::common::{AlreadyReported, Common};
use super::numbers::{percent_interval, with_commas};
use super::output;
use crate::config::{ConfigSources, LoadedConfig, Setting, schema};
use crate::sim::{Tuning, TuningResult, TuningStage};
use crate::text::sanitized;

/// Halving a setting's range this often finds its playable end closely enough.
const HALVINGS: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The share of games that the bot should win, from 0 to 100
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    win_rate: f64,
    /// The number to change
    #[arg(long, default_value = "spawn.hp_percent")]
    key: String,
    /// How many games check the answer; the search takes under twice as many
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    #[command(flatten)]
    bot_options: BotOptions,
    /// Write the answer into the config file, if it reaches the target
    #[arg(long)]
    write: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
enum PercentError {
    #[error("it takes a percent from 0 to 100")]
    OutOfRange,
    #[error("it takes a percent; write {:.0}, or {share}% if you mean that", share * 100.0)]
    Ambiguous { share: f64 },
}

/// A number between 0 and 1 needs its percent sign, since it may be meant as a share.
fn parse_percent(text: &str) -> Result<f64, PercentError> {
    let digits = text.trim().trim_end_matches('%').trim();
    let number: f64 = digits.parse().map_err(|_| PercentError::OutOfRange)?;
    if !(0.0..=100.0).contains(&number) {
        Err(PercentError::OutOfRange)
    } else if number > 0.0 && number < 1.0 && !text.contains('%') {
        Err(PercentError::Ambiguous { share: number })
    } else {
        Ok(number)
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let loaded = common.load_config()?;
    let tuned = TunedSetting {
        setting: Setting::find(&args.key, &loaded.tree())?,
        sources: common.sources(),
    };
    let tuning = plan_search(args, &tuned)?;

    let expected_seeds = tuning.expected_games();
    let mut games = BotGames::new(&args.bot_options, common, &loaded.config, expected_seeds)?;
    let answer = run_search(&tuning, &tuned, &mut games)?;

    let value = answer.sample.value;
    if args.json {
        output::json(&to_json(&answer, &tuned.setting, &games))?;
    } else {
        output::line(sanitized(&format!("{} = {value}", tuned.setting.key())))?;
    }
    output::note(verdict(args, &answer, &games));
    if !answer.is_reached {
        return Err(AlreadyReported.into());
    }

    if args.write {
        let path = &tuned.setting.path;
        let typed = value.to_string();
        tuned
            .sources
            .change_file(|edit| edit.set_text(path, &typed))?;
        output::note(
            "It is written into your config file; \
             `undercroft config diff` shows all that you have changed.",
        );
    }
    Ok(())
}

/// The setting whose value is searched for, and the config that it is a part of.
struct TunedSetting {
    setting: Setting,
    sources: ConfigSources,
}

impl TunedSetting {
    fn load_with(&self, value: f64) -> LoadedConfig {
        let assignment = format!("{}={value}", self.setting.key());
        self.sources.with_setting(&assignment).load()
    }

    fn is_playable(&self, value: f64) -> bool {
        !self.load_with(value).has_errors()
    }

    /// Finds the playable value nearest to `end`, an end of the setting's range. Another setting
    /// may narrow the range, as `gold.min` does that of `gold.max`. `start` is playable.
    fn playable_end(&self, start: f64, end: f64) -> f64 {
        if self.is_playable(end) {
            return end;
        }
        let is_integer = schema::is_integer(&self.setting.schema);
        // A number with decimals is searched to a thousandth.
        let steps_per_unit = if is_integer { 1.0 } else { 1000.0 };

        let mut playable = start;
        let mut unplayable = end;
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(playable, unplayable);
            let middle = (middle * steps_per_unit).round() / steps_per_unit;
            if self.is_playable(middle) {
                playable = middle;
            } else {
                unplayable = middle;
            }
        }
        playable
    }
}

fn plan_search(args: &Args, tuned: &TunedSetting) -> anyhow::Result<Tuning> {
    let setting = &tuned.setting;
    let key = setting.key();
    let start = match setting.value.as_f64() {
        Some(number) if schema::is_number(&setting.schema) => number,
        _ => bail!(
            "`{key}` is not a plain number; `simulate --sweep` compares values of any setting"
        ),
    };
    ensure!(
        schema::is_rules_section(&setting.path[0]),
        "`{key}` is not one of the rules, so it changes no game"
    );

    let range = schema::range(&setting.schema);
    Ok(Tuning {
        target: args.win_rate / 100.0,
        start,
        min: tuned.playable_end(start, *range.start()),
        max: tuned.playable_end(start, *range.end()),
        is_integer: schema::is_integer(&setting.schema),
        games: args.games,
    })
}

fn run_search(
    tuning: &Tuning,
    tuned: &TunedSetting,
    games: &mut BotGames,
) -> anyhow::Result<TuningResult> {
    let key = tuned.setting.key();
    let mut failure = None;
    // The closure returns the number of wins, or `None` to end the search.
    let answer = tuning.run(|stage, value, count| {
        let verb = if stage == TuningStage::Check {
            "Checking"
        } else {
            "Trying"
        };
        let message = sanitized(&format!("{verb} {key} = {value} "));

        match games.play(&[tuned.load_with(value).config.rules], count, |_| {
            message.clone()
        }) {
            Ok(trials) => {
                let stats = &trials[0].totals;
                let have_all_ended = stats.games == count;
                have_all_ended.then_some(stats.wins)
            }
            Err(error) => {
                failure = Some(error);
                None
            }
        }
    });
    games.progress.finish_and_clear();

    match failure {
        Some(error) => Err(error),
        None => answer.context("interrupted before any games had ended"),
    }
}

fn to_json(answer: &TuningResult, setting: &Setting, games: &BotGames) -> Value {
    json!({
        "key": setting.key(),
        "value": schema::number_value(answer.sample.value, &setting.schema),
        "win_rate": answer.sample.win_rate(),
        "win_interval": answer.sample.win_interval(),
        "reached": answer.is_reached,
        "games": games.seeds_played,
        "interrupted": games.was_interrupted(),
    })
}

/// Says in words how far the answer can be trusted.
fn verdict(args: &Args, answer: &TuningResult, games: &BotGames) -> String {
    let sample = answer.sample;
    let (low, high) = sample.win_interval();
    let result = format!(
        "the {} bot won {:.1}% of {} games (95% interval: {})",
        args.bot_options.bot,
        100.0 * sample.win_rate(),
        with_commas(sample.games),
        percent_interval(low, high)
    );

    if answer.is_reached {
        let played = with_commas(games.seeds_played);
        format!("On seeds that were not searched, {result}. It took {played} games in all.")
    } else if games.was_interrupted() {
        format!("Interrupted. This is the nearest value so far, and it is unchecked: {result}.")
    } else {
        let target = args.win_rate;
        format!(
            "No value was found that gives {target}%. With the nearest, {result}. \
             Try another --key."
        )
    }
}
