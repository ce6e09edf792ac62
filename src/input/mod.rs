//! Keys, commands, and the keymap that joins them.

pub mod commands;
mod key;
mod keymap;

pub use commands::{Command, Context};
pub use key::{Code, Key};
pub use keymap::{Keymap, index_of};
