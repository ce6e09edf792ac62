//! The schema for editors. It takes what the checker takes, and offers ids and defaults to complete.

use serde_json::{Value, json};

use super::schema::{self, fields, required, variants};
use super::{Sources, built_in, tree};
use crate::rules::sections::catalogs;

/// A number in quotes: relative, or with a percent sign.
const QUOTED_NUMBER: &str = r"^\s*[+*]?\s*-?[0-9.]+\s*%?\s*$";

pub fn for_editors() -> Value {
    let mut schema = schema::canonical();
    let defaults = Sources::default().load().tree();
    let templates = built_in::templates();
    add_defaults(&mut schema, &defaults);
    for catalog in catalogs() {
        let kind = &mut schema["properties"][catalog]["additionalProperties"];
        add_defaults(kind, &templates[catalog]);
        kind["properties"]["base"]["examples"] = tree::entries(&defaults[catalog])
            .map(|(id, _)| id)
            .collect();
    }
    schema["properties"]["class"]["examples"] = tree::entries(&defaults["classes"])
        .map(|(id, _)| id)
        .collect();
    loosen(&mut schema, false);
    share_entries(&mut schema, "#");
    for catalog in catalogs() {
        let kind = json!({ "$ref": format!("#/properties/{catalog}/additionalProperties") });
        schema["properties"][catalog]["properties"] = tree::entries(&defaults[catalog])
            .map(|(id, _)| (id, kind.clone()))
            .collect();
    }
    schema
}

fn add_defaults(schema: &mut Value, defaults: &Value) {
    for (name, default) in tree::entries(defaults) {
        match schema
            .get_mut("properties")
            .and_then(|fields| fields.get_mut(name))
        {
            Some(table) if default.is_object() => add_defaults(table, default),
            Some(field) => field["default"] = default.clone(),
            None => {}
        }
    }
}

/// Outside a record any field may be left out.
fn loosen(schema: &mut Value, in_record: bool) {
    let has_variants = schema::is_table(schema) && !variants(schema).is_empty();
    let in_record = in_record || has_variants;
    if in_record && schema::is_table(schema) {
        allow_lone_word(schema);
    }
    let Some(node) = schema.as_object_mut() else {
        return;
    };
    if node
        .get("type")
        .is_some_and(|it| it == "integer" || it == "number")
    {
        node.shift_remove("format");
        node["type"] = json!([node["type"], "string"]);
        node.insert("pattern".to_owned(), QUOTED_NUMBER.into());
    }
    if let Some(Value::Array(words)) = node.get_mut("enum") {
        let numbers: Vec<Value> = words
            .iter()
            .filter_map(|word| Some(word.as_str()?.parse::<u32>().ok()?.into()))
            .collect();
        if !numbers.is_empty() {
            words.extend(numbers);
            node.shift_remove("type");
        }
    }
    if !in_record {
        node.shift_remove("required");
        if node.contains_key("properties") {
            node.insert("additionalProperties".to_owned(), false.into());
        }
    }
    for (keyword, child) in node.iter_mut() {
        match (keyword.as_str(), child) {
            ("properties", Value::Object(fields)) => fields
                .values_mut()
                .for_each(|field| loosen(field, in_record)),
            ("oneOf", Value::Array(variants)) => {
                let fields = variants
                    .iter_mut()
                    .filter_map(|variant| variant.get_mut("properties")?.as_object_mut());
                fields
                    .flat_map(|fields| fields.values_mut())
                    .for_each(|field| loosen(field, true));
            }
            ("additionalProperties", child) => loosen(child, in_record),
            ("items", child) => loosen(child, true),
            _ => {}
        }
    }
    // One value may stand for a list.
    if let Some(item) = node.get("items").cloned() {
        let notes: Vec<_> = ["description", "default"]
            .into_iter()
            .filter_map(|it| Some((it, node.shift_remove(it)?)))
            .collect();
        *schema = notes
            .into_iter()
            .chain([("anyOf", json!([schema, item]))])
            .collect();
    }
}

/// A list's lone value refers to the schema of its entries. Lists nest, so copies would come to megabytes.
fn share_entries(schema: &mut Value, pointer: &str) {
    if schema["anyOf"][0]["items"].is_object() {
        schema["anyOf"][1] = json!({ "$ref": format!("{pointer}/anyOf/0/items") });
    }
    match schema {
        Value::Object(node) => node
            .iter_mut()
            .for_each(|(name, child)| share_entries(child, &format!("{pointer}/{name}"))),
        Value::Array(list) => (0..)
            .zip(list)
            .for_each(|(index, child)| share_entries(child, &format!("{pointer}/{index}"))),
        _ => {}
    }
}

fn allow_lone_word(record: &mut Value) {
    let needs_no_more = |variant: &&Value| required(variant).count() == 1;
    let words: Vec<Value> = variants(record)
        .iter()
        .filter(needs_no_more)
        .filter_map(|it| Some(fields(it).next()?.1["const"].clone()))
        .collect();
    if let Some(variants) = record.get_mut("oneOf").and_then(Value::as_array_mut) {
        variants.extend((!words.is_empty()).then(|| json!({ "enum": words })));
    }
    if required(record).count() <= 1 {
        record["type"] = json!(["object", "string"]);
    }
}
