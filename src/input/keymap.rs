//! Which key does what.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::command::Command;
use super::commands::{Entry, TABLE};
use super::key::{Code, Key};

/// The keys of every command, and the macros. `config` builds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap {
    /// The name of the layout beneath the user's bindings.
    pub layout: &'static str,
    /// The keys of each entry of the command table, in its order.
    pub keys: Vec<Vec<Key>>,
    /// The keys of the dashboard that play a list of commands, which are given by name.
    pub macros: BTreeMap<Key, Vec<&'static str>>,
}

impl Keymap {
    /// Returns what `key` does on the screen whose commands are `C`.
    pub fn command<C: TryFrom<Command>>(&self, key: Key) -> Option<C> {
        for (entry, keys) in self.bindings() {
            let is_pressed = keys.contains(&key) || key.code == Code::Action(entry.name);
            if is_pressed && let Ok(command) = C::try_from(entry.command) {
                return Some(command);
            }
        }
        None
    }

    pub fn keys(&self, command: impl Into<Command>) -> &[Key] {
        &self.keys[index_of(command.into())]
    }

    /// Whether `key` does something on any screen.
    // RENAME: is_bound
    pub fn binds(&self, key: Key) -> bool {
        self.macros.contains_key(&key) || self.keys.iter().any(|keys| keys.contains(&key))
    }

    /// Returns each row of the command table with its keys.
    pub fn bindings(&self) -> impl Iterator<Item = (&'static Entry, &[Key])> {
        TABLE.iter().zip(self.keys.iter().map(Vec::as_slice))
    }

    /// Returns the other commands that would lose `key` if `entry` took it.
    // RENAME: conflicts_with
    pub fn rivals_of(&self, entry: &Entry, key: Key) -> Vec<&'static Entry> {
        let can_conflict = |other: &Entry| other != entry && other.context.overlaps(entry.context);
        self.bindings()
            .filter(|(other, keys)| keys.contains(&key) && can_conflict(other))
            .map(|(other, _)| other)
            .collect()
    }

    /// Returns the keymap as the `keys` table of a config.
    pub fn to_config_table(&self) -> Value {
        let mut table = json!({ "layout": self.layout });
        for (entry, keys) in self.bindings() {
            table[entry.context.name()][entry.name] = keys.iter().map(Key::to_string).collect();
        }
        for (key, steps) in &self.macros {
            table["macros"][key.to_string()] = json!(steps);
        }
        table
    }
}

/// Returns a command's index in the command table.
// RENAME: command_index
pub fn index_of(command: Command) -> usize {
    TABLE
        .iter()
        .position(|entry| entry.command == command)
        .expect("the table has every command")
}
