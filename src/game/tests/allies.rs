//! Sides: monsters that fight each other, and those that fight for the hero.

use super::{Stage, told};
use crate::game::{Action, Event, Who};
use crate::grid::Dir;
use crate::rules::Condition;
use crate::world::Mood;

#[test]
fn a_wild_monster_fights_the_others_and_the_kill_is_not_the_heros() {
    let toml = "monsters.wyrm = { glyph = 'w', hp = 99, damage = 5, weight = 0, faction = 'wild' }";
    let mut s = Stage::new("@......wm", toml);
    s.wait_for(|event| matches!(event, Event::Killed(_)));
    assert!(told!(
        s,
        Event::Attacked {
            by: Who::Monster(..),
            target: Who::Monster(..),
            ..
        }
    ));
    assert!(s.view().tally().kills.is_empty() && s.hero().xp == 0);
}

#[test]
fn an_ally_fights_and_changes_places() {
    let mut s = Stage::undercroft("@..d", &[]);
    let hound = s.summon("hound", 2, 1);
    s.step(Dir::Right);
    assert!(s.pos() == (2, 1) && !s.is_hurt(hound));
    s.step(Dir::Left);
    s.wait(4);
    assert!(s.is_hurt(0) && s.view().enemies().len() == 1);
}

#[test]
fn allies_and_adjacent_hunters_follow_on_stairs() {
    let mut s = Stage::undercroft("..m@m.....m", &[]);
    s.remove_monsters(|it| it.body.pos.x == 3);
    s.summon("hound", 2, 1);
    s.cover("stairs_down", 4, 1);
    s.act(Action::Descend);
    let came = |kind: &str| {
        s.game
            .level
            .monsters
            .iter()
            .filter(|it| it.kind.as_str() == kind)
            .count()
    };
    assert_eq!((came("hound"), came("mole")), (1, 1));
}

#[test]
fn a_captive_joins_when_freed() {
    let mut s = Stage::undercroft("@m", &[]);
    s.monster(0).mood = Mood::Captive;
    s.monster(0).faction = crate::rules::Faction::Hero;
    s.step(Dir::Right);
    assert!(told!(s, Event::Freed(_)) && s.monster(0).is_ally() && s.hp() == 100);
}

#[test]
fn a_charmed_monster_changes_sides_for_a_while() {
    let mut s = Stage::undercroft("@md", &[]);
    s.monster(0).body.inflict(Condition::Charmed, 3);
    s.wait(2);
    assert!(s.is_hurt(1) && s.hp() == 100);
    s.wait(10);
    assert!(!s.monster(0).is_ally());
}
