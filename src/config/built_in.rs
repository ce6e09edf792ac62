//! The rulesets, mods and key layouts of `config/`, as the build script has prepared them.
//!
//! The rulesets are loaded unchecked. `tests/built_in.rs` checks them, so that a launch need not.

use serde::Deserialize;
use serde_json::Value;

use crate::rules::Rules;

// Defines `DEFAULT_RULESET`, `RULESETS`, `WITHOUT_RULES`, `MODS`, `LAYOUTS` and `TEMPLATES`.
include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The ruleset that equals the defaults. A ruleset's file builds on it unless it names another.
pub const BASE_RULESET: &str = "amulet";

/// A ruleset, mod or key layout that ships with the game.
#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// A mod's TOML, a layout's JSON, or the JSON of all the settings under a ruleset.
    pub(super) text: &'static str,
}

pub fn find(list: &'static [BuiltIn], name: &str) -> Option<&'static BuiltIn> {
    list.iter().find(|built_in| built_in.name == name)
}

pub fn names(list: &[BuiltIn]) -> Vec<&'static str> {
    list.iter().map(|built_in| built_in.name).collect()
}

pub fn is_built_in_ruleset(ruleset: &str) -> bool {
    find(RULESETS, ruleset).is_some()
}

/// Reads a built-in ruleset straight into the typed rules.
pub fn rules(ruleset: &str) -> Rules {
    parse(json_of(RULESETS, ruleset))
}

/// Returns all the settings under a built-in ruleset, for layers that change its rules.
pub fn tree(ruleset: &str) -> Value {
    parse(json_of(RULESETS, ruleset))
}

/// Returns only the keys and the look, which are a small part of the text.
pub fn tree_without_rules(ruleset: &str) -> Value {
    parse(json_of(WITHOUT_RULES, ruleset))
}

/// Returns a table for each catalog, with the values of the fields that a new kind leaves out.
pub fn templates() -> Value {
    parse(TEMPLATES)
}

pub fn layout_tree(layout: &BuiltIn) -> Value {
    parse(layout.text)
}

fn json_of(list: &'static [BuiltIn], ruleset: &str) -> &'static str {
    let built_in = find(list, ruleset).expect("the name has been looked up");
    built_in.text
}

/// Uses `from_slice`, as the saves do. With `from_str` here, the binary would hold a second
/// copy of the code that reads the rules.
fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> T {
    serde_json::from_slice(json.as_bytes()).expect("the build script wrote JSON")
}
