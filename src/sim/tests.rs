//! Simulations under small rules, and the statistics that they report.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::histogram::Histogram;
use super::play::play;
use super::*;
use crate::bot::BotStyle;
use crate::config::test_rules;
use crate::game::tests::id;
use crate::game::{Cause, Outcome};
use crate::rules::Rules;

/// One floor, on which the only monster is the guardian `warden`. Each test gives its numbers.
const GUARDED_FLOOR: &str = r#"
    dungeon.floors = 1
    spawn = { count = 1, only = ["warden"] }
    [regions.keep]
    max_depth = 1
    wall = "wall"
    floor = "floor"
    corridor = "corridor"
    rooms = ["plain"]
    guardian = "warden"
"#;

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
        .run(&variants, &AtomicBool::new(false), |_| ())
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
    assert!(wins.change < 0.0 && wins.exceeds_noise(), "{wins:?}");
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
    let set_stop = |_: &[VariantResults]| stop.store(true, Ordering::Relaxed);
    let variants = [test_rules("rules = 'orb'")];
    let trials = simulation.run(&variants, &stop, set_stop).unwrap();
    assert_eq!(trials[0].totals.games, 1);
}

#[test]
fn a_guardian_fight_lasts_from_the_first_wound_to_a_death() {
    let game_against = |guardian: &str| {
        format!(
            "monsters.warden = {{ base = 'hobgoblin', weight = 0, {guardian} }}\n{GUARDED_FLOOR}"
        )
    };
    let configs = [
        game_against("hp = 1, damage = 0"),
        game_against("hp = 9000, damage = 500, level = 50, speed = 300"),
    ];
    let results = simulate(&[&configs[0], &configs[1]], 4, 1);
    let warden = |results: &VariantResults| results.totals.guardians[&id("warden")].clone();

    let frail = warden(&results[0]);
    assert_eq!((frail.fights, frail.deaths), (4, 0));
    assert_eq!(frail.turns_to_kill.median(), Some(1));
    let mighty = warden(&results[1]);
    assert_eq!((mighty.fights, mighty.deaths), (4, 4));
    assert_eq!(mighty.turns_to_kill.median(), None);
}

#[test]
fn the_ground_gets_the_damage_that_it_does_even_out_of_sight() {
    let warden_on = |ground: &str| {
        format!(
            r##"
            dungeon.floors = 1
            spawn = {{ count = 1, only = ["warden"] }}
            monsters.warden = {{ base = "hobgoblin", weight = 0, hp = 5, damage = 0 }}
            terrain.embers.each_turn = {{ type = "damage", amount = 9 }}
            [vaults.keep]
            floor = 1
            map = """
#########
#<......#
#######.#
#W.....>#
#########
"""
            legend.W = {{ monster = "warden", terrain = "{ground}" }}
            "##
        )
    };
    let results = simulate(&[&warden_on("embers"), &warden_on("floor")], 2, 1);

    // Each warden has 5 HP to lose, however hard it is hit.
    let burnt = &results[0].totals;
    assert_eq!((burnt.damage_to_enemies, burnt.ground_damage), (10, 10));
    assert_eq!(burnt.ground_damage_share(), 1.0);
    let slain = &results[1].totals;
    assert!(slain.damage_to_enemies > 0);
    assert_eq!(slain.ground_damage_share(), 0.0);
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
