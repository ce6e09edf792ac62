//! Merges one of the user's layers over those beneath it. `merge.rs` does the merging; this file
//! works out the layer's relative values, and reports what cannot be merged at its line.

use serde_json::Value;

use super::layer::{ConfigLayer, LayerKind};
use super::merge::{BaseError, merge_layer};
use super::problem::{ConfigProblem, MAX_PROBLEMS};
use super::relative::Relative;
use super::tree::{self, path_of};
use super::{built_in, hints, schema};
use crate::rules::suggest;
use crate::text::listed;

/// A message lists at most this many kinds to choose from.
const MAX_CHOICES: usize = 20;
/// A message names at most this many kinds of a circle of bases.
const MAX_NAMED_IN_CIRCLE: usize = 9;

/// Merges `layer` into `settings`. What cannot be merged is reported and left out.
pub fn apply(layer: &ConfigLayer, settings: &mut Value, problems: &mut Vec<ConfigProblem>) {
    let mut resolver = Resolver { layer, problems };
    let mut resolve = |path: &[String], written: &Value, beneath: &Value| {
        let schema = schema::at(&layer.schema, path).unwrap_or(&Value::Null);
        resolver.resolve(path, written, beneath, schema)
    };
    let errors = merge_layer(settings, &layer.tree, &built_in::templates(), &mut resolve);

    for error in errors {
        if problems.len() < MAX_PROBLEMS {
            problems.extend(describe_base_error(&error, layer, settings));
        }
    }
}

/// Returns `None` if the base is a kind of this layer that was left out, since that says why itself.
fn describe_base_error(
    error: &BaseError,
    layer: &ConfigLayer,
    settings: &Value,
) -> Option<ConfigProblem> {
    let place_of_base = |catalog, id| layer.place(&path_of(&[catalog, id, "base"]));
    match *error {
        BaseError::Circle { catalog, ref ids } => {
            let message = if let [only] = ids[..] {
                format!("`{catalog}.{only}` cannot be its own `base`")
            } else {
                let names = hints::quoted(ids.iter().take(MAX_NAMED_IN_CIRCLE));
                let names = listed(&names, "and");
                format!("the bases of {names} go round in a circle")
            };
            Some(ConfigProblem::error(
                place_of_base(catalog, ids[0]),
                message,
            ))
        }
        BaseError::Unknown { catalog, id, base } => {
            if layer.mentions(&path_of(&[catalog, base])) {
                return None;
            }
            let known_ids: Vec<&str> = tree::names(&settings[catalog]).collect();
            let hint = suggest::hint(base, &known_ids, MAX_CHOICES);
            let message = format!("`{catalog}` has no kind `{base}` to copy{hint}");
            Some(ConfigProblem::error(place_of_base(catalog, id), message))
        }
    }
}

/// Turns the relative values of one layer into absolute ones.
struct Resolver<'a> {
    layer: &'a ConfigLayer,
    problems: &'a mut Vec<ConfigProblem>,
}

impl Resolver<'_> {
    /// Returns `written` with what is relative in it made absolute, or `None` after an error.
    fn resolve(
        &mut self,
        path: &[String],
        written: &Value,
        beneath: &Value,
        schema: &Value,
    ) -> Option<Value> {
        if let Some(entries) = written.as_array() {
            return self.resolve_list(path, entries, beneath, &schema["items"]);
        }
        let Some(relative) = as_relative(written, schema) else {
            return Some(written.clone());
        };

        let name = hints::setting_name(path);
        match relative.apply(beneath, schema) {
            Ok(result) => {
                if result.is_capped && self.layer.kind != LayerKind::ShippedMod {
                    let limit = &result.value;
                    let message = format!(
                        "{written} takes `{name}` out of its range, so it stops at {limit}"
                    );
                    self.report(ConfigProblem::warning(self.layer.place(path), message));
                }
                Some(result.value)
            }
            Err(reason) => {
                let message = format!("`{name}` cannot be {written}: {reason}");
                self.report(ConfigProblem::error(self.layer.place(path), message));
                None
            }
        }
    }

    fn resolve_list(
        &mut self,
        path: &[String],
        entries: &[Value],
        beneath: &Value,
        entry_schema: &Value,
    ) -> Option<Value> {
        let mut resolved = Vec::new();
        if let [only] = entries
            && as_relative(only, entry_schema).is_some()
            && let Some(old_entries) = beneath.as_array()
        {
            // A single relative value changes every entry of the list beneath.
            for old in old_entries {
                resolved.push(self.resolve(path, only, old, entry_schema)?);
            }
        } else {
            for (index, entry) in entries.iter().enumerate() {
                resolved.push(self.resolve(path, entry, &beneath[index], entry_schema)?);
            }
        }
        Some(resolved.into())
    }

    fn report(&mut self, problem: ConfigProblem) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }
}

/// The checker has refused every relative value that cannot be parsed, so no error is lost here.
fn as_relative(value: &Value, schema: &Value) -> Option<Relative> {
    Relative::parse(value.as_str()?, schema).ok()?
}
