//! Writes settings as TOML.

use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table};

pub const SCHEMA_FILE: &str = "config.schema.json";

/// With a heading for each table, and each list on one line.
pub fn to_toml(tree: &Value) -> String {
    let Item::Table(table) = item(tree) else {
        return String::new();
    };
    DocumentMut::from(table).to_string()
}

fn item(value: &Value) -> Item {
    let Value::Object(fields) = value else {
        return Item::Value(inline(value));
    };
    let mut table: Table = fields
        .iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name, item(value)))
        .collect();
    table.set_implicit(!fields.is_empty());
    Item::Table(table)
}

pub fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(switch) => (*switch).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::Array(entries) => entries.iter().map(inline).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name, inline(value)))
            .collect(),
        Value::String(_) | Value::Null => value.as_str().unwrap_or_default().into(),
    }
}

/// The settings that are changed most often, commented out.
pub const STARTER: &str = include_str!("starter.toml");
