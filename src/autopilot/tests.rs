use std::sync::Arc;

use rayon::prelude::*;

use super::{AutoTask, Autopilot, Hindrance, Memory, Stop, fight};
use crate::game::tests::{Stage, id, rules};
use crate::game::{Action, Game, Setup};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Role, Rules};
use crate::world::{HungerLevel, Mood};

const MAX_STEPS: u64 = 3000;

/// One press of a key: the errand runs until it stops.
fn press_with(memory: &mut Memory, stage: &mut Stage, errand: AutoTask) -> Stop {
    memory.observe(stage.view(), &[]);
    let (mut pilot, mut action) = match Autopilot::begin(errand, stage.view(), memory) {
        Ok(begun) => begun,
        Err(stop) => return stop,
    };
    loop {
        stage.act(action);
        memory.observe(stage.view(), &stage.events);
        assert!(stage.view().turn() < MAX_STEPS, "it loops");
        match pilot.next(stage.view(), &stage.events, memory) {
            Ok(next) => action = next,
            Err(stop) => return stop,
        }
    }
}

fn press(stage: &mut Stage, errand: AutoTask) -> Stop {
    press_with(&mut Memory::default(), stage, errand)
}

/// Presses until exploring has nothing more to do, or only the prize to fetch.
fn explore(stage: &mut Stage) -> Stop {
    loop {
        let turn = stage.view().turn();
        let stop = press(stage, AutoTask::Explore);
        if matches!(
            stop,
            Stop::Explored | Stop::LootLeft(..) | Stop::OnlyPrizeLeft | Stop::TrapInTheWay
        ) {
            return stop;
        }
        assert!(stage.view().turn() > turn, "a press did nothing: {stop:?}");
    }
}

fn travel(x: i32, y: i32) -> AutoTask {
    AutoTask::Travel(Pos::new(x, y))
}

fn explore_floor(rules: &Arc<Rules>, seed: u64) {
    let mut stage = Stage::generated(
        rules,
        Setup {
            depth: seed as u32 % 25 + 1,
            ..Setup::new("Ada", seed.into())
        },
    );
    stage
        .level()
        .traps
        .iter_mut()
        .for_each(|trap| trap.found = true);
    let reachable = stage.level().distances().reached().to_vec();
    explore(&mut stage);
    let view = stage.view();
    assert!(
        reachable
            .iter()
            .all(|&pos| view.chart().tile(pos).is_open()),
        "seed {seed} has unseen ground"
    );
    assert!(
        view.turn() <= 2 * reachable.len() as u64 + 100,
        "seed {seed} took {} steps",
        view.turn()
    );
    assert_eq!(
        (stage.hp(), view.loot().filter(|it| it.fits).count()),
        (100, 0),
        "seed {seed}"
    );
}

#[test]
fn exploring_sees_every_reachable_cell_and_takes_the_loot_on_a_thousand_floors() {
    let toml = "spawn = { count = 0, count_per_depth = 0 } \n dungeon.treasure_room_chance = 0 \n sight.dark_radius = 2";
    let rules = rules(toml);
    (0..1000)
        .into_par_iter()
        .for_each(|seed| explore_floor(&rules, seed));
}

#[test]
fn exploring_stops_for_the_stairs_and_the_stall() {
    let mut stage = Stage::new("@............>..&", "");
    let stops = [(); 3].map(|()| press(&mut stage, AutoTask::Explore));
    assert_eq!(stops, [Stop::SawStairs, Stop::SawStall, Stop::Explored]);
}

#[test]
fn the_prize_takes_a_press_of_its_own_even_when_it_lies_in_the_way() {
    let mut stage = Stage::new(
        "............@...$............",
        "dungeon.floors = 1 \n prize.win = 'pick_up'",
    );
    assert_eq!(
        (explore(&mut stage), stage.view().outcome()),
        (Stop::OnlyPrizeLeft, None)
    );
    press(&mut stage, AutoTask::Explore);
    assert!(stage.hero().has_prize);
    assert_eq!(
        press(&mut stage, AutoTask::Explore),
        Stop::News,
        "the run is over"
    );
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
    let left = |hindrance| Stop::LootLeft(1, hindrance);
    let stops = [
        left(Hindrance::PackFull),
        left(Hindrance::Floating),
        left(Hindrance::NoWay),
        Stop::Explored,
    ];
    for (hinder, stop) in hindrances.into_iter().zip(stops) {
        let mut stage = Stage::new("@............... ................", "player.pack_slots = 1");
        stage.lay("spear", 3, 1);
        hinder(&mut stage);
        assert_eq!((explore(&mut stage), stage.level().loot.len()), (stop, 1));
    }
}

#[test]
fn every_errand_stops_on_the_turn_that_a_monster_appears_and_then_refuses() {
    for errand in [AutoTask::Explore, AutoTask::Run(Dir::Right), travel(11, 1)] {
        let mut stage = Stage::new("@.............d", "");
        for _ in 0..2 {
            assert_eq!(
                (press(&mut stage, errand), stage.view().turn()),
                (Stop::Bystander(id("dummy")), 4),
                "{errand:?}"
            );
        }
    }
}

#[test]
fn every_errand_stops_on_the_turn_that_damage_is_taken() {
    for errand in [
        AutoTask::Explore,
        AutoTask::Run(Dir::Right),
        travel(11, 1),
        AutoTask::Rest,
    ] {
        let mut stage = Stage::new(
            "m@..............",
            "healing.interval = [1] \n monsters.mole.speed = 200",
        );
        stage.hero().body.hp = 50;
        stage.monster(0).body.inflict(Condition::Invisible, 99);
        assert_eq!(
            (press(&mut stage, errand), stage.view().turn()),
            (Stop::Unseen, 1),
            "{errand:?}"
        );
    }
}

#[test]
fn a_hero_who_cannot_find_the_way_is_told_so() {
    for condition in [Condition::Confused, Condition::Blind, Condition::Held] {
        let mut stage = Stage::new("@...", "");
        stage.hero().body.inflict(condition, 5);
        assert_eq!(press(&mut stage, travel(4, 1)), Stop::Impaired(condition));
        assert_eq!(
            (press(&mut stage, AutoTask::Rest), stage.view().turn()),
            (Stop::Rested, 5)
        );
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
        assert_eq!(
            (press(&mut stage, AutoTask::Run(Dir::Right)), stage.pos()),
            (stop, end),
            "{map}"
        );
    }
}

#[test]
fn running_round_a_closed_loop_comes_to_an_end() {
    let mut stage = Stage::new("@,, ,#, ,,,", "");
    stage.cover("corridor", 1, 1);
    stage.look();
    assert_eq!(
        press(&mut stage, AutoTask::Run(Dir::Right)),
        Stop::LongEnough
    );
}

#[test]
fn resting_ends_with_a_reason() {
    for (toml, stop, turn) in [
        ("healing.interval = [3]", Stop::Rested, 30),
        ("healing.interval = [0]", Stop::CannotHeal, 0),
        ("healing.interval = [500]", Stop::LongEnough, 1000),
        (
            "healing.interval = [3] \n hunger = { enabled = true, start = 304 }",
            Stop::Hunger(HungerLevel::Hungry),
            5,
        ),
    ] {
        let mut stage = Stage::new("@", toml);
        stage.hero().body.hp = 90;
        assert_eq!(
            (press(&mut stage, AutoTask::Rest), stage.view().turn()),
            (stop, turn)
        );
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
        stage.consume(if map.contains(' ') {
            "magic_mapping"
        } else {
            "identify"
        });
        assert_eq!((press(&mut stage, goal), stage.pos()), (stop, end), "{map}");
    }
}

#[test]
fn known_traps_are_avoided_and_hidden_ones_are_not_foreseen() {
    for (map, errand, found, stop) in [
        ("@.... .....", travel(5, 1), true, Stop::Arrived),
        ("@....", travel(5, 1), true, Stop::TrapInTheWay),
        ("@....", travel(3, 1), true, Stop::NoWay),
        ("@....", AutoTask::Run(Dir::Right), true, Stop::Blocked),
        (
            "@...*",
            AutoTask::Explore,
            true,
            Stop::LootLeft(1, Hindrance::NoWay),
        ),
        ("@.... .....", travel(5, 1), false, Stop::Hurt),
    ] {
        let mut stage = Stage::new(map, "");
        stage.trap("arrow_trap", 3, 1, found);
        assert_eq!(
            (press(&mut stage, errand), stage.hp() == 100),
            (stop, found),
            "{map} {errand:?}"
        );
    }
}

#[test]
fn fighting_strikes_the_weakest_neighbour_or_approaches_the_nearest() {
    let mut stage = Stage::new("d@d", "");
    stage.monster(1).body.hp = 9;
    assert_eq!(
        fight(stage.view(), &mut Memory::default()),
        Ok(Action::Move(Dir::Right))
    );
    let mut stage = Stage::new("d..@....d", "");
    stage.monster(0).mood = Mood::Asleep;
    assert_eq!(
        fight(stage.view(), &mut Memory::default()),
        Ok(Action::Move(Dir::Left))
    );
    assert_eq!(
        fight(Stage::new("@#d", "").view(), &mut Memory::default()),
        Err(Stop::NoEnemy)
    );
}

fn press_twice(stage: &mut Stage, errand: AutoTask) -> [Stop; 2] {
    let mut memory = Memory::default();
    [(); 2].map(|()| press_with(&mut memory, stage, errand))
}

#[test]
fn a_second_press_goes_past_a_sleeper_but_never_a_hunter() {
    let mut stage = Stage::new("....@....d", "");
    stage.monster(0).mood = Mood::Asleep;
    assert_eq!(
        press_twice(&mut stage, travel(1, 1)),
        [Stop::Bystander(id("dummy")), Stop::Arrived]
    );
    assert_eq!(
        press_twice(&mut Stage::new("....@....m", ""), travel(1, 1)),
        [Stop::Enemy(id("mole")); 2]
    );
}

#[test]
fn a_second_press_crosses_a_trap_or_waits_out_confusion() {
    let mut stage = Stage::new("@....", "");
    stage.trap("arrow_trap", 2, 1, true);
    assert_eq!(
        press_twice(&mut stage, travel(5, 1)),
        [Stop::TrapInTheWay, Stop::Hurt]
    );
    stage.hero().body.inflict(Condition::Confused, 5);
    assert_eq!(
        press_twice(&mut stage, travel(5, 1)),
        [Stop::Impaired(Condition::Confused), Stop::News]
    );
    assert!(!stage.view().is(Condition::Confused));
}

#[test]
fn what_was_dropped_stays_when_it_is_walked_over() {
    let mut stage = Stage::new(".@.", "");
    let slot = stage.give("scare_monster");
    stage.act(Action::Drop(slot));
    assert_eq!(
        [travel(1, 1), travel(3, 1)].map(|errand| press(&mut stage, errand)),
        [Stop::Arrived; 2]
    );
    assert_eq!(stage.view().loot().count(), 1);
}

#[test]
fn fighting_goes_to_where_the_enemy_was_last_seen() {
    let mut stage = Stage::new("@.....d", "");
    let mut memory = Memory::default();
    memory.observe(stage.view(), &[]);
    stage.monster(0).body.inflict(Condition::Invisible, 99);
    memory.observe(stage.view(), &[]);
    assert_eq!(memory.last_seen(), Some(Pos::new(7, 1)));
    assert_eq!(
        fight(stage.view(), &mut memory),
        Ok(Action::Move(Dir::Right))
    );
}

/// Presses `o`, Tab and `>` as the status line suggests, until the run ends or reaches the last floor.
fn play_with_three_keys(rules: &Arc<Rules>, seed: u64) {
    const MAX_PRESSES_ON_A_FLOOR: u32 = 1500;
    let mut game = Game::start(Arc::clone(rules), Setup::new("Ada", seed.into())).0;
    let mut memory = Memory::default();
    let act = |game: &mut Game, memory: &mut Memory, action: Action| {
        let events = game.act(action).unwrap_or_default();
        memory.observe(game.view(), &events);
        events
    };
    let run = |game: &mut Game, memory: &mut Memory, errand: AutoTask| -> Result<(), Stop> {
        let (mut pilot, mut action) = Autopilot::begin(errand, game.view(), memory)?;
        for _ in 0..MAX_STEPS {
            let events = act(game, memory, action);
            action = pilot.next(game.view(), &events, memory)?;
        }
        panic!("seed {seed}: {errand:?} never ends")
    };
    let mut depth = 0;
    let mut presses = 0;
    let mut is_explored = false;
    let mut stop = Ok(());
    while game.view().outcome().is_none() && game.view().depth() < rules.dungeon.floors {
        if depth != game.view().depth() {
            depth = game.view().depth();
            presses = 0;
            is_explored = false;
        }
        presses += 1;
        assert!(
            presses < MAX_PRESSES_ON_A_FLOOR,
            "seed {seed} is caught on floor {depth}: {stop:?}"
        );
        // Half of the players reach for Tab first, and the others only when `o` refuses.
        let tries_tab = seed.is_multiple_of(2) || memory.check_enemies(game.view()).is_err();
        if game.view().must_wait() {
            act(&mut game, &mut memory, Action::Wait);
            presses -= 1;
        } else if let Some(action) = tries_tab
            .then(|| fight(game.view(), &mut memory).ok())
            .flatten()
        {
            act(&mut game, &mut memory, action);
        } else {
            let stairs = game
                .view()
                .chart()
                .find(Role::StairsDown)
                .filter(|_| is_explored);
            stop = run(
                &mut game,
                &mut memory,
                stairs.map_or(AutoTask::Explore, AutoTask::Stairs),
            );
            is_explored = matches!(stop, Err(Stop::Explored | Stop::LootLeft(..)))
                || (is_explored && stop != Err(Stop::NoWay));
        }
    }
}

/// `UNDERCROFT_SEEDS` sets how many for each ruleset.
#[test]
fn a_player_with_three_keys_is_never_caught_in_a_loop() {
    let seeds = std::env::var("UNDERCROFT_SEEDS").map_or(20, |count| count.parse().unwrap());
    for ruleset in crate::config::RULESETS {
        // A sturdy hero meets more of the dungeon.
        let rules =
            crate::config::test_rules(&format!("rules = '{}'\nplayer.hp = 200", ruleset.name));
        (0..seeds)
            .into_par_iter()
            .for_each(|seed| play_with_three_keys(&rules, seed));
    }
}

#[test]
fn a_sleeper_with_no_known_way_to_it_is_given_up_even_out_of_its_sight() {
    play_with_three_keys(
        &crate::config::test_rules("rules = 'descent'\nplayer.hp = 200"),
        208,
    );
}

/// `UNDERCROFT_SEEDS` sets how many for each region.
#[test]
fn exploring_a_floor_of_each_region_ends_unharmed() {
    let seeds = std::env::var("UNDERCROFT_SEEDS").map_or(20, |count| count.parse().unwrap());
    let rules = crate::config::test_rules(
        "rules = 'undercroft'\nhunger.enabled = false\nspawn.wanderer_turns = 0",
    );
    (0..seeds * 6).into_par_iter().for_each(|seed: u64| {
        let depth = (1 + seed as u32 % 6 * 5 + seed as u32 / 6 % 5).min(26);
        let mut stage = Stage::generated(
            &rules,
            Setup {
                depth,
                ..Setup::new("Ada", seed.into())
            },
        );
        stage.remove_monsters(|_| true);
        stage.level().traps.clear();
        // Nobody knows when a vent will blow, so it is not known ground.
        for pos in stage.level().bounds().cells() {
            if stage.has("vent", pos.x, pos.y) {
                stage.cover("ash", pos.x, pos.y);
            }
        }
        let mut memory = Memory::default();
        let is_over = |stop: &Stop| {
            matches!(
                stop,
                Stop::Explored | Stop::LootLeft(..) | Stop::OnlyPrizeLeft
            )
        };
        let mut stops =
            std::iter::repeat_with(|| press_with(&mut memory, &mut stage, AutoTask::Explore))
                .take(300);
        assert!(
            stops.any(|stop| is_over(&stop)),
            "seed {seed}, floor {depth}"
        );
        assert!(
            stage.view().tally().damage_taken.is_empty() && stage.view().depth() == depth,
            "seed {seed}"
        );
    });
}
