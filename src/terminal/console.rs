//! The one handle through which the game uses the terminal.

use std::io;
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use ratatui::layout::{Rect, Size};
use ratatui::{Frame, Terminal};

use super::backend::CompactBackend;
use super::modes;
#[cfg(unix)]
use super::unix::{Platform, disable_mouse, enable_mouse, write};
use super::wakeup::Wakeup;
#[cfg(not(unix))]
use super::windows::{Platform, disable_mouse, enable_mouse, write};

/// A frame of more bytes may reach the terminal in parts.
const MAX_UNSYNCHRONIZED_FRAME_BYTES: usize = 1000;
/// A terminal that reports no size, as a serial line does, is taken to have this one.
const DEFAULT_SIZE: Size = Size::new(80, 24);
const MAX_SIZE: Size = Size::new(1000, 500);

/// Draws through ratatui, and waits for input in the platform's own way. Dropping it gives the terminal back.
pub struct Console {
    terminal: Terminal<CompactBackend>,
    platform: Platform,
    uses_mouse: bool,
    is_taken_over: bool,
}

impl Console {
    /// Takes the terminal over.
    pub fn open(uses_mouse: bool) -> io::Result<Self> {
        let platform = Platform::new()?;
        let mut console = Self {
            terminal: Terminal::new(CompactBackend::new(terminal_size()))?,
            platform,
            uses_mouse,
            is_taken_over: false,
        };
        console.take_over()?;
        console.repaint()?;
        Ok(console)
    }

    fn take_over(&mut self) -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        self.is_taken_over = true;
        write(&modes::enter()?)?;
        if self.uses_mouse {
            enable_mouse()?;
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
            let _ = crossterm::terminal::disable_raw_mode();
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
            enable_mouse()
        } else {
            disable_mouse()
        }
    }

    /// Asks the terminal to put `text` on the clipboard.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        let mut bytes = Vec::new();
        crossterm::queue!(bytes, CopyToClipboard::to_clipboard_from(text))?;
        write(&bytes)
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
    pub fn waker(&self) -> impl Fn() + Send + use<> {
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
