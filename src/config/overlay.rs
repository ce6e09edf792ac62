//! Lays one layer over those beneath it: relative values, new kinds and copies of kinds.

use std::cell::LazyCell;

use serde_json::{Map, Value, json};

use super::built_in::{self, BASE_RULESET, RULESETS};
use super::layer::{Layer, Path, Role, path};
use super::problem::{MAX_PROBLEMS, Problem};
use super::relative::Relative;
use super::{hints, schema, tree};
use crate::rules::suggest;
use crate::text::listed;

/// A message lists at most this many kinds to choose from.
const MAX_CHOICES: usize = 20;

/// Kinds that a user wrote for `amulet` must mean the same under the ruleset that took its place as
/// the default, whatever ids that one adds to these catalogs.
const SHIELDED: (&str, [&str; 3]) = ("undercroft", ["monsters", "items", "traps"]);

/// What the layers lie on.
pub struct Ground {
    ruleset: &'static str,
    templates: LazyCell<Value>,
    base: LazyCell<Value>,
    rulesets: LazyCell<Vec<(&'static str, Value)>>,
}

impl Ground {
    pub fn new(ruleset: &'static str) -> Self {
        Self {
            ruleset,
            templates: LazyCell::new(built_in::templates),
            base: LazyCell::new(|| built_in::tree(BASE_RULESET)),
            rulesets: LazyCell::new(|| {
                RULESETS
                    .iter()
                    .map(|it| (it.name, built_in::tree(it.name)))
                    .collect()
            }),
        }
    }

    /// Another built-in ruleset that has this kind, where this one does not.
    pub fn ruleset_with(&self, catalog: &str, id: &str) -> Option<&'static str> {
        let having = Vec::from_iter(
            self.rulesets
                .iter()
                .filter(|(_, tree)| tree[catalog].get(id).is_some())
                .map(|it| it.0),
        );
        having
            .first()
            .copied()
            .filter(|_| !having.contains(&self.ruleset))
    }

    /// Whether `kind` says all that a new kind must, and so inherits nothing from the ruleset's kind of this id.
    pub fn is_replaced(&self, catalog: &str, id: &str, kind: &Value, schema: &Value) -> bool {
        let is_given = |field: &str| {
            let value = kind.get(field).map(|value| value.get(0).unwrap_or(value));
            let of_value = &schema["properties"][field];
            value.is_some_and(|value| {
                relative(value, of_value.get("items").unwrap_or(of_value)).is_none()
            })
        };
        (self.ruleset == SHIELDED.0 && SHIELDED.1.contains(&catalog))
            && schema::required(schema)
                .all(|it| it == "name" || is_given(it) || self.templates[catalog].get(it).is_some())
            && self.base[catalog].get(id).is_none()
    }
}

/// What cannot be laid is reported and left out.
pub fn lay(layer: &Layer, tree: &mut Value, ground: &Ground, problems: &mut Vec<Problem>) {
    let mut overlay = Overlay {
        layer,
        ground,
        problems,
    };
    for (name, value) in tree::entries(&layer.tree).filter(|(name, _)| !schema::is_choice(name)) {
        let schema = &layer.schema["properties"][name];
        match value.as_object().filter(|_| schema::is_catalog(name)) {
            Some(kinds) => overlay.catalog(
                name,
                kinds,
                &schema["additionalProperties"],
                &mut tree[name],
            ),
            None => overlay.entry(value, schema, tree, &mut path(&[name])),
        }
    }
}

fn relative(value: &Value, schema: &Value) -> Option<Relative> {
    Relative::parse(value.as_str()?, schema)?.ok()
}

struct Overlay<'a> {
    layer: &'a Layer,
    ground: &'a Ground,
    problems: &'a mut Vec<Problem>,
}

impl Overlay<'_> {
    fn refuse(&mut self, path: &[String], message: impl FnOnce() -> String) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems
                .push(Problem::error(self.layer.place(path), message()));
        }
    }

    fn catalog(
        &mut self,
        catalog: &str,
        kinds: &Map<String, Value>,
        schema: &Value,
        beneath: &mut Value,
    ) {
        // A ruleset may lack the catalog.
        if beneath.is_null() {
            *beneath = json!({});
        }
        let (order, circles) = tree::bases_first(kinds);
        for circle in circles {
            self.refuse(&path(&[catalog, circle[0], "base"]), || match circle[..] {
                [only] => format!("`{catalog}.{only}` cannot be its own `base`"),
                _ => format!(
                    "the bases of {} go round in a circle",
                    listed(&hints::quoted(circle.iter().take(9)), "and")
                ),
            });
        }
        for id in order {
            let kind = &kinds[id];
            match kind["base"].as_str().map(|base| (base, beneath.get(base))) {
                Some((_, Some(base))) => beneath[id] = tree::copy_of(base, &beneath[id]),
                // That kind has been left out, and says why.
                Some((base, None)) if self.layer.offset(&path(&[catalog, base])).is_some() => {
                    continue;
                }
                Some((base, None)) => {
                    self.refuse(&path(&[catalog, id, "base"]), || {
                        let ids: Vec<&str> = tree::entries(beneath).map(|(id, _)| id).collect();
                        format!(
                            "`{catalog}` has no kind `{base}` to copy{}",
                            suggest::hint(base, &ids, MAX_CHOICES)
                        )
                    });
                    continue;
                }
                None if beneath.get(id).is_none()
                    || self.ground.is_replaced(catalog, id, kind, schema) =>
                {
                    beneath[id] = self
                        .ground
                        .templates
                        .get(catalog)
                        .cloned()
                        .unwrap_or_else(|| json!({}));
                }
                None => {}
            }
            for (field, value) in tree::entries(kind).filter(|&(field, _)| field != "base") {
                self.entry(
                    value,
                    &schema["properties"][field],
                    &mut beneath[id],
                    &mut path(&[catalog, id, field]),
                );
            }
        }
    }

    /// Lays `value` over what the table `parent` has under the last name of `path`.
    fn entry(&mut self, value: &Value, schema: &Value, parent: &mut Value, path: &mut Path) {
        let name = path.last().cloned().unwrap_or_default();
        if value.is_object() && schema::variants(schema).is_empty() {
            if !parent[&name].is_object() {
                parent[&name] = json!({});
            }
            for (field, value) in tree::entries(value) {
                path.push(field.to_owned());
                self.entry(
                    value,
                    schema::child(schema, field).unwrap_or(&Value::Null),
                    &mut parent[&name],
                    path,
                );
                path.pop();
            }
        } else if let Some(value) = self.resolved(
            value,
            schema,
            parent.get(&name).unwrap_or(&Value::Null),
            path,
        ) {
            parent[&name] = value;
        }
    }

    /// `value`, with what is relative in it made absolute.
    fn resolved(
        &mut self,
        value: &Value,
        schema: &Value,
        beneath: &Value,
        path: &Path,
    ) -> Option<Value> {
        if let Some(entries) = value.as_array() {
            let schema = &schema["items"];
            let pairs: Vec<(&Value, &Value)> = match (&entries[..], beneath.as_array()) {
                // One relative value changes every entry.
                ([only], Some(old)) if relative(only, schema).is_some() => {
                    old.iter().map(|old| (only, old)).collect()
                }
                _ => entries
                    .iter()
                    .enumerate()
                    .map(|(index, entry)| (entry, &beneath[index]))
                    .collect(),
            };
            return pairs
                .into_iter()
                .map(|(entry, old)| self.resolved(entry, schema, old, path))
                .collect();
        }
        let Some(relative) = relative(value, schema) else {
            return Some(value.clone());
        };
        let name = hints::dotted(path);
        let outcome = relative.apply(beneath, schema);
        let outcome = outcome
            .map_err(|reason| self.refuse(path, || format!("`{name}` cannot be {value}: {reason}")))
            .ok()?;
        if outcome.is_capped
            && self.layer.role != Role::ShippedMod
            && self.problems.len() < MAX_PROBLEMS
        {
            let message = format!(
                "{value} takes `{name}` out of its range, so it stops at {}",
                outcome.value
            );
            self.problems
                .push(Problem::warning(self.layer.place(path), message));
        }
        Some(outcome.value)
    }
}
