//! The keys that a screen names, so that the player need not remember them.

use crate::input::{Command, Key, Keymap};

/// A key as it is bound now, and what it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub key: Key,
    pub label: String,
}

impl Hint {
    /// Makes a hint from the first key of `command`, or `None` if it has no key.
    pub fn for_command(keymap: &Keymap, command: impl Into<Command>, label: &str) -> Option<Self> {
        let key = *keymap.keys(command).first()?;
        Some(Self {
            key,
            label: label.to_owned(),
        })
    }

    /// Makes a hint for each labelled command that has a key.
    #[cfg(test)]
    pub fn list<C: Copy + Into<Command>>(keymap: &Keymap, commands: &[(C, &str)]) -> Vec<Self> {
        commands
            .iter()
            .filter_map(|&(command, label)| Self::for_command(keymap, command, label))
            .collect()
    }
}
