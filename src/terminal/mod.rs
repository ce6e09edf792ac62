//! The terminal's life cycle: taking it over, drawing on it, reading its input, and always giving it back.

mod backend;
mod clipboard;
mod console;
mod decode;
#[cfg(any(windows, test))]
mod inbox;
mod keyboard;
mod kind;
mod modes;
mod piped;
#[cfg(unix)]
mod unix;
mod wakeup;
#[cfg(windows)]
mod windows;

pub use backend::CompactBackend;
pub use console::Console;
pub use keyboard::Keyboard;
pub use piped::PipedKeys;
pub use wakeup::Wakeup;
