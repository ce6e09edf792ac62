//! Finds what differs: between a config and its built-in ruleset, and between two sets of rules.

use serde_json::{Map, Value, json};

use super::loaded::LoadedConfig;
use super::merge::{add_default_name, copy_kind};
use super::setting::dotted_key;
use super::sources::ConfigSources;
use super::tree::{self, child_path, entries, leaves, value_at};
use super::{built_in, write};
use crate::rules::Rules;

impl LoadedConfig {
    /// Returns what differs from the built-in ruleset, as a config file that needs no other.
    pub fn diff(&self) -> Value {
        let built_in = ConfigSources::default().with_ruleset(self.config.base_ruleset);
        let defaults = built_in.load().tree();
        let templates = built_in::templates();

        let mut diff = json!({});
        for (name, value) in entries(&self.tree()) {
            let changed = if name == "rules" {
                Some(value.clone())
            } else if name == "keys" {
                self.changed_keys(&defaults["keys"])
            } else if let Some(template) = templates.get(name) {
                changed_kinds(value, &defaults[name], template)
            } else {
                changes(value, &defaults[name])
            };
            if let Some(changed) = changed {
                diff[name] = changed;
            }
        }
        diff
    }

    /// Returns only the bindings that differ from the defaults, if they alone give the same
    /// keymap. If not, it returns them all: a binding that repeats a default can be what keeps
    /// another from taking its key.
    fn changed_keys(&self, defaults: &Value) -> Option<Value> {
        let fewest = changes(&self.layer_keys, defaults);
        let as_file = write::to_toml(&json!({ "keys": fewest }));
        let keymap = ConfigSources::default().load_text(&as_file).config.keymap;
        if keymap == self.config.keymap {
            fewest
        } else {
            Some(self.layer_keys.clone())
        }
    }
}

/// Returns what must be merged over `old` to give `new`, if anything.
fn changes(new: &Value, old: &Value) -> Option<Value> {
    if new == old || new.is_null() {
        return None;
    }
    if !new.is_object() || !old.is_object() {
        return Some(new.clone());
    }
    let mut changed = Map::new();
    for (name, value) in entries(new) {
        if let Some(change) = changes(value, &old[name]) {
            changed.insert(name.to_owned(), change);
        }
    }
    (!changed.is_empty()).then(|| changed.into())
}

/// Returns what must be merged over the catalog `old` to give the catalog `new`, if anything.
fn changed_kinds(new: &Value, old: &Value, template: &Value) -> Option<Value> {
    let mut changed = Map::new();
    for (id, kind) in entries(new) {
        if *kind != old[id] {
            changed.insert(id.to_owned(), write_kind(id, new, old, template));
        }
    }
    (!changed.is_empty()).then(|| changed.into())
}

/// Writes the kind `id` of the catalog `new` as a change to the catalog `old`.
fn write_kind(id: &str, new: &Value, old: &Value, template: &Value) -> Value {
    let kind = &new[id];
    let usual_start = old.get(id).unwrap_or(template);
    if let Some(written) = changes_to_kind(kind, id, usual_start.clone()) {
        return written;
    }

    // The kind lacks a field of its usual start, so it must be a copy of some other kind.
    for (base, original) in entries(old) {
        // Only a kind that is unchanged will do, since a copy inherits any changes to its base.
        if new[base] == *original
            && let Some(mut written) = changes_to_kind(kind, id, copy_kind(original, &old[id]))
        {
            written["base"] = base.into();
            return written;
        }
    }
    kind.clone()
}

/// Returns what must be merged over `start` to give `kind`. No layer can take a field away, so this
/// returns `None` if `start` has a field that `kind` lacks.
fn changes_to_kind(kind: &Value, id: &str, mut start: Value) -> Option<Value> {
    add_default_name(&mut start, id);
    for (path, _) in leaves(&start) {
        // The merge gives every kind a name, even in a catalog that has no such field. So a
        // missing name does not count.
        if value_at(kind, &path).is_none() && path != ["name"] {
            return None;
        }
    }
    Some(changes(kind, &start).unwrap_or(json!({})))
}

/// A setting in which two sets of rules differ, with both values as text.
#[derive(Debug)]
pub struct RuleDifference {
    pub key: String,
    pub old: String,
    pub new: String,
}

/// Lists the settings that differ. A table that only one side has counts as one setting.
pub fn rule_differences(old: &Rules, new: &Rules) -> Vec<RuleDifference> {
    let mut found = Vec::new();
    collect_differences(&json!(old), &json!(new), &[], &mut found);
    found
}

fn collect_differences(old: &Value, new: &Value, path: &[String], found: &mut Vec<RuleDifference>) {
    if old.is_object() && new.is_object() {
        let added_names = tree::names(new).filter(|name| old.get(name).is_none());
        for name in tree::names(old).chain(added_names) {
            collect_differences(&old[name], &new[name], &child_path(path, name), found);
        }
    } else if old != new {
        found.push(RuleDifference {
            key: dotted_key(path),
            old: short_text(old),
            new: short_text(new),
        });
    }
}

fn short_text(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Object(_) | Value::Array(_) => "…".to_owned(),
        _ => write::inline(value).to_string(),
    }
}
