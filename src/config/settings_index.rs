//! The settings as the settings screen lists them: each with its value, default, meaning and range.

use std::sync::Arc;

use serde_json::Value;

use super::sources::ConfigSources;
use super::tree::{SettingPath, child_path, leaves, path_of, value_at};
use super::{schema, write};
use crate::rules::Rules;
use crate::text::figures::KindFigures;
use crate::text::listed;

/// These sections are changed most often, so they are listed first, in this order.
const FIRST_SECTIONS: [&str; 4] = ["gold", "monsters", "spawn", "player"];

/// A search lists a field that has no value only this many levels below the table that is searched.
const MAX_LEVELS_FOR_UNSET: usize = 2;

/// All the settings in force, ready to be browsed table by table.
pub struct SettingsIndex {
    schema: &'static Value,
    values: Value,
    /// The values as they would be without the user's file.
    defaults: Value,
    /// The values of the user's file alone.
    user_file: Value,
    rules: Arc<Rules>,
    /// The rules as they would be without the user's file.
    default_rules: Arc<Rules>,
}

/// A setting, or a table of them.
#[derive(Clone, Debug)]
pub struct SettingEntry {
    pub path: SettingPath,
    pub description: String,
    /// How many settings the user's file has at or below this path.
    pub changed_count: usize,
    /// It is `None` for a table.
    pub field: Option<SettingField>,
}

/// The value of a single setting, and what else it could be.
#[derive(Clone, Debug)]
pub struct SettingField {
    /// The value as it would be typed. It is empty if the setting is left out.
    pub value: String,
    pub default: String,
    /// The values that it takes, in words, such as "0 to 100".
    pub allowed_values: String,
    /// All that it can be, if that is a few words.
    pub choices: Vec<String>,
    /// Whether it is a number or dice, and so can be relative.
    pub is_number: bool,
}

impl SettingsIndex {
    pub fn new(sources: &ConfigSources) -> Self {
        let loaded = sources.load();
        let without_file = sources.load_text("");
        Self {
            schema: schema::canonical(),
            values: loaded.tree(),
            defaults: without_file.tree(),
            user_file: loaded.user_file,
            rules: loaded.config.rules,
            default_rules: without_file.config.rules,
        }
    }

    /// Lists what the table at `path` holds.
    pub fn children(&self, path: &[String]) -> Vec<SettingEntry> {
        let Some(schema) = schema::at(self.schema, path) else {
            return Vec::new();
        };
        let values = value_at(&self.values, path).unwrap_or(&Value::Null);
        let mut names = schema::child_names(schema, values);
        match path {
            [] => {
                // The keys, the ruleset and the mods have screens of their own.
                names.retain(|&name| !schema::is_header(name) && name != "keys");
                names.retain(|&name| values.get(name).is_some());
                names.sort_by_key(|name| section_rank(name));
            }
            // `base` is used up when the layers are merged, so it has no value to show.
            [catalog, _id] if schema::is_catalog(catalog) => names.retain(|&name| name != "base"),
            _ => {}
        }

        let mut entries = Vec::new();
        for name in names {
            if let Some(child) = schema::child(schema, name) {
                entries.push(self.entry(child_path(path, name), child));
            }
        }
        entries
    }

    /// Lists all that is below `path`, at any depth. The shallower entries come first.
    pub fn descendants(&self, path: &[String]) -> Vec<SettingEntry> {
        let mut entries = self.children(path);
        let mut next = 0;
        while let Some(entry) = entries.get(next) {
            if entry.field.is_none() {
                entries.extend(self.children(&entry.path));
            }
            next += 1;
        }
        entries
    }

    /// Lists what a search of the table at `path` looks through.
    pub fn searchable(&self, path: &[String]) -> Vec<SettingEntry> {
        let mut entries = self.descendants(path);
        // The many fields that each monster or item leaves out would crowd a search.
        entries.retain(|entry| {
            let is_unset = entry
                .field
                .as_ref()
                .is_some_and(|field| field.value.is_empty());
            !is_unset || entry.path.len() <= path.len() + MAX_LEVELS_FOR_UNSET
        });
        if path.is_empty() {
            let keys = &self.schema["properties"]["keys"];
            entries.push(self.entry(path_of(&["keys"]), keys));
            entries.push(self.entry(path_of(&["keys", "layout"]), &keys["properties"]["layout"]));
        }
        entries
    }

    /// Returns the figures of the monster or region that `path` is in, and how the user's file has
    /// changed them.
    pub fn figures(&self, path: &[String]) -> Option<KindFigures> {
        let [catalog, id, ..] = path else {
            return None;
        };
        KindFigures::of(catalog, id.parse().ok()?, &self.rules, &self.default_rules)
    }

    fn entry(&self, path: SettingPath, schema: &Value) -> SettingEntry {
        // A kind has no description in the schema, but may have one of its own.
        let value = value_at(&self.values, &path).unwrap_or(&Value::Null);
        let description = value["description"].as_str();
        let description = description.or(schema["description"].as_str());

        let field = if schema::is_table(schema) {
            None
        } else {
            Some(self.field(&path, schema))
        };
        SettingEntry {
            description: description.unwrap_or_default().replace('\n', " "),
            changed_count: value_at(&self.user_file, &path).map_or(0, |set| leaves(set).len()),
            field,
            path,
        }
    }

    fn field(&self, path: &[String], schema: &Value) -> SettingField {
        let choices = if schema["type"] == "boolean" {
            vec!["true", "false"]
        } else {
            schema::choices(schema)
        };
        SettingField {
            value: as_typed(value_at(&self.values, path)),
            default: as_typed(value_at(&self.defaults, path)),
            allowed_values: allowed_values(schema),
            choices: choices.into_iter().map(str::to_owned).collect(),
            is_number: schema::is_number(schema) || schema::is_dice(schema),
        }
    }
}

/// Puts `FIRST_SECTIONS` first, then the other rules, and then the look.
fn section_rank(name: &str) -> usize {
    match FIRST_SECTIONS.iter().position(|&first| first == name) {
        Some(position) => position,
        None if schema::is_rules_section(name) => FIRST_SECTIONS.len(),
        None => FIRST_SECTIONS.len() + 1,
    }
}

/// Writes a value as it would be typed at a prompt, where text needs no quotes.
fn as_typed(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(value) => write::inline(value).to_string(),
    }
}

fn allowed_values(schema: &Value) -> String {
    let choices = schema::choices(schema);
    if !choices.is_empty() {
        return listed(&choices, "or");
    }
    if schema["type"] == "array" {
        return format!("a list of {}", allowed_values(&schema["items"]));
    }
    if schema::is_number(schema) {
        let range = schema::range(schema);
        let unit = if schema::is_percent(schema) { "%" } else { "" };
        return format!("{} to {}{unit}", range.start(), range.end());
    }

    let words = if schema["type"] == "boolean" {
        "true or false"
    } else if schema::is_table(schema) {
        "tables"
    } else {
        match schema["format"].as_str() {
            Some("dice") => "dice such as 2d8+3",
            Some("color") => "a colour's name, or #rrggbb",
            Some("glyph") => "one character",
            _ => "text",
        }
    };
    words.to_owned()
}
