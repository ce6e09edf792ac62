//! Reads the settings from layers of TOML: the built-in defaults, a ruleset, mods, the user's file,
//! and then each `--set`. A later layer wins over an earlier one.
//!
//! [`ConfigSources::load`] is the way in, and `load.rs` lists its steps. Loading never
//! fails: a bad value is left out and reported as a [`ConfigProblem`], so the result can
//! always be played.

mod bindings;
mod blame;
mod built_in;
mod checker;
mod diff;
mod edit;
pub mod editor_schema;
mod hints;
mod incomplete;
mod key_hints;
mod layer;
mod layouts;
mod load;
mod loaded;
mod merge;
mod overlay;
mod problem;
mod relative;
mod scalar;
pub mod schema;
mod search;
mod setting;
pub mod settings;
mod settings_index;
mod source_text;
mod sources;
mod stack;
#[cfg(test)]
mod tests;
mod tree;
mod untrusted;
mod user_file;
mod validate;
mod warnings;
pub mod write;

pub use built_in::{BuiltIn, LAYOUTS, MODS, RULESETS, is_built_in_ruleset};
pub use diff::{RuleDifference, rule_differences};
pub use edit::FileEdit;
pub use loaded::{Config, LoadedConfig};
pub use problem::ConfigProblem;
pub use search::SettingsSearch;
pub use setting::{Setting, dotted_key, parse_key};
pub use settings::Settings;
pub use settings_index::{SettingEntry, SettingField, SettingsIndex};
pub use source_text::parse_typed_value;
pub use sources::ConfigSources;
pub use stack::RulesLabel;
pub use untrusted::{check_stored_rules, check_untrusted_rules};
pub use user_file::{EditError, FileRevision};

/// Loads `text` as the user's file. It builds on `amulet` unless it names another ruleset.
#[cfg(any(test, feature = "internals"))]
pub fn test_load(text: &str) -> LoadedConfig {
    let names_ruleset = text
        .lines()
        .any(|line| line.trim_start().starts_with("rules ="));
    if names_ruleset {
        ConfigSources::default().load_text(text)
    } else {
        let on_amulet = ConfigSources::default().with_setting("rules=amulet");
        on_amulet.load_text(text)
    }
}

/// Returns the rules that [`test_load`] gives, and panics if `text` has an error.
#[cfg(any(test, feature = "internals"))]
pub fn test_rules(text: &str) -> std::sync::Arc<crate::rules::Rules> {
    let loaded = test_load(text);
    assert_eq!(loaded.errors().next(), None);
    loaded.config.rules
}
