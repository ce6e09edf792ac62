//! The kinds of thing that can be on the mode stack.
//!
//! Most new screens need no new mode: build a [`Menu`], a [`Prompt`] or a [`Reader`] in `screens`.
//! Otherwise implement [`Mode`] in a file here, and return `Next::open(it)` from where it begins.

mod capture;
mod cursor;
mod journey;
mod log;
mod menu;
mod overview;
mod pace;
mod playback;
mod playing;
mod prompt;
mod reader;
mod watch;

use std::time::Instant;

pub use capture::Capture;
pub use cursor::{Cursor, Purpose};
pub use journey::Journey;
pub use log::LogScreen;
pub use menu::Menu;
pub use overview::OverviewScreen;
pub use playback::Playback;
pub use playing::Playing;
pub use prompt::Prompt;
use ratatui::layout::Position;
pub use reader::Reader;
pub use watch::Watch;

use super::{Mouse, State};
use crate::input::{Command, Key};
use crate::ui::Frame;

pub trait Mode {
    fn key(&mut self, key: Key, state: &mut State) -> Next;

    fn draw(&mut self, frame: &mut Frame, state: &mut State);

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

    /// Whether a character is text here, even if `[keys.global]` binds it.
    fn takes_text(&self) -> bool {
        false
    }

    fn wakes_at(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _state: &mut State) -> Next {
        Next::Stay
    }
}

/// What happens to the stack.
#[must_use]
pub enum Next {
    Stay,
    Close,
    Open(Box<dyn Mode>),
    Replace(Box<dyn Mode>),
    /// Closes all but the bottom mode, and then opens one, if given.
    Home(Option<Box<dyn Mode>>),
}

impl Next {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }

    /// The same, as if it had been asked of the bottom mode.
    pub fn at_home(self) -> Self {
        match self {
            Self::Stay | Self::Close => Self::Home(None),
            Self::Open(mode) | Self::Replace(mode) => Self::Home(Some(mode)),
            home => home,
        }
    }

    /// The same, as if it had been asked of the mode below.
    pub fn in_place(self) -> Self {
        match self {
            Self::Stay => Self::Close,
            Self::Open(mode) => Self::Replace(mode),
            other => other,
        }
    }
}

/// A notch of the wheel moves a page this many lines.
const WHEEL_LINES: usize = 3;

fn wheel(mouse: Mouse) -> Option<Command> {
    match mouse {
        Mouse::WheelUp => Some(Command::Up),
        Mouse::WheelDown => Some(Command::Down),
        Mouse::Click | Mouse::RightClick | Mouse::Hover => None,
    }
}

/// Adds what is printable of `typed` to a text field.
fn type_into(field: &mut String, typed: &str) {
    const MAX_CHARS: usize = 80;
    let room = MAX_CHARS.saturating_sub(field.chars().count());
    field.extend(typed.chars().filter(|&c| crate::rules::is_printable(c)).take(room));
}
