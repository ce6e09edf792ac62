//! The JSON Schema of the config, made from the types. Checks, editors and docs all read it.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::Settings;
use super::commands::Context;
use super::defaults::{RULESETS, merge};
use crate::rules::Rules;

fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    Schema::to_value(SchemaGenerator::new(settings).into_root_schema_for::<T>())
}

/// The tree as it is once every value is in its one canonical form.
pub fn canonical() -> Value {
    let rules = json!({
        "description": "The ruleset to lay over the defaults: a name, or the path of a file.",
        "type": "string",
        "examples": RULESETS.map(|(name, _)| name),
    });
    let mut schema = json!({ "properties": { "rules": rules, "keys": keys() } });
    merge(&mut schema, schema_of::<Settings>());
    merge(&mut schema, schema_of::<Rules>());
    schema["title"] = "Undercroft config".into();
    schema
}

fn keys() -> Value {
    let table = |context: Context| {
        let key = json!({ "type": ["string", "integer"], "format": "key" });
        let action = |description: &str| json!({ "description": description, "type": "array", "items": key });
        let actions: Map<String, Value> =
            context.commands().map(|it| (it.name.to_owned(), action(it.description))).collect();
        (context.name().to_owned(), json!({ "description": context.title(), "type": "object", "properties": actions }))
    };
    json!({ "description": "Key bindings.", "type": "object", "properties": Map::from_iter(Context::ALL.map(table)) })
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
