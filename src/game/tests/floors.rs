//! Stairs, the ways to win, and what becomes of a floor that is left.

use super::{Stage, has_event, rules};
use crate::config::test_rules;
use crate::game::{Action, Event, Outcome, Refusal, Setup};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, TerrainRole};
use crate::world::{Level, Loot};

/// Starts on generated floors, with a hero who survives anything.
fn start(toml: &str) -> Stage {
    Stage::generated(
        &rules(&format!("player.hp = 100000 \n {toml}")),
        Setup::new("Ada", 7.into()),
    )
}

fn descend(stage: &mut Stage) {
    let exit = stage.level().exit;
    stage.move_hero(exit);
    stage.act(Action::Descend);
}

fn ascend(stage: &mut Stage) {
    let entrance = stage.level().entrance;
    stage.move_hero(entrance);
    stage.act(Action::Ascend);
}

#[test]
fn stairs_take_no_turn_and_lead_to_stairs() {
    let mut stage = start("dungeon.ascend = 'always'");
    descend(&mut stage);
    assert_eq!(stage.view().depth(), 2);
    assert_eq!(stage.view().pos(), stage.level().entrance);
    stage.act(Action::Ascend);
    assert_eq!(stage.view().depth(), 1);
    assert_eq!(stage.view().pos(), stage.level().exit);
    assert_eq!(stage.view().turn(), 0);
}

#[test]
fn stairs_refuse_with_a_reason() {
    let mut stage = Stage::new("@>", "");
    assert_eq!(stage.refusal(Action::Descend), Refusal::NoStairsDown);
    assert_eq!(stage.refusal(Action::Ascend), Refusal::NoStairsUp);
    stage.step(Dir::Right);
    for (condition, refusal) in [
        (Condition::Held, Refusal::Held),
        (Condition::Levitating, Refusal::Floating),
    ] {
        stage.hero().body.conditions = vec![(condition, 9)];
        assert_eq!(stage.refusal(Action::Descend), refusal);
    }
    for (ascend, win, depth, refusal) in [
        ("with_prize", "carry_out", 2, Refusal::NeedsPrize),
        ("always", "carry_out", 1, Refusal::NeedsPrize),
        ("always", "pick_up", 1, Refusal::WayUpSealed),
        ("never", "pick_up", 2, Refusal::WayUpSealed),
    ] {
        let mut stage = Stage::new(
            "@<",
            &format!("dungeon.ascend = '{ascend}' \n prize.win = '{win}'"),
        );
        stage.level().depth = depth;
        stage.step(Dir::Right);
        assert_eq!(stage.refusal(Action::Ascend), refusal);
    }
}

#[test]
fn each_ruleset_is_won_in_its_own_way() {
    for (ruleset, floors, climbs) in [("amulet", 26, 26), ("orb", 1, 0), ("descent", 10, 0)] {
        let rules = test_rules(&format!("rules = '{ruleset}' \n player.hp = 100000"));
        let mut stage = Stage::generated(&rules, Setup::new("Ada", 3.into()));
        for _ in 1..floors {
            descend(&mut stage);
        }
        // On the last floor, the prize lies where the stairs down would be.
        let prize = stage.level().exit;
        stage.move_hero(prize);
        stage.remove_monsters(|_| true);
        stage.act(Action::PickUp);
        for _ in 0..climbs {
            ascend(&mut stage);
        }
        assert_eq!(stage.view().outcome(), Some(Outcome::Won), "{ruleset}");
        assert_eq!(stage.view().tally().deepest, floors, "{ruleset}");
    }
}

#[test]
fn a_floor_left_and_revisited_is_unchanged() {
    let mut stage = start("dungeon.ascend = 'always' \n spawn.asleep_chance = 0");
    stage.wait(5);
    let exit = stage.level().exit;
    stage.move_hero(exit);
    let left = stage.saved_state()["level"].take();
    stage.act(Action::Descend);
    stage.wait(50);
    ascend(&mut stage);
    assert_eq!(stage.saved_state()["level"], left);
}

#[test]
fn a_monster_on_the_stairs_makes_way() {
    let mut stage = start("dungeon.ascend = 'always'");
    let exit = stage.level().exit;
    stage.move_hero(exit);
    stage.move_monster(0, exit.x, exit.y);
    stage.act(Action::Descend);
    stage.act(Action::Ascend);
    assert_eq!(stage.monster(0).body.pos.distance(exit), 1);
}

#[test]
fn a_seeds_floors_do_not_depend_on_how_the_hero_played() {
    let mut hasty = start("spawn.wanderer_turns = 5");
    let mut slow = hasty.clone();
    for _ in 0..3 {
        slow.consume("raise_level");
        slow.wait(20);
        descend(&mut slow);
        descend(&mut hasty);
        assert_eq!(slow.saved_state()["level"], hasty.saved_state()["level"]);
    }
}

#[test]
fn floors_that_are_not_kept_are_new_on_each_visit_and_the_prize_is_not() {
    let mut stage = start("dungeon = { persistent = false, floors = 2 }");
    descend(&mut stage);
    let first = stage.level().map.tiles().clone();
    let prize = stage.level().exit;
    stage.move_hero(prize);
    stage.act(Action::PickUp);
    assert!(has_event!(stage, Event::FoundPrize));
    ascend(&mut stage);
    descend(&mut stage);
    assert_ne!(*stage.level().map.tiles(), first);
    let loot = &stage.level().loot;
    assert!(loot.iter().all(|placed| placed.loot != Loot::Prize));
}

#[test]
fn nothing_falls_through_the_last_floor() {
    let mut stage = Stage::new("@.", "dungeon.floors = 1");
    stage.place_hidden_trap("trapdoor", 2, 1);
    stage.step(Dir::Right);
    assert_eq!(stage.view().depth(), 1);
}

/// Whether the hero sees wall to the left and right of `pos`, or above and below it.
fn is_between_visible_walls(level: &Level, pos: Pos) -> bool {
    let is_visible_wall = |dx, dy| {
        let neighbor = pos.offset(dx, dy);
        level.known_map.is_in_sight(neighbor) && !level.is_open(neighbor)
    };
    (is_visible_wall(-1, 0) && is_visible_wall(1, 0))
        || (is_visible_wall(0, -1) && is_visible_wall(0, 1))
}

#[test]
fn a_door_shows_wherever_the_wall_on_both_its_sides_does() {
    let rules = test_rules("rules = 'orb'");
    let mut doors = 0;
    for seed in 0..200 {
        let mut stage = Stage::at_depth(&rules, seed, 1);
        let level = stage.level();
        for pos in level.bounds().cells() {
            if level.map.role(pos) == TerrainRole::Doorway && is_between_visible_walls(level, pos) {
                assert_eq!(
                    level.known_map.tile(pos).role,
                    TerrainRole::Doorway,
                    "seed {seed}"
                );
                doors += 1;
            }
        }
    }
    assert!(doors > 100, "only {doors} doors were checked");
}
