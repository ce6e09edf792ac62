use ratatui::layout::Position;

use super::key::Key;
use super::screens::Scroll;

/// What the player did, the same on every platform.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Mouse(Mouse, Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Click,
    RightClick,
    Hover,
    WheelUp,
    WheelDown,
}

impl Mouse {
    /// A notch of the wheel moves a page this many lines.
    pub const WHEEL_LINES: usize = 3;

    pub fn scroll(self) -> Option<Scroll> {
        match self {
            Self::WheelUp => Some(Scroll::Up),
            Self::WheelDown => Some(Scroll::Down),
            Self::Click | Self::RightClick | Self::Hover => None,
        }
    }
}
