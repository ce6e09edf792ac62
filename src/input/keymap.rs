//! Which key does what.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::commands::{Entry, TABLE};
use super::key::{Code, Key};
use super::screens::Command;

#[derive(Clone, Debug, PartialEq)]
pub struct Keymap {
    /// The name of the layout beneath the user's bindings.
    pub layout: &'static str,
    /// The keys of each entry of the command table, in its order.
    pub keys: Vec<Vec<Key>>,
    /// Keys of the dashboard that play a list of actions.
    pub macros: BTreeMap<Key, Vec<&'static str>>,
}

impl Keymap {
    /// What `key` does on the screen whose commands are `C`.
    pub fn command<C: TryFrom<Command>>(&self, key: Key) -> Option<C> {
        let is_meant = |(entry, keys): &(&Entry, &[Key])| {
            keys.contains(&key) || key.code == Code::Action(entry.name)
        };
        self.bindings()
            .filter(is_meant)
            .find_map(|(entry, _)| entry.command.try_into().ok())
    }

    pub fn keys(&self, command: impl Into<Command>) -> &[Key] {
        &self.keys[index_of(command.into())]
    }

    /// On any screen.
    pub fn binds(&self, key: Key) -> bool {
        self.macros.contains_key(&key) || self.keys.iter().any(|keys| keys.contains(&key))
    }

    pub fn bindings(&self) -> impl Iterator<Item = (&'static Entry, &[Key])> {
        TABLE.iter().zip(self.keys.iter().map(Vec::as_slice))
    }

    /// The other actions that would lose `key` if `entry` took it.
    pub fn rivals_of(&self, entry: &Entry, key: Key) -> Vec<&'static Entry> {
        let is_rival = |other: &Entry| other != entry && other.context.overlaps(entry.context);
        self.bindings()
            .filter(|(other, keys)| keys.contains(&key) && is_rival(other))
            .map(|(other, _)| other)
            .collect()
    }

    /// As the `keys` table of a config.
    pub fn tree(&self) -> Value {
        let mut tree = json!({ "layout": self.layout });
        for (entry, keys) in self.bindings() {
            tree[entry.context.name()][entry.name] = keys.iter().map(Key::to_string).collect();
        }
        for (key, actions) in &self.macros {
            tree["macros"][key.to_string()] = json!(actions);
        }
        tree
    }
}

pub fn index_of(command: Command) -> usize {
    TABLE
        .iter()
        .position(|entry| entry.command == command)
        .expect("the table has every command")
}
