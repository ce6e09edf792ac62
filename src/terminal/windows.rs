//! The terminal on Windows. The console is asked for the escape sequences that other terminals send.
//!
//! It does not use crossterm's reader, which cannot tell a paste from typing there.

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};

use super::inbox::{Delivery, Inbox};
use super::kind::{TerminalKind, TerminalUse};
use super::modes;
use super::wakeup::Wakeup;

// These are flags of `SetConsoleMode`. Those left out turn off echo, line editing and Ctrl-C.
const ENABLE_WINDOW_INPUT: u32 = 0x0008;
/// With this flag and without that of quick edit, the mouse goes to the game and selects no text.
const ENABLE_EXTENDED_FLAGS: u32 = 0x0080;
const ENABLE_VIRTUAL_TERMINAL_INPUT: u32 = 0x0200;

/// The terminal's input on Windows.
pub struct Platform {
    usage: TerminalUse,
    inbox: Inbox,
    input_mode: ConsoleMode,
    original_flags: u32,
}

impl Platform {
    pub fn new(terminal: TerminalKind, usage: TerminalUse) -> io::Result<Self> {
        if usage == TerminalUse::Screen && !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other(
                "this console does not understand escape codes; use Windows Terminal",
            ));
        }
        let input_mode = ConsoleMode::from(Handle::current_in_handle()?);
        let original_flags = input_mode.mode()?;

        let inbox = Inbox::new(terminal);
        let console = Console::from(Handle::current_in_handle()?);
        let sender = inbox.sender();
        std::thread::Builder::new().spawn(move || forward_input(&console, &sender))?;
        Ok(Self {
            usage,
            inbox,
            input_mode,
            original_flags,
        })
    }

    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.inbox.sender();
        move || {
            // Sending fails only when nobody is left to wake.
            let _ = sender.send(Delivery::Wakeup(Wakeup::WakerCalled));
        }
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        Ok(self.inbox.wait(deadline))
    }

    pub fn has_input(&self) -> bool {
        self.inbox.has_input()
    }

    pub fn drop_input(&mut self) {
        self.inbox.drop_input();
    }

    /// Makes the console pass each key on at once, as text or as an escape sequence.
    pub fn enter(&mut self) -> io::Result<()> {
        self.input_mode
            .set_mode(ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS | ENABLE_VIRTUAL_TERMINAL_INPUT)
    }

    /// Undoes the game's terminal modes. It ignores errors, since the terminal may be gone.
    pub fn leave(&mut self) {
        if self.usage == TerminalUse::Screen
            && let Ok(bytes) = modes::leave(None)
        {
            let _ = write(&bytes);
        }
        self.drop_input();
        let _ = self.input_mode.set_mode(self.original_flags);
    }

    /// Returns false, since no shell on Windows can stop and resume a program.
    pub fn suspend(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}

/// Sends the console's input on, until the console or the inbox is gone.
fn forward_input(console: &Console, sender: &Sender<Delivery>) {
    while let Ok(deliveries) = read_input(console) {
        for delivery in deliveries {
            if sender.send(delivery).is_err() {
                return;
            }
        }
    }
    // Sending fails only when nobody is left to tell.
    let _ = sender.send(Delivery::Wakeup(Wakeup::Terminate));
}

/// Waits for input, and then takes all that there is, so that a sequence stays in one piece.
fn read_input(console: &Console) -> io::Result<Vec<Delivery>> {
    let mut records = vec![console.read_single_input_event()?];
    records.extend(console.read_console_input()?);

    let mut deliveries = Vec::new();
    let mut text = Vec::new();
    for record in records {
        match record {
            // A key that types nothing, such as Shift, has the character 0.
            InputRecord::KeyEvent(key) if key.key_down && key.u_char != 0 => {
                text.extend(std::iter::repeat_n(
                    key.u_char,
                    key.repeat_count.max(1).into(),
                ));
            }
            InputRecord::WindowBufferSizeEvent(_) => {
                deliveries.push(Delivery::Wakeup(Wakeup::Resized));
            }
            _ => {}
        }
    }
    if !text.is_empty() {
        deliveries.push(Delivery::Text(text));
    }
    Ok(deliveries)
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}
