//! The reasons for which a wait for the terminal can end.

use crate::input::Input;

/// Why a wait has ended.
#[derive(Debug, PartialEq)]
pub enum Wakeup {
    Input(Input),
    Resized,
    /// Another thread has called the function from `Console::waker`.
    WakerCalled,
    /// A signal asks the game to stop and give the terminal to the shell.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a signal asks for it"))]
    Suspend,
    /// The process has been continued after a stop, during which the shell had the terminal.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a signal tells of it"))]
    Continued,
    /// A signal asks the game to end, or the terminal has gone.
    Terminate,
    Timeout,
}
