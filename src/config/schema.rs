//! The JSON Schema of the config, made from the types. Checks, editors and docs all read it.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::defaults::RULESETS;
use super::settings;
use crate::input::commands::Context;
use crate::rules;

type Kinds<T> = BTreeMap<rules::Id, T>;
type Section = (&'static str, fn() -> Value, &'static str);

/// The config's top level. Each part is made apart, so that a launch pays only for those that a file uses.
const SECTIONS: [Section; 25] = [
    ("rules", ruleset, "The ruleset to lay over the defaults: a name, or the path of a file."),
    ("keys", keys, "Key bindings."),
    ("theme", schema_of::<settings::ThemeChoice>, "Which colours and glyphs to use."),
    ("layout", schema_of::<settings::Layout>, "The panes of the dashboard."),
    ("ui", schema_of::<settings::Ui>, "Comforts."),
    ("themes", schema_of::<settings::Themes>, "The colours of each theme."),
    ("glyphs", schema_of::<settings::GlyphSets>, "The glyphs of the map."),
    ("dungeon", schema_of::<rules::Dungeon>, "The number, size and features of floors."),
    ("generators", schema_of::<rules::Generators>, "How floors are laid out."),
    ("prize", schema_of::<rules::Prize>, "What the hero has come for."),
    ("sight", schema_of::<rules::Sight>, "How far the hero sees."),
    ("player", schema_of::<rules::Player>, "The hero at the start, and growth by experience."),
    ("healing", schema_of::<rules::Healing>, "Healing over time."),
    ("hunger", schema_of::<rules::Hunger>, "The need to eat."),
    ("combat", schema_of::<rules::Combat>, "Attacks and saving throws."),
    ("gold", schema_of::<rules::Gold>, "Stashes of gold."),
    ("spawn", schema_of::<rules::Spawn>, "The number and strength of monsters."),
    ("ai", schema_of::<rules::Ai>, "How monsters notice, hunt and flee."),
    ("loot", schema_of::<rules::LootRules>, "The number and quality of items."),
    ("appearances", schema_of::<rules::Appearances>, "How unknown items look."),
    ("hazards", schema_of::<rules::Hazards>, "The number of traps, and searching."),
    ("merchant", schema_of::<rules::Merchant>, "The merchant's stall."),
    (
        "monsters",
        schema_of::<Kinds<rules::MonsterKind>>,
        "Kinds of monster, by id. A new kind needs `glyph`, `hp` and `damage`.",
    ),
    ("items", schema_of::<Kinds<rules::ItemKind>>, "Kinds of item, by id. A new kind needs `class`."),
    ("traps", schema_of::<Kinds<rules::TrapKind>>, "Kinds of trap, by id. A new kind needs `effects`."),
];

fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = SchemaGenerator::new(settings).into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// The tree as it is once every value is in its one canonical form.
pub fn canonical() -> Value {
    partial(|_| true)
}

/// The sections that are not `wanted` have only their names and descriptions.
pub fn partial(wanted: impl Fn(&str) -> bool) -> Value {
    let section = |(name, make, description): Section| {
        let mut schema = if wanted(name) { make() } else { Value::Null };
        schema["description"] = description.into();
        (name.to_owned(), schema)
    };
    let mut schema =
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "Undercroft config", "type": "object" });
    schema["properties"] = Value::Object(Map::from_iter(SECTIONS.map(section)));
    schema
}

fn ruleset() -> Value {
    json!({ "type": "string", "examples": RULESETS.map(|(name, _)| name) })
}

fn keys() -> Value {
    let table = |context: Context| {
        let key = json!({ "type": ["string", "integer"], "format": "key" });
        let action = |description: &str| json!({ "description": description, "type": "array", "items": key });
        let actions: Map<String, Value> =
            context.commands().map(|it| (it.name.to_owned(), action(it.description))).collect();
        (context.name().to_owned(), json!({ "description": context.title(), "type": "object", "properties": actions }))
    };
    json!({ "type": "object", "properties": Map::from_iter(Context::ALL.map(table)) })
}

/// For editors: any setting may be left out, and one value may stand for a list.
pub fn for_editors() -> Value {
    let mut schema = canonical();
    loosen(&mut schema, false);
    schema
}

fn loosen(schema: &mut Value, in_list: bool) {
    let Some(node) = schema.as_object_mut() else { return };
    if node.get("type").is_some_and(|it| it == "integer" || it == "number") {
        node.shift_remove("format");
    }
    if !in_list {
        node.shift_remove("required");
    }
    if node.contains_key("properties") && !node.contains_key("oneOf") && !in_list {
        node.insert("additionalProperties".to_owned(), false.into());
    }
    for (keyword, child) in node.iter_mut() {
        match (keyword.as_str(), child) {
            ("properties", Value::Object(fields)) => fields.values_mut().for_each(|field| loosen(field, in_list)),
            ("oneOf", Value::Array(variants)) => variants.iter_mut().for_each(|variant| loosen(variant, in_list)),
            ("additionalProperties", child) => loosen(child, in_list),
            ("items", child) => loosen(child, true),
            _ => {}
        }
    }
    if let Some(item) = node.get("items").cloned() {
        let description = node.shift_remove("description").unwrap_or_else(|| "".into());
        *schema = json!({ "description": description, "anyOf": [schema, item] });
    }
}

/// The words that a setting can be, if it is one of a few.
pub fn choices(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]).filter_map(Value::as_str);
    listed.chain(variants(schema).iter().flat_map(choices)).collect()
}

pub fn variants(schema: &Value) -> &[Value] {
    schema["oneOf"].as_array().map_or(&[], Vec::as_slice)
}

pub fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(name, field)| (name.as_str(), field))
}

pub fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}
