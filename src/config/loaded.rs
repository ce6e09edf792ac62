//! The result of loading: the config in force, and what was wrong with its layers.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::merge::merge_tables;
use super::problem::ConfigProblem;
use super::settings::Settings;
use super::stack::RulesLabel;
use super::{built_in, schema, tree};
use crate::input::Keymap;
use crate::input::commands::CommandInfo;
use crate::rules::{Id, Rules};

/// The rules, settings and keys in force, and where they came from.
#[derive(Clone, Debug)]
pub struct Config {
    /// The name of a built-in ruleset, or the full path of a ruleset's file.
    pub ruleset: String,
    /// The title and description of the ruleset.
    pub ruleset_label: RulesLabel,
    /// The ruleset itself if it is built in, or else the built-in one that its file builds on.
    pub base_ruleset: &'static str,
    /// The ruleset that the user's file or a `--set` names. `--rules` may have overruled it.
    pub named_ruleset: Option<String>,
    /// The mods that the user's file or a `--set` names.
    pub named_mods: Vec<String>,
    /// The mods in force, lowest first.
    pub mods: Vec<RulesLabel>,
    /// The class that was asked for, if the rules have it.
    pub class: Option<Id>,
    /// The files of the ruleset and the mods.
    pub files: Vec<PathBuf>,
    pub rules: Arc<Rules>,
    pub settings: Settings,
    pub keymap: Keymap,
    /// The commands whose last key the user has given to another.
    pub commands_without_keys: Vec<&'static CommandInfo>,
}

impl Config {
    pub fn mod_names(&self) -> Vec<String> {
        self.mods.iter().map(|label| label.name.clone()).collect()
    }

    /// Whether both have the same rules, settings and keys, wherever those came from.
    pub fn has_same_values_as(&self, other: &Self) -> bool {
        self.rules == other.rules && self.settings == other.settings && self.keymap == other.keymap
    }

    /// Returns the titles of the ruleset and the mods, such as "Descent + Hard".
    pub fn title(&self) -> String {
        let mut titles = vec![self.ruleset_label.title.as_str()];
        titles.extend(self.mods.iter().map(|label| label.title.as_str()));
        titles.join(" + ")
    }
}

/// A config that can always be played: what `problems` reports as an error has been left out of it.
#[derive(Debug)]
pub struct LoadedConfig {
    pub config: Config,
    pub problems: Vec<ConfigProblem>,
    /// All the layers merged. It lacks the rules unless a layer changes them.
    pub(super) merged: Value,
    /// The `keys` tables of the layers, merged without the defaults.
    pub(super) layer_keys: Value,
    /// The valid values of the user's file. It is null if there is no file.
    pub(super) user_file: Value,
}

impl LoadedConfig {
    pub fn errors(&self) -> impl Iterator<Item = &ConfigProblem> {
        self.problems.iter().filter(|problem| problem.is_error)
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// Returns every setting in force, as a config file that needs no other.
    pub fn tree(&self) -> Value {
        let mut tree = built_in::tree(self.config.base_ruleset);
        for (name, section) in tree::entries(&self.merged) {
            tree[name] = section.clone();
        }
        if let Some(sections) = tree.as_object_mut() {
            sections.retain(|name, _| !schema::is_header(name));
        }

        // Dice have many spellings, and the typed rules know the one to show.
        merge_tables(&mut tree, &json!(self.config.rules));
        tree["rules"] = self.config.base_ruleset.into();
        tree["class"] = json!(self.config.class);
        tree["keys"] = self.config.keymap.to_config_table();
        in_schema_order(&tree, schema::canonical())
    }
}

/// Puts the fields of `value` in the order of `schema`, and drops those that are null or unknown.
fn in_schema_order(value: &Value, schema: &Value) -> Value {
    if !value.is_object() {
        return value.clone();
    }
    let mut ordered = Map::new();
    for name in schema::child_names(schema, value) {
        if let Some(child_schema) = schema::child(schema, name)
            && !value[name].is_null()
        {
            ordered.insert(name.to_owned(), in_schema_order(&value[name], child_schema));
        }
    }
    ordered.into()
}
