//! The keys of a layout, on which the user's bindings go.

use serde_json::Value;

use super::built_in::BuiltIn;
use crate::input::commands::{Entry, TABLE};
use crate::input::{Code, Command, GameCommand, Key, Keymap};

/// In a list of keys, it stands for the layout's.
pub const DEFAULT_KEYS: &str = "default";

/// The keys that a tree of settings lists for an action.
pub fn listed<'a>(tree: &'a Value, entry: &Entry) -> Option<&'a Vec<Value>> {
    tree["keys"][entry.context.name()][entry.name].as_array()
}

/// Without repeats, and without `default`.
pub fn parsed(list: &[Value]) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for key in list.iter().filter_map(|key| key.as_str()?.parse().ok()) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

/// A layout lists only the actions that it moves, and takes their keys from the others. One that is left
/// with none gets a spare, so that no layout falls behind when an action is added.
/// The run keys are not in it, since they follow the move keys that the user ends up with.
pub fn keymap(layout: &'static BuiltIn, defaults: &Value) -> Keymap {
    let own: Value = serde_json::from_str(layout.text).expect("the build script wrote JSON");
    let usual = |entry: &Entry| listed(defaults, entry).map_or(Vec::new(), |list| parsed(list));
    let mut keymap = Keymap {
        layout: layout.name,
        keys: TABLE.iter().map(usual).collect(),
        macros: Default::default(),
    };
    for (index, entry) in TABLE.iter().enumerate() {
        let keys = match entry.command {
            Command::Game(GameCommand::Run(dir)) => keymap
                .keys(GameCommand::Move(dir))
                .iter()
                .filter_map(|key| key.shifted())
                .collect(),
            _ => listed(&own, entry).map_or(Vec::new(), |list| parsed(list)),
        };
        if !keys.is_empty() {
            let rivals = TABLE
                .iter()
                .zip(&mut keymap.keys)
                .filter(|(other, _)| other.context.overlaps(entry.context));
            rivals.for_each(|(_, held)| held.retain(|key| !keys.contains(key)));
            keymap.keys[index] = keys;
        }
    }
    for (index, entry) in TABLE.iter().enumerate() {
        if keymap.keys[index].is_empty() {
            let with_alt = usual(entry).into_iter().map(|key| Key { alt: true, ..key });
            let mut spares =
                with_alt.chain((2..=24).map(|number| Key::plain(Code::Function(number))));
            keymap.keys[index] =
                Vec::from_iter(spares.find(|&key| keymap.rivals_of(entry, key).is_empty()));
        }
    }
    for (entry, keys) in TABLE.iter().zip(&mut keymap.keys) {
        if matches!(entry.command, Command::Game(GameCommand::Run(_))) {
            keys.clear();
        }
    }
    keymap
}
