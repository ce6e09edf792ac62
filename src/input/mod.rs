//! Keys, commands, and the keymap that joins them.

pub mod commands;
mod event;
mod key;
mod keymap;
mod screens;
mod scripts;

pub use commands::Context;
pub use event::{Input, Mouse};
pub use key::{Code, Key, key_list};
pub use keymap::{Keymap, index_of};
pub use screens::{
    Command, GameCommand, GlobalCommand, LogCommand, MenuCommand, ReplayCommand, Scroll,
    TargetCommand,
};
