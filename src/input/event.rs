//! The input that the terminal hands to the app: keys, pasted text and the mouse.

use ratatui::layout::Position;

use super::command::Scroll;
use super::key::Key;

/// What the player did, the same on every platform.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Mouse(MouseAction, Position),
}

/// What the player did with the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Click,
    RightClick,
    Hover,
    WheelUp,
    WheelDown,
}

impl MouseAction {
    /// A notch of the wheel moves a page this many lines.
    pub const WHEEL_LINES: usize = 3;

    /// Returns the direction of the wheel, if this is a turn of the wheel.
    pub fn scroll(self) -> Option<Scroll> {
        match self {
            Self::WheelUp => Some(Scroll::Up),
            Self::WheelDown => Some(Scroll::Down),
            Self::Click | Self::RightClick | Self::Hover => None,
        }
    }
}
