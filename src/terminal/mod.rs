//! The terminal's life cycle: taking it over, drawing on it, and always giving it back.

#[cfg(unix)]
mod decode;
mod handle;
mod modes;
mod painter;
#[cfg(unix)]
mod unix;
mod wakeup;
#[cfg(any(not(unix), test))]
#[cfg_attr(unix, allow(dead_code, reason = "built here only to be tested"))]
mod windows;

pub use handle::Console;
pub use wakeup::Wakeup;
