//! Settings as a tree of JSON values. The build script uses this file too, so it imports nothing from the crate.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

/// A copy of a kind has a name of its own.
const NAME_FIELDS: [&str; 3] = ["name", "plural", "article"];

/// The later wins, value by value. A list is one value.
pub fn merge(base: &mut Value, layer: Value) {
    match (base, layer) {
        (Value::Object(base), Value::Object(layer)) => {
            for (name, value) in layer {
                merge(base.entry(name).or_insert(Value::Null), value);
            }
        }
        (base, layer) => *base = layer,
    }
}

/// The ids of one layer's `kinds`, each after its `base`; and apart from them, the circles of bases.
pub fn bases_first(kinds: &Map<String, Value>) -> (Vec<&str>, Vec<Vec<&str>>) {
    let mut order = Vec::new();
    let mut circles = Vec::new();
    let mut seen = BTreeSet::new();
    for id in kinds.keys() {
        let mut chain = Vec::new();
        let mut next = Some(id.as_str());
        while let Some(id) = next.filter(|&id| kinds.contains_key(id) && seen.insert(id)) {
            chain.push(id);
            next = kinds[id]["base"].as_str();
        }
        if let Some(start) = chain.iter().position(|&id| Some(id) == next) {
            circles.push(chain.split_off(start));
        }
        order.extend(chain.into_iter().rev());
    }
    (order, circles)
}

/// What a kind with this `base` starts as. `old` is the kind as it was before, if it existed.
pub fn copy_of(base: &Value, old: &Value) -> Value {
    let body = entries(base).filter(|(field, _)| !NAME_FIELDS.contains(field));
    let name = entries(old).filter(|(field, _)| NAME_FIELDS.contains(field));
    name.chain(body)
        .map(|(field, value)| (field, value.clone()))
        .collect()
}

/// Nothing if `table` is not one.
pub fn entries(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    table
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| (name.as_str(), value))
}

pub fn name_kinds<'a>(tree: &mut Value, catalogs: impl IntoIterator<Item = &'a str>) {
    for catalog in catalogs {
        for (id, kind) in tree
            .get_mut(catalog)
            .and_then(Value::as_object_mut)
            .into_iter()
            .flatten()
        {
            name_kind(id, kind);
        }
    }
}

/// A kind is called by its id, unless it has a name.
pub fn name_kind(id: &str, kind: &mut Value) {
    if kind.get("name").is_none() {
        // Never blank and never padded, like a name that the user writes.
        let spaced = id.replace('_', " ");
        kind["name"] = if spaced.trim().is_empty() {
            id.trim()
        } else {
            spaced.trim()
        }
        .into();
    }
}
