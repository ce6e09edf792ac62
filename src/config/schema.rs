//! The JSON Schema of the config, made from the types, and the questions that are asked of it.
//! The checker, the settings screen, editors and the docs all read it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::built_in::{self, BuiltIn, LAYOUTS, MODS, RULESETS};
use super::layouts::DEFAULT_KEYS;
use super::{settings, tree};
use crate::input::GameCommand;
use crate::input::commands::{COMMANDS, KeyContext};
use crate::rules::sections::{ConfigSection, SECTIONS, catalogs};

/// A macro plays at most this many actions.
const MAX_MACRO: usize = 50;

/// The settings above every table of a file. They choose the layers, or describe their own layer.
const HEADER: &[ConfigSection] = &[
    section(
        "rules",
        || name_or_path(RULESETS),
        "The ruleset to lay over the defaults: a name, or the path of a file.",
    ),
    section(
        "mods",
        || json!({ "type": "array", "items": name_or_path(MODS) }),
        "Mods to lay over it, in order: names or paths.",
    ),
    section(
        "class",
        || json!({ "type": "string", "format": "id" }),
        "The class of new heroes, where the ruleset has classes.",
    ),
    section(
        "title",
        || json!({ "type": "string", "maxLength": 60 }),
        "What a ruleset or mod is called, in the new-run form and with the scores.",
    ),
    section(
        "description",
        || json!({ "type": "string", "maxLength": 300 }),
        "What a ruleset or mod is for.",
    ),
];

/// The tables that are not rules.
const KEYS_AND_LOOK: &[ConfigSection] = &[
    section("keys", keys_schema, "Key bindings."),
    ConfigSection::table::<settings::ThemeChoice>("theme", "Which colours and glyphs to use."),
    ConfigSection::table::<settings::LayoutSettings>("layout", "The panes of the dashboard."),
    ConfigSection::table::<settings::UiSettings>("ui", "Comforts."),
    ConfigSection::table::<settings::LogSettings>("log", "The message log."),
    ConfigSection::table::<settings::Themes>("themes", "The colours of each theme."),
    ConfigSection::table::<settings::GlyphSets>("glyphs", "The glyphs of the map."),
];

const fn section(
    name: &'static str,
    schema: fn() -> Value,
    description: &'static str,
) -> ConfigSection {
    ConfigSection {
        name,
        description,
        schema,
        is_catalog: false,
    }
}

/// Whether `name` is a setting that stands above every table, such as `rules` or `title`.
pub fn is_header(name: &str) -> bool {
    HEADER.iter().any(|section| section.name == name)
}

/// Whether the section `name` holds rules, which a run keeps.
pub fn is_rules_section(name: &str) -> bool {
    SECTIONS.iter().any(|section| section.name == name)
}

/// Whether the section `name` is the player's own business, which no ruleset or mod may set.
pub fn is_personal(name: &str) -> bool {
    // The glyphs are the one part of the look that a ruleset or mod may change.
    name != "glyphs" && KEYS_AND_LOOK.iter().any(|section| section.name == name)
}

/// Whether the section `name` holds kinds by id.
pub fn is_catalog(name: &str) -> bool {
    catalogs().any(|catalog| catalog == name)
}

/// Returns the whole schema. It describes each value in its one canonical form, and
/// `editor_schema` adds the other spellings.
pub fn canonical() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| partial(|_| true));
    &SCHEMA
}

/// Returns the schema of the `wanted` sections. The others have only their names and descriptions,
/// since making a section's schema takes time.
pub fn partial(wanted: impl Fn(&str) -> bool) -> Value {
    let mut sections = Map::new();
    for section in HEADER.iter().chain(KEYS_AND_LOOK).chain(SECTIONS) {
        let mut schema = if wanted(section.name) {
            section_schema(section)
        } else {
            json!({})
        };
        schema["description"] = section.description.into();
        sections.insert(section.name.to_owned(), schema);
    }

    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Undercroft config",
        "type": "object",
    });
    schema["properties"] = sections.into();
    schema
}

fn section_schema(section: &ConfigSection) -> Value {
    let mut schema = (section.schema)();
    if section.is_catalog {
        schema["additionalProperties"]["properties"]["base"] = json!({
            "description": "The id of a kind to start as a copy of, except for its name.",
            "type": "string",
            "format": "id",
        });
    }
    schema
}

fn name_or_path(shipped: &[BuiltIn]) -> Value {
    json!({ "type": "string", "examples": built_in::names(shipped) })
}

fn keys_schema() -> Value {
    let mut tables = json!({});
    tables["layout"] = json!({
        "description": "The keys that your own bindings go on top of.",
        "type": "string",
        "enum": built_in::names(LAYOUTS),
    });
    for context in KeyContext::ALL {
        tables[context.name()] = bindings_schema(context);
    }
    tables["macros"] = macros_schema();
    json!({ "type": "object", "properties": tables })
}

fn bindings_schema(context: KeyContext) -> Value {
    let key = json!({ "type": ["string", "integer"], "format": "key", "examples": [DEFAULT_KEYS] });
    let mut commands = json!({});
    for command in context.commands() {
        commands[command.name] =
            json!({ "description": command.description, "type": "array", "items": key });
    }
    json!({ "description": context.title(), "type": "object", "properties": commands })
}

fn macros_schema() -> Value {
    // Two sorts of command cannot be a step: `count` waits for digits, which a macro cannot
    // type, and the global commands, such as `suspend`, are for the terminal and not the game.
    let steps: BTreeSet<&str> = COMMANDS
        .iter()
        .filter(|entry| entry.context != KeyContext::Global)
        .filter(|entry| entry.command != GameCommand::Count.into())
        .map(|entry| entry.name)
        .collect();
    json!({
        "description": "Keys that play a list of actions.",
        "type": "object",
        "propertyNames": { "type": "string", "format": "key" },
        "additionalProperties": {
            "type": "array",
            "maxItems": MAX_MACRO,
            "items": { "type": "string", "enum": steps },
        },
    })
}

/// Returns the words that a setting can be, or nothing if it is not one of a few words.
pub fn choices(schema: &Value) -> Vec<&str> {
    let listed = tree::items(&schema["enum"]).iter();
    let mut words: Vec<&str> = listed.filter_map(Value::as_str).collect();
    words.extend(schema["const"].as_str());
    words.extend(variants(schema).iter().flat_map(choices));
    words
}

/// Returns the schema of each variant of an enum, or nothing for another type.
pub fn variants(schema: &Value) -> &[Value] {
    tree::items(&schema["oneOf"])
}

pub fn has_variants(schema: &Value) -> bool {
    !variants(schema).is_empty()
}

/// Returns the name and the schema of each field of a table.
pub fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    tree::entries(&schema["properties"])
}

pub fn field_names(schema: &Value) -> impl Iterator<Item = &str> {
    tree::names(&schema["properties"])
}

/// Returns the names of the fields that a table must have.
pub fn required(schema: &Value) -> impl Iterator<Item = &str> {
    let names = tree::items(&schema["required"]).iter();
    names.filter_map(Value::as_str)
}

/// Returns the field that a table may have in place of the required field `name`.
pub fn alternative_to<'a>(schema: &'a Value, name: &str) -> Option<&'a str> {
    schema["properties"][name]["optional_with"].as_str()
}

/// Returns the names of a table's fields, or for a map such as a catalog, the names in `value`.
pub fn child_names<'a>(schema: &'a Value, value: &'a Value) -> Vec<&'a str> {
    tree::names(schema.get("properties").unwrap_or(value)).collect()
}

/// Returns the schema of what a table holds under `name`: a field, or an entry of a map.
pub fn child<'a>(schema: &'a Value, name: &str) -> Option<&'a Value> {
    let field = schema["properties"].get(name);
    field.or_else(|| map_entry(schema))
}

/// Returns the schema of the entries, if `schema` is that of a map.
pub fn map_entry(schema: &Value) -> Option<&Value> {
    let entry = &schema["additionalProperties"];
    entry.is_object().then_some(entry)
}

/// Returns the schema of the setting or table at `path`.
pub fn at<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    let mut schema = root;
    for name in path {
        schema = child(schema, name)?;
    }
    Some(schema)
}

pub fn is_table(schema: &Value) -> bool {
    schema["type"] == "object" || variants(schema).iter().any(is_table)
}

pub fn is_number(schema: &Value) -> bool {
    is_integer(schema) || schema["type"] == "number"
}

pub fn is_integer(schema: &Value) -> bool {
    schema["type"] == "integer"
}

pub fn is_dice(schema: &Value) -> bool {
    schema["format"] == "dice"
}

pub fn is_percent(schema: &Value) -> bool {
    schema["unit"] == "percent"
}

/// Returns the least and the most that a number can be.
pub fn range(schema: &Value) -> RangeInclusive<f64> {
    let min = schema["minimum"].as_f64().unwrap_or(0.0);
    let max = schema["maximum"].as_f64().unwrap_or(f64::from(i32::MAX));
    min..=max
}

/// Returns `number` as JSON, without a decimal point if the setting is an integer.
pub fn number_value(number: f64, schema: &Value) -> Value {
    if is_integer(schema) {
        json!(number as i64)
    } else {
        json!(number)
    }
}
