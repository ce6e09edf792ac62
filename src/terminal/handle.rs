use std::io;
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use ratatui::layout::{Rect, Size};
use ratatui::{Frame, Terminal};

use super::modes;
use super::painter::Painter;
#[cfg(unix)]
use super::unix::{Platform, capture_mouse, write};
use super::wakeup::Wakeup;
#[cfg(not(unix))]
use super::windows::{Platform, capture_mouse, write};

/// A frame of more bytes may reach the terminal in parts.
const SMALL_FRAME: usize = 1000;

/// ratatui's terminal for the output, and the platform's own way to wait for input.
pub struct Console {
    terminal: Terminal<Painter>,
    platform: Platform,
    mouse: bool,
    is_taken: bool,
}

impl Console {
    pub fn open(mouse: bool) -> io::Result<Self> {
        let platform = Platform::new()?;
        let mut console = Self {
            terminal: Terminal::new(Painter::new(size()))?,
            platform,
            mouse,
            is_taken: false,
        };
        console.take_over()?;
        console.repaint()?;
        Ok(console)
    }

    fn take_over(&mut self) -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        self.is_taken = true;
        write(&modes::enter()?)?;
        if self.mouse {
            capture_mouse(true)
        } else {
            Ok(())
        }
    }

    /// After a stop that gave no time to restore the terminal, and in which the shell has reset it.
    pub fn take_back(&mut self) -> io::Result<()> {
        crossterm::terminal::disable_raw_mode()?;
        self.take_over()
    }

    /// Ignores errors, since the terminal may be gone.
    pub fn restore(&mut self) {
        if self.is_taken {
            self.is_taken = false;
            self.platform.leave();
            _ = crossterm::terminal::disable_raw_mode();
        }
    }

    /// Returns once the shell has resumed the game, or at once with false if there is no shell.
    pub fn suspend(&mut self) -> io::Result<bool> {
        self.restore();
        let suspended = self.platform.suspend()?;
        self.take_over().map(|()| suspended)
    }

    pub fn set_mouse(&mut self, mouse: bool) -> io::Result<()> {
        if self.mouse == mouse {
            return Ok(());
        }
        self.mouse = mouse;
        capture_mouse(mouse)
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

    /// One write, and none if nothing has changed.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(render)?;
        let bytes = self.terminal.backend_mut().take_bytes();
        write(&if bytes.len() > SMALL_FRAME {
            modes::synchronized(&bytes)
        } else {
            bytes
        })
    }

    /// Takes the size anew, and makes the next frame rely on nothing that is on the screen.
    pub fn repaint(&mut self) -> io::Result<()> {
        *self.terminal.backend_mut() = Painter::new(size());
        self.terminal.resize(self.area())
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        self.platform.wait(deadline)
    }

    pub fn has_input(&self) -> bool {
        self.platform.has_input()
    }

    pub fn drop_input(&mut self) {
        self.platform.drop_input();
    }

    /// Ends a wait from another thread.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        self.platform.waker()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.restore();
    }
}

fn size() -> Size {
    // A serial line reports no size at all.
    let known = crossterm::terminal::size()
        .ok()
        .filter(|&size| size != (0, 0));
    known.map_or(Size::new(80, 24), |(width, height)| {
        Size::new(width.min(1000), height.min(500))
    })
}
