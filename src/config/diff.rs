//! What differs from the built-in ruleset, as a config file that needs no other.

use serde_json::{Map, Value, json};

use super::layer::{leaves, value_at};
use super::overlay::Ground;
use super::tree::{copy_of, entries, name_kind};
use super::{Loaded, Sources, built_in, dotted_key, schema, write};
use crate::rules::Rules;

impl Loaded {
    pub fn diff(&self) -> Value {
        let ruleset = self.config.built_in;
        let ours = self.tree();
        let theirs = Sources::default().with_ruleset(ruleset).load().tree();
        let catalogs = Catalogs {
            ground: Ground::new(ruleset),
            schema: schema::canonical(),
            templates: built_in::templates(),
        };
        let section = |(name, value): (&str, &Value)| {
            let changed = match name {
                "rules" => Some(value.clone()),
                "keys" => self.changed_keys(&theirs["keys"]),
                _ if schema::is_catalog(name) => catalogs.changes(name, value, &theirs[name]),
                _ => changes(value, &theirs[name]),
            };
            Some((name.to_owned(), changed?))
        };
        entries(&ours).filter_map(section).collect()
    }

    /// A binding that repeats a default is left out, unless the others would then take its key.
    fn changed_keys(&self, defaults: &Value) -> Option<Value> {
        let fewest = changes(&self.own_keys, defaults);
        let keymap = Sources::default()
            .load_text(&write::to_toml(&json!({ "keys": fewest })))
            .config
            .keymap;
        if keymap == self.config.keymap {
            fewest
        } else {
            Some(self.own_keys.clone())
        }
    }
}

/// What must be laid over `old` to give `new`, if anything.
fn changes(new: &Value, old: &Value) -> Option<Value> {
    match new {
        _ if new == old || new.is_null() => None,
        Value::Object(_) if old.is_object() => {
            let changed = entries(new)
                .filter_map(|(name, value)| Some((name.to_owned(), changes(value, &old[name])?)));
            Some(changed.collect::<Map<_, _>>())
                .filter(|table| !table.is_empty())
                .map(Value::Object)
        }
        _ => Some(new.clone()),
    }
}

/// A setting in which two sets of rules differ, with both values as text.
#[derive(Debug)]
pub struct Difference {
    pub key: String,
    pub old: String,
    pub new: String,
}

/// A table that only one of them has counts as one setting.
pub fn differences(old: &Rules, new: &Rules) -> Vec<Difference> {
    fn collect(old: &Value, new: &Value, path: &[String], found: &mut Vec<Difference>) {
        let text = |value: &Value| match value {
            Value::Null => "none".to_owned(),
            Value::Object(_) | Value::Array(_) => "…".to_owned(),
            _ => write::inline(value).to_string(),
        };
        if old.is_object() && new.is_object() {
            for (name, _) in
                entries(old).chain(entries(new).filter(|(name, _)| old.get(name).is_none()))
            {
                collect(
                    &old[name],
                    &new[name],
                    &[path, &[name.to_owned()]].concat(),
                    found,
                );
            }
        } else if old != new {
            found.push(Difference {
                key: dotted_key(path),
                old: text(old),
                new: text(new),
            });
        }
    }
    let mut found = Vec::new();
    collect(&json!(old), &json!(new), &[], &mut found);
    found
}

struct Catalogs {
    ground: Ground,
    schema: Value,
    templates: Value,
}

impl Catalogs {
    fn changes(&self, catalog: &str, new: &Value, old: &Value) -> Option<Value> {
        let changed = entries(new).filter(|&(id, kind)| old[id] != *kind);
        let kinds: Map<_, _> = changed
            .map(|(id, _)| (id.to_owned(), self.kind(catalog, id, new, old)))
            .collect();
        (!kinds.is_empty()).then(|| kinds.into())
    }

    /// No layer can take a field away, so a kind must start as something that has no field too many.
    fn kind(&self, catalog: &str, id: &str, new: &Value, old: &Value) -> Value {
        let kind = &new[id];
        let schema = &self.schema["properties"][catalog]["additionalProperties"];
        let over = |start: &Value| {
            let mut start = start.clone();
            name_kind(id, &mut start);
            let fits = leaves(&start)
                .iter()
                .all(|(path, _)| value_at(kind, path).is_some() || path == &["name"]);
            fits.then(|| changes(kind, &start).unwrap_or(json!({})))
        };
        let is_replaced = |written: &Value| self.ground.is_replaced(catalog, id, written, schema);
        let as_edit = || {
            old.get(id)
                .and_then(over)
                .filter(|written| !is_replaced(written))
        };
        let as_new = || {
            over(&self.templates[catalog])
                .filter(|written| old.get(id).is_none() || is_replaced(written))
        };
        let as_copy = |(base, start): (&str, &Value)| {
            let mut written = over(&copy_of(start, &old[id])).filter(|_| new[base] == *start)?;
            written["base"] = base.into();
            Some(written)
        };
        as_edit()
            .or_else(as_new)
            .or_else(|| entries(old).find_map(as_copy))
            .unwrap_or_else(|| kind.clone())
    }
}
