//! One errand, from its first step to its last.

use super::memory::Memory;
use super::route::{self, Daring, Route};
use super::run;
use super::task::{AutoTask, Hindrance, Stop};
use super::watch::Watch;
use crate::game::{Action, Event, LootView, SeenLoot, View};
use crate::grid::Pos;
use crate::rules::{Condition, Role};

/// Resting and running have no goal to use up, so they get a limit.
const MAX_AIMLESS_STEPS: u32 = 1000;
/// Fire or gas that lasts longer than this is not worth waiting for unasked.
const MAX_STEPS_FOR_HARM: u32 = 50;

#[derive(Clone, Debug)]
pub struct Autopilot {
    errand: AutoTask,
    route: Route,
    watch: Watch,
    steps: u32,
    /// The player has asked again after a refusal.
    insists: bool,
}

impl Autopilot {
    /// The pilot and its first action.
    pub fn begin(
        errand: AutoTask,
        view: View,
        memory: &mut Memory,
    ) -> Result<(Self, Action), Stop> {
        let insists = memory.refused.take() == Some((errand, view.turn()));
        if insists {
            memory.go_past_bystanders(view);
        }
        let mut pilot = Self {
            errand,
            route: Route::default(),
            watch: Watch::of(view),
            steps: 0,
            insists,
        };
        let first = pilot.next(view, &[], memory);
        memory.refused = first.is_err().then_some((errand, view.turn()));
        Ok((pilot, first?))
    }

    /// The next action. `events` are those of the one before.
    pub fn next(&mut self, view: View, events: &[Event], memory: &Memory) -> Result<Action, Stop> {
        if view.outcome().is_some() {
            return Err(Stop::News);
        }
        memory.check_enemies(view)?;
        self.watch.check(view, events, self.errand)?;
        let mut action = self.pursue(view, memory);
        if self.insists && action == Err(Stop::TrapInTheWay) {
            self.route.daring = Daring::Traps;
            action = self.pursue(view, memory);
        }
        if matches!(
            action,
            Err(Stop::NoWay | Stop::HarmInTheWay | Stop::Explored | Stop::LootLeft(..))
        ) {
            action = route::way_out(view).map(Action::Move).map_or(action, Ok);
        }
        self.steps += 1;
        match action {
            Ok(Action::Move(dir)) => Ok(memory.step(view, dir)),
            Err(Stop::Impaired(_)) if self.insists && self.steps < MAX_AIMLESS_STEPS => {
                Ok(Action::Wait)
            }
            Err(Stop::HarmInTheWay) if self.insists && self.steps < MAX_STEPS_FOR_HARM => {
                Ok(Action::Wait)
            }
            other => other,
        }
    }

    fn pursue(&mut self, view: View, memory: &Memory) -> Result<Action, Stop> {
        if self.errand != AutoTask::Rest {
            can_find_the_way(view)?;
        }
        match self.errand {
            AutoTask::Explore => self.explore(view, memory),
            AutoTask::Stairs(stairs)
                if stairs == view.pos() && self.steps > 0 && self.has_more_to_see(view, memory) =>
            {
                Err(Stop::Arrived)
            }
            AutoTask::Stairs(stairs) => self.take_stairs(view, stairs),
            AutoTask::Visit { depth, .. } if depth != view.depth() => {
                let role = if depth > view.depth() {
                    Role::StairsDown
                } else {
                    Role::StairsUp
                };
                let overshoots = role == Role::StairsUp
                    && (view.way_up().is_err() || view.floor_above() < depth);
                self.take_stairs(
                    view,
                    view.chart()
                        .find(role)
                        .filter(|_| !overshoots)
                        .ok_or(Stop::NoWay)?,
                )
            }
            AutoTask::Travel(goal) | AutoTask::Visit { pos: goal, .. } => {
                self.route.travel(view, goal).map(Action::Move)
            }
            AutoTask::Rest | AutoTask::Run(_) if self.steps >= MAX_AIMLESS_STEPS => {
                Err(Stop::LongEnough)
            }
            AutoTask::Rest => rest(view),
            AutoTask::Run(dir) => {
                let dir = run::next_step(view, dir, self.steps == 0)?;
                self.errand = AutoTask::Run(dir);
                Ok(Action::Move(dir))
            }
        }
    }

    fn has_more_to_see(&self, view: View, memory: &Memory) -> bool {
        let is_way_down = view.chart().tile(view.pos()).role == Role::StairsDown;
        is_way_down && Route::default().explore(view, memory).is_some()
    }

    fn take_stairs(&mut self, view: View, stairs: Pos) -> Result<Action, Stop> {
        if stairs != view.pos() {
            return self.route.travel(view, stairs).map(Action::Move);
        } else if view.is(Condition::Levitating) {
            return Err(Stop::Impaired(Condition::Levitating));
        }
        self.route = Route::default();
        Ok(if view.chart().tile(stairs).role == Role::StairsDown {
            Action::Descend
        } else {
            Action::Ascend
        })
    }

    /// The prize can end the run, so fetching it takes a key press of its own.
    fn explore(&mut self, view: View, memory: &Memory) -> Result<Action, Stop> {
        if let Some(action) = self.route.explore(view, memory) {
            return Ok(action);
        }
        match route::prize(view) {
            Some(_) if view.is(Condition::Levitating) => Err(Stop::Impaired(Condition::Levitating)),
            Some(_) if self.steps > 0 => Err(Stop::OnlyPrizeLeft),
            Some(prize) if prize == view.pos() => Ok(Action::PickUp),
            Some(prize) => {
                self.errand = AutoTask::Travel(prize);
                self.route.travel(view, prize).map(Action::Move)
            }
            None => Err(self
                .route
                .what_hides_the_stairs(view)
                .unwrap_or_else(|| what_is_left(view, memory))),
        }
    }
}

fn what_is_left(view: View, memory: &Memory) -> Stop {
    let hindrance = |seen: SeenLoot| match seen {
        _ if view.is(Condition::Levitating) => Hindrance::Floating,
        SeenLoot {
            is_weighty: true, ..
        } => Hindrance::Choice,
        SeenLoot { fits: false, .. } => Hindrance::PackFull,
        SeenLoot { .. } => Hindrance::NoWay,
    };
    let left = view
        .loot()
        .filter(|seen| memory.wants(seen) && seen.loot != LootView::Prize);
    let hindrances: Vec<Hindrance> = left.map(hindrance).collect();
    let Some(&first) = hindrances.iter().min() else {
        return Stop::Explored;
    };
    Stop::LootLeft(hindrances.iter().filter(|&&it| it == first).count(), first)
}

pub fn can_find_the_way(view: View) -> Result<(), Stop> {
    let impairments = [Condition::Confused, Condition::Blind, Condition::Held];
    impairments
        .into_iter()
        .find(|&condition| view.is(condition))
        .map_or(Ok(()), |it| Err(Stop::Impaired(it)))
}

/// Until healed, and until what would hinder walking has worn off.
fn rest(view: View) -> Result<Action, Stop> {
    let hero = view.hero();
    let hindered = view
        .conditions()
        .any(|(condition, _)| condition.is_harmful() || condition == Condition::Levitating);
    if hindered {
        Ok(Action::Wait)
    } else if hero.hp >= hero.max_hp {
        Err(Stop::Rested)
    } else if view.rules().healing.interval_at(hero.level) == 0 {
        Err(Stop::CannotHeal)
    } else {
        Ok(Action::Wait)
    }
}
