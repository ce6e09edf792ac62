//! The JSON Schema of the config, made from the types. Checks, editors and docs all read it.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::built_in::{BuiltIn, LAYOUTS, MODS, RULESETS};
use super::layouts::DEFAULT_KEYS;
use super::{settings, tree};
use crate::input::GameCommand;
use crate::input::commands::{Context, Entry, TABLE};
use crate::rules::sections::{SECTIONS, Section};

const MAX_MACRO: usize = 50;

/// The settings above every table. They choose the layers, or describe their own.
const CHOICES: &[Section] = &[
    section(
        "rules",
        || one_of(RULESETS),
        "The ruleset to lay over the defaults: a name, or the path of a file.",
    ),
    section(
        "mods",
        || json!({ "type": "array", "items": one_of(MODS) }),
        "Mods to lay over it, in order: names or paths.",
    ),
    section(
        "class",
        || json!({ "type": "string", "format": "id" }),
        "The class of new heroes, where the ruleset has classes.",
    ),
    section(
        "title",
        || text(60),
        "What a ruleset or mod is called, in the new-run form and with the scores.",
    ),
    section("description", || text(300), "What a ruleset or mod is for."),
];

/// The tables that are not rules.
const LOOK: &[Section] = &[
    section("keys", keys, "Key bindings."),
    Section::table::<settings::ThemeChoice>("theme", "Which colours and glyphs to use."),
    Section::table::<settings::LayoutSettings>("layout", "The panes of the dashboard."),
    Section::table::<settings::Ui>("ui", "Comforts."),
    Section::table::<settings::LogSettings>("log", "The message log."),
    Section::table::<settings::Themes>("themes", "The colours of each theme."),
    Section::table::<settings::GlyphSets>("glyphs", "The glyphs of the map."),
];

const fn section(name: &'static str, schema: fn() -> Value, description: &'static str) -> Section {
    Section {
        name,
        description,
        schema,
        is_catalog: false,
    }
}

pub fn sections() -> impl Iterator<Item = &'static Section> {
    CHOICES.iter().chain(LOOK).chain(SECTIONS)
}

pub fn is_choice(name: &str) -> bool {
    CHOICES.iter().any(|section| section.name == name)
}

pub fn is_rules(name: &str) -> bool {
    SECTIONS.iter().any(|section| section.name == name)
}

pub fn is_catalog(name: &str) -> bool {
    SECTIONS
        .iter()
        .any(|section| section.name == name && section.is_catalog)
}

/// The tree as it is once every value is in its one canonical form.
pub fn canonical() -> Value {
    partial(|_| true)
}

/// The sections that are not `wanted` have only their names and descriptions.
pub fn partial(wanted: impl Fn(&str) -> bool) -> Value {
    let describe = |section: &Section| {
        let mut schema = if wanted(section.name) {
            of_section(section)
        } else {
            Value::Null
        };
        schema["description"] = section.description.into();
        (section.name.to_owned(), schema)
    };
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "Undercroft config", "type": "object" });
    schema["properties"] = Value::Object(sections().map(describe).collect());
    schema
}

fn of_section(section: &Section) -> Value {
    let mut schema = (section.schema)();
    if section.is_catalog {
        let description = "The id of a kind to start as a copy of, except for its name.";
        schema["additionalProperties"]["properties"]["base"] =
            json!({ "description": description, "type": "string", "format": "id" });
    }
    schema
}

fn one_of(built_in: &[BuiltIn]) -> Value {
    json!({ "type": "string", "examples": built_in.iter().map(|it| it.name).collect::<Value>() })
}

fn text(most: usize) -> Value {
    json!({ "type": "string", "maxLength": most })
}

fn keys() -> Value {
    let table = |context: Context| {
        let key =
            json!({ "type": ["string", "integer"], "format": "key", "examples": [DEFAULT_KEYS] });
        let action = |description: &str| json!({ "description": description, "type": "array", "items": key });
        let actions: Map<String, Value> = context
            .commands()
            .map(|it| (it.name.to_owned(), action(it.description)))
            .collect();
        (
            context.name().to_owned(),
            json!({ "description": context.title(), "type": "object", "properties": actions }),
        )
    };
    let layouts: Value = LAYOUTS.iter().map(|layout| layout.name).collect();
    let layout = json!({ "description": "The keys that your own bindings go on top of.", "type": "string", "enum": layouts });
    // A count would need digits, and the global actions leave the game.
    let can_be_played = |entry: &&Entry| {
        entry.context != Context::Global && entry.command != GameCommand::Count.into()
    };
    let actions: BTreeSet<&str> = TABLE
        .iter()
        .filter(can_be_played)
        .map(|entry| entry.name)
        .collect();
    let macros = json!({
        "description": "Keys that play a list of actions.",
        "type": "object",
        "propertyNames": { "type": "string", "format": "key" },
        "additionalProperties": { "type": "array", "maxItems": MAX_MACRO, "items": { "type": "string", "enum": actions } },
    });
    let all = [("layout".to_owned(), layout)]
        .into_iter()
        .chain(Context::ALL.map(table))
        .chain([("macros".to_owned(), macros)]);
    json!({ "type": "object", "properties": Map::from_iter(all) })
}

/// The words that a setting can be, if it is one of a few.
pub fn choices(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"]
        .as_array()
        .into_iter()
        .flatten()
        .chain([&schema["const"]])
        .filter_map(Value::as_str);
    listed
        .chain(variants(schema).iter().flat_map(choices))
        .collect()
}

pub fn variants(schema: &Value) -> &[Value] {
    schema["oneOf"].as_array().map_or(&[], Vec::as_slice)
}

pub fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    tree::entries(&schema["properties"])
}

/// The schema of what a table holds under `name`: a field, or an entry of a map.
pub fn child<'a>(schema: &'a Value, name: &str) -> Option<&'a Value> {
    schema["properties"].get(name).or(schema
        .get("additionalProperties")
        .filter(|entry| entry.is_object()))
}

pub fn is_table(schema: &Value) -> bool {
    schema["type"] == "object" || variants(schema).iter().any(is_table)
}

pub fn is_percent(schema: &Value) -> bool {
    schema["unit"] == "percent"
}

/// The least and the most that a number can be.
pub fn range(schema: &Value) -> (f64, f64) {
    (
        schema["minimum"].as_f64().unwrap_or(0.0),
        schema["maximum"].as_f64().unwrap_or(f64::from(i32::MAX)),
    )
}

pub fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
}
