//! The report of `simulate --json`. `docs/tuning.md` describes its fields.

use serde_json::{Value, json};

use super::results::{Results, Row};
use crate::game::Cause;
use crate::rng::Seed;
use crate::sim::{Highlight, Measure, SimulationTotals, VariantResults};

pub fn report(results: &Results) -> Value {
    let first_seed = &results.first_seed;
    let main_trial = &results.main_row().trial;

    let mut report = totals(&main_trial.totals, first_seed);
    report["seconds"] = results.seconds.into();
    report["rules"] = results.config.ruleset.as_str().into();
    report["mods"] = results.config.mod_names().into();
    report["class"] = json!(results.class());
    report["bot"] = results.args.bot_options.bot.to_string().into();
    report["first_seed"] = json!(first_seed);
    report["interrupted"] = results.was_interrupted().into();

    if results.args.compare {
        report["compare"] = json!({
            "defaults": totals(&results.rows[0].trial.totals, first_seed),
            "differences": differences(main_trial),
        });
    }
    if let Some(sweep) = &results.args.sweep {
        let rows = results.user_rows().iter();
        let rows: Value = rows.map(|row| sweep_row(row, first_seed)).collect();
        report["sweep"] = json!({ "key": sweep.key, "rows": rows });
    }
    report
}

fn sweep_row(row: &Row, first_seed: &Seed) -> Value {
    let mut fields = totals(&row.trial.totals, first_seed);
    fields["value"] = row.variant.label.as_str().into();
    fields["differences"] = differences(&row.trial);
    fields
}

fn totals(stats: &SimulationTotals, first_seed: &Seed) -> Value {
    json!({
        "games": stats.games,
        "wins": stats.wins,
        "stalls": stats.stalls,
        "turns": stats.turns,
        "deaths": stats.deaths(),
        "deaths_with_prize": stats.deaths_with_prize,
        "deaths_by_depth": stats.deaths_by_depth,
        "deaths_by_cause": deaths_by_cause(stats),
        "games_by_deepest": stats.games_by_deepest,
        "win_rate": stats.mean(Measure::WinRate),
        "win_interval": stats.win_interval(),
        "gold": {
            "mean": stats.gold.mean(),
            "median": stats.gold.percentile(50),
            "p10": stats.gold.percentile(10),
            "p90": stats.gold.percentile(90),
        },
        "seeds": notable_seeds(stats, first_seed),
    })
}

fn deaths_by_cause(stats: &SimulationTotals) -> Value {
    let mut counts = json!({});
    for (cause, &deaths) in &stats.deaths_by_cause {
        // A monster and a trap may share an id, and their deaths are then added up.
        let id = cause_id(cause);
        let counted_before = counts[id].as_u64().unwrap_or(0);
        counts[id] = (counted_before + deaths).into();
    }
    counts
}

fn notable_seeds(stats: &SimulationTotals, first_seed: &Seed) -> Value {
    let mut seeds = json!({});
    for (&highlight, &(game_number, _)) in &stats.highlights {
        seeds[highlight_id(highlight)] = json!(first_seed.plus(game_number));
    }
    seeds
}

/// Says how each measure differs from that of the first row.
fn differences(trial: &VariantResults) -> Value {
    let mut differences = json!({});
    for measure in Measure::ALL {
        let difference = trial.difference(measure);
        differences[measure_id(measure)] = json!({
            "change": difference.mean(),
            "noise": difference.noise(),
            "exceeds_noise": difference.exceeds_noise(),
        });
    }
    differences
}

fn measure_id(measure: Measure) -> &'static str {
    match measure {
        Measure::WinRate => "win_rate",
        Measure::Depth => "deepest",
        Measure::Gold => "gold",
        Measure::Turns => "turns",
    }
}

fn cause_id(cause: &Cause) -> &str {
    match cause {
        Cause::Monster(id) | Cause::Trap(id) | Cause::Item(id) | Cause::Terrain(id) => id.as_str(),
        Cause::Hunger => "hunger",
        Cause::Cold => "freezing",
        Cause::Fire => "burning",
        Cause::Hero => "mishap",
        Cause::Unseen => "unseen",
    }
}

fn highlight_id(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::BestWin => "best_win",
        Highlight::FastestWin => "fastest_win",
        Highlight::ClosestLoss => "closest_loss",
        Highlight::QuickestDeath => "quickest_death",
        Highlight::Stall => "stall",
    }
}
