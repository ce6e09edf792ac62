//! Computer players. Like a person, a bot sees only a `View` and acts only through `Game::act`.
//!
//! No part of a bot knows a kind by its id. It judges monsters and items by their numbers and
//! effects, so it can play under any rules. The weights in those judgements are rough guesses.
//!
//! Most functions here return `Option<Action>`, where `None` means that they have nothing to
//! suggest. Each bot asks them in its own order of urgency, and waits if none has an answer.

mod appraise;
mod build;
mod careless;
mod effects;
mod enchanting;
mod explorer;
mod fight;
mod foe;
mod harmful_ground;
mod hero_state;
mod inventory;
mod items;
mod missiles;
mod navigator;
mod progress;
mod retreat;
mod routine;
mod shop;
mod skilled;
mod stairs;
mod tactics;
#[cfg(test)]
mod tests;
mod unseen_attacker;

pub use progress::Progress;

use crate::game::{Action, Event, View};
use careless::CarelessBot;
use routine::RoutineBot;
use skilled::SkilledBot;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotStyle {
    /// Plays to win.
    Skilled,
    /// Explores, fights, rests and wears the best gear, but never
    /// retreats or uses powers or terrain.
    Routine,
    /// Heads for the stairs, and hits whatever is in the way.
    Careless,
}

/// A computer player. It holds no random state, so the same run always gets the same play.
#[derive(Clone, Debug)]
pub struct Bot {
    strategy: Strategy,
    /// The events since the hero could last act.
    pending_events: Vec<Event>,
}

#[derive(Clone, Debug)]
enum Strategy {
    Skilled(Box<SkilledBot>),
    Routine(Box<RoutineBot>),
    Careless(Box<CarelessBot>),
}

impl Bot {
    pub fn new(style: BotStyle) -> Self {
        let strategy = match style {
            BotStyle::Skilled => Strategy::Skilled(Box::default()),
            BotStyle::Routine => Strategy::Routine(Box::default()),
            BotStyle::Careless => Strategy::Careless(Box::default()),
        };
        Self {
            strategy,
            pending_events: Vec::new(),
        }
    }

    /// Chooses the next action. `events` are those of the previous one, or none if it was refused.
    pub fn next(&mut self, view: View, events: &[Event]) -> Action {
        self.pending_events.extend_from_slice(events);
        if view.must_wait() {
            return Action::Wait;
        }
        let action = match &mut self.strategy {
            Strategy::Skilled(bot) => bot.next(view, &self.pending_events),
            Strategy::Routine(bot) => bot.next(view, &self.pending_events),
            Strategy::Careless(bot) => bot.next(view),
        };
        self.pending_events.clear();
        action.unwrap_or(Action::Wait)
    }
}
