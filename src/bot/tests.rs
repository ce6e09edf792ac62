use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::histogram::Histogram;
use super::play::play;
use super::*;
use crate::config::test_rules;
use crate::game::{Cause, Game, Outcome, Setup, Who};
use crate::rules::Class::{Food, Potion, Scroll, Wand};
use crate::rules::Rules;

/// More actions than any game of these tests takes.
const MAX_ACTIONS: usize = 100_000;

fn record(rules: &Arc<Rules>, seed: u64, style: Style) -> Record {
    play(rules, seed.into(), style, &AtomicBool::new(false)).unwrap()
}

/// Plays to the end, shows each event to `see`, and fails on any action that the game refuses.
fn watch(rules: &Arc<Rules>, seed: u64, style: Style, mut see: impl FnMut(&Event)) -> Outcome {
    let (mut game, mut events) = Game::start(Arc::clone(rules), Setup::new("Bot", seed.into()));
    let mut bot = Bot::new(style);
    for _ in 0..MAX_ACTIONS {
        let action = bot.next(game.view(), &events);
        events = game.act(action.clone()).unwrap_or_else(|refusal| panic!("seed {seed}: {action:?}: {refusal:?}"));
        events.iter().for_each(&mut see);
        if let Some(outcome) = game.view().outcome() {
            return outcome;
        }
    }
    panic!("seed {seed} does not end");
}

fn simulate(configs: &[&str], games: u64, threads: usize) -> Vec<Trial> {
    let variants: Vec<Arc<Rules>> = configs.iter().map(|config| test_rules(config)).collect();
    let simulation = Simulation { style: Style::Skilled, first_seed: 1.into(), games, threads };
    simulation.run(&variants, &AtomicBool::new(false), || ()).unwrap()
}

fn can_be_won_and_lost(ruleset: &str) {
    let rules = test_rules(&format!("rules = '{ruleset}'"));
    assert!((1..=40).any(|seed| watch(&rules, seed, Style::Skilled, |_| ()) == Outcome::Won));
    assert!((1..=40).any(|seed| matches!(watch(&rules, seed, Style::Careless, |_| ()), Outcome::Died(_))));
}

#[test]
fn amulet_can_be_won_and_lost() {
    can_be_won_and_lost("amulet");
}

#[test]
fn descent_can_be_won_and_lost() {
    can_be_won_and_lost("descent");
}

#[test]
fn orb_can_be_won_and_lost() {
    can_be_won_and_lost("orb");
}

#[test]
fn the_skilled_bot_uses_all_that_the_game_offers() {
    let rules = test_rules("dungeon.floors = 13");
    let mut missing = vec!["eat", "drink", "read", "zap", "equip", "identify", "shoot", "buy", "climb"];
    for seed in 1..=20 {
        watch(&rules, seed, Style::Skilled, |event| {
            let deed = match event {
                Event::Used(item) if item.class == Food => "eat",
                Event::Used(item) if item.class == Potion => "drink",
                Event::Used(item) if item.class == Scroll => "read",
                Event::Used(item) if item.class == Wand => "zap",
                Event::Equipped(_) => "equip",
                Event::Identified { .. } => "identify",
                Event::MissileHit { .. } => "shoot",
                Event::Bought(..) => "buy",
                Event::Arrived { from_above: false, .. } => "climb",
                _ => return,
            };
            missing.retain(|&other| other != deed);
        });
        if missing.is_empty() {
            break;
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn new_monsters_and_items_are_judged_by_their_numbers() {
    let rules = test_rules(
        r#"
        rules = "orb"
        player.kit = [{ item = "mace" }, { item = "cleaver" }, { item = "tonic", count = 3 }, { item = "bane" }]
        monsters.marauder.weight = 0
        monsters.mole = { glyph = "m", hp = 25, damage = "2d6", level = 8, traits = ["mean"] }
        items.cleaver = { class = "weapon", damage = "4d6", weight = 0 }
        items.tonic = { class = "potion", weight = 0, effects = [{ type = "heal", amount = 50 }] }
        items.bane = { class = "potion", weight = 0, effects = [{ type = "damage", amount = 50 }] }
        "#,
    );
    let mut seen = BTreeSet::new();
    for seed in 1..=10 {
        watch(&rules, seed, Style::Skilled, |event| match event {
            Event::Equipped(item) | Event::Used(item) => seen.extend(item.kind.map(|id| id.to_string())),
            Event::Killed(Who::Monster(id, _)) => _ = seen.insert(id.to_string()),
            _ => {}
        });
    }
    assert!(["cleaver", "tonic", "mole"].iter().all(|&id| seen.contains(id)), "{seen:?}");
    assert!(!seen.contains("bane"));
}

#[test]
fn a_mapped_floor_is_combed_for_the_prize() {
    let rules = test_rules(
        r#"
        rules = "orb"
        spawn.count = 0
        player.kit = [{ item = "surveyor" }]
        items.surveyor = { class = "armor", armor = 1, effects = [{ type = "map_floor" }] }
        "#,
    );
    for style in [Style::Skilled, Style::Careless] {
        assert_eq!(record(&rules, 1, style).outcome, Some(Outcome::Won));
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
        for style in [Style::Skilled, Style::Careless] {
            assert!(record(&rules, 1, style).outcome.is_some(), "{setting}, {style:?}");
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
    let stats = &simulate(&[config], 2, 1)[0].stats;
    assert_eq!((stats.stalls, stats.wins, stats.deaths()), (2, 0, 0));
    assert_eq!(stats.highlights[&Highlight::Stall].0, 0);
}

#[test]
fn deaths_are_counted_by_depth_and_cause() {
    let stats = &simulate(&["hunger = { start = 1, starve_after = 0 }\nplayer.kit = []"], 3, 1)[0].stats;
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
    let configs =
        ["rules = 'orb'", "rules = 'orb'\nspawn.hp_percent = 200", "rules = 'orb'\ngold = { min = 20, max = 250 }"];
    let [usual, tough, rich] = &simulate(&configs, 80, 1)[..] else { panic!("a trial for each") };
    let wins = tough.difference(Measure::WinRate);
    assert!(wins.mean() < 0.0 && wins.exceeds_noise(), "{wins:?}");
    assert!((1.8..2.2).contains(&(rich.stats.gold.mean() / usual.stats.gold.mean())));
    assert!(!rich.difference(Measure::WinRate).exceeds_noise());
}

#[test]
fn a_raised_flag_ends_a_simulation_early() {
    let stop = AtomicBool::new(false);
    let simulation = Simulation { style: Style::Careless, first_seed: 1.into(), games: 1_000_000, threads: 1 };
    let raise = || stop.store(true, Ordering::Relaxed);
    assert_eq!(simulation.run(&[test_rules("rules = 'orb'")], &stop, raise).unwrap()[0].stats.games, 1);
}

#[test]
fn the_win_interval_is_wilsons() {
    let (low, high) = Stats { games: 100, wins: 20, ..Stats::default() }.win_interval();
    assert_eq!(format!("{low:.4} {high:.4}"), "0.1334 0.2888");
}

#[test]
fn a_histogram_stays_small_and_close() {
    let mut histogram = Histogram::default();
    (1..=99_999).for_each(|value| histogram.add(value));
    assert!(histogram.values().count() < 3000);
    assert_eq!(histogram.mean(), 50_000.0);
    assert!(histogram.percentile(50).abs_diff(50_000) < 500);
}
