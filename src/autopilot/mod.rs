//! Many steps for one key: `View -> Action`, until there is a reason to stop.

mod fight;
mod route;
mod run;
#[cfg(test)]
mod tests;
mod watch;

pub use fight::{approach, fight};
pub use route::{Route, footing, is_frontier, prize};
use watch::Watch;

use crate::game::{Action, Event, View};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Id};
use crate::world::Stomach;

/// Resting and running have no goal to use up, so they get a limit.
const MAX_AIMLESS_STEPS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    Explore,
    Run(Dir),
    Rest,
    Travel(Pos),
}

/// Why the autopilot stopped, or would not start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Enemy(Id),
    NoEnemy,
    Hurt,
    Impaired(Condition),
    Hunger(Stomach),
    SawStairs,
    SawStall,
    SawPrize,
    SawLoot,
    /// Something that the log tells of.
    News,
    Explored,
    OnlyPrizeLeft,
    Rested,
    CannotHeal,
    Arrived,
    NoWay,
    Blocked,
    Fork,
    LongEnough,
}

#[derive(Clone, Debug)]
pub struct Autopilot {
    errand: Errand,
    route: Route,
    watch: Watch,
    steps: u32,
}

impl Autopilot {
    pub fn new(errand: Errand, view: View) -> Self {
        Self { errand, route: Route::default(), watch: Watch::of(view), steps: 0 }
    }

    /// The next action. `events` are those of the one before.
    pub fn next(&mut self, view: View, events: &[Event]) -> Result<Action, Stop> {
        if view.outcome().is_some() {
            return Err(Stop::News);
        } else if let Some(enemy) = view.enemies().first() {
            return Err(Stop::Enemy(enemy.kind));
        }
        self.watch.check(view, events, self.errand)?;
        if self.errand != Errand::Rest {
            can_find_the_way(view)?;
        }
        let action = match self.errand {
            Errand::Explore => self.explore(view)?,
            Errand::Travel(goal) => Action::Move(self.route.travel(view, goal)?),
            _ if self.steps >= MAX_AIMLESS_STEPS => return Err(Stop::LongEnough),
            Errand::Rest => rest(view)?,
            Errand::Run(dir) => {
                let dir = run::next_step(view, dir, self.steps == 0)?;
                self.errand = Errand::Run(dir);
                Action::Move(dir)
            }
        };
        self.steps += 1;
        Ok(action)
    }

    /// The prize can end the run, so fetching it takes a key press of its own.
    fn explore(&mut self, view: View) -> Result<Action, Stop> {
        if let Some(action) = self.route.explore(view) {
            return Ok(action);
        }
        match route::prize(view) {
            Some(_) if view.is(Condition::Levitating) => Err(Stop::Impaired(Condition::Levitating)),
            Some(_) if self.steps > 0 => Err(Stop::OnlyPrizeLeft),
            Some(prize) if prize == view.pos() => Ok(Action::PickUp),
            Some(prize) => {
                self.errand = Errand::Travel(prize);
                self.route.travel(view, prize).map(Action::Move)
            }
            None => Err(Stop::Explored),
        }
    }
}

pub fn can_find_the_way(view: View) -> Result<(), Stop> {
    let impairments = [Condition::Confused, Condition::Blind, Condition::Held];
    impairments.into_iter().find(|&condition| view.is(condition)).map_or(Ok(()), |it| Err(Stop::Impaired(it)))
}

/// Until healed, and until what would hinder walking has worn off.
fn rest(view: View) -> Result<Action, Stop> {
    let hero = view.hero();
    let hindered = view.conditions().any(|(condition, _)| condition.is_harmful() || condition == Condition::Levitating);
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
