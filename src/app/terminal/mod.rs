//! The terminal's life cycle: taking it over, painting on it, and always giving it back.

#[cfg(unix)]
mod decode;
mod painter;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod platform;

use std::io;
use std::time::Instant;

use painter::Painter;
use platform::Platform;
use ratatui::layout::Size;

use super::Input;
use crate::ui::Frame;

/// The other screen, no cursor, no wrapping, bracketed paste, and a number pad that sends digits.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b>";
const LEAVE: &str = "\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l";

pub enum Happening {
    Input(Input),
    Resized,
    /// By [`Terminal::waker`].
    Woken,
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a signal asks for it"))]
    Suspend,
    /// A signal, or the terminal has gone.
    Terminate,
    Timeout,
}

pub struct Terminal {
    platform: Platform,
    painter: Painter,
    mouse: bool,
    is_taken: bool,
}

impl Terminal {
    pub fn open(mouse: bool) -> io::Result<Self> {
        let mut terminal = Self { platform: Platform::new()?, painter: Painter::default(), mouse, is_taken: false };
        terminal.take_over()?;
        Ok(terminal)
    }

    fn take_over(&mut self) -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        self.is_taken = true;
        platform::write(ENTER.as_bytes())?;
        if self.mouse { platform::capture_mouse(true) } else { Ok(()) }
    }

    /// Ignores errors, since the terminal may be gone.
    pub fn restore(&mut self) {
        if std::mem::take(&mut self.is_taken) {
            _ = platform::capture_mouse(false);
            _ = platform::write(LEAVE.as_bytes());
            // Or the shell would read the keys and mouse moves that were meant for the game.
            self.platform.drop_input();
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
        if std::mem::replace(&mut self.mouse, mouse) == mouse { Ok(()) } else { platform::capture_mouse(mouse) }
    }

    pub fn size(&self) -> Size {
        // A serial line reports no size at all.
        let known = crossterm::terminal::size().ok().filter(|&size| size != (0, 0));
        known.map_or(Size::new(80, 24), |(width, height)| Size::new(width.min(1000), height.min(500)))
    }

    /// One write, and none if nothing has changed.
    pub fn paint(&mut self, frame: &Frame, ascii: bool) -> io::Result<()> {
        platform::write(self.painter.changes(frame, ascii))
    }

    pub fn forget_screen(&mut self) {
        self.painter = Painter::default();
    }

    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Happening> {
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

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}
