//! The report of `simulate --json`. `docs/tuning.md` describes its fields.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::report::purchase_name;
use super::results::{Results, Row};
use crate::game::Cause;
use crate::rng::Seed;
use crate::sim::{
    Difference, FloorMeasure, FloorTotals, Highlight, Measure, SimulationTotals, Stage,
    VariantResults,
};

pub fn report(results: &Results) -> Value {
    let first_seed = &results.first_seed;
    let main_trial = &results.main_row().trial;

    let mut report = totals(results.main_row(), first_seed);
    report["seconds"] = results.seconds.into();
    report["rules"] = results.config.ruleset.as_str().into();
    report["mods"] = results.config.mod_names().into();
    report["class"] = json!(results.class());
    report["bot"] = results.args.bot_options.bot.to_string().into();
    report["first_seed"] = json!(first_seed);
    report["interrupted"] = results.was_interrupted().into();

    if results.args.compare {
        report["compare"] = json!({
            "defaults": totals(&results.rows[0], first_seed),
            "differences": differences(main_trial),
            "changed_floors": changed_floors(&results.rows[0].trial.totals, &main_trial.totals),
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
    let mut fields = totals(row, first_seed);
    fields["value"] = row.variant.label.as_str().into();
    fields["differences"] = differences(&row.trial);
    fields
}

fn totals(row: &Row, first_seed: &Seed) -> Value {
    let stats = &row.trial.totals;
    json!({
        "games": stats.games,
        "wins": stats.wins,
        "stalls": stats.stalls,
        "turns": stats.turns,
        "deaths": stats.deaths(),
        "deaths_with_prize": stats.deaths_with_prize,
        "deaths_by_depth": stats.deaths_by_depth,
        "deaths_by_cause": deaths_by_cause(&stats.deaths_by_cause),
        "games_by_deepest": stats.games_by_deepest,
        "win_rate": stats.mean(Measure::WinRate),
        "win_interval": stats.win_interval(),
        "gold": {
            "mean": stats.gold.mean(),
            "median": stats.gold.percentile(50),
            "p10": stats.gold.percentile(10),
            "p90": stats.gold.percentile(90),
            "mean_spent": stats.mean_gold_spent(),
            "spent_on": gold_spent_on(stats),
            "kept": stats.gold_kept,
        },
        "median_winning_turns": stats.winning_turns.median(),
        "floors": floors(row),
        "guardians": guardians(stats),
        "ground_damage_share": stats.ground_damage_share(),
        "seeds": notable_seeds(stats, first_seed),
    })
}

/// Gives a row for each stage of a whole run, even if no game reached it.
fn floors(row: &Row) -> Vec<Value> {
    let mut floors: BTreeMap<Stage, FloorTotals> = row.trial.totals.floors.clone();
    for stage in Stage::route(&row.variant.rules) {
        floors.entry(stage).or_default();
    }

    let mut rows = Vec::new();
    for (stage, floor) in floors {
        let region = row.variant.rules.region_at(stage.depth);
        let mut fields = json!({
            "depth": stage.depth,
            "climb": stage.is_climb,
            "region": region.map(|floor_region| floor_region.id),
            "reached": floor.reached,
            "causes": deaths_by_cause(&floor.deaths_by_cause),
        });
        for measure in FloorMeasure::ALL {
            fields[floor_measure_id(measure)] = floor.sum(measure).into();
        }
        rows.push(fields);
    }
    rows
}

fn guardians(stats: &SimulationTotals) -> Value {
    let mut guardians = json!({});
    for (id, guardian) in &stats.guardians {
        guardians[id.as_str()] = json!({
            "fights": guardian.fights,
            "deaths": guardian.deaths,
            "median_turns": guardian.turns_to_kill.median(),
        });
    }
    guardians
}

fn gold_spent_on(stats: &SimulationTotals) -> BTreeMap<String, u64> {
    let mut sums = BTreeMap::new();
    for (purchase, gold) in &stats.gold_spent {
        *sums.entry(purchase_name(purchase)).or_default() += gold;
    }
    sums
}

fn deaths_by_cause(causes: &BTreeMap<Cause, u64>) -> Value {
    let mut counts = json!({});
    for (cause, &deaths) in causes {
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
        differences[measure_id(measure)] = difference_fields(trial.difference(measure));
    }
    differences
}

fn difference_fields(difference: Difference) -> Value {
    json!({
        "change": difference.change,
        "noise": difference.noise,
        "exceeds_noise": difference.exceeds_noise(),
    })
}

/// Lists the stages on which a figure differs by more than noise.
fn changed_floors(defaults: &SimulationTotals, yours: &SimulationTotals) -> Vec<Value> {
    let mut rows = Vec::new();
    for (stage, floor) in &yours.floors {
        let Some(baseline) = defaults.floors.get(stage) else {
            continue;
        };
        let mut row = json!({ "depth": stage.depth, "climb": stage.is_climb });
        let mut has_changed = false;
        for measure in FloorMeasure::ALL {
            if let Some(difference) = floor.difference_from(baseline, measure) {
                row[floor_measure_id(measure)] = difference_fields(difference);
                has_changed |= difference.exceeds_noise();
            }
        }
        if has_changed {
            rows.push(row);
        }
    }
    rows
}

fn floor_measure_id(measure: FloorMeasure) -> &'static str {
    match measure {
        FloorMeasure::Deaths => "deaths",
        FloorMeasure::CloseCalls => "close_calls",
        FloorMeasure::GoldFound => "gold_found",
        FloorMeasure::GoldSpent => "gold_spent",
    }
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
