//! The files of `config/`, built into the binary. A test checks them, so a launch need not.
//!
//! The build script uses this file too, so it imports nothing from the crate.

use std::cell::LazyCell;

use serde_json::Value;

pub const FILES: [&str; 6] = [
    include_str!("../../config/constants.toml"),
    include_str!("../../config/keys.toml"),
    include_str!("../../config/theme.toml"),
    include_str!("../../config/monsters.toml"),
    include_str!("../../config/items.toml"),
    include_str!("../../config/traps.toml"),
];
pub const TEMPLATES: &str = include_str!("../../config/templates.toml");

pub const RULESETS: [(&str, &str); 3] = [
    ("amulet", include_str!("../../config/rulesets/amulet.toml")),
    ("orb", include_str!("../../config/rulesets/orb.toml")),
    ("descent", include_str!("../../config/rulesets/descent.toml")),
];

pub const KEY_LAYOUTS: [(&str, &str); 3] = [
    ("Default", ""),
    ("WASD", include_str!("../../config/layouts/wasd.toml")),
    ("Number pad only", include_str!("../../config/layouts/numpad.toml")),
];

/// The tables whose entries a user can add to.
pub const CATALOGS: [&str; 3] = ["monsters", "items", "traps"];

pub fn parse(text: &str) -> Value {
    toml::from_str(text).expect("the built-in config is valid TOML")
}

/// The later wins, value by value. A list is one value.
pub fn merge(base: &mut Value, layer: Value) {
    match (base, layer) {
        (Value::Object(base), Value::Object(layer)) => {
            for (name, value) in layer {
                merge(base.entry(name).or_insert(Value::Null), value);
            }
        }
        (base, layer) => *base = layer,
    }
}

/// Gives each kind the fields that it leaves out. The first `complete` of each catalog have them already.
pub fn complete_kinds(tree: &mut Value, complete: [usize; 3]) {
    let templates = LazyCell::new(|| parse(TEMPLATES));
    for (catalog, complete) in CATALOGS.into_iter().zip(complete) {
        for (id, kind) in tree[catalog].as_object_mut().into_iter().flatten().skip(complete) {
            let Some(kind) = kind.as_object_mut() else { continue };
            kind.entry("name").or_insert_with(|| name_from(id).into());
            for (field, value) in templates[catalog].as_object().into_iter().flatten() {
                kind.entry(field).or_insert_with(|| value.clone());
            }
        }
    }
}

/// Never blank and never padded, like a name that the user writes.
fn name_from(id: &str) -> String {
    let name = id.replace('_', " ");
    if name.trim().is_empty() { id.trim() } else { name.trim() }.to_owned()
}

/// The first line of a ruleset's file says what it is for.
pub fn purpose(ruleset: &str) -> &str {
    ruleset.lines().next().unwrap_or_default().trim_start_matches("# ")
}
