use std::sync::Arc;

use rayon::prelude::*;

use super::{Autopilot, Errand, Stop, fight};
use crate::game::tests::{Stage, id, rules};
use crate::game::{Action, Setup};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Rules};
use crate::world::{Mood, Stomach};

const MAX_STEPS: u64 = 3000;

/// One press of a key: the errand runs until it stops.
fn press(stage: &mut Stage, errand: Errand) -> Stop {
    let mut pilot = Autopilot::new(errand, stage.view());
    stage.events.clear();
    loop {
        match pilot.next(stage.view(), &stage.events) {
            Ok(action) => stage.act(action),
            Err(stop) => return stop,
        }
        assert!(stage.view().turn() < MAX_STEPS, "it loops");
    }
}

/// Presses until exploring has nothing more to do, or only the prize to fetch.
fn explore(stage: &mut Stage) -> Stop {
    loop {
        let turn = stage.view().turn();
        let stop = press(stage, Errand::Explore);
        if matches!(stop, Stop::Explored | Stop::OnlyPrizeLeft) {
            return stop;
        }
        assert!(stage.view().turn() > turn, "a press did nothing: {stop:?}");
    }
}

fn travel(x: i32, y: i32) -> Errand {
    Errand::Travel(Pos::new(x, y))
}

fn explore_floor(rules: &Arc<Rules>, seed: u64) {
    let mut stage = Stage::generated(rules, Setup { depth: seed as u32 % 25 + 1, ..Setup::new("Ada", seed.into()) });
    stage.level().traps.iter_mut().for_each(|trap| trap.found = true);
    let reachable = stage.level().distances().reached().to_vec();
    explore(&mut stage);
    let view = stage.view();
    assert!(reachable.iter().all(|&pos| view.chart().tile(pos).is_open()), "seed {seed} has unseen ground");
    assert!(view.turn() <= 2 * reachable.len() as u64 + 100, "seed {seed} took {} steps", view.turn());
    assert_eq!((stage.hp(), view.loot().filter(|it| it.fits).count()), (100, 0), "seed {seed}");
}

#[test]
fn exploring_sees_every_reachable_cell_and_takes_the_loot_on_a_thousand_floors() {
    let toml =
        "spawn = { count = 0, count_per_depth = 0 } \n dungeon.treasure_room_chance = 0 \n sight.dark_radius = 2";
    let rules = rules(toml);
    (0..1000).into_par_iter().for_each(|seed| explore_floor(&rules, seed));
}

#[test]
fn exploring_stops_for_the_stairs_and_the_stall() {
    let mut stage = Stage::new("@............>..&", "");
    let stops = [(); 3].map(|()| press(&mut stage, Errand::Explore));
    assert_eq!(stops, [Stop::SawStairs, Stop::SawStall, Stop::Explored]);
}

#[test]
fn the_prize_takes_a_press_of_its_own_even_when_it_lies_in_the_way() {
    let mut stage = Stage::new("............@...$............", "dungeon.floors = 1 \n prize.win = 'pick_up'");
    assert_eq!((explore(&mut stage), stage.view().outcome()), (Stop::OnlyPrizeLeft, None));
    press(&mut stage, Errand::Explore);
    assert!(stage.hero().has_prize);
    assert_eq!(press(&mut stage, Errand::Explore), Stop::News, "the run is over");
}

#[test]
fn exploring_ends_despite_loot_that_it_cannot_or_should_not_take() {
    let hindrances: [fn(&mut Stage); 4] = [
        |stage| _ = stage.give("mace"),
        |stage| stage.hero().body.inflict(Condition::Levitating, 999),
        |stage| stage.trap("trapdoor", 3, 1, true),
        |stage| {
            stage.put(Pos::new(3, 1));
            stage.act(Action::PickUp);
            stage.act(Action::Drop(crate::world::Slot('a')));
        },
    ];
    for hinder in hindrances {
        let mut stage = Stage::new("@............... ................", "player.pack_slots = 1");
        stage.lay("spear", 3, 1);
        hinder(&mut stage);
        assert_eq!((explore(&mut stage), stage.level().loot.len()), (Stop::Explored, 1));
    }
}

#[test]
fn every_errand_stops_on_the_turn_that_a_monster_appears_and_then_refuses() {
    for errand in [Errand::Explore, Errand::Run(Dir::Right), travel(11, 1)] {
        let mut stage = Stage::new("@.............d", "");
        for _ in 0..2 {
            assert_eq!((press(&mut stage, errand), stage.view().turn()), (Stop::Enemy(id("dummy")), 4), "{errand:?}");
        }
    }
}

#[test]
fn every_errand_stops_on_the_turn_that_damage_is_taken() {
    for errand in [Errand::Explore, Errand::Run(Dir::Right), travel(11, 1), Errand::Rest] {
        let mut stage = Stage::new("m@..............", "healing.interval = [1] \n monsters.mole.speed = 200");
        stage.hero().body.hp = 50;
        stage.monster(0).body.inflict(Condition::Invisible, 99);
        assert_eq!((press(&mut stage, errand), stage.view().turn()), (Stop::Hurt, 1), "{errand:?}");
    }
}

#[test]
fn a_hero_who_cannot_find_the_way_is_told_so() {
    for condition in [Condition::Confused, Condition::Blind, Condition::Held] {
        let mut stage = Stage::new("@...", "");
        stage.hero().body.inflict(condition, 5);
        assert_eq!(press(&mut stage, travel(4, 1)), Stop::Impaired(condition));
        assert_eq!((press(&mut stage, Errand::Rest), stage.view().turn()), (Stop::Rested, 5));
    }
}

#[test]
fn running_stops_where_there_is_something_to_decide() {
    for (map, stop, end) in [
        ("@....#", Stop::Blocked, (5, 1)),
        ("##+## @....", Stop::Fork, (3, 2)),
        ("@..>.", Stop::Fork, (4, 1)),
        ("@..*.", Stop::News, (4, 1)),
        ("@.............*", Stop::SawLoot, (5, 1)),
        ("@,,## ##,## ##,,+", Stop::Fork, (5, 3)),
        ("@,,,, ##,##", Stop::Fork, (3, 1)),
    ] {
        let mut stage = Stage::new(map, "");
        assert_eq!((press(&mut stage, Errand::Run(Dir::Right)), stage.pos()), (stop, end), "{map}");
    }
}

#[test]
fn running_round_a_closed_loop_comes_to_an_end() {
    let mut stage = Stage::new("@,, ,#, ,,,", "");
    stage.cover("corridor", 1, 1);
    stage.look();
    assert_eq!(press(&mut stage, Errand::Run(Dir::Right)), Stop::LongEnough);
}

#[test]
fn resting_ends_with_a_reason() {
    for (toml, stop, turn) in [
        ("healing.interval = [3]", Stop::Rested, 30),
        ("healing.interval = [0]", Stop::CannotHeal, 0),
        ("healing.interval = [500]", Stop::LongEnough, 1000),
        ("healing.interval = [3] \n hunger = { enabled = true, start = 304 }", Stop::Hunger(Stomach::Hungry), 5),
    ] {
        let mut stage = Stage::new("@", toml);
        stage.hero().body.hp = 90;
        assert_eq!((press(&mut stage, Errand::Rest), stage.view().turn()), (stop, turn));
    }
}

#[test]
fn travel_arrives_or_gets_as_near_as_it_can() {
    for (map, goal, stop, end) in [
        ("@#. .#. ...", travel(3, 1), Stop::Arrived, (3, 1)),
        ("@..#.", travel(5, 1), Stop::NoWay, (3, 1)),
        ("@..................", travel(19, 1), Stop::Arrived, (19, 1)),
    ] {
        let mut stage = Stage::new(map, "");
        stage.consume(if map.contains(' ') { "magic_mapping" } else { "identify" });
        assert_eq!((press(&mut stage, goal), stage.pos()), (stop, end), "{map}");
    }
}

#[test]
fn known_traps_are_avoided_and_hidden_ones_are_not_foreseen() {
    for (map, errand, found, stop) in [
        ("@.... .....", travel(5, 1), true, Stop::Arrived),
        ("@....", travel(5, 1), true, Stop::NoWay),
        ("@....", travel(3, 1), true, Stop::NoWay),
        ("@....", Errand::Run(Dir::Right), true, Stop::Blocked),
        ("@...*", Errand::Explore, true, Stop::Explored),
        ("@.... .....", travel(5, 1), false, Stop::Hurt),
    ] {
        let mut stage = Stage::new(map, "");
        stage.trap("arrow_trap", 3, 1, found);
        assert_eq!((press(&mut stage, errand), stage.hp() == 100), (stop, found), "{map} {errand:?}");
    }
}

#[test]
fn fighting_strikes_the_weakest_neighbour_or_approaches_the_nearest() {
    let mut stage = Stage::new("d@d", "");
    stage.monster(1).body.hp = 9;
    assert_eq!(fight(stage.view()), Ok(Action::Move(Dir::Right)));
    let mut stage = Stage::new("d..@....d", "");
    stage.monster(0).mood = Mood::Asleep;
    assert_eq!(fight(stage.view()), Ok(Action::Move(Dir::Left)));
    assert_eq!(fight(Stage::new("@#d", "").view()), Err(Stop::NoEnemy));
}
