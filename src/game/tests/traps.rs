//! One scenario for each classic trap, and the search for traps and secret doors.

use super::stage::{HERO_HP, HERO_STRENGTH};
use super::{Stage, has_event, id};
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Effect, TerrainRole};

/// The id of the trap, and the test to run once a hero in ring mail has stepped on it in turn 1.
type Scenario = (&'static str, fn(&mut Stage));

const SCENARIOS: &[Scenario] = &[
    ("arrow_trap", |stage| {
        assert!(stage.hp() < HERO_HP);
        assert_eq!(stage.view().strength(), HERO_STRENGTH);
    }),
    ("bear_trap", |stage| {
        for _ in 0..turns_of(stage, "bear_trap") {
            stage.step(Dir::Left);
            assert!(has_event!(stage, Event::Struggled));
        }
        stage.step(Dir::Left);
        assert_eq!(stage.pos(), (1, 1));
    }),
    ("dart_trap", |stage| {
        assert!(stage.hp() < HERO_HP);
        assert!(stage.view().strength() < HERO_STRENGTH);
    }),
    ("gas_trap", |stage| {
        assert_eq!(stage.view().turn(), 1 + turns_of(stage, "gas_trap"))
    }),
    ("mystery_trap", |stage| {
        assert_eq!(
            stage.events,
            [Event::TrapSprung(Who::Hero, id("mystery_trap"))]
        )
    }),
    ("rust_trap", |stage| assert_eq!(stage.view().armor(), 3 - 1)),
    ("teleport_trap", |stage| assert_ne!(stage.pos(), (2, 1))),
    ("trapdoor", |stage| assert_eq!(stage.view().depth(), 2)),
];

const RULES: &str = "player.kit = ['ring_mail']
    items.ring_mail.armor = 3
    traps.bear_trap.effects = [{ type = 'inflict', condition = 'held', turns = 3 }]
    traps.gas_trap.effects = [{ type = 'inflict', condition = 'asleep', turns = 5 }]";

/// Returns how long the condition lasts that the trap inflicts.
fn turns_of(stage: &Stage, trap: &str) -> u64 {
    let Effect::Inflict { turns, .. } = stage.view().rules().traps[&id(trap)].effects[0].effect
    else {
        panic!("{trap} inflicts no condition")
    };
    turns.max() as u64
}

/// Starts with the hidden trap one step to the right of the hero.
fn facing_trap(trap: &str, toml: &str) -> Stage {
    let mut stage = Stage::new("@...", toml);
    stage.place_hidden_trap(trap, 2, 1);
    stage
}

#[test]
fn each_trap_has_its_result() {
    for (trap, scenario) in SCENARIOS {
        println!("{trap}");
        let mut stage = facing_trap(trap, RULES);
        stage.step(Dir::Right);
        assert_eq!(stage.events[0], Event::TrapSprung(Who::Hero, id(trap)));
        scenario(&mut stage);
    }
}

#[test]
fn every_trap_has_a_scenario() {
    let rules = super::rules("");
    let covered: Vec<_> = SCENARIOS.iter().map(|&(trap, _)| id(trap)).collect();
    assert_eq!(rules.traps.keys().copied().collect::<Vec<_>>(), covered);
}

#[test]
fn a_trap_that_attacks_can_miss_and_is_then_known() {
    let mut stage = facing_trap("arrow_trap", "combat.to_hit = 1000");
    stage.step(Dir::Right);
    assert!(has_event!(stage, Event::Dodged(Who::Hero)));
    assert_eq!(stage.hp(), HERO_HP);
    assert_eq!(stage.view().traps(), [(Pos::new(2, 1), id("arrow_trap"))]);
}

#[test]
fn a_levitating_hero_springs_nothing() {
    let mut stage = facing_trap("trapdoor", "");
    stage.hero().body.inflict(Condition::Levitating, 9);
    stage.step(Dir::Right);
    assert_eq!(stage.view().depth(), 1);
    assert_eq!(stage.view().traps().len(), 0);
}

#[test]
fn searching_finds_only_what_is_adjacent() {
    let mut stage = Stage::new("=@..=", "");
    stage.place_hidden_trap("gas_trap", 3, 1);
    stage.place_hidden_trap("gas_trap", 4, 1);
    stage.act(Action::Search);
    assert_eq!(
        stage.events,
        [Event::FoundDoor, Event::FoundTrap(id("gas_trap"))]
    );
    assert_eq!(
        stage.view().known_map().tile(Pos::new(1, 1)).role,
        TerrainRole::Doorway
    );
}

#[test]
fn blindness_hinders_searching() {
    let mut stage = Stage::new("@=", "hazards.impaired_search_percent = 0");
    stage.hero().body.inflict(Condition::Blind, 9);
    stage.act(Action::Search);
    assert_eq!(stage.events, []);
}
