//! Players that see only `View` and act only through `Game::act`.

use crate::game::{Action, Event, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    Skilled,
    Careless,
}

#[derive(Clone, Debug)]
pub struct Bot;

impl Bot {
    pub fn new(_style: Style) -> Self {
        Self
    }

    /// `events` are those of the previous action, and empty if that was refused.
    pub fn next(&mut self, view: View, _events: &[Event]) -> Action {
        let explore = || crate::autopilot::Route::default().explore(view);
        crate::autopilot::fight(view).ok().or_else(explore).unwrap_or(Action::Wait)
    }
}
