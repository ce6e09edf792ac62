//! Simulations under small rules, and the statistics that they report.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::histogram::Histogram;
use super::play::play;
use super::*;
use crate::bot::BotStyle;
use crate::config::test_rules;
use crate::game::{Cause, Outcome};
use crate::rules::Rules;

fn play_one(rules: &Arc<Rules>, seed: u64, style: BotStyle) -> GameResult {
    play(rules, seed.into(), style, &AtomicBool::new(false)).unwrap()
}

fn simulate(configs: &[&str], games: u64, threads: usize) -> Vec<VariantResults> {
    let variants: Vec<Arc<Rules>> = configs.iter().map(|config| test_rules(config)).collect();
    let simulation = Simulation {
        style: BotStyle::Skilled,
        first_seed: 1.into(),
        games,
        threads,
    };
    simulation
        .run(&variants, &AtomicBool::new(false), || ())
        .unwrap()
}

#[test]
fn the_bot_searches_a_magically_mapped_floor_for_the_prize() {
    let rules = test_rules(
        r#"
        rules = "orb"
        spawn.count = 0
        player.kit = [{ item = "surveyor" }]
        items.surveyor = { class = "armor", armor = 1, effects = [{ type = "map_floor" }] }
        "#,
    );
    for style in [BotStyle::Skilled, BotStyle::Careless] {
        assert_eq!(play_one(&rules, 1, style).outcome, Some(Outcome::Won));
    }
}

#[test]
fn odd_rules_still_give_an_ending() {
    let odd = [
        "healing.interval = [0]",
        "dungeon.persistent = false",
        "spawn.damage_percent = 0",
        "player.pack_slots = 1",
        "sight.radius = 1",
    ];
    for setting in odd {
        let rules = test_rules(&format!("dungeon.floors = 3\n{setting}"));
        for style in [BotStyle::Skilled, BotStyle::Careless] {
            assert!(
                play_one(&rules, 1, style).outcome.is_some(),
                "{setting}, {style:?}"
            );
        }
    }
}

#[test]
fn a_game_that_cannot_go_on_is_a_stall_and_not_a_death() {
    // The hero floats for ever, and so can never pick up the Orb.
    let config = r#"
        rules = "orb"
        spawn.count = 0
        player.kit = [{ item = "balloon" }]
        [items.balloon]
        class = "armor"
        cursed = true
        effects = [{ type = "inflict", condition = "levitating", turns = 100000 }]
    "#;
    let stats = &simulate(&[config], 2, 1)[0].totals;
    assert_eq!((stats.stalls, stats.wins, stats.deaths()), (2, 0, 0));
    assert_eq!(stats.highlights[&Highlight::Stall].0, 0);
}

#[test]
fn deaths_are_counted_by_depth_and_cause() {
    let config = "hunger = { start = 1, starve_after = 0 }\nplayer.kit = []";
    let stats = &simulate(&[config], 3, 1)[0].totals;
    assert_eq!(stats.deaths_by_cause, [(Cause::Hunger, 3)].into());
    assert_eq!(stats.deaths_by_depth, [(1, 3)].into());
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let configs = ["rules = 'orb'", "rules = 'orb'\nspawn.hp_percent = 150"];
    assert_eq!(simulate(&configs, 30, 1), simulate(&configs, 30, 3));
}

#[test]
fn tougher_monsters_win_more_and_richer_stashes_pay_more() {
    let configs = [
        "rules = 'orb'",
        "rules = 'orb'\nspawn.hp_percent = 200",
        "rules = 'orb'\ngold = { min = 20, max = 250 }",
    ];
    let [usual, tough, rich] = &simulate(&configs, 80, 1)[..] else {
        panic!("a trial for each")
    };
    let wins = tough.difference(Measure::WinRate);
    assert!(wins.mean() < 0.0 && wins.exceeds_noise(), "{wins:?}");
    assert!((1.8..2.2).contains(&(rich.totals.gold.mean() / usual.totals.gold.mean())));
    assert!(!rich.difference(Measure::WinRate).exceeds_noise());
}

#[test]
fn setting_the_stop_flag_ends_a_simulation_early() {
    let stop = AtomicBool::new(false);
    let simulation = Simulation {
        style: BotStyle::Careless,
        first_seed: 1.into(),
        games: 1_000_000,
        threads: 1,
    };
    let set_stop = || stop.store(true, Ordering::Relaxed);
    let variants = [test_rules("rules = 'orb'")];
    let trials = simulation.run(&variants, &stop, set_stop).unwrap();
    assert_eq!(trials[0].totals.games, 1);
}

#[test]
fn the_win_interval_is_wilsons() {
    let (low, high) = SimulationTotals {
        games: 100,
        wins: 20,
        ..SimulationTotals::default()
    }
    .win_interval();
    assert_eq!(format!("{low:.4} {high:.4}"), "0.1334 0.2888");
}

#[test]
fn a_histogram_stays_small_and_close() {
    let mut histogram = Histogram::default();
    for value in 1..=99_999 {
        histogram.add(value);
    }
    assert!(histogram.values().count() < 3000);
    assert_eq!(histogram.mean(), 50_000.0);
    assert!(histogram.percentile(50).abs_diff(50_000) < 500);
}
