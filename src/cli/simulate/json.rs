//! The report for scripts.

use serde_json::{Map, Value, json};

use super::results::{Results, Variant};
use crate::game::Cause;
use crate::sim::{Highlight, Measure, Totals, Trial};

pub fn describe(results: &Results) -> Value {
    let subject = &results.subject().1;
    let mut report = totals(&subject.stats, results);
    report["seconds"] = results.seconds.into();
    report["rules"] = results.config.ruleset.as_str().into();
    report["mods"] = results.config.mod_names().into();
    report["class"] = json!(results.class());
    report["bot"] = results.args.players.bot.to_string().into();
    report["first_seed"] = json!(results.first_seed);
    report["interrupted"] = results.was_interrupted().into();
    if results.args.compare {
        let defaults = totals(&results.rows[0].1.stats, results);
        report["compare"] = json!({ "defaults": defaults, "differences": differences(subject) });
    }
    if let Some(sweep) = &results.args.sweep {
        let row = |(variant, trial): &(Variant, Trial)| {
            let mut row = totals(&trial.stats, results);
            row["value"] = variant.label.as_str().into();
            row["differences"] = differences(trial);
            row
        };
        let rows: Value = results
            .rows
            .iter()
            .skip(results.args.compare.into())
            .map(row)
            .collect();
        report["sweep"] = json!({ "key": sweep.key, "rows": rows });
    }
    report
}

fn totals(stats: &Totals, results: &Results) -> Value {
    let mut causes = Map::new();
    for (cause, &deaths) in &stats.deaths_by_cause {
        // A monster and a trap may share an id.
        let total = causes.entry(cause_id(cause)).or_insert(0.into());
        *total = (total.as_u64().unwrap_or(0) + deaths).into();
    }
    let seeds = (stats.highlights.iter()).map(|(&highlight, &(number, _))| {
        (
            highlight_id(highlight),
            json!(results.first_seed.plus(number)),
        )
    });
    json!({
        "games": stats.games,
        "wins": stats.wins,
        "stalls": stats.stalls,
        "turns": stats.turns,
        "deaths": stats.deaths(),
        "deaths_with_prize": stats.deaths_with_prize,
        "deaths_by_depth": stats.deaths_by_depth,
        "deaths_by_cause": causes,
        "games_by_deepest": stats.games_by_deepest,
        "win_rate": stats.mean(Measure::WinRate),
        "win_interval": stats.win_interval(),
        "gold": {
            "mean": stats.gold.mean(),
            "median": stats.gold.percentile(50),
            "p10": stats.gold.percentile(10),
            "p90": stats.gold.percentile(90),
        },
        "seeds": seeds.collect::<Value>(),
    })
}

fn differences(trial: &Trial) -> Value {
    let describe = |measure: Measure| {
        let name = match measure {
            Measure::WinRate => "win_rate",
            Measure::Depth => "deepest",
            Measure::Gold => "gold",
            Measure::Turns => "turns",
        };
        let it = trial.difference(measure);
        (
            name,
            json!({ "change": it.mean(), "noise": it.noise(), "exceeds_noise": it.exceeds_noise() }),
        )
    };
    Measure::ALL.into_iter().map(describe).collect()
}

fn cause_id(cause: &Cause) -> &str {
    match cause {
        Cause::Monster(id) | Cause::Trap(id) | Cause::Item(id) | Cause::Terrain(id) => id.as_str(),
        Cause::Hunger => "hunger",
        Cause::Cold => "freezing",
        Cause::Fire => "burning",
        Cause::Hero => "mishap",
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
