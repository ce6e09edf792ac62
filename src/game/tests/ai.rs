//! What monsters notice, how they move, and when new ones wander in.

use std::collections::BTreeSet;

use super::stage::{HERO_HP, MOLE_DAMAGE};
use super::{Stage, has_event, id};
use crate::game::{Action, Event, Who};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::world::Mood;

/// Counts the attacks on the hero in the last action.
fn attacks(stage: &Stage) -> usize {
    let is_attack = |event: &&Event| {
        matches!(
            event,
            Event::Attacked {
                target: Who::Hero,
                ..
            }
        )
    };
    stage.events.iter().filter(is_attack).count()
}

#[test]
fn a_sleeper_wakes_only_to_a_hero_that_it_could_notice() {
    for (map, condition, wakes) in [
        ("@...m", None, true),
        // Monsters notice the hero from 8 cells at most.
        ("@.........m", None, false),
        ("@#m", None, false),
        ("@m", Some(Condition::Levitating), false),
        ("@m", Some(Condition::Invisible), false),
    ] {
        let mut stage = Stage::new(map, "ai.wake_chance = 100");
        stage.monster(0).mood = Mood::Asleep;
        if let Some(condition) = condition {
            stage.hero().body.inflict(condition, 9);
        }
        stage.wait(1);
        assert_eq!(stage.monster(0).mood == Mood::Hunting, wakes, "{map}");
        assert_eq!(has_event!(stage, Event::Woke(_)), wakes, "{map}");
    }
}

#[test]
fn even_a_miss_wakes_a_sleeper() {
    let mut stage = Stage::new("@m", "combat.to_hit = 1000");
    stage.monster(0).mood = Mood::Asleep;
    stage.step(Dir::Right);
    assert_eq!(attacks(&stage), 1);
}

#[test]
fn a_wanderer_gets_about_and_never_enters_rock() {
    let mut stage = Stage::new("@#..... ##.#.#. ##..m..", "");
    stage.monster(0).mood = Mood::Wandering;
    stage.monster(0).hunt_turns_left = 0;
    let mut visited = BTreeSet::new();
    for _ in 0..400 {
        stage.wait(1);
        visited.insert(stage.monster(0).body.pos);
    }
    // It can reach 13 cells.
    assert!(visited.len() >= 12, "{visited:?}");
    assert!(
        visited.iter().all(|&pos| stage.level().is_open(pos)),
        "{visited:?}"
    );
}

#[test]
fn a_hunter_takes_the_shortest_way_round_a_corner() {
    // Five steps lead round the wall to the cell below the hero.
    let mut stage = Stage::new("@#m .#. .#. ...", "");
    stage.wait(5);
    assert_eq!(attacks(&stage), 0);
    assert_eq!(stage.monster(0).body.pos, Pos::new(1, 2));
    stage.wait(1);
    assert_eq!(attacks(&stage), 1);
}

#[test]
fn a_hunter_goes_round_another_monster() {
    let mut stage = Stage::new("@d.m .##. ....", "");
    stage.wait(6);
    assert_eq!(stage.monster(1).body.pos, Pos::new(1, 2));
}

#[test]
fn hunters_with_no_way_round_queue_up_and_stand_still() {
    let mut stage = Stage::new("@d..m..m", "");
    stage.wait(5);
    for _ in 0..9 {
        stage.wait(1);
        assert_eq!([1, 2].map(|index| stage.monster(index).body.pos.x), [3, 4]);
    }
}

#[test]
fn a_wanderer_that_notices_the_hero_closes_in_at_once_though_another_hunts() {
    let mut stage = Stage::new("m..@......m", "");
    stage.monster(1).mood = Mood::Wandering;
    stage.monster(1).hunt_turns_left = 0;
    stage.monster(1).heading = Dir::Right;
    stage.wait(1);
    assert_eq!(
        stage.monster(1).body.pos.x,
        10,
        "it has turned round from 11"
    );
}

#[test]
fn a_hunter_loses_the_trail() {
    let mut stage = Stage::new("@#m", "ai.trail_turns = 5");
    stage.wait(4);
    assert_eq!(stage.monster(0).mood, Mood::Hunting);
    stage.wait(1);
    assert_eq!(stage.monster(0).mood, Mood::Wandering);
}

#[test]
fn a_hunter_beyond_the_longest_path_keeps_moving() {
    let mut stage = Stage::new("@...........m.", "ai.path_limit = 3");
    stage.wait(1);
    assert_ne!(stage.monster(0).body.pos.x, 13, "that is where it began");
}

#[test]
fn a_cornered_coward_fights() {
    // A blow of 6 leaves the mole less than half of its HP, which makes it flee.
    let mut stage = Stage::new("@m", "player.fists = 6 \n monsters.mole.traits = ['timid']");
    stage.step(Dir::Right);
    assert_eq!(stage.monster(0).mood, Mood::Fleeing);
    assert_eq!(attacks(&stage), 1);
}

#[test]
fn speed_is_actions_in_a_hundred_turns() {
    for (speed, condition, actions) in [
        (100, None, 20),
        (75, None, 15),
        (250, None, 50),
        (100, Some(Condition::Hasted), 40),
        (100, Some(Condition::Slowed), 10),
        (100, Some(Condition::Held), 0),
    ] {
        let mut stage = Stage::new("@d", &format!("monsters.dummy.speed = {speed}"));
        if let Some(condition) = condition {
            stage.monster(0).body.inflict(condition, 99);
        }
        stage.wait(20);
        assert_eq!(attacks(&stage), actions, "{speed} {condition:?}");
    }
}

#[test]
fn a_held_monster_is_freed_by_an_attack() {
    let mut stage = Stage::new("@m", "");
    stage.consume("hold_monster");
    assert_eq!(stage.hp(), HERO_HP);
    stage.step(Dir::Right);
    assert_eq!(stage.hp(), HERO_HP - MOLE_DAMAGE);
}

#[test]
fn a_scroll_of_scare_monster_wards_its_cell_and_crumbles_when_lifted() {
    for throws in [false, true] {
        let mut stage = Stage::new("@m", "");
        let scroll = stage.give("scare_monster");
        if throws {
            // Thrown at the wall, it falls at the hero's feet.
            stage.act(Action::Throw(scroll, Pos::new(0, 1)));
        } else {
            stage.act(Action::Drop(scroll));
        }
        stage.wait(5);
        assert_eq!(stage.hp(), HERO_HP);
        stage.act(Action::PickUp);
        assert!(has_event!(stage, Event::Crumbled(_)));
        assert_eq!(stage.view().pack().count(), 0);
        assert_eq!(stage.hp(), HERO_HP - MOLE_DAMAGE);
    }
}

#[test]
fn wanderers_come_on_time_out_of_sight_and_up_to_a_limit() {
    let mut stage = Stage::new(
        "@...#.... ....#....",
        "spawn = { wanderer_turns = 10, wanderer_limit = 3 }",
    );
    // The turns add up: the first comes on turn 10, the second on turn 20, and no fourth ever.
    for (turns, monsters) in [(9, 0), (1, 1), (10, 2), (100, 3)] {
        stage.wait(turns);
        assert_eq!(stage.level().monsters.len(), monsters);
        assert_eq!(stage.events.len(), 0);
    }
}

#[test]
fn the_prize_brings_hunters_sooner_and_from_deeper() {
    // On floor 1 the hunters come from floor 1 + 20, which is where the mole lives.
    let toml = "spawn = { wanderer_turns = 500, chase_turns = 3, chase_depth = 20 }
        dungeon.floors = 26
        monsters.mole = { weight = 10000, min_depth = 21, max_depth = 21 }";
    let mut stage = Stage::new("@$#.... ..#....", toml);
    stage.step(Dir::Right);
    stage.wait(2);
    assert_eq!(stage.monster(0).kind, id("mole"));
    assert_eq!(stage.monster(0).mood, Mood::Hunting);
}
