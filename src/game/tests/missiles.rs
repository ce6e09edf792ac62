//! Where missiles and bolts fly, and what they hit.

use super::stage::{DUMMY_HP, HERO_HP, MOLE_HP};
use super::{Stage, has_event, id};
use crate::game::{Event, Who};
use crate::grid::Pos;
use crate::rules::Condition;

const RULES: &str = "[items]
    arrow = { damage = 1, thrown = 6 }
    spear.thrown = 4
    fire = { range = 8, effects = [{ type = 'damage', amount = 9, element = 'fire', save = 'magic' }] }";

/// Lists the x of each thing that lies on the floor.
fn loot_columns(stage: &mut Stage) -> Vec<i32> {
    stage
        .level()
        .loot
        .iter()
        .map(|placed| placed.pos.x)
        .collect()
}

#[test]
fn a_missile_flies_until_a_wall_a_monster_or_the_end_of_its_range() {
    // The hero stands at x = 1, and throws 10 cells at most.
    for (map, x) in [
        ("@...#.", 4),
        ("@.............", 11),
        ("@..d.d", 4),
        ("@#", 1),
    ] {
        let mut stage = Stage::new(map, RULES);
        stage.throw("spear", 2, 1);
        assert_eq!(loot_columns(&mut stage), [x], "{map}");
    }
}

#[test]
fn an_arrow_needs_its_bow_and_takes_its_bonus() {
    let mut stage = Stage::new("@..d", RULES);
    stage.throw("arrow", 4, 1);
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 1, "thrown by hand");
    let bow = stage.wear("short_bow");
    stage.item(bow).damage_bonus = 2;
    let arrows = stage.give("arrow");
    assert_eq!(stage.view().ammunition(), Some(arrows));
    stage.throw("arrow", 4, 1);
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 1 - (6 + 2));
    // `throw` gave the hero a second arrow, and used one up.
    assert_eq!(stage.item(arrows).count, 1);
}

#[test]
fn an_arrow_is_lost_on_a_hit_and_kept_on_a_miss() {
    // The first always hits, and the second never.
    for (to_hit, kept) in [(-100, 0), (1000, 1)] {
        let mut stage = Stage::new("@..d", &format!("combat.to_hit = {to_hit}"));
        stage.throw("arrow", 4, 1);
        assert_eq!(loot_columns(&mut stage).len(), kept);
    }
}

#[test]
fn a_thrown_potion_shatters_over_its_victim_and_is_learnt() {
    let mut stage = Stage::new("@..d", RULES);
    stage.throw("confusion", 4, 1);
    assert!(stage.monster(0).body.is(Condition::Confused));
    assert!(loot_columns(&mut stage).is_empty());
    let (discovered, _) = stage.view().discoveries()[0];
    assert_eq!(discovered.kind, Some(id("confusion")));
}

#[test]
fn a_bolt_bounces_back_onto_the_hero() {
    let mut stage = Stage::new("@..", RULES);
    stage.zap("fire", 2, 1);
    assert_eq!(stage.hp(), HERO_HP - 9);
    let far_end = Pos::new(3, 1);
    let hero = stage.view().pos();
    assert!(has_event!(stage, Event::Flew { path, .. }
        if path.contains(&far_end) && path.last() == Some(&hero)));
}

#[test]
fn a_bolt_bounces_round_a_corner() {
    let mut stage = Stage::new("..... @.#.d", RULES);
    stage.move_monster(0, 4, 2);
    stage.zap("fire", 2, 1);
    assert_eq!(stage.monster(0).body.hp, DUMMY_HP - 9);
}

#[test]
fn a_bolt_passes_one_who_resists_and_stops_at_one_who_does_not() {
    // A save adds half the level to a die of 20, so the mole always reaches 40 and a dummy never.
    let mut stage = Stage::new(
        "@.m.d.d..",
        &format!("combat.magic_save = 40 \n monsters.mole.level = 100 \n {RULES}"),
    );
    stage.zap("fire", 3, 1);
    assert!(has_event!(stage, Event::Resisted(Who::Monster(..))));
    assert_eq!(
        [0, 1, 2].map(|index| stage.monster(index).body.hp),
        [MOLE_HP, DUMMY_HP - 9, DUMMY_HP]
    );
}

#[test]
fn a_confused_aim_goes_astray() {
    let mut stage = Stage::new("... .@. ...", "combat.confused_aim_chance = 100");
    stage.hero().body.inflict(Condition::Confused, 99);
    for _ in 0..20 {
        stage.throw("spear", 2, 1);
    }
    assert!(loot_columns(&mut stage).iter().any(|&x| x != 2));
}
