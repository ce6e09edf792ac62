//! The schema for editors. Unlike the canonical schema, it takes the other spellings that the
//! checker takes, and it offers ids and defaults to complete.

use serde_json::{Map, Value, json};

use super::sources::ConfigSources;
use super::{built_in, schema, tree};
use crate::rules::sections::catalogs;

/// Matches a number in quotes, which may be relative or have a percent sign.
const QUOTED_NUMBER: &str = r"^\s*[+*]?\s*-?[0-9.]+\s*%?\s*$";

/// What a table does to the table of the same name in an earlier config layer.
#[derive(Clone, Copy, PartialEq)]
enum TableKind {
    /// It is merged field by field, so it may leave fields out.
    Merged,
    /// It replaces the earlier one whole, as an effect does, so it must have its required fields.
    Record,
}

pub fn for_editors() -> Value {
    let mut schema = schema::canonical().clone();
    let defaults = ConfigSources::default().load().tree();
    let templates = built_in::templates();
    let ids_in = |catalog: &str| Value::from_iter(tree::names(&defaults[catalog]));

    add_defaults(&mut schema, &defaults);
    for catalog in catalogs() {
        let entry = &mut schema["properties"][catalog]["additionalProperties"];
        add_defaults(entry, &templates[catalog]);
        entry["properties"]["base"]["examples"] = ids_in(catalog);
    }
    schema["properties"]["class"]["examples"] = ids_in("classes");

    allow_other_spellings(&mut schema, TableKind::Merged);
    share_entry_schemas(&mut schema, "#");

    // An editor completes the names of fields, so each shipped id becomes one.
    for catalog in catalogs() {
        let entry = json!({ "$ref": format!("#/properties/{catalog}/additionalProperties") });
        let ids = tree::names(&defaults[catalog]);
        schema["properties"][catalog]["properties"] = ids.map(|id| (id, entry.clone())).collect();
    }
    schema
}

fn add_defaults(schema: &mut Value, defaults: &Value) {
    let Some(fields) = schema.get_mut("properties") else {
        return;
    };
    for (name, default) in tree::entries(defaults) {
        match fields.get_mut(name) {
            Some(table) if default.is_object() => add_defaults(table, default),
            Some(field) => field["default"] = default.clone(),
            None => {}
        }
    }
}

fn allow_other_spellings(schema: &mut Value, mut table_kind: TableKind) {
    if schema::is_table(schema) {
        if schema::has_variants(schema) {
            table_kind = TableKind::Record;
        }
        if table_kind == TableKind::Record {
            allow_word_for_record(schema);
        }
    }
    let is_number = schema::is_number(schema);
    let Some(keywords) = schema.as_object_mut() else {
        return;
    };

    if is_number {
        allow_quoted_number(keywords);
    }
    allow_unquoted_choices(keywords);
    if table_kind == TableKind::Merged {
        allow_missing_fields(keywords);
    }
    allow_other_spellings_inside(keywords, table_kind);
    allow_one_value_for_list(schema);
}

fn allow_other_spellings_inside(keywords: &mut Map<String, Value>, table_kind: TableKind) {
    for field in field_schemas(keywords) {
        allow_other_spellings(field, table_kind);
    }
    if let Some(Value::Array(variants)) = keywords.get_mut("oneOf") {
        let variants = variants.iter_mut().filter_map(Value::as_object_mut);
        for field in variants.flat_map(field_schemas) {
            allow_other_spellings(field, TableKind::Record);
        }
    }
    if let Some(map_entry) = keywords.get_mut("additionalProperties") {
        allow_other_spellings(map_entry, table_kind);
    }
    if let Some(list_entry) = keywords.get_mut("items") {
        allow_other_spellings(list_entry, TableKind::Record);
    }
}

fn field_schemas(keywords: &mut Map<String, Value>) -> Vec<&mut Value> {
    match keywords.get_mut("properties") {
        Some(Value::Object(fields)) => fields.values_mut().collect(),
        _ => Vec::new(),
    }
}

fn allow_quoted_number(keywords: &mut Map<String, Value>) {
    // A format such as "uint32" would make an editor reject the string.
    keywords.shift_remove("format");
    keywords["type"] = json!([keywords["type"], "string"]);
    keywords.insert("pattern".to_owned(), QUOTED_NUMBER.into());
}

/// Lets a choice such as `"256"` be written as a number.
fn allow_unquoted_choices(keywords: &mut Map<String, Value>) {
    let Some(Value::Array(choices)) = keywords.get_mut("enum") else {
        return;
    };
    let numbers: Vec<u32> = choices
        .iter()
        .filter_map(|choice| choice.as_str()?.parse().ok())
        .collect();
    if !numbers.is_empty() {
        choices.extend(numbers.into_iter().map(Value::from));
        keywords.shift_remove("type");
    }
}

/// Lets a table leave out any field, and has the editor mark those that it does not know.
fn allow_missing_fields(keywords: &mut Map<String, Value>) {
    keywords.shift_remove("required");
    if keywords.contains_key("properties") {
        keywords.insert("additionalProperties".to_owned(), false.into());
    }
}

fn allow_one_value_for_list(schema: &mut Value) {
    let Some(list) = schema.as_object_mut() else {
        return;
    };
    let Some(entry) = list.get("items").cloned() else {
        return;
    };
    // What describes the setting as a whole moves out of the list's schema.
    let mut either = json!({});
    for keyword in ["description", "default"] {
        if let Some(value) = list.shift_remove(keyword) {
            either[keyword] = value;
        }
    }
    either["anyOf"] = json!([list, entry]);
    *schema = either;
}

/// Lets a word such as `"rust"` stand for a record that needs only one field.
fn allow_word_for_record(record: &mut Value) {
    // `"rust"` can stand for `{ type = "rust" }`, if that variant requires nothing else.
    // A variant's first field is the tag that names it.
    let mut tags = Vec::new();
    for variant in schema::variants(record) {
        if schema::required(variant).count() == 1
            && let Some((_, tag)) = schema::fields(variant).next()
        {
            tags.push(tag["const"].clone());
        }
    }
    if !tags.is_empty()
        && let Some(Value::Array(variants)) = record.get_mut("oneOf")
    {
        variants.push(json!({ "enum": tags }));
    }
    // `"mace"` can stand for `{ item = "mace" }`. A record with variants has no required field of
    // its own, and must allow strings too, for the tags above.
    if schema::required(record).count() <= 1 {
        record["type"] = json!(["object", "string"]);
    }
}

/// Replaces each copy of an entry's schema that `allow_one_value_for_list` has made with a `$ref`.
/// Lists nest, so the copies would come to megabytes. `pointer` is the JSON pointer of `schema`.
fn share_entry_schemas(schema: &mut Value, pointer: &str) {
    if schema["anyOf"][0]["items"].is_object() {
        schema["anyOf"][1] = json!({ "$ref": format!("{pointer}/anyOf/0/items") });
    }
    match schema {
        Value::Object(keywords) => {
            for (name, child) in keywords {
                share_entry_schemas(child, &format!("{pointer}/{name}"));
            }
        }
        Value::Array(list) => {
            for (index, child) in list.iter_mut().enumerate() {
                share_entry_schemas(child, &format!("{pointer}/{index}"));
            }
        }
        _ => {}
    }
}
