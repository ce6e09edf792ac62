//! The one handle through which the game uses the terminal.

use std::io;
use std::time::Instant;

use ratatui::layout::{Rect, Size};
use ratatui::{Frame, Terminal};

use super::backend::CompactBackend;
use super::kind::{TerminalKind, TerminalUse};
#[cfg(unix)]
use super::unix::{Platform, write};
use super::wakeup::Wakeup;
#[cfg(windows)]
use super::windows::{Platform, write};
use super::{clipboard, modes};

/// A frame of more bytes may reach the terminal in parts.
const MAX_UNSYNCHRONIZED_FRAME_BYTES: usize = 1000;
/// A terminal that reports no size, as a serial line does, is taken to have this one.
const DEFAULT_SIZE: Size = Size::new(80, 24);
const MAX_SIZE: Size = Size::new(1000, 500);

/// Draws through ratatui, and waits for input in the platform's own way. Dropping it gives the terminal back.
pub struct Console {
    terminal: Terminal<CompactBackend>,
    platform: Platform,
    kind: TerminalKind,
    uses_mouse: bool,
    is_taken_over: bool,
}

impl Console {
    /// Takes the terminal over.
    pub fn open(uses_mouse: bool) -> io::Result<Self> {
        let kind = TerminalKind::detect();
        let platform = Platform::new(kind, TerminalUse::Screen)?;
        let mut console = Self {
            terminal: Terminal::new(CompactBackend::new(terminal_size()))?,
            platform,
            kind,
            uses_mouse,
            is_taken_over: false,
        };
        console.take_over()?;
        console.repaint()?;
        Ok(console)
    }

    fn take_over(&mut self) -> io::Result<()> {
        self.platform.enter()?;
        self.is_taken_over = true;
        write(&modes::enter(self.kind)?)?;
        if self.uses_mouse {
            write(modes::MOUSE_ON)?;
        }
        Ok(())
    }

    /// Takes the terminal over again, after a stop that gave no time to restore the terminal, and in which the shell has reset it.
    pub fn take_back(&mut self) -> io::Result<()> {
        crossterm::terminal::disable_raw_mode()?;
        self.take_over()
    }

    /// Gives the terminal back as it was. It ignores errors, since the terminal may be gone.
    pub fn restore(&mut self) {
        if self.is_taken_over {
            self.is_taken_over = false;
            self.platform.leave();
        }
    }

    /// Stops the process, as Ctrl-Z does. It returns true once the shell has resumed the game, or false at once if there is no shell.
    pub fn try_suspend(&mut self) -> io::Result<bool> {
        self.restore();
        let suspended = self.platform.suspend()?;
        self.take_over()?;
        Ok(suspended)
    }

    /// Turns the reporting of the mouse on or off.
    pub fn set_mouse_enabled(&mut self, uses_mouse: bool) -> io::Result<()> {
        if self.uses_mouse == uses_mouse {
            return Ok(());
        }
        self.uses_mouse = uses_mouse;
        if uses_mouse {
            write(modes::MOUSE_ON)
        } else {
            write(modes::MOUSE_OFF)
        }
    }

    /// Asks the terminal to put `text` on the clipboard.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        write(&clipboard::copy_request(text, self.kind)?)
    }

    pub fn area(&self) -> Rect {
        self.terminal.backend().size.into()
    }

    /// Draws a frame in one write, or in none if nothing has changed.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(render)?;
        let bytes = self.terminal.backend_mut().take_bytes();
        if bytes.len() > MAX_UNSYNCHRONIZED_FRAME_BYTES {
            write(&modes::synchronized(&bytes))
        } else {
            write(&bytes)
        }
    }

    /// Takes the size anew, and makes the next frame rely on nothing that is on the screen.
    pub fn repaint(&mut self) -> io::Result<()> {
        *self.terminal.backend_mut() = CompactBackend::new(terminal_size());
        self.terminal.resize(self.area())
    }

    /// Sleeps until there is input, a signal or a call of the waker, or until the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        self.platform.wait(deadline)
    }

    /// Says whether input has been read that `wait` has not returned yet.
    pub fn has_input(&self) -> bool {
        self.platform.has_input()
    }

    /// Throws away the keys that have been typed ahead.
    pub fn drop_input(&mut self) {
        self.platform.drop_input();
    }

    /// Returns a function with which another thread can end a wait.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        self.platform.waker()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.restore();
    }
}

fn terminal_size() -> Size {
    match crossterm::terminal::size() {
        Ok((0, 0)) | Err(_) => DEFAULT_SIZE,
        Ok((width, height)) => Size::new(width.min(MAX_SIZE.width), height.min(MAX_SIZE.height)),
    }
}
