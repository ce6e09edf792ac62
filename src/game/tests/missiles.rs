use super::{Stage, id, told};
use crate::game::{Action, Event, Who};
use crate::grid::Pos;
use crate::rules::Condition;

const RULES: &str = "[items]
    arrow = { damage = 1, thrown = 6 }
    spear.thrown = 4
    fire = { range = 8, effects = [{ type = 'damage', amount = 9, element = 'fire', save = 'magic' }] }";

fn throw(stage: &mut Stage, kind: &str, x: i32) {
    let slot = stage.give(kind);
    stage.act(Action::Throw(slot, Pos::new(x, 1)));
}

fn landed(stage: &mut Stage) -> Vec<i32> {
    stage
        .level()
        .loot
        .iter()
        .map(|placed| placed.pos.x)
        .collect()
}

#[test]
fn a_missile_flies_until_a_wall_a_monster_or_the_end_of_its_range() {
    for (map, x) in [
        ("@...#.", 4),
        ("@.............", 11),
        ("@..d.d", 4),
        ("@#", 1),
    ] {
        let mut stage = Stage::new(map, RULES);
        throw(&mut stage, "spear", 2);
        assert_eq!(landed(&mut stage), [x], "{map}");
    }
}

#[test]
fn an_arrow_needs_its_bow_and_takes_its_bonus() {
    let mut stage = Stage::new("@..d", RULES);
    throw(&mut stage, "arrow", 4);
    assert_eq!(stage.monster(0).body.hp, 49);
    let bow = stage.wear("short_bow");
    stage.item(bow).damage_bonus = 2;
    let arrows = stage.give("arrow");
    assert_eq!(stage.view().ammunition(), Some(arrows));
    throw(&mut stage, "arrow", 4);
    assert_eq!(
        (stage.monster(0).body.hp, stage.item(arrows).count),
        (41, 1)
    );
}

#[test]
fn an_arrow_is_lost_on_a_hit_and_kept_on_a_miss() {
    for (to_hit, kept) in [(-100, 0), (1000, 1)] {
        let mut stage = Stage::new("@..d", &format!("combat.to_hit = {to_hit}"));
        throw(&mut stage, "arrow", 4);
        assert_eq!(landed(&mut stage).len(), kept);
    }
}

#[test]
fn a_thrown_potion_shatters_over_its_victim_and_is_learnt() {
    let mut stage = Stage::new("@..d", RULES);
    throw(&mut stage, "confusion", 4);
    assert!(stage.monster(0).body.is(Condition::Confused) && landed(&mut stage).is_empty());
    assert_eq!(stage.view().discoveries()[0].0.kind, Some(id("confusion")));
}

#[test]
fn a_bolt_bounces_back_onto_the_hero() {
    let mut stage = Stage::new("@..", RULES);
    let foreseen = stage.view().flight(Pos::new(2, 1), 5, true);
    stage.zap("fire", 2, 1);
    assert_eq!(stage.hp(), 91);
    assert!(
        stage
            .events
            .iter()
            .any(|event| matches!(event, Event::Flew { path, .. } if *path == foreseen))
    );
}

#[test]
fn a_bolt_bounces_round_a_corner() {
    let mut stage = Stage::new("..... @.#.d", RULES);
    stage.move_monster(0, 4, 2);
    stage.zap("fire", 2, 1);
    assert_eq!(stage.monster(0).body.hp, 41);
}

#[test]
fn a_bolt_passes_one_who_resists_and_stops_at_one_who_does_not() {
    let mut stage = Stage::new(
        "@.m.d.d..",
        &format!("combat.magic_save = 40 \n monsters.mole.level = 100 \n {RULES}"),
    );
    stage.zap("fire", 3, 1);
    assert!(told!(stage, Event::Resisted(Who::Monster(..))));
    assert_eq!(
        [0, 1, 2].map(|index| stage.monster(index).body.hp),
        [10, 41, 50]
    );
}

#[test]
fn a_confused_aim_goes_astray() {
    let mut stage = Stage::new("... .@. ...", "combat.confused_aim_chance = 100");
    stage.hero().body.inflict(Condition::Confused, 99);
    (0..20).for_each(|_| throw(&mut stage, "spear", 2));
    assert!(landed(&mut stage).iter().any(|&x| x != 2));
}
