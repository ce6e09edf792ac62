//! The bytes that set the terminal up for the game, and those that undo it.

use std::io;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};

/// Turns on bracketed paste, and the application modes in which st and urxvt tell all their keys apart.
const KEYS_ON: &str = "\x1b[?2004h\x1b[?1h\x1b=";
const KEYS_OFF: &str = "\x1b[?2004l\x1b[?1l\x1b>";
/// Asks whether xterm's Alt sends Esc, and then makes it do so.
const ALT_ON: &str = "\x1b[?1036$p\x1b[?1036h";
const ALT_OFF: &str = "\x1b[?1036l";

/// What becomes of xterm's setting that makes Alt send Esc, when the game leaves.
#[derive(PartialEq)]
pub enum AltSetting {
    /// The setting was on before the game began.
    #[cfg(unix)]
    KeepOn,
    TurnOff,
}

/// Returns the bytes that set the terminal up.
pub fn enter() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    queue!(bytes, EnterAlternateScreen, Hide, DisableLineWrap)?;
    if cfg!(unix) {
        queue!(bytes, Print(KEYS_ON), Print(ALT_ON))?;
    }
    Ok(bytes)
}

/// Returns the bytes that undo [`enter`].
pub fn leave(alt_setting: AltSetting) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    queue!(bytes, Print(KEYS_OFF))?;
    if alt_setting == AltSetting::TurnOff {
        queue!(bytes, Print(ALT_OFF))?;
    }
    // The screen is cleared first, for terminals that have no other screen to go back to.
    queue!(
        bytes,
        SetAttribute(Attribute::Reset),
        MoveTo(0, 0),
        Clear(ClearType::FromCursorDown)
    )?;
    queue!(bytes, EnableLineWrap, Show, LeaveAlternateScreen)?;
    Ok(bytes)
}

/// Wraps a frame in the marks of synchronized output. A terminal that knows them shows none of the frame until it has all of it.
pub fn synchronized(frame: &[u8]) -> Vec<u8> {
    [b"\x1b[?2026h", frame, b"\x1b[?2026l"].concat()
}
