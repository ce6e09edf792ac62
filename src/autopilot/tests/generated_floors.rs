//! Lets the autopilot loose on many generated floors, to show that it always comes to an end.

use std::sync::Arc;

use rayon::prelude::*;

use super::{MAX_STEPS, explore_fully, is_explored, press_with};
use crate::autopilot::{AutoTask, Autopilot, AutopilotMemory, StopReason, fight};
use crate::config::{RULESETS, test_rules};
use crate::game::tests::{Stage, rules};
use crate::game::{Action, Events, Game, Setup};
use crate::rules::{Rules, TerrainRole};

/// How many seeds to play for each ruleset or region. `UNDERCROFT_SEEDS` overrides it.
fn seed_count() -> u64 {
    match std::env::var("UNDERCROFT_SEEDS") {
        Ok(count) => count.parse().unwrap(),
        Err(_) => 20,
    }
}

fn assert_floor_is_explored_fully(rules: &Arc<Rules>, seed: u64) {
    let mut stage = Stage::at_depth(rules, seed, seed as u32 % 25 + 1);
    for trap in &mut stage.level().traps {
        trap.found = true;
    }
    let reachable = stage.level().distances_from_entrance().reached().to_vec();

    explore_fully(&mut stage);

    let view = stage.view();
    let is_all_seen = reachable
        .iter()
        .all(|&pos| view.known_map().tile(pos).is_open());
    assert!(is_all_seen, "seed {seed} has unseen ground");
    let steps = view.turn();
    let max_steps = 2 * reachable.len() as u64 + 100;
    assert!(steps <= max_steps, "seed {seed} took {steps} steps");
    assert_eq!(stage.hp(), 100, "seed {seed}");
    assert!(!view.loot().any(|loot| loot.fits), "seed {seed} has loot");
}

#[test]
fn exploring_sees_every_reachable_cell_and_takes_the_loot_on_a_thousand_floors() {
    let rules = rules(
        "spawn = { count = 0, count_per_depth = 0 }
         dungeon.treasure_room_chance = 0
         sight.dark_radius = 2",
    );
    (0..1000)
        .into_par_iter()
        .for_each(|seed| assert_floor_is_explored_fully(&rules, seed));
}

/// A player who presses only `o` (explore), Tab (fight) and `>` (take the stairs).
struct ThreeKeyPlayer {
    seed: u64,
    game: Game,
    memory: AutopilotMemory,
}

impl ThreeKeyPlayer {
    const MAX_PRESSES_ON_A_FLOOR: u32 = 1500;

    /// Plays until the run ends or reaches the last floor, and fails if it is caught in a loop.
    fn play(rules: &Arc<Rules>, seed: u64) {
        let (game, _) = Game::start(Arc::clone(rules), Setup::new("Ada", seed.into()));
        let mut player = Self {
            seed,
            game,
            memory: AutopilotMemory::default(),
        };
        while !player.is_over() && player.depth() < rules.dungeon.floors {
            player.play_floor();
        }
    }

    fn is_over(&self) -> bool {
        self.game.view().outcome().is_some()
    }

    fn depth(&self) -> u32 {
        self.game.view().depth()
    }

    fn play_floor(&mut self) {
        let depth = self.depth();
        let mut presses = 0;
        let mut is_floor_explored = false;
        let mut last_stop = None;
        while !self.is_over() && self.depth() == depth {
            if self.game.view().must_wait() {
                self.act(Action::Wait);
                continue;
            }
            presses += 1;
            assert!(
                presses < Self::MAX_PRESSES_ON_A_FLOOR,
                "seed {} is caught on floor {depth}: {last_stop:?}",
                self.seed
            );
            if let Some(action) = self.try_tab() {
                self.act(action);
                continue;
            }

            let task = match self
                .game
                .view()
                .known_map()
                .find_landmark(TerrainRole::StairsDown)
            {
                Some(stairs) if is_floor_explored => AutoTask::Stairs(stairs),
                _ => AutoTask::Explore,
            };
            let stop = self.run(task);
            match stop {
                StopReason::Explored | StopReason::LootLeft(..) | StopReason::BesideLock => {
                    is_floor_explored = true
                }
                StopReason::NoWay => is_floor_explored = false,
                StopReason::Danger(_) => self.step_aside(),
                _ => {}
            }
            last_stop = Some(stop);
        }
    }

    /// The autopilot leaves a danger to the player, who has been told to step away.
    fn step_aside(&mut self) {
        let step = self.game.view().safe_steps().pop();
        self.act(step.map_or(Action::Wait, Action::Move));
    }

    /// Players with an even seed try Tab first. The others do so only when `o` would refuse.
    fn try_tab(&mut self) -> Option<Action> {
        let view = self.game.view();
        if self.seed.is_multiple_of(2) || self.memory.check_enemies(view).is_err() {
            fight(view, &mut self.memory).ok()
        } else {
            None
        }
    }

    fn run(&mut self, task: AutoTask) -> StopReason {
        let begun = Autopilot::begin(task, self.game.view(), &mut self.memory);
        let (mut pilot, mut action) = match begun {
            Ok(begun) => begun,
            Err(stop) => return stop,
        };
        for _ in 0..MAX_STEPS {
            let events = self.act(action);
            match pilot.next(self.game.view(), &events, &self.memory) {
                Ok(next) => action = next,
                Err(stop) => return stop,
            }
        }
        panic!("seed {}: {task:?} never ends", self.seed)
    }

    /// A refused action has no events, and the player simply goes on.
    fn act(&mut self, action: Action) -> Events {
        let events = self.game.act(action).unwrap_or_default();
        self.memory.observe(self.game.view(), &events);
        events
    }
}

#[test]
fn a_player_with_three_keys_is_never_caught_in_a_loop() {
    for ruleset in RULESETS {
        // A sturdy hero meets more of the dungeon.
        let rules = test_rules(&format!("rules = '{}'\nplayer.hp = 200", ruleset.name));
        (0..seed_count())
            .into_par_iter()
            .for_each(|seed| ThreeKeyPlayer::play(&rules, seed));
    }
}

#[test]
fn a_sleeper_with_no_known_way_to_it_is_given_up_even_out_of_its_sight() {
    let rules = test_rules("rules = 'descent'\nplayer.hp = 200");
    ThreeKeyPlayer::play(&rules, 208);
}

fn assert_floor_is_explored_unharmed(rules: &Arc<Rules>, seed: u64, depth: u32) {
    const MAX_PRESSES: u32 = 300;
    let mut stage = Stage::at_depth(rules, seed, depth);
    stage.remove_monsters(|_| true);
    stage.level().traps.clear();
    // The hero cannot know when a vent will blow, so vents are taken out.
    for pos in stage.level().bounds().cells() {
        if stage.has_terrain("vent", pos.x, pos.y) {
            stage.set_terrain("ash", pos.x, pos.y);
        }
    }

    let mut memory = AutopilotMemory::default();
    let mut presses = 1;
    while !is_explored(press_with(&mut memory, &mut stage, AutoTask::Explore)) {
        presses += 1;
        assert!(presses <= MAX_PRESSES, "seed {seed}, floor {depth}");
    }

    assert!(stage.view().tally().damage_taken.is_empty(), "seed {seed}");
    assert_eq!(stage.view().depth(), depth, "seed {seed}");
}

#[test]
fn exploring_a_floor_of_each_region_ends_unharmed() {
    const REGIONS: u64 = 6;
    const FLOORS_PER_REGION: u64 = 5;
    let rules = test_rules(
        "rules = 'undercroft'
         hunger.enabled = false
         spawn.wanderer_turns = 0",
    );
    (0..seed_count() * REGIONS)
        .into_par_iter()
        .for_each(|seed| {
            let region = seed % REGIONS;
            let floor_in_region = seed / REGIONS % FLOORS_PER_REGION;
            let depth = 1 + region * FLOORS_PER_REGION + floor_in_region;
            // The last region has only one floor.
            let depth = (depth as u32).min(rules.dungeon.floors);
            assert_floor_is_explored_unharmed(&rules, seed, depth);
        });
}
