//! The terminal's life cycle: taking it over, drawing on it, reading its input, and always giving it back.

mod backend;
mod console;
#[cfg(unix)]
mod decode;
mod modes;
#[cfg(unix)]
mod unix;
mod wakeup;
#[cfg(any(not(unix), test))]
#[cfg_attr(unix, allow(dead_code, reason = "built here only to be tested"))]
mod windows;

pub use console::Console;
pub use wakeup::Wakeup;
