//! Cheats, and changing the rules of a run.

use super::stage::{HERO_HP, HP_PER_LEVEL};
use super::{Stage, id, rules};
use crate::game::{Action, Cheat, Outcome, Refusal, Setup};
use crate::grid::Dir;
use crate::rules::{Condition, TerrainRole};

fn wizard(depth: u32) -> Stage {
    let mut setup = Setup::new("Ada", 1.into());
    setup.wizard = true;
    setup.depth = depth;
    Stage::generated(&rules(""), setup)
}

fn change_rules(toml: &str) -> Action {
    Action::ApplyRules(Box::new((*rules(toml)).clone()))
}

#[test]
fn only_a_wizard_cheats_and_a_wizard_is_never_ranked() {
    let mut stage = Stage::new("@", "");
    assert_eq!(
        stage.refusal(Action::Cheat(Cheat::Heal)),
        Refusal::NotWizard
    );
    assert!(stage.view().is_ranked());
    assert!(!wizard(1).view().is_ranked());
}

#[test]
fn cheats_work_and_take_no_turn() {
    let mut stage = wizard(5);
    stage.hero().body.hp = 1;
    stage.hero().body.conditions = vec![(Condition::Blind, 9)];
    for cheat in [
        Cheat::Heal,
        Cheat::LevelUp,
        Cheat::Create(id("fire")),
        Cheat::Jump(9),
        Cheat::Reveal,
    ] {
        stage.act(Action::Cheat(cheat));
    }
    let view = stage.view();
    assert_eq!(view.hero().hp, HERO_HP + HP_PER_LEVEL);
    assert_eq!(view.hero().level, 2);
    assert_eq!(view.pack().count(), 1);
    assert_eq!(view.depth(), 9);
    assert_eq!(view.turn(), 0);
    assert!(!view.is(Condition::Blind));
    assert!(
        view.known_map()
            .find_landmark(TerrainRole::StairsDown)
            .is_some()
    );
}

#[test]
fn cheats_for_what_does_not_exist_are_refused() {
    // A depth beyond the dungeon starts on its last floor.
    let mut stage = wizard(999);
    assert_eq!(stage.view().depth(), 26);
    for depth in [0, 27] {
        assert_eq!(
            stage.refusal(Action::Cheat(Cheat::Jump(depth))),
            Refusal::NoSuchFloor { floors: 26 }
        );
    }
    assert_eq!(
        stage.refusal(Action::Cheat(Cheat::Create(id("cake")))),
        Refusal::NoSuchItem
    );
}

#[test]
fn new_rules_govern_new_rolls_and_unrank_the_run() {
    let mut stage = Stage::new("@*", "");
    stage.act(change_rules(
        "gold = { min = 777, max = 777 } \n player.hp = 5",
    ));
    stage.step(Dir::Right);
    assert_eq!(stage.hero().gold, 777);
    assert_eq!(stage.hp(), HERO_HP);
    assert!(!stage.view().is_ranked());
}

#[test]
fn kinds_that_new_rules_lack_keep_working_and_new_kinds_get_a_look() {
    let mut stage = Stage::new(
        "@g",
        "monsters.gnu = { glyph = 'g', hp = 5, damage = 4 } \n items.old.class = 'potion'",
    );
    let old = stage.give("old");
    let look = stage.view().item(old).unwrap().appearance;
    stage.act(change_rules("items.new.class = 'potion'"));
    let new = stage.give("new");
    assert_eq!(stage.view().item(old).unwrap().appearance, look);
    let new_look = stage.view().item(new).unwrap().appearance;
    assert!(new_look.is_some());
    assert_ne!(new_look, look);
    stage.act(Action::Use(old));
    assert_eq!(stage.hp(), HERO_HP - 4, "the gnu still hits");
    assert_eq!(stage.view().rules().monsters[&id("gnu")].weight, 0);
}

#[test]
fn rules_that_would_break_the_run_are_refused() {
    // Floor 5 exists already, with no prize on it, so it cannot become the last.
    let mut stage = wizard(5);
    assert_eq!(
        stage.refusal(change_rules("dungeon.floors = 5")),
        Refusal::FloorsFixed { floors: 26 }
    );
    assert_eq!(
        stage.refusal(change_rules("items.healing.class = 'scroll'")),
        Refusal::ClassFixed(id("healing"))
    );
    stage.act(change_rules("dungeon.floors = 6"));
    assert_eq!(stage.view().rules().dungeon.floors, 6);
}

#[test]
fn a_prize_in_hand_wins_when_the_rules_come_to_ask_no_more() {
    let mut stage = Stage::new("@$", "");
    stage.step(Dir::Right);
    stage.act(change_rules(
        "prize.win = 'pick_up' \n dungeon.ascend = 'never'",
    ));
    assert_eq!(stage.view().outcome(), Some(Outcome::Won));
}
