//! Keys, commands, and the keymap that joins them.

mod alphabets;
mod command;
pub mod commands;
mod event;
mod key;
mod key_names;
mod keymap;
mod spoken_keys;

pub use command::{
    Command, GameCommand, GlobalCommand, LogCommand, MenuCommand, ReplayCommand, Scroll,
    TargetCommand,
};
pub use commands::KeyContext;
pub use event::{Input, MouseAction};
pub use key::{Key, KeyCode};
pub use key_names::key_list;
pub use keymap::{Keymap, command_index};
