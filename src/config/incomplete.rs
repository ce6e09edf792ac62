//! Finds the tables that lack required fields: new kinds, and tables that were optional.
//!
//! Several layers may build one kind together, so this is known only once all are merged.

use std::cell::LazyCell;

use serde_json::Value;

use super::built_in::{self, RULESETS};
use super::problem::{ConfigProblem, MAX_PROBLEMS, Place};
use super::stack::LayerStack;
use super::tree::{self, SettingPath, child_path};
use super::{hints, schema};
use crate::rules::suggest;
use crate::text::listed;

pub struct IncompleteTable {
    path: SettingPath,
    missing_fields: Vec<String>,
}

/// Returns the tables that a layer writes and that lack fields in the `merged` tree, if any do.
pub fn find(stack: &LayerStack, merged: &Value) -> Option<Vec<IncompleteTable>> {
    let mut found = Vec::new();
    for layer in &stack.layers {
        find_below(&[], &layer.tree, merged, &layer.schema, &mut found);
    }
    if found.is_empty() { None } else { Some(found) }
}

/// `written`, `merged` and `schema` all describe the table at `path`.
fn find_below(
    path: &[String],
    written: &Value,
    merged: &Value,
    schema: &Value,
    found: &mut Vec<IncompleteTable>,
) {
    let missing_fields: Vec<String> = schema::required(schema)
        .filter(|&field| merged.get(field).is_none())
        .map(str::to_owned)
        .collect();
    if !missing_fields.is_empty() {
        found.push(IncompleteTable {
            path: path.to_vec(),
            missing_fields,
        });
        return;
    }

    for (name, written) in tree::entries(written) {
        if written.is_object()
            && let Some(merged) = merged.get(name)
            && let Some(schema) = schema::child(schema, name)
        {
            find_below(&child_path(path, name), written, merged, schema, found);
        }
    }
}

/// Takes `tables` out of every layer, and reports each where it is first written.
pub fn report_and_remove(stack: &mut LayerStack, tables: &[IncompleteTable], merged: &Value) {
    let rulesets = BuiltInKinds::new(stack.base_ruleset);
    for table in tables {
        // A field that was written with a bad value has been reported already.
        let mut unwritten = table.missing_fields.clone();
        unwritten.retain(|field| !stack.mentions(&child_path(&table.path, field)));

        if !unwritten.is_empty()
            && stack.problems.len() < MAX_PROBLEMS
            && let Some(layer) = stack.layers.iter().find(|layer| layer.sets(&table.path))
        {
            let place = layer.place(&table.path);
            let problem = describe(place, &table.path, &unwritten, merged, &rulesets);
            stack.problems.push(problem);
        }
        for layer in &mut stack.layers {
            layer.remove(&table.path);
        }
    }
}

fn describe(
    place: Place,
    path: &[String],
    missing_fields: &[String],
    merged: &Value,
    rulesets: &BuiltInKinds,
) -> ConfigProblem {
    let name = path.join(".");
    let fields = listed(&hints::quoted(missing_fields), "and");
    let (catalog, id) = match path {
        [catalog, id] if schema::is_catalog(catalog) => (catalog, id),
        _ => return ConfigProblem::error(place, format!("`{name}` lacks {fields}")),
    };

    if let Some(other) = rulesets.only_elsewhere(catalog, id) {
        let message = format!(
            "`{name}` is left out: it belongs to `{other}`, and as a new kind it lacks {fields}"
        );
        return ConfigProblem::warning(place, message);
    }

    let other_ids: Vec<&str> = tree::names(&merged[catalog])
        .filter(|other| other != id)
        .collect();
    // A limit of 0 choices: the hint is "did you mean …?" or nothing, never a list of ids.
    let hint = suggest::hint(id, &other_ids, 0);
    let message = format!("`{name}` is a new kind, and lacks {fields}{hint}");
    ConfigProblem::error(place, message)
}

/// Knows which kinds each built-in ruleset has.
struct BuiltInKinds {
    ruleset_in_force: &'static str,
    /// The name and the settings of each ruleset. They are parsed only if a kind is looked up.
    trees: LazyCell<Vec<(&'static str, Value)>>,
}

impl BuiltInKinds {
    fn new(ruleset_in_force: &'static str) -> Self {
        Self {
            ruleset_in_force,
            trees: LazyCell::new(|| {
                let names = built_in::names(RULESETS).into_iter();
                names.map(|name| (name, built_in::tree(name))).collect()
            }),
        }
    }

    /// Returns a ruleset that has this kind, unless the ruleset in force has it too.
    fn only_elsewhere(&self, catalog: &str, id: &str) -> Option<&'static str> {
        let owners: Vec<&'static str> = self
            .trees
            .iter()
            .filter(|(_, tree)| tree[catalog].get(id).is_some())
            .map(|(name, _)| *name)
            .collect();
        if owners.contains(&self.ruleset_in_force) {
            None
        } else {
            owners.first().copied()
        }
    }
}
