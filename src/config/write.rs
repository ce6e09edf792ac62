//! Writes settings as TOML. TOML has no null, so a null field is left out.

use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table};

use super::tree;

/// `config init` writes the schema under this name, beside the config file.
pub const SCHEMA_FILE: &str = "config.schema.json";

/// The file that `config init` writes: the settings that are changed most often, commented out.
pub const STARTER: &str = include_str!("starter.toml");

/// Writes a whole file, with a heading for each table and each list on one line.
pub fn to_toml(tree: &Value) -> String {
    DocumentMut::from(to_table(tree)).to_string()
}

fn to_table(tree: &Value) -> Table {
    let mut table = Table::new();
    for (name, value) in non_null_entries(tree) {
        let item = if value.is_object() {
            Item::Table(to_table(value))
        } else {
            Item::Value(inline(value))
        };
        table.insert(name, item);
    }
    // A table that holds only tables needs no heading, but an empty one would vanish without it.
    table.set_implicit(tree::entries(tree).next().is_some());
    table
}

/// Converts a value to TOML that stands on one line.
pub fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => "".into(),
        Value::Bool(switch) => (*switch).into(),
        Value::String(text) => text.into(),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => integer.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Value::Array(entries) => entries.iter().map(inline).collect(),
        Value::Object(_) => non_null_entries(value)
            .map(|(name, field)| (name, inline(field)))
            .collect(),
    }
}

fn non_null_entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    tree::entries(table).filter(|(_, value)| !value.is_null())
}
