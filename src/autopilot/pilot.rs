//! Carries out one task, from its first step to its last.

use super::interruptions::{self, Observation};
use super::memory::{AutopilotMemory, RefusedTask};
use super::route::{self, Route};
use super::run;
use super::task::{AutoTask, StopReason, WhyLootIsLeft};
use super::walker::{HazardTolerance, prize_pos};
use crate::game::{Action, Danger, Event, Hazard, LootView, SeenLoot, View};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, TerrainRole};

/// Resting, running and waiting out a condition may never end by themselves, so they have a limit.
const MAX_OPEN_ENDED_STEPS: u32 = 1000;
/// A task waits for fire or gas to clear only during its first this many steps.
const MAX_STEPS_WAITING_FOR_HARM: u32 = 50;

/// A task in progress.
#[derive(Clone, Debug)]
pub struct Autopilot {
    task: AutoTask,
    route: Route,
    /// How things stood before the last action.
    last_observation: Observation,
    steps_taken: u32,
    /// Whether the player has asked again after a refusal, and so accepts its reason.
    player_insists: bool,
}

impl Autopilot {
    /// Starts a task, and returns the autopilot with its first action.
    pub fn begin(
        task: AutoTask,
        view: View,
        memory: &mut AutopilotMemory,
    ) -> Result<(Self, Action), StopReason> {
        let request = RefusedTask {
            task,
            turn: view.turn(),
        };
        let player_insists = memory.refused.take() == Some(request);
        if player_insists {
            memory.ignore_bystanders(view);
        }

        let mut pilot = Self {
            task,
            route: Route::default(),
            last_observation: Observation::of(view),
            steps_taken: 0,
            player_insists,
        };
        match pilot.next(view, &[], memory) {
            Ok(action) => Ok((pilot, action)),
            Err(stop) => {
                memory.refused = Some(request);
                Err(stop)
            }
        }
    }

    /// Chooses the next action. `events` are those of the previous one.
    pub fn next(
        &mut self,
        view: View,
        events: &[Event],
        memory: &AutopilotMemory,
    ) -> Result<Action, StopReason> {
        if view.outcome().is_some() {
            return Err(StopReason::NotableEvent);
        }
        memory.check_enemies(view)?;
        let before = self.last_observation;
        self.last_observation = Observation::of(view);
        interruptions::check(before, self.last_observation, events, self.task)?;

        let mut action = self.step_of_task(view, memory);
        if self.player_insists && action == Err(StopReason::TrapInTheWay) {
            self.route.tolerance = HazardTolerance::Traps;
            action = self.step_of_task(view, memory);
        }

        // A task that has nowhere to go should not leave the hero standing in fire or gas.
        let has_nowhere_to_go = matches!(
            action,
            Err(StopReason::NoWay
                | StopReason::HarmInTheWay
                | StopReason::Explored
                | StopReason::LootLeft(..))
        );
        if has_nowhere_to_go && let Some(dir) = route::step_to_safe_ground(view) {
            action = Ok(Action::Move(dir));
        }

        self.steps_taken += 1;
        let action = match action {
            Ok(Action::Move(dir)) => memory.step(view, dir),
            Err(stop) if self.should_wait_out(stop) => Action::Wait,
            other => other?,
        };
        match view.danger_if_unattended(&action) {
            Some(danger) if !self.accepts(danger) => Err(StopReason::Danger(danger)),
            _ => Ok(action),
        }
    }

    /// Whether to go on in spite of this danger. The player may have insisted on a way over a trap,
    /// and what follows the hero everywhere is no reason to stand still.
    fn accepts(&self, danger: Danger) -> bool {
        match danger.hazard {
            Hazard::Trap(_) => self.route.tolerance == HazardTolerance::Traps,
            hazard => hazard.follows_hero() && self.task != AutoTask::Rest,
        }
    }

    /// Whether to wait for the reason to go away instead of stopping for it.
    fn should_wait_out(&self, stop: StopReason) -> bool {
        let max_steps = match stop {
            StopReason::Impaired(_) => MAX_OPEN_ENDED_STEPS,
            StopReason::HarmInTheWay => MAX_STEPS_WAITING_FOR_HARM,
            _ => return false,
        };
        self.player_insists && self.steps_taken < max_steps
    }

    fn step_of_task(&mut self, view: View, memory: &AutopilotMemory) -> Result<Action, StopReason> {
        if self.task != AutoTask::Rest {
            check_can_navigate(view)?;
        }
        let is_open_ended = matches!(self.task, AutoTask::Rest | AutoTask::Run(_));
        if is_open_ended && self.steps_taken >= MAX_OPEN_ENDED_STEPS {
            return Err(StopReason::LongEnough);
        }

        match self.task {
            AutoTask::Explore => self.explore(view, memory),
            AutoTask::Run(dir) => self.run(view, dir),
            AutoTask::Rest => rest(view),
            AutoTask::Travel(pos) => self.travel(view, pos),
            AutoTask::Stairs(stairs) => {
                let has_just_arrived = stairs == view.pos() && self.steps_taken > 0;
                if has_just_arrived && would_leave_floor_unexplored(view, memory) {
                    return Err(StopReason::Arrived);
                }
                self.take_stairs(view, stairs)
            }
            AutoTask::Visit { depth, pos } if depth == view.depth() => self.travel(view, pos),
            AutoTask::Visit { depth, .. } => {
                let stairs = stairs_towards(view, depth).ok_or(StopReason::NoWay)?;
                self.take_stairs(view, stairs)
            }
        }
    }

    fn travel(&mut self, view: View, destination: Pos) -> Result<Action, StopReason> {
        self.route.travel(view, destination).map(Action::Move)
    }

    fn run(&mut self, view: View, last_dir: Dir) -> Result<Action, StopReason> {
        let dir = if self.steps_taken == 0 {
            run::first_step(view, last_dir)?
        } else {
            run::next_step(view, last_dir)?
        };
        self.task = AutoTask::Run(dir);
        Ok(Action::Move(dir))
    }

    /// Steps towards the stairs, or takes them if the hero is on them.
    fn take_stairs(&mut self, view: View, stairs: Pos) -> Result<Action, StopReason> {
        if stairs != view.pos() {
            return self.travel(view, stairs);
        }
        if view.is(Condition::Levitating) {
            return Err(StopReason::Impaired(Condition::Levitating));
        }

        self.route = Route::default();
        if view.known_map().tile(stairs).role == TerrainRole::StairsDown {
            Ok(Action::Descend)
        } else {
            Ok(Action::Ascend)
        }
    }

    fn explore(&mut self, view: View, memory: &AutopilotMemory) -> Result<Action, StopReason> {
        if let Some(action) = self.route.explore(view, memory) {
            return Ok(action);
        }
        if let Some(prize) = prize_pos(view) {
            return self.fetch_prize(view, prize);
        }
        match self.route.hazard_before_stairs(view) {
            Some(hazard) => Err(hazard),
            None => match route::place_beside_lock(view) {
                Some(place) => self.go_to_lock(view, place),
                None => Err(report_on_explored_floor(view, memory)),
            },
        }
    }

    /// Whether to spend a key is the player's choice, so going to a lock takes a press of its own.
    fn go_to_lock(&mut self, view: View, place: Pos) -> Result<Action, StopReason> {
        if place == view.pos() {
            Err(StopReason::BesideLock)
        } else if self.steps_taken > 0 {
            Err(StopReason::LockLeft)
        } else {
            self.task = AutoTask::Travel(place);
            self.travel(view, place)
        }
    }

    /// Taking the prize can end the run, so fetching it takes a key press of its own.
    fn fetch_prize(&mut self, view: View, prize: Pos) -> Result<Action, StopReason> {
        if view.is(Condition::Levitating) {
            Err(StopReason::Impaired(Condition::Levitating))
        } else if self.steps_taken > 0 {
            Err(StopReason::OnlyPrizeLeft)
        } else if prize == view.pos() {
            Ok(Action::PickUp)
        } else {
            self.task = AutoTask::Travel(prize);
            self.travel(view, prize)
        }
    }
}

/// Whether the hero stands on the stairs down while there is still something to explore.
fn would_leave_floor_unexplored(view: View, memory: &AutopilotMemory) -> bool {
    let is_on_stairs_down = view.known_map().tile(view.pos()).role == TerrainRole::StairsDown;
    is_on_stairs_down && Route::default().explore(view, memory).is_some()
}

/// Finds the known stairs that lead towards the floor at `depth` without skipping it.
fn stairs_towards(view: View, depth: u32) -> Option<Pos> {
    if depth > view.depth() {
        view.known_map().find_landmark(TerrainRole::StairsDown)
    } else if view.check_way_up().is_ok() && view.floor_above() >= depth {
        view.known_map().find_landmark(TerrainRole::StairsUp)
    } else {
        None
    }
}

/// Says that the floor is explored, and how much wanted loot is left on it.
fn report_on_explored_floor(view: View, memory: &AutopilotMemory) -> StopReason {
    let reasons: Vec<WhyLootIsLeft> = view
        .loot()
        .filter(|seen| memory.wants(seen) && seen.loot != LootView::Prize)
        .map(|seen| why_left(view, &seen))
        .collect();
    let Some(&first) = reasons.iter().min() else {
        return StopReason::Explored;
    };
    let count = reasons.iter().filter(|&&reason| reason == first).count();
    StopReason::LootLeft(count, first)
}

fn why_left(view: View, loot: &SeenLoot) -> WhyLootIsLeft {
    if view.is(Condition::Levitating) {
        WhyLootIsLeft::Levitating
    } else if loot.needs_pick_up {
        WhyLootIsLeft::Choice
    } else if !loot.fits {
        WhyLootIsLeft::PackFull
    } else {
        WhyLootIsLeft::NoSafeWay
    }
}

/// Fails if a condition keeps the hero from following a path.
pub fn check_can_navigate(view: View) -> Result<(), StopReason> {
    for condition in [Condition::Confused, Condition::Blind, Condition::Held] {
        if view.is(condition) {
            return Err(StopReason::Impaired(condition));
        }
    }
    Ok(())
}

/// Waits until the hero is healed, and until levitation and all harmful conditions have worn off.
fn rest(view: View) -> Result<Action, StopReason> {
    let hero = view.hero();
    let is_impaired = view
        .conditions()
        .any(|(condition, _)| condition.is_harmful() || condition == Condition::Levitating);
    if is_impaired {
        Ok(Action::Wait)
    } else if hero.hp >= hero.max_hp {
        Err(StopReason::Rested)
    } else if view.rules().healing.interval_at(hero.level) == 0 {
        Err(StopReason::CannotHeal)
    } else {
        Ok(Action::Wait)
    }
}
