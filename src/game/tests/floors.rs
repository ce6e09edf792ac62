use super::{Stage, rules, told};
use crate::config::test_rules;
use crate::game::{Action, Event, Outcome, Refusal, Setup};
use crate::grid::Dir;
use crate::rules::Condition;
use crate::rules::Role;

fn start(toml: &str) -> Stage {
    Stage::generated(
        &rules(&format!("player.hp = 100000 \n {toml}")),
        Setup::new("Ada", 7.into()),
    )
}

fn descend(stage: &mut Stage) {
    let exit = stage.level().exit;
    stage.put(exit);
    stage.act(Action::Descend);
}

fn ascend(stage: &mut Stage) {
    let entrance = stage.level().entrance;
    stage.put(entrance);
    stage.act(Action::Ascend);
}

#[test]
fn stairs_take_no_turn_and_lead_to_stairs() {
    let mut stage = start("dungeon.ascend = 'always'");
    descend(&mut stage);
    assert_eq!(
        (stage.view().depth(), stage.view().pos()),
        (2, stage.level().entrance)
    );
    stage.act(Action::Ascend);
    assert_eq!(
        (
            stage.view().depth(),
            stage.view().pos(),
            stage.view().turn()
        ),
        (1, stage.level().exit, 0)
    );
}

#[test]
fn stairs_refuse_with_a_reason() {
    let mut stage = Stage::new("@>", "");
    assert_eq!(
        [Action::Descend, Action::Ascend].map(|it| stage.refusal(it)),
        [Refusal::NoStairsDown, Refusal::NoStairsUp]
    );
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
        (1..floors).for_each(|_| descend(&mut stage));
        let prize = stage.level().exit;
        stage.put(prize);
        stage.remove_monsters(|_| true);
        stage.act(Action::PickUp);
        (0..climbs).for_each(|_| ascend(&mut stage));
        assert_eq!(
            (stage.view().outcome(), stage.view().tally().deepest),
            (Some(Outcome::Won), floors),
            "{ruleset}"
        );
    }
}

#[test]
fn a_floor_left_and_revisited_is_unchanged() {
    let mut stage = start("dungeon.ascend = 'always' \n spawn.asleep_chance = 0");
    stage.wait(5);
    let exit = stage.level().exit;
    stage.put(exit);
    let left = stage.state()["level"].take();
    stage.act(Action::Descend);
    stage.wait(50);
    ascend(&mut stage);
    assert_eq!(stage.state()["level"], left);
}

#[test]
fn a_monster_on_the_stairs_makes_way() {
    let mut stage = start("dungeon.ascend = 'always'");
    let exit = stage.level().exit;
    stage.put(exit);
    stage.move_monster(0, exit.x, exit.y);
    stage.act(Action::Descend);
    stage.act(Action::Ascend);
    assert_eq!(stage.monster(0).body.pos.distance(exit), 1);
}

#[test]
fn a_seeds_floors_do_not_depend_on_how_the_hero_played() {
    let floors = |dawdles: bool| -> Vec<serde_json::Value> {
        let mut stage = start("spawn.wanderer_turns = 5");
        let mut next = || {
            if dawdles {
                stage.consume("raise_level");
                stage.wait(20);
            }
            descend(&mut stage);
            stage.state()["level"].take()
        };
        vec![next(), next(), next()]
    };
    assert_eq!(floors(false), floors(true));
}

#[test]
fn floors_that_are_not_kept_are_new_on_each_visit_and_the_prize_is_not() {
    let mut stage = start("dungeon = { persistent = false, floors = 2 }");
    descend(&mut stage);
    let first = stage.level().map.tiles().clone();
    let prize = stage.level().exit;
    stage.put(prize);
    stage.act(Action::PickUp);
    assert!(told!(stage, Event::FoundPrize));
    ascend(&mut stage);
    descend(&mut stage);
    assert_ne!(*stage.level().map.tiles(), first);
    assert!(
        stage
            .level()
            .loot
            .iter()
            .all(|placed| placed.loot != crate::world::Loot::Prize)
    );
}

#[test]
fn nothing_falls_through_the_last_floor() {
    let mut stage = Stage::new("@.", "dungeon.floors = 1");
    stage.trap("trapdoor", 2, 1, false);
    stage.step(Dir::Right);
    assert_eq!(stage.view().depth(), 1);
}

#[test]
fn a_door_shows_wherever_the_wall_on_both_its_sides_does() {
    let rules = test_rules("rules = 'orb'");
    let mut doors = 0;
    for seed in 0..200 {
        let mut stage = Stage::generated(&rules, Setup::new("Ada", seed.into()));
        let level = stage.level();
        let is_lit_wall = |pos| level.chart.is_lit(pos) && !level.is_open(pos);
        for pos in level
            .bounds()
            .cells()
            .filter(|&pos| level.map.role(pos) == Role::Doorway)
        {
            if [(1, 0), (0, 1)]
                .iter()
                .any(|&(x, y)| is_lit_wall(pos.offset(x, y)) && is_lit_wall(pos.offset(-x, -y)))
            {
                assert_eq!(level.chart.tile(pos).role, Role::Doorway, "seed {seed}");
                doors += 1;
            }
        }
    }
    assert!(doors > 100, "{doors}");
}
