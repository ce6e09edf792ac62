use ratatui::layout::Position;

use crate::input::Key;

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
