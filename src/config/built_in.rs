//! The files of `config/`, as the build script has prepared them. A test checks them, so a launch need not.

use serde_json::Value;

include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The ruleset that the defaults are, and that a ruleset's file builds on unless it names another.
pub const BASE_RULESET: &str = "amulet";

/// A ruleset, mod or key layout that ships with the game.
#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// A mod's TOML; or, as JSON, a layout or all the settings under a ruleset.
    pub(super) text: &'static str,
}

pub fn find(list: &'static [BuiltIn], name: &str) -> Option<&'static BuiltIn> {
    list.iter().find(|built_in| built_in.name == name)
}

pub fn is_built_in(ruleset: &str) -> bool {
    find(RULESETS, ruleset).is_some()
}

/// The defaults, with a built-in ruleset over them.
pub fn tree(ruleset: &str) -> Value {
    parse(find(RULESETS, ruleset).expect("the name has been looked up").text)
}

/// For each catalog that has them, the values of the fields that a new kind leaves out.
pub fn templates() -> Value {
    parse(TEMPLATES)
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).expect("the build script wrote JSON")
}
