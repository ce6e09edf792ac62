//! Monsters that fight each other, and monsters that fight for the hero.

use super::stage::HERO_HP;
use super::{Stage, has_event};
use crate::game::{Action, Event, Who};
use crate::grid::Dir;
use crate::rules::{Condition, Faction};
use crate::world::Mood;

#[test]
fn a_wild_monster_fights_the_others_and_the_kill_is_not_the_heros() {
    let toml = "monsters.wyrm = { glyph = 'w', hp = 99, damage = 5, weight = 0, faction = 'wild' }";
    let mut stage = Stage::new("@......wm", toml);
    stage.wait_for(|event| matches!(event, Event::Killed(..)));
    assert!(has_event!(
        stage,
        Event::Attacked {
            by: Who::Monster(..),
            target: Who::Monster(..),
            ..
        }
    ));
    assert!(stage.view().tally().kills.is_empty());
    assert_eq!(stage.hero().xp, 0);
}

#[test]
fn an_ally_fights_and_changes_places() {
    let mut stage = Stage::undercroft("@..d", &[]);
    let hound = stage.summon("hound", 2, 1);
    stage.step(Dir::Right);
    assert_eq!(stage.pos(), (2, 1));
    assert!(!stage.is_hurt(hound));
    stage.step(Dir::Left);
    stage.wait(4);
    assert!(stage.is_hurt(0));
    assert_eq!(stage.view().enemies().len(), 1);
}

#[test]
fn allies_and_adjacent_hunters_follow_on_stairs() {
    let mut stage = Stage::undercroft("...@m.....m", &[]);
    stage.summon("hound", 2, 1);
    stage.set_terrain("stairs_down", 4, 1);
    stage.act(Action::Descend);
    assert_eq!(stage.count_monsters("hound"), 1);
    assert_eq!(stage.count_monsters("mole"), 1, "the far one stays");
}

#[test]
fn a_captive_joins_when_freed() {
    let mut stage = Stage::undercroft("@m", &[]);
    stage.monster(0).mood = Mood::Captive;
    stage.monster(0).faction = Faction::Hero;
    stage.step(Dir::Right);
    assert!(has_event!(stage, Event::Freed(_)));
    assert!(stage.monster(0).is_ally());
    assert_eq!(stage.hp(), HERO_HP);
}

#[test]
fn a_charmed_monster_changes_sides_for_a_while() {
    let mut stage = Stage::undercroft("@md", &[]);
    stage.monster(0).body.inflict(Condition::Charmed, 3);
    stage.wait(2);
    assert!(stage.is_hurt(1));
    assert_eq!(stage.hp(), HERO_HP);
    stage.wait(10);
    assert!(!stage.monster(0).is_ally());
}

#[test]
fn an_ally_does_not_strike_what_cannot_be_harmed() {
    let mut stage = Stage::undercroft("@..... ......", &[]);
    stage.summon("hound", 4, 1);
    stage.summon("hollow_king", 3, 1);
    for _ in 0..4 {
        stage.act(Action::Wait);
        let log = stage.log();
        assert!(
            !log.contains("hits the Hollow King") && !log.contains("misses the Hollow King"),
            "{log}"
        );
    }
}
