//! What can be on the stack, and what it can ask for.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::run_request::RunRequest;
use super::state::State;
use crate::autopilot::AutoTask;
use crate::game::{Action, Events};
use crate::grid::Pos;
use crate::input::{GameCommand, Key, Mouse};
use crate::session::Run;
use crate::ui::Hint;

pub trait Mode {
    fn key(&mut self, key: Key, state: &mut State) -> Next;

    /// Returns the window on whose bottom border the hints go.
    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect;

    /// Asked after [`Mode::draw`]. The last matter most.
    fn hints(&self, state: &State) -> Vec<Hint>;

    fn mouse(&mut self, _mouse: Mouse, _place: Position, _state: &mut State) -> Next {
        Next::Stay
    }

    fn paste(&mut self, _text: &str, state: &mut State) {
        state.say("Pasted text plays no turns.");
    }

    /// If not, the nearest mode below that does is drawn first.
    fn fills_screen(&self) -> bool {
        false
    }

    /// Where the terminal's cursor goes for a screen reader, under `ui.cursor_on_hero`.
    fn focus(&self, _state: &State) -> Option<Position> {
        None
    }

    fn reads(&self) -> Reads {
        Reads::Commands
    }

    fn wakes_at(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _state: &mut State) -> Next {
        Next::Stay
    }
}

/// What a mode takes a key for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reads {
    Commands,
    /// A character is text, even if `[keys.global]` binds it.
    Text,
    /// The key itself, exactly as it was pressed.
    AnyKey,
}

/// What is to happen after a mode has had its turn.
#[must_use]
pub enum Next {
    Stay,
    Close,
    Exit,
    Open(Box<dyn Mode>),
    /// After the top mode has closed.
    InPlace(Box<Next>),
    /// After all but the bottom mode have closed.
    AtHome(Box<Next>),

    Command(GameCommand),
    /// Acts, and opens whatever screen the result calls for.
    Act(Action),
    /// The same, for an action that has been taken already.
    Acted(Events),
    AutoTask(AutoTask),
    /// What a click on this cell of the map does.
    GoTo(Pos),
    /// Goes on with the hero's saved run, or begins a new one.
    Launch(RunRequest),
    /// Puts every screen and the player's own run aside, and plays this one.
    Practise(Box<Run>),
    EndPractice,
}

impl Next {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }

    pub fn home() -> Self {
        Self::Stay.at_home()
    }

    pub fn at_home(self) -> Self {
        Self::AtHome(Box::new(self))
    }

    pub fn in_place(self) -> Self {
        Self::InPlace(Box::new(self))
    }
}
