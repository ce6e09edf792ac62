//! Tests each task on small drawn maps.

use super::{explore_fully, press, press_with};
use crate::autopilot::{AutoTask, AutopilotMemory, StopReason, WhyLootIsLeft, fight};
use crate::autopilot::{approach, steps_to};
use crate::game::Action;
use crate::game::tests::{Stage, id};
use crate::game::{Event, Who, WoundSource};
use crate::grid::{Dir, Pos};
use crate::rules::Condition;
use crate::rules::Talent;
use crate::world::{HungerLevel, Mood, Slot};

const RUN_RIGHT: AutoTask = AutoTask::Run(Dir::Right);

fn travel(x: i32, y: i32) -> AutoTask {
    AutoTask::Travel(Pos::new(x, y))
}

/// Asks for `task` twice in a row, which overrules some refusals, and returns both stops.
fn press_twice(stage: &mut Stage, task: AutoTask) -> [StopReason; 2] {
    let mut memory = AutopilotMemory::default();
    let first = press_with(&mut memory, stage, task);
    let second = press_with(&mut memory, stage, task);
    [first, second]
}

#[test]
fn exploring_stops_for_the_stairs_and_the_stall() {
    let mut stage = Stage::new("@............>..&", "");
    assert_eq!(press(&mut stage, AutoTask::Explore), StopReason::SawStairs);
    assert_eq!(press(&mut stage, AutoTask::Explore), StopReason::SawStall);
    assert_eq!(press(&mut stage, AutoTask::Explore), StopReason::Explored);
}

#[test]
fn the_prize_takes_a_press_of_its_own_even_when_it_lies_in_the_way() {
    let mut stage = Stage::new(
        "............@...$............",
        "dungeon.floors = 1 \n prize.win = 'pick_up'",
    );
    assert_eq!(explore_fully(&mut stage), StopReason::OnlyPrizeLeft);
    assert_eq!(stage.view().outcome(), None);

    press(&mut stage, AutoTask::Explore);
    assert!(stage.hero().has_prize);
    let stop = press(&mut stage, AutoTask::Explore);
    assert_eq!(stop, StopReason::NotableEvent, "the run is over");
}

#[test]
fn exploring_ends_despite_loot_that_it_cannot_or_should_not_take() {
    fn stage_with_a_spear() -> Stage {
        let mut stage = Stage::new("@............... ................", "player.pack_slots = 1");
        stage.place_item("spear", 3, 1);
        stage
    }

    #[track_caller]
    fn assert_spear_is_left(mut stage: Stage, expected: StopReason) {
        assert_eq!(explore_fully(&mut stage), expected);
        assert_eq!(stage.level().loot.len(), 1);
    }

    let mut stage = stage_with_a_spear();
    stage.give("mace");
    assert_spear_is_left(stage, StopReason::LootLeft(1, WhyLootIsLeft::PackFull));

    let mut stage = stage_with_a_spear();
    stage.hero().body.inflict(Condition::Levitating, 999);
    assert_spear_is_left(stage, StopReason::LootLeft(1, WhyLootIsLeft::Levitating));

    let mut stage = stage_with_a_spear();
    stage.place_known_trap("trapdoor", 3, 1);
    assert_spear_is_left(stage, StopReason::LootLeft(1, WhyLootIsLeft::NoSafeWay));

    let mut stage = stage_with_a_spear();
    stage.move_hero(Pos::new(3, 1));
    stage.act(Action::PickUp);
    stage.act(Action::Drop(Slot('a')));
    assert_spear_is_left(stage, StopReason::Explored);
}

#[test]
fn every_task_stops_on_the_turn_that_a_monster_appears_and_then_refuses() {
    for task in [AutoTask::Explore, RUN_RIGHT, travel(11, 1)] {
        let mut stage = Stage::new("@.............d", "");
        for _ in 0..2 {
            let stop = press(&mut stage, task);
            assert_eq!(stop, StopReason::Bystander(id("dummy")), "{task:?}");
            assert_eq!(stage.view().turn(), 4, "{task:?}");
        }
    }
}

#[test]
fn every_task_stops_on_the_turn_that_damage_is_taken() {
    for task in [AutoTask::Explore, RUN_RIGHT, travel(11, 1), AutoTask::Rest] {
        let mut stage = Stage::new(
            "m@..............",
            "healing.interval = [1] \n monsters.mole.speed = 200",
        );
        stage.hero().body.hp = 50;
        stage.monster(0).body.inflict(Condition::Invisible, 99);
        assert_eq!(press(&mut stage, task), StopReason::UnseenEnemy, "{task:?}");
        assert_eq!(stage.view().turn(), 1, "{task:?}");
    }
}

#[test]
fn a_hero_who_cannot_find_the_way_is_told_so() {
    for condition in [Condition::Confused, Condition::Blind, Condition::Held] {
        let mut stage = Stage::new("@...", "");
        stage.hero().body.inflict(condition, 5);
        assert_eq!(
            press(&mut stage, travel(4, 1)),
            StopReason::Impaired(condition)
        );
        assert_eq!(press(&mut stage, AutoTask::Rest), StopReason::Rested);
        assert_eq!(stage.view().turn(), 5);
    }
}

#[test]
fn running_stops_where_there_is_something_to_decide() {
    for (map, stop, end) in [
        ("@....#", StopReason::Blocked, (5, 1)),
        ("##+## @....", StopReason::Fork, (3, 2)),
        ("@..>.", StopReason::Fork, (4, 1)),
        ("@..*.", StopReason::NotableEvent, (4, 1)),
        ("@.............*", StopReason::SawLoot, (5, 1)),
        ("@,,## ##,## ##,,+", StopReason::Fork, (5, 3)),
        ("@,,,, ##,##", StopReason::Fork, (3, 1)),
    ] {
        let mut stage = Stage::new(map, "");
        assert_eq!(press(&mut stage, RUN_RIGHT), stop, "{map}");
        assert_eq!(stage.pos(), end, "{map}");
    }
}

#[test]
fn running_round_a_closed_loop_comes_to_an_end() {
    let mut stage = Stage::new("@,, ,#, ,,,", "");
    stage.set_terrain("corridor", 1, 1);
    assert_eq!(press(&mut stage, RUN_RIGHT), StopReason::LongEnough);
}

#[test]
fn resting_ends_with_a_reason() {
    for (toml, stop, turn) in [
        ("healing.interval = [3]", StopReason::Rested, 30),
        ("healing.interval = [0]", StopReason::CannotHeal, 0),
        ("healing.interval = [500]", StopReason::LongEnough, 1000),
        (
            "healing.interval = [3] \n hunger = { enabled = true, start = 304 }",
            StopReason::Hunger(HungerLevel::Hungry),
            5,
        ),
    ] {
        let mut stage = Stage::new("@", toml);
        stage.hero().body.hp = 90;
        assert_eq!(press(&mut stage, AutoTask::Rest), stop, "{toml}");
        assert_eq!(stage.view().turn(), turn, "{toml}");
    }
}

#[test]
fn travel_goes_round_a_wall_on_a_mapped_floor() {
    let mut stage = Stage::new("@#. .#. ...", "");
    stage.consume("magic_mapping");
    assert_eq!(press(&mut stage, travel(3, 1)), StopReason::Arrived);
    assert_eq!(stage.pos(), (3, 1));
}

#[test]
fn travel_to_an_unseen_cell_arrives_or_gets_as_near_as_it_can() {
    for (map, task, stop, end) in [
        ("@..#.", travel(5, 1), StopReason::NoWay, (3, 1)),
        (
            "@..................",
            travel(19, 1),
            StopReason::Arrived,
            (19, 1),
        ),
    ] {
        let mut stage = Stage::new(map, "");
        assert_eq!(press(&mut stage, task), stop, "{map}");
        assert_eq!(stage.pos(), end, "{map}");
    }
}

#[test]
fn travel_goes_round_harmful_ground_and_says_whether_waiting_may_help() {
    for (map, terrain, stop) in [
        ("@}. ...", "lava", StopReason::Arrived),
        ("@}.", "lava", StopReason::NoWay),
        ("@}.", "fire", StopReason::HarmInTheWay),
    ] {
        let mut stage = Stage::undercroft(map, &[('}', terrain)]);
        assert_eq!(press(&mut stage, travel(3, 1)), stop, "{map} {terrain}");
        assert!(stage.view().tally().damage_taken.is_empty(), "{map}");
    }
}

#[test]
fn known_traps_are_avoided() {
    let loot_is_left = StopReason::LootLeft(1, WhyLootIsLeft::NoSafeWay);
    for (map, task, stop) in [
        ("@.... .....", travel(5, 1), StopReason::Arrived),
        ("@....", travel(5, 1), StopReason::TrapInTheWay),
        ("@....", travel(3, 1), StopReason::NoWay),
        ("@....", RUN_RIGHT, StopReason::Blocked),
        ("@...*", AutoTask::Explore, loot_is_left),
    ] {
        let mut stage = Stage::new(map, "");
        stage.place_known_trap("arrow_trap", 3, 1);
        assert_eq!(press(&mut stage, task), stop, "{map} {task:?}");
        assert_eq!(stage.hp(), 100, "{map} {task:?}");
    }
}

#[test]
fn hidden_traps_are_not_foreseen() {
    let mut stage = Stage::new("@.... .....", "");
    stage.place_hidden_trap("arrow_trap", 3, 1);
    assert_eq!(press(&mut stage, travel(5, 1)), StopReason::Hurt);
    assert!(stage.hp() < 100);
}

#[test]
fn fighting_strikes_the_weakest_neighbour_or_approaches_the_nearest() {
    let choice = |stage: &Stage| fight(stage.view(), &mut AutopilotMemory::default());

    let mut stage = Stage::new("d@d", "");
    stage.monster(1).body.hp = 9;
    assert_eq!(choice(&stage), Ok(Action::Move(Dir::Right)));

    let mut stage = Stage::new("d..@....d", "");
    stage.monster(0).mood = Mood::Asleep;
    assert_eq!(choice(&stage), Ok(Action::Move(Dir::Left)));

    assert_eq!(choice(&Stage::new("@#d", "")), Err(StopReason::NoEnemy));
}

#[test]
fn a_second_press_goes_past_a_sleeper_but_never_a_hunter() {
    let mut stage = Stage::new("....@....d", "");
    stage.monster(0).mood = Mood::Asleep;
    let stops = press_twice(&mut stage, travel(1, 1));
    assert_eq!(
        stops,
        [StopReason::Bystander(id("dummy")), StopReason::Arrived]
    );

    let mut stage = Stage::new("....@....m", "");
    let stops = press_twice(&mut stage, travel(1, 1));
    assert_eq!(stops, [StopReason::Enemy(id("mole")); 2]);
}

#[test]
fn a_second_press_crosses_a_trap_or_waits_out_confusion() {
    let mut stage = Stage::new("@....", "");
    stage.place_known_trap("arrow_trap", 2, 1);
    let stops = press_twice(&mut stage, travel(5, 1));
    assert_eq!(stops, [StopReason::TrapInTheWay, StopReason::Hurt]);

    stage.hero().body.inflict(Condition::Confused, 5);
    let stops = press_twice(&mut stage, travel(5, 1));
    assert_eq!(
        stops,
        [
            StopReason::Impaired(Condition::Confused),
            StopReason::NotableEvent
        ]
    );
    assert!(!stage.view().is(Condition::Confused));
}

#[test]
fn what_was_dropped_stays_when_it_is_walked_over() {
    let mut stage = Stage::new(".@.", "");
    let slot = stage.give("scare_monster");
    stage.act(Action::Drop(slot));
    assert_eq!(press(&mut stage, travel(1, 1)), StopReason::Arrived);
    assert_eq!(press(&mut stage, travel(3, 1)), StopReason::Arrived);
    assert_eq!(stage.view().loot().count(), 1);
}

#[test]
fn fighting_goes_to_where_the_enemy_was_last_seen() {
    let mut stage = Stage::new("@.....d", "");
    let mut memory = AutopilotMemory::default();
    memory.observe(stage.view(), &[]);
    stage.monster(0).body.inflict(Condition::Invisible, 99);
    memory.observe(stage.view(), &[]);

    assert_eq!(memory.last_seen(), Some(Pos::new(7, 1)));
    let action = fight(stage.view(), &mut memory);
    assert_eq!(action, Ok(Action::Move(Dir::Right)));
}

#[test]
fn an_enemy_out_of_reach_does_not_hide_the_rest_of_its_kind() {
    let mut stage = Stage::undercroft("....@Ld", &[('L', "lava")]);
    let mut memory = AutopilotMemory::default();
    assert_eq!(
        fight(stage.view(), &mut memory),
        Err(StopReason::EnemyOutOfReach)
    );

    stage.summon("dummy", 1, 1);
    assert_eq!(
        fight(stage.view(), &mut memory),
        Ok(Action::Move(Dir::Left))
    );
    stage.remove_monsters(|monster| monster.body.pos.x == 1);
    stage.set_terrain("floor", 6, 1);
    assert_eq!(
        fight(stage.view(), &mut memory),
        Ok(Action::Move(Dir::Right))
    );
}

#[test]
fn fighting_and_travelling_go_round_what_cannot_be_harmed() {
    let mut stage = Stage::undercroft("@... ....", &[]);
    stage.summon("hollow_king", 2, 1);
    let mut memory = AutopilotMemory::default();
    assert!(matches!(
        fight(stage.view(), &mut memory),
        Err(StopReason::EnemyCannotBeHarmed(_))
    ));
    assert_eq!(
        approach(stage.view(), Pos::new(4, 1), &memory),
        Ok(Action::Move(Dir::DownRight))
    );
}

#[test]
fn a_nimble_hero_is_led_over_webs_and_traps() {
    let mut stage = Stage::undercroft("@w...", &[('w', "web")]);
    stage.place_known_trap("arrow_trap", 3, 1);
    assert_ne!(press(&mut stage, travel(5, 1)), StopReason::Arrived);

    let mut perks = stage.view().rules().perks.iter();
    let (&nimble, _) = perks
        .find(|&(&id, perk)| perk.bonuses(id).talents.contains(&Talent::Nimble))
        .unwrap();
    drop(perks);
    stage.hero().perks.push(nimble);
    press(&mut stage, travel(5, 1));
    press(&mut stage, travel(5, 1));
    assert_eq!(stage.pos(), (5, 1));
}

#[test]
fn exploring_leads_to_a_lock_once_the_hero_has_a_key() {
    let mut stage = Stage::undercroft("@...K", &[('K', "locked_door")]);
    stage.forget_and_look();
    assert_eq!(explore_fully(&mut stage), StopReason::Explored);

    stage.move_hero(Pos::new(1, 1));
    stage.hero().keys = 1;
    press(&mut stage, AutoTask::Explore);
    assert_eq!(stage.pos(), (4, 1));
    assert_eq!(press(&mut stage, AutoTask::Explore), StopReason::BesideLock);
}

#[test]
fn distances_are_counted_along_the_way() {
    let mut stage = Stage::new("@#. .#. ...", "");
    press(&mut stage, travel(2, 3));
    explore_fully(&mut stage);
    stage.move_hero(Pos::new(1, 1));
    assert_eq!(steps_to(stage.view(), Pos::new(3, 1)), Some(4));
}

#[test]
fn the_mark_of_a_lost_enemy_goes_when_it_is_killed() {
    let mut stage = Stage::new("@.....d", "");
    let mut memory = AutopilotMemory::default();
    memory.observe(stage.view(), &[]);
    stage.monster(0).body.inflict(Condition::Invisible, 99);
    memory.observe(stage.view(), &[]);

    memory.observe(
        stage.view(),
        &[Event::Killed(Who::Unseen, WoundSource::blow(Who::Hero))],
    );
    assert_eq!(memory.last_seen(), None);
}
