use crate::input::Input;

/// Why a wait has ended.
pub enum Wakeup {
    Input(Input),
    Resized,
    /// By the waker, from another thread.
    Called,
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a signal asks for it"))]
    Suspend,
    /// After a stop, during which the shell had the terminal.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a signal tells of it"))]
    Continued,
    /// A signal, or the terminal has gone.
    Terminate,
    Timeout,
}
