//! Which key does what.

use serde_json::{Map, Value};

use super::commands::{Command, Context, Entry, TABLE};
use super::key::Key;

/// The keys of each entry of the command table, in its order.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(pub Vec<Vec<Key>>);

impl Keymap {
    pub fn command(&self, context: Context, key: Key) -> Option<Command> {
        self.bindings()
            .find(|(entry, keys)| entry.context == context && keys.contains(&key))
            .map(|(entry, _)| entry.command)
    }

    pub fn keys(&self, context: Context, command: Command) -> &[Key] {
        &self.0[index_of(context, command)]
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

pub fn index_of(context: Context, command: Command) -> usize {
    TABLE
        .iter()
        .position(|entry| entry.context == context && entry.command == command)
        .expect("the command is in this context")
}
