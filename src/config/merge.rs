//! The one merge of config layers. The build script merges the shipped files with it, and the
//! loader merges the user's layers, so this file imports nothing from the crate.
//!
//! Tables are merged field by field. Anything else, including a list, replaces the value beneath.
//! A *catalog* is a section that holds *kinds* by id, such as `[monsters.orc]`. A kind with a known
//! id changes that kind, and one with a new id starts from its catalog's template. A kind with a
//! `base` starts as a copy of that kind instead.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

/// A copy of a kind does not inherit these fields, so that it has a name of its own.
const NAME_FIELDS: [&str; 3] = ["name", "plural", "article"];

/// Decides what a setting becomes. Its arguments are the setting's path, the value that the layer
/// has, and the value beneath (null if there is none). `None` leaves the value beneath in force.
pub type Resolve<'a> = dyn FnMut(&[String], &Value, &Value) -> Option<Value> + 'a;

/// A `base` that cannot be copied. The kinds that it concerns are left as they were.
#[derive(Debug, thiserror::Error)]
pub enum BaseError<'a> {
    #[error("these {catalog} are each other's `base`: {}", ids.join(", "))]
    Circle { catalog: &'a str, ids: Vec<&'a str> },
    #[error("`{catalog}.{id}` has the unknown `base` `{base}`")]
    Unknown {
        catalog: &'a str,
        id: &'a str,
        base: &'a str,
    },
}

/// A [`Resolve`] that takes every value as it is written.
pub fn as_written(_path: &[String], written: &Value, _beneath: &Value) -> Option<Value> {
    Some(written.clone())
}

/// Merges `layer` into `settings`. `templates` has a table for each catalog, and for nothing else.
pub fn merge_layer<'a>(
    settings: &mut Value,
    layer: &'a Value,
    templates: &Value,
    resolve: &mut Resolve,
) -> Vec<BaseError<'a>> {
    let mut errors = Vec::new();
    for (section, value) in entries(layer) {
        if let Some(template) = templates.get(section)
            && let Some(kinds) = value.as_object()
        {
            let beneath = &mut settings[section];
            errors.extend(merge_catalog(beneath, section, kinds, template, resolve));
        } else {
            merge_entry(settings, section, value, &mut Vec::new(), resolve);
        }
    }
    errors
}

/// Merges one table into another, with no regard for catalogs. This joins the files of one layer.
pub fn merge_tables(target: &mut Value, table: &Value) {
    merge_fields(target, table, &mut Vec::new(), &mut as_written);
}

/// Merges the fields of `table` into `target`, which stands at `path`.
fn merge_fields(target: &mut Value, table: &Value, path: &mut Vec<String>, resolve: &mut Resolve) {
    if !target.is_object() {
        *target = json!({});
    }
    for (name, value) in entries(table) {
        merge_entry(target, name, value, path, resolve);
    }
}

/// Merges `value` into the entry `name` of the table `parent`, which stands at `path`.
fn merge_entry(
    parent: &mut Value,
    name: &str,
    value: &Value,
    path: &mut Vec<String>,
    resolve: &mut Resolve,
) {
    path.push(name.to_owned());
    if value.is_object() {
        merge_fields(&mut parent[name], value, path, resolve);
    } else if let Some(resolved) = resolve(path, value, &parent[name]) {
        parent[name] = resolved;
    }
    path.pop();
}

fn merge_catalog<'a>(
    target: &mut Value,
    catalog: &'a str,
    kinds: &'a Map<String, Value>,
    template: &Value,
    resolve: &mut Resolve,
) -> Vec<BaseError<'a>> {
    // A ruleset may lack the catalog.
    if target.is_null() {
        *target = json!({});
    }

    let order = MergeOrder::of(kinds);
    let mut errors = Vec::new();
    for ids in order.circles {
        errors.push(BaseError::Circle { catalog, ids });
    }

    for id in order.ids {
        let written = &kinds[id];
        if let Some(base) = written["base"].as_str() {
            let Some(original) = target.get(base) else {
                errors.push(BaseError::Unknown { catalog, id, base });
                continue;
            };
            target[id] = copy_kind(original, &target[id]);
        } else if target.get(id).is_none() {
            target[id] = template.clone();
        }

        let kind = &mut target[id];
        let mut path = vec![catalog.to_owned(), id.to_owned()];
        merge_fields(kind, written, &mut path, resolve);
        if let Some(fields) = kind.as_object_mut() {
            fields.shift_remove("base");
        }
        add_default_name(kind, id);
    }
    errors
}

/// The order in which one layer's kinds are merged.
struct MergeOrder<'a> {
    /// Each id comes after that of its `base`.
    ids: Vec<&'a str>,
    /// Groups of kinds that are each other's `base`. They are not among `ids`.
    circles: Vec<Vec<&'a str>>,
}

impl<'a> MergeOrder<'a> {
    fn of(kinds: &'a Map<String, Value>) -> Self {
        let mut ids = Vec::new();
        let mut circles = Vec::new();
        let mut seen = BTreeSet::new();
        for first in kinds.keys() {
            // Follow the bases until one is outside this layer, or has been met before.
            let mut chain = Vec::new();
            let mut next = Some(first.as_str());
            while let Some(id) = next
                && kinds.contains_key(id)
                && seen.insert(id)
            {
                chain.push(id);
                next = kinds[id]["base"].as_str();
            }

            if let Some(circle_start) = chain.iter().position(|&id| Some(id) == next) {
                circles.push(chain.split_off(circle_start));
            }
            ids.extend(chain.into_iter().rev());
        }
        Self { ids, circles }
    }
}

/// Returns a copy of the kind `original` under the name of `replaced`, which is null for a new id.
pub fn copy_kind(original: &Value, replaced: &Value) -> Value {
    let name = entries(replaced).filter(|(field, _)| NAME_FIELDS.contains(field));
    let body = entries(original).filter(|(field, _)| !NAME_FIELDS.contains(field));
    name.chain(body)
        .map(|(field, value)| (field, value.clone()))
        .collect()
}

/// Names a kind after its id, unless it has a name.
pub fn add_default_name(kind: &mut Value, id: &str) {
    if kind.get("name").is_some() {
        return;
    }
    // Like a name that the user writes, it is never blank and never padded.
    let spaced = id.replace('_', " ");
    let name = if spaced.trim().is_empty() {
        id
    } else {
        &spaced
    };
    kind["name"] = name.trim().into();
}

/// Returns the names and values in `table`, or nothing if it is not a table.
pub fn entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let fields = table.as_object().into_iter().flatten();
    fields.map(|(name, value)| (name.as_str(), value))
}
