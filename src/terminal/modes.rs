//! The bytes that set the terminal up for the game, and those that undo it.

use std::io;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};

/// Bracketed paste, and the application modes in which st and urxvt tell all their keys apart.
const KEYS_ON: &str = "\x1b[?2004h\x1b[?1h\x1b=";
const KEYS_OFF: &str = "\x1b[?2004l\x1b[?1l\x1b>";
/// Asks whether xterm's Alt sends Esc, and then makes it do so.
const ALT_ON: &str = "\x1b[?1036$p\x1b[?1036h";
const ALT_OFF: &str = "\x1b[?1036l";

pub fn enter() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    queue!(bytes, EnterAlternateScreen, Hide, DisableLineWrap)?;
    if cfg!(unix) {
        queue!(bytes, Print(KEYS_ON), Print(ALT_ON))?;
    }
    Ok(bytes)
}

/// The screen is cleared first, for terminals that have no other to go back to.
pub fn leave(alt_sent_escape: bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    queue!(
        bytes,
        Print(KEYS_OFF),
        Print(if alt_sent_escape { "" } else { ALT_OFF })
    )?;
    queue!(
        bytes,
        SetAttribute(Attribute::Reset),
        MoveTo(0, 0),
        Clear(ClearType::FromCursorDown)
    )?;
    queue!(bytes, EnableLineWrap, Show, LeaveAlternateScreen)?;
    Ok(bytes)
}

/// A terminal that knows these marks shows none of the frame until it has all of it.
pub fn synchronized(frame: &[u8]) -> Vec<u8> {
    [b"\x1b[?2026h", frame, b"\x1b[?2026l"].concat()
}
