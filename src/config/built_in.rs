//! The files of `config/`, as the build script has prepared them. A test checks them, so a launch need not.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::rules::Rules;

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
    parse(text_of(ruleset))
}

/// Only the `wanted` sections of that. The rules are most of it, and a launch seldom needs them as a tree.
pub fn sections(ruleset: &str, wanted: impl Fn(&str) -> bool) -> Value {
    let all: BTreeMap<&str, &RawValue> = parse(text_of(ruleset));
    all.into_iter()
        .filter(|(name, _)| wanted(name))
        .map(|(name, json)| (name, parse::<Value>(json.get())))
        .collect()
}

pub fn rules(ruleset: &str) -> Rules {
    parse(text_of(ruleset))
}

fn text_of(ruleset: &str) -> &'static str {
    find(RULESETS, ruleset)
        .expect("the name has been looked up")
        .text
}

/// For each catalog that has them, the values of the fields that a new kind leaves out.
pub fn templates() -> Value {
    parse(TEMPLATES)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> T {
    serde_json::from_slice(json.as_bytes()).expect("the build script wrote JSON")
}
