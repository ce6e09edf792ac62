//! A terminal of which the game takes only the keys. It sends the terminal no escape code.

use std::io;
use std::time::Instant;

use super::kind::{TerminalKind, TerminalUse};
#[cfg(unix)]
use super::unix::Platform;
use super::wakeup::Wakeup;
#[cfg(windows)]
use super::windows::Platform;

/// Passes each key on as it is pressed. Dropping it gives the terminal back.
pub struct Keyboard {
    platform: Platform,
}

impl Keyboard {
    pub fn open() -> io::Result<Self> {
        let mut platform = Platform::new(TerminalKind::detect(), TerminalUse::Keys)?;
        platform.enter()?;
        Ok(Self { platform })
    }

    /// Takes the keys again, after a stop in which the shell has reset the terminal.
    pub fn take_back(&mut self) -> io::Result<()> {
        crossterm::terminal::disable_raw_mode()?;
        self.platform.enter()
    }

    /// Stops the process, as Ctrl-Z does. It returns false at once if there is no shell.
    pub fn try_suspend(&mut self) -> io::Result<bool> {
        self.platform.leave();
        let suspended = self.platform.suspend()?;
        self.platform.enter()?;
        Ok(suspended)
    }

    /// Sleeps until there is input, a signal or a call of the waker, or until the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Wakeup> {
        self.platform.wait(deadline)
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

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.platform.leave();
    }
}
