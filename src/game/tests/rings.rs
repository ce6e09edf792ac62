//! One scenario for each ring, and the rules for wearing rings.

use std::collections::BTreeSet;

use super::stage::{DUMMY_HP, FIST_DAMAGE, HERO_STRENGTH, SEED};
use super::{Stage, has_event, id, rules};
use crate::game::query::attack::Attack;
use crate::game::query::stats::Enchantments;
use crate::game::{Action, Event, Refusal, Who};
use crate::grid::Dir;
use crate::rules::{Condition, ItemClass};
use crate::world::{ActorId, FOOD_PER_TURN, Mood};

/// The id of the ring, the map to start on, and the test to run once the ring is on.
/// Monsters start asleep, and enchantments are +2.
type Scenario = (&'static str, &'static str, fn(&mut Stage));

const SCENARIOS: &[Scenario] = &[
    ("protection", "@", |stage| {
        assert_eq!(stage.view().armor(), 2)
    }),
    ("add_strength", "@", |stage| {
        assert_eq!(stage.view().strength(), HERO_STRENGTH + 2)
    }),
    ("sustain_strength", "@", |stage| {
        stage.consume("poison");
        assert!(has_event!(stage, Event::StrengthKept));
        assert_eq!(stage.view().strength(), HERO_STRENGTH);
    }),
    ("searching", "@=", |stage| {
        assert_eq!(stage.level().secret_doors, [])
    }),
    ("true_sight", "@....P", |stage| {
        assert_eq!(stage.view().monsters().len(), 1)
    }),
    ("adornment", "@", |stage| {
        assert!(matches!(stage.events[..], [Event::Equipped(_)]));
    }),
    ("aggravate_monster", "@#m", |stage| {
        assert_eq!(stage.monster(0).mood, Mood::Hunting)
    }),
    ("dexterity", "@", |stage| {
        let game = &stage.game;
        let attack = Attack::melee(game, &game.rules, ActorId::HERO, None, Enchantments::All);
        assert_eq!(attack.accuracy, 1 + 2, "level and ring");
    }),
    ("increase_damage", "@d", |stage| {
        stage.step(Dir::Right);
        assert_eq!(stage.monster(0).body.hp, DUMMY_HP - (FIST_DAMAGE + 2));
    }),
    ("regeneration", "@", |stage| {
        stage.hero().body.hp = 10;
        stage.wait(5);
        assert!(stage.hp() >= 10 + 5);
    }),
    ("slow_digestion", "@", |stage| {
        // The hero began with 1,000 turns of food, and putting the ring on took a turn.
        assert!(stage.hero().food > 999 * FOOD_PER_TURN);
    }),
    ("teleportitis", "@.", |stage| {
        stage.wait_for(|event| *event == Event::Teleported(Who::Hero));
        let (_, ring) = stage.view().equipped().next().unwrap();
        assert_eq!(ring.kind, Some(id("teleportitis")));
    }),
    ("stealth", "@H", |stage| {
        stage.wait(20);
        assert_eq!(stage.monster(0).mood, Mood::Asleep);
    }),
    ("maintain_armor", "@.", |stage| {
        stage.wear("plate_mail");
        stage.place_hidden_trap("rust_trap", 2, 1);
        stage.step(Dir::Right);
        assert!(has_event!(stage, Event::RustResisted(_)));
    }),
];

#[test]
fn each_ring_has_its_result_and_its_cost_in_food() {
    let rules = rules("hunger.enabled = true");
    for (ring, map, scenario) in SCENARIOS {
        println!("{ring}");
        let mut stage = Stage::with_rules(map, rules.clone(), SEED);
        stage.put_monsters_to_sleep();

        let food_before = stage.hero().food;
        stage.wear(ring);
        let food_used = food_before - stage.hero().food;
        assert_eq!(food_used, FOOD_PER_TURN + rules.items[&id(ring)].hunger);

        scenario(&mut stage);
    }
}

#[test]
fn every_ring_has_a_scenario() {
    let rules = rules("");
    let rings = rules
        .items
        .iter()
        .filter(|(_, kind)| kind.class == ItemClass::Ring)
        .map(|(&id, _)| id);
    assert_eq!(
        rings.collect::<BTreeSet<_>>(),
        SCENARIOS.iter().map(|&(ring, ..)| id(ring)).collect()
    );
}

#[test]
fn rings_add_up_until_the_fingers_run_out() {
    let mut stage = Stage::new("@", "");
    let first = stage.wear("protection");
    stage.wear("protection");
    assert_eq!(stage.view().armor(), 4);
    let third = stage.give("protection");
    assert_eq!(stage.refusal(Action::Equip(third)), Refusal::NoFreeFinger);
    stage.act(Action::Unequip(first));
    assert_eq!(stage.view().armor(), 2);
}

#[test]
fn a_condition_from_a_ring_lasts_without_a_break_until_it_comes_off() {
    let toml = "items.air = { class = 'ring', effects = [{ type = 'inflict', condition = 'levitating', turns = 1 }] }";
    let mut stage = Stage::new("@", toml);
    let ring = stage.wear("air");
    stage.wait(10);
    assert!(stage.events.is_empty());
    assert!(stage.hero_is(Condition::Levitating));
    stage.act(Action::Unequip(ring));
    assert!(!stage.hero_is(Condition::Levitating));
}

#[test]
fn a_ring_of_sleep_leaves_time_to_take_it_off() {
    let toml = "items.nod = { class = 'ring', effects = [{ type = 'inflict', condition = 'asleep', turns = 5 }] }";
    let mut stage = Stage::new("@", toml);
    let ring = stage.wear("nod");
    stage.act(Action::Unequip(ring));
    // A turn to put it on, five asleep, and one to take it off.
    assert_eq!(stage.view().turn(), 1 + 5 + 1);
    assert_eq!(stage.view().equipped().count(), 0);
}

#[test]
fn the_end_of_the_run_is_the_last_event() {
    let mut stage = Stage::new(
        "@",
        "items.doom = { class = 'ring', effects = [{ type = 'damage', amount = 999 }] }",
    );
    stage.wear("doom");
    assert!(matches!(
        stage.events[..],
        [.., Event::Identified { .. }, Event::Ended(_)]
    ));
}
