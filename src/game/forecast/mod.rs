//! What an action would do, judged only from what the hero knows.
//!
//! Every warning, preview and unattended action asks this, and so do the bots.
//!
//! The forecast has no rules of its own. It builds a copy of the game that holds only what the hero
//! knows (`known_game.rs`), and plays the action there with the real rules (`rehearse.rs`). So it
//! cannot leak a secret, and it covers a new effect, shape or trigger without being told of it.
//!
//! It foresees what the action itself does, and what terrain, traps and announced blows do before
//! the hero can act again. It does not guess what monsters will choose to do, or how they react.

mod known_game;
mod rehearse;
mod shortcut;
mod warning;

use super::action::Action;
use super::event::Who;
use super::view::View;
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Effect, Id};

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// Where the action leaves the hero, or `None` if the dice decide that.
    pub destination: Option<Pos>,
    /// The cells that its missile or ability crosses or covers.
    pub cells: Vec<Pos>,
    /// Where the creatures stand now that it reaches. The hero can be among them.
    pub struck: Vec<Pos>,
    /// The harm that awaits the hero before the next action, and the harm that it brings to allies.
    pub dangers: Vec<Danger>,
    /// Whether it spends a turn without leaving a cell that is marked for a later blow.
    pub lingers_on_mark: bool,
    /// Why it would achieve nothing, if the hero can tell that it would.
    pub futility: Option<Futility>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Danger {
    /// The hero or an ally.
    pub victim: Who,
    pub hazard: Hazard,
    /// Whether it comes about only if confusion sends the hero's step or aim astray.
    pub needs_stumble: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hazard {
    Terrain(Id),
    Trap(Id),
    /// An announced blow. Both fields are `None` if the hero cannot see who announced it.
    Blow {
        monster: Option<Id>,
        ability: Option<Id>,
    },
    /// The hero's own attack reaches the victim.
    OwnAttack,
    /// What an item, a power or a service does to its user by design.
    SideEffect,
    /// The `burning` condition.
    Burning,
    Hunger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Futility {
    /// A monster of this kind is immune to this effect. `None` stands for a blow or a missile.
    Immune { monster: Id, effect: Option<Effect> },
    /// It would mend, cure or improve something, and there is nothing of that sort.
    NotNeeded,
}

impl Forecast {
    /// The forecast of an action that does nothing but leave the hero at `destination`.
    fn uneventful(destination: Pos) -> Self {
        Self {
            destination: Some(destination),
            cells: Vec::new(),
            struck: Vec::new(),
            dangers: Vec::new(),
            lingers_on_mark: false,
            futility: None,
        }
    }

    pub fn is_harmless(&self) -> bool {
        self.dangers.is_empty()
    }

    fn add_danger(&mut self, danger: Danger) {
        let is_same =
            |known: &Danger| known.victim == danger.victim && known.hazard == danger.hazard;
        if !self.dangers.iter().any(is_same) {
            self.dangers.push(danger);
        }
    }
}

impl View<'_> {
    pub fn forecast(self, action: &Action) -> Forecast {
        if let Some(forecast) = shortcut::forecast(self, action) {
            return forecast;
        }
        self.rehearsed_forecast(action)
    }

    /// Works out the forecast the long way, which is right for any action.
    pub(super) fn rehearsed_forecast(self, action: &Action) -> Forecast {
        let known = known_game::build(self);
        let mut forecast = rehearse::forecast(self, &known, action);
        if self.is(Condition::Confused) {
            for astray in ways_to_go_astray(self, action) {
                // An action that is pointless as it is meant may still turn into another.
                forecast.futility = None;
                for mut danger in rehearse::forecast(self, &known, &astray).dangers {
                    danger.needs_stumble = true;
                    forecast.add_danger(danger);
                }
            }
        }
        forecast
    }
}

/// Lists what confusion can turn this action into.
fn ways_to_go_astray(view: View, action: &Action) -> Vec<Action> {
    let has_direction = |name: Id| {
        let mut powers = view.powers().into_iter();
        powers.any(|power| power.name == name && power.ability.shape.takes_direction())
    };
    let mut actions = Vec::new();
    for dir in Dir::ALL {
        let aim = view.pos().step(dir);
        match *action {
            // A stumble into a wall leaves the hero in place, as waiting does.
            Action::Move(_) | Action::Walk(..) if !view.known_map().tile(aim).is_open() => {
                actions.push(Action::Wait);
                actions.push(Action::Move(dir));
            }
            Action::Move(_) | Action::Walk(..) => actions.push(Action::Move(dir)),
            Action::Throw(slot, _) => actions.push(Action::Throw(slot, aim)),
            Action::Zap(slot, _) => actions.push(Action::Zap(slot, aim)),
            Action::Power(name, _) if has_direction(name) => actions.push(Action::Power(name, aim)),
            _ => {}
        }
    }
    actions
}
