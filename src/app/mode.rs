//! What a mode is, and what it can ask the app to do.

use std::time::Instant;

use super::run_request::RunRequest;
use super::state::State;
use crate::autopilot::AutoTask;
use crate::game::{Action, Events};
use crate::grid::Pos;
use crate::input::{GameCommand, Key, MouseAction};
use crate::screen::{Hint, MouseTarget, Screen, ScrollWindow};
use crate::session::Run;

/// One layer of the app, such as the dashboard, a menu or the log. The top one gets the input.
pub trait Mode {
    fn key(&mut self, key: Key, state: &mut State) -> Next;

    /// Describes what the mode shows. A front end decides how that looks or sounds.
    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a>;

    /// Returns the keys that are worth naming. The last matter most.
    fn hints(&self, state: &State) -> Vec<Hint>;

    /// Catches up with what has changed elsewhere, before the mode gets input or is described.
    fn refresh(&mut self, _state: &State) {}

    /// Learns which part of its list or page a front end has shown.
    fn set_window(&mut self, _window: ScrollWindow) {}

    fn mouse(&mut self, _mouse: MouseAction, _target: MouseTarget, _state: &mut State) -> Next {
        Next::Stay
    }

    fn paste(&mut self, _text: &str, state: &mut State) {
        state.say("Pasted text plays no turns.");
    }

    fn key_meaning(&self) -> KeyMeaning {
        KeyMeaning::Command
    }

    /// Returns when [`Mode::tick`] is due, if the mode works by itself.
    fn wakes_at(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _state: &mut State) -> Next {
        Next::Stay
    }
}

/// What a mode takes a key to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyMeaning {
    /// The command that it is bound to.
    Command,
    /// Text if it is a character, even if `[keys.global]` binds it, and otherwise a command.
    Text,
    /// The key itself, exactly as it was pressed.
    Raw,
}

/// What the app is to do after a mode has handled some input.
#[must_use]
pub enum Next {
    /// Nothing more.
    Stay,
    /// Close the top mode.
    Close,
    Exit,
    Open(Box<dyn Mode>),
    /// Close the top mode, and then do this.
    AfterClosing(Box<Next>),
    /// Close all but the bottom mode, and then do this.
    AfterClosingAll(Box<Next>),

    /// Carry out a command, as if its key had been pressed on the dashboard.
    Command(GameCommand),
    /// Take an action unless its forecast objects, and open whatever screen its result calls for.
    Act(Action),
    /// Take an action whose danger the player has accepted.
    ActAnyway(Action),
    /// Open whatever screen the result of an action calls for. The action has been taken already.
    Acted(Events),
    /// Start the autopilot.
    AutoTask(AutoTask),
    /// Do what a click on this cell of the map does.
    GoTo(Pos),
    /// Continue the hero's saved run, or begin a new one.
    Launch(RunRequest),
    /// Put every mode and the player's own run aside, and play this run.
    BeginPractice(Box<Run>),
    EndPractice,
}

impl Next {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }

    /// Closes all but the bottom mode, which in a game is the dashboard.
    pub fn close_all() -> Self {
        Self::Stay.after_closing_all()
    }

    /// Does this once the top mode has closed.
    pub fn after_closing(self) -> Self {
        Self::AfterClosing(Box::new(self))
    }

    /// Does this once all but the bottom mode have closed.
    pub fn after_closing_all(self) -> Self {
        Self::AfterClosingAll(Box::new(self))
    }
}
