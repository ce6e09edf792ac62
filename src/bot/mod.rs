//! Players that see only `View` and act only through `Game::act`.
//!
//! No part of a bot knows a kind by its id. It judges monsters and items by their numbers and
//! effects, so it plays any rules.

mod appraise;
mod careless;
mod chores;
mod foe;
mod footwork;
mod hunch;
mod magic;
mod powers;
mod progress;
mod retreat;
mod roam;
mod routine;
mod shop;
mod skilled;
mod tactics;
#[cfg(test)]
mod tests;
mod walker;

pub use progress::Progress;

use crate::game::{Action, Event, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Plays to win.
    Skilled,
    /// Explores, fights, rests and wears the best gear, but never retreats or uses powers or the ground.
    Routine,
    /// Heads for the stairs, and hits whatever is in the way.
    Careless,
}

/// It holds no random state: the same run always gets the same play.
#[derive(Clone, Debug)]
pub struct Bot {
    mind: Mind,
    /// What has happened since the hero could last act.
    missed: Vec<Event>,
}

#[derive(Clone, Debug)]
enum Mind {
    Skilled(Box<skilled::Skilled>),
    Routine(Box<routine::Routine>),
    Careless(Box<careless::Careless>),
}

impl Bot {
    pub fn new(style: Style) -> Self {
        let mind = match style {
            Style::Skilled => Mind::Skilled(Box::default()),
            Style::Routine => Mind::Routine(Box::default()),
            Style::Careless => Mind::Careless(Box::default()),
        };
        Self {
            mind,
            missed: Vec::new(),
        }
    }

    /// `events` are those of the previous action, and empty if that was refused.
    pub fn next(&mut self, view: View, events: &[Event]) -> Action {
        self.missed.extend_from_slice(events);
        if view.must_wait() {
            return Action::Wait;
        }
        let action = match &mut self.mind {
            Mind::Skilled(skilled) => skilled.next(view, &self.missed),
            Mind::Routine(routine) => routine.next(view, &self.missed),
            Mind::Careless(careless) => careless.next(view),
        };
        self.missed.clear();
        action.unwrap_or(Action::Wait)
    }
}
