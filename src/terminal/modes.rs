//! The bytes that set the terminal up for the game, and those that undo it.

use std::io;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};

use super::kind::TerminalKind;

/// Turns on bracketed paste.
const PASTE_ON: &str = "\x1b[?2004h";
/// Turns on the application modes in which st and urxvt tell all their keys apart.
const APPLICATION_KEYS_ON: &str = "\x1b[?1h\x1b=";
const APPLICATION_KEYS_OFF: &str = "\x1b[?1l\x1b>";
const PASTE_OFF: &str = "\x1b[?2004l";
/// Asks whether xterm's Alt sends Esc, and then makes it do so.
const ALT_ON: &str = "\x1b[?1036$p\x1b[?1036h";
const ALT_OFF: &str = "\x1b[?1036l";

/// Asks for reports of clicks (1000) and of all movement (1003), in the newer format (1006).
pub const MOUSE_ON: &[u8] = b"\x1b[?1000h\x1b[?1003h\x1b[?1006h";
pub const MOUSE_OFF: &[u8] = b"\x1b[?1006l\x1b[?1003l\x1b[?1000l";

/// xterm's setting that makes Alt send Esc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AltSetting {
    On,
    Off,
}

/// Returns the bytes that set the terminal up.
pub fn enter(terminal: TerminalKind) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    queue!(
        bytes,
        EnterAlternateScreen,
        Hide,
        DisableLineWrap,
        Print(PASTE_ON)
    )?;
    // In application mode, the Linux console ignores NumLock, and sends F1 to F4 for NumLock, `/`,
    // `*` and `-`. Neither it nor the console of Windows has xterm's setting.
    if cfg!(windows) || terminal == TerminalKind::LinuxConsole {
        queue!(bytes, Print(APPLICATION_KEYS_OFF))?;
    } else {
        queue!(bytes, Print(APPLICATION_KEYS_ON), Print(ALT_ON))?;
    }
    Ok(bytes)
}

/// Returns the bytes that undo [`enter`] and [`MOUSE_ON`]. `alt_before` is what the terminal
/// answered when it was first set up, if it did.
pub fn leave(alt_before: Option<AltSetting>) -> io::Result<Vec<u8>> {
    let mut bytes = MOUSE_OFF.to_vec();
    queue!(bytes, Print(PASTE_OFF), Print(APPLICATION_KEYS_OFF))?;
    if cfg!(unix) && alt_before != Some(AltSetting::On) {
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
