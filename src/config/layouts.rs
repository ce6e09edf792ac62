//! Builds the keymap of a key layout, on top of which the user's bindings go.

use std::collections::BTreeMap;

use serde_json::Value;

use super::built_in::{self, BuiltIn};
use super::tree;
use crate::input::commands::{COMMANDS, CommandInfo};
use crate::input::{Command, GameCommand, Key, KeyCode, Keymap};

/// In a list of keys, this word stands for the layout's keys.
pub const DEFAULT_KEYS: &str = "default";

/// Returns the list of keys that `settings` has for a command, or null.
pub fn written_keys<'a>(settings: &'a Value, entry: &CommandInfo) -> &'a Value {
    &settings["keys"][entry.context.name()][entry.name]
}

/// Parses a list of keys and drops repeats. The word `default` in it stands for `default_keys`.
pub fn parse_keys(list: &Value, default_keys: &[Key]) -> Vec<Key> {
    let mut keys = Vec::new();
    for name in tree::items(list).iter().filter_map(Value::as_str) {
        let named = if name == DEFAULT_KEYS {
            default_keys.to_vec()
        } else {
            Vec::from_iter(name.parse::<Key>().ok())
        };
        for key in named {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
    }
    keys
}

/// Returns the keys of `defaults` as `layout` changes them.
///
/// The run commands get no keys here, since they follow the move keys that the user ends up with.
pub fn keymap(layout: &'static BuiltIn, defaults: &Value) -> Keymap {
    let mut keymap = Keymap {
        layout: layout.name,
        keys: COMMANDS
            .iter()
            .map(|entry| keys_in(defaults, entry))
            .collect(),
        macros: BTreeMap::new(),
    };
    move_keys(&mut keymap, &built_in::layout_tree(layout));
    add_spare_keys(&mut keymap, defaults);

    for (entry, keys) in COMMANDS.iter().zip(&mut keymap.keys) {
        if matches!(entry.command, Command::Game(GameCommand::Run(_))) {
            keys.clear();
        }
    }
    keymap
}

fn keys_in(settings: &Value, entry: &CommandInfo) -> Vec<Key> {
    parse_keys(written_keys(settings, entry), &[])
}

/// A layout lists only the commands that it moves, and takes their new keys from the others.
/// The run keys are bound too for now, so that no other command keeps or gets one of them.
fn move_keys(keymap: &mut Keymap, layout: &Value) {
    for (index, entry) in COMMANDS.iter().enumerate() {
        let new_keys = if let Command::Game(GameCommand::Run(dir)) = entry.command {
            let move_keys = keymap.keys(GameCommand::Move(dir));
            move_keys.iter().filter_map(|key| key.shifted()).collect()
        } else {
            keys_in(layout, entry)
        };
        if new_keys.is_empty() {
            continue;
        }
        for (other, keys) in COMMANDS.iter().zip(&mut keymap.keys) {
            if other.context.overlaps(entry.context) {
                keys.retain(|key| !new_keys.contains(key));
            }
        }
        keymap.keys[index] = new_keys;
    }
}

/// Gives each command that has lost all its keys a free one: a default key with Alt, or else a
/// function key. So no layout falls behind when a command is added.
fn add_spare_keys(keymap: &mut Keymap, defaults: &Value) {
    for (index, entry) in COMMANDS.iter().enumerate() {
        if !keymap.keys[index].is_empty() {
            continue;
        }
        let default_keys = keys_in(defaults, entry).into_iter();
        let with_alt = default_keys.map(|key| Key { alt: true, ..key });
        // F1 is left for the help, and F24 is the last function key.
        let function_keys = (2..=24).map(|number| Key::plain(KeyCode::Function(number)));
        let spare = with_alt
            .chain(function_keys)
            .find(|&key| keymap.conflicts_with(entry, key).is_empty());
        keymap.keys[index].extend(spare);
    }
}
