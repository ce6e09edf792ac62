//! Which key does what.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::command::{Command, GameCommand};
use super::commands::{COMMANDS, CommandInfo};
use super::key::{Key, KeyCode};
use crate::grid::Dir;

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
    /// Whether the arrow keys move the hero, as they do unless they have been bound to something else.
    pub fn arrows_move(&self) -> bool {
        self.command(Key::plain(KeyCode::Left)) == Some(GameCommand::Move(Dir::Left))
    }

    /// Returns what `key` does on the screen whose commands are `C`.
    pub fn command<C: TryFrom<Command>>(&self, key: Key) -> Option<C> {
        for (entry, keys) in self.bindings() {
            let is_pressed = keys.contains(&key) || key.code == KeyCode::MacroStep(entry.name);
            if is_pressed && let Ok(command) = C::try_from(entry.command) {
                return Some(command);
            }
        }
        None
    }

    pub fn keys(&self, command: impl Into<Command>) -> &[Key] {
        &self.keys[command_index(command.into())]
    }

    /// Whether `key` does something on any screen.
    pub fn is_bound(&self, key: Key) -> bool {
        self.macros.contains_key(&key) || self.keys.iter().any(|keys| keys.contains(&key))
    }

    /// Returns each row of the command table with its keys.
    pub fn bindings(&self) -> impl Iterator<Item = (&'static CommandInfo, &[Key])> {
        COMMANDS.iter().zip(self.keys.iter().map(Vec::as_slice))
    }

    /// Returns the other commands that would lose `key` if `entry` took it.
    pub fn conflicts_with(&self, entry: &CommandInfo, key: Key) -> Vec<&'static CommandInfo> {
        let can_conflict =
            |other: &CommandInfo| other != entry && other.context.overlaps(entry.context);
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
pub fn command_index(command: Command) -> usize {
    COMMANDS
        .iter()
        .position(|entry| entry.command == command)
        .expect("the table has every command")
}
