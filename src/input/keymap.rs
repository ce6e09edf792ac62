//! Which key does what.

use serde_json::{Map, Value};

use super::commands::{Entry, TABLE};
use super::key::Key;
use super::screens::Command;

/// The keys of each entry of the command table, in its order.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(pub Vec<Vec<Key>>);

impl Keymap {
    /// What `key` does on the screen whose commands are `C`.
    pub fn command<C: TryFrom<Command>>(&self, key: Key) -> Option<C> {
        self.bindings().filter(|(_, keys)| keys.contains(&key)).find_map(|(entry, _)| entry.command.try_into().ok())
    }

    pub fn keys(&self, command: impl Into<Command>) -> &[Key] {
        &self.0[index_of(command.into())]
    }

    /// On any screen.
    pub fn binds(&self, key: Key) -> bool {
        self.0.iter().any(|keys| keys.contains(&key))
    }

    pub fn bindings(&self) -> impl Iterator<Item = (&'static Entry, &[Key])> {
        TABLE.iter().zip(self.0.iter().map(Vec::as_slice))
    }

    /// The other actions that would lose `key` if `entry` took it.
    pub fn rivals_of(&self, entry: &Entry, key: Key) -> Vec<&'static Entry> {
        self.rivals(entry, key).map(|index| &TABLE[index]).collect()
    }

    pub fn rivals(&self, entry: &Entry, key: Key) -> impl Iterator<Item = usize> {
        (0..TABLE.len()).filter(move |&index| {
            self.0[index].contains(&key) && TABLE[index] != *entry && TABLE[index].context.overlaps(entry.context)
        })
    }

    /// As the `keys` table of a config.
    pub fn tree(&self) -> Value {
        let mut tree = Value::Object(Map::new());
        for (entry, keys) in self.bindings() {
            tree[entry.context.name()][entry.name] = keys.iter().map(Key::to_string).collect();
        }
        tree
    }
}

pub fn index_of(command: Command) -> usize {
    TABLE.iter().position(|entry| entry.command == command).expect("the table has every command")
}
