use std::collections::BTreeSet;

use super::{Stage, id, rules, told};
use crate::game::query::attack::Attack;
use crate::game::query::stats::Enchantments;
use crate::game::{Action, Event, Refusal, Who};
use crate::grid::Dir;
use crate::rules::{Class, Condition};
use crate::world::ActorId;
use crate::world::Mood;

/// The ring, the map, and what holds once it is worn. Monsters start asleep, and enchantments are +2.
type Scenario = (&'static str, &'static str, fn(&mut Stage));

const SCENARIOS: &[Scenario] = &[
    ("protection", "@", |s| assert_eq!(s.view().armor(), 2)),
    ("add_strength", "@", |s| assert_eq!(s.view().strength(), 12)),
    ("sustain_strength", "@", |s| {
        s.consume("poison");
        assert!(told!(s, Event::StrengthKept) && s.view().strength() == 10);
    }),
    ("searching", "@=", |s| {
        assert_eq!(s.level().secret_doors, [])
    }),
    ("true_sight", "@....P", |s| {
        assert_eq!(s.view().monsters().len(), 1)
    }),
    ("adornment", "@", |s| {
        assert!(matches!(s.events[..], [Event::Equipped(_)]))
    }),
    ("aggravate_monster", "@#m", |s| {
        assert_eq!(s.monster(0).mood, Mood::Hunting)
    }),
    ("dexterity", "@", |s| {
        assert_eq!(
            Attack::melee(
                &s.game,
                &s.game.rules,
                ActorId::HERO,
                None,
                Enchantments::All
            )
            .accuracy,
            3
        )
    }),
    ("increase_damage", "@d", |s| {
        s.step(Dir::Right);
        assert_eq!(s.monster(0).body.hp, 46);
    }),
    ("regeneration", "@", |s| {
        s.hero().body.hp = 10;
        s.wait(5);
        assert!(s.hp() >= 15);
    }),
    ("slow_digestion", "@", |s| {
        assert!(s.hero().food > 999 * 100)
    }),
    ("teleportitis", "@.", |s| {
        s.wait_for(|event| *event == Event::Teleported(Who::Hero));
        assert_eq!(
            s.view().equipped().next().unwrap().1.kind,
            Some(id("teleportitis"))
        );
    }),
    ("stealth", "@H", |s| {
        s.wait(20);
        assert_eq!(s.monster(0).mood, Mood::Asleep);
    }),
    ("maintain_armor", "@.", |s| {
        s.wear("plate_mail");
        s.trap("rust_trap", 2, 1, false);
        s.step(Dir::Right);
        assert!(told!(s, Event::RustResisted(_)));
    }),
];

#[test]
fn each_ring_has_its_result_and_its_appetite() {
    let rules = rules("hunger.enabled = true");
    for (ring, map, scenario) in SCENARIOS {
        println!("{ring}");
        let mut stage = Stage::with_rules(map, rules.clone(), 1);
        stage
            .level()
            .monsters
            .iter_mut()
            .for_each(|monster| monster.mood = Mood::Asleep);
        stage.wear(ring);
        assert_eq!(
            1000 * 100 - stage.hero().food,
            100 + rules.items[&id(ring)].hunger
        );
        scenario(&mut stage);
    }
}

#[test]
fn every_ring_has_a_scenario() {
    let rules = rules("");
    let rings = rules
        .items
        .iter()
        .filter(|(_, kind)| kind.class == Class::Ring)
        .map(|(&id, _)| id);
    assert_eq!(
        rings.collect::<BTreeSet<_>>(),
        SCENARIOS.iter().map(|scenario| id(scenario.0)).collect()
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
fn a_boon_from_a_ring_lasts_without_a_break_until_it_comes_off() {
    let toml = "items.air = { class = 'ring', effects = [{ type = 'inflict', condition = 'levitating', turns = 1 }] }";
    let mut stage = Stage::new("@", toml);
    let ring = stage.wear("air");
    stage.wait(10);
    assert!(stage.events.is_empty() && stage.is(Condition::Levitating));
    stage.act(Action::Unequip(ring));
    assert!(!stage.is(Condition::Levitating));
}

#[test]
fn a_ring_of_sleep_leaves_time_to_take_it_off() {
    let toml = "items.nod = { class = 'ring', effects = [{ type = 'inflict', condition = 'asleep', turns = 5 }] }";
    let mut stage = Stage::new("@", toml);
    let ring = stage.wear("nod");
    stage.act(Action::Unequip(ring));
    assert_eq!(
        (stage.view().turn(), stage.view().equipped().count()),
        (7, 0)
    );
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
