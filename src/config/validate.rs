//! Merges the layers into typed rules and settings that agree with each other.
//!
//! Each value has passed the schema on its own. What is left are errors between values, such as a
//! minimum above its maximum. The user's value that is to blame is reported and taken out of its
//! layer, and the layers are merged again, until no error is left.

use serde_json::Value;

use super::blame::blame;
use super::problem::{ConfigProblem, Place};
use super::settings::Settings;
use super::stack::LayerStack;
use super::tree::path_of;
use super::{built_in, incomplete, overlay};
use crate::rules::check::{self, RuleError};
use crate::rules::sections::catalogs;
use crate::rules::{Id, Rules};

/// The layers merged, without the values that were wrong.
pub struct ValidConfig {
    /// It lacks the rules unless a layer changes them.
    pub tree: Value,
    pub rules: Rules,
    pub settings: Settings,
}

/// `keys_and_look` is the built-in ruleset without its rules.
pub fn merge_valid_values(stack: &mut LayerStack, keys_and_look: &Value) -> ValidConfig {
    loop {
        let tree = merge_layers(stack, keys_and_look);
        if let Some(tables) = incomplete::find(stack, &tree) {
            incomplete::report_and_remove(stack, &tables, &tree);
            continue;
        }
        match to_typed(stack, &tree) {
            Ok((rules, settings)) => {
                return ValidConfig {
                    tree,
                    rules,
                    settings,
                };
            }
            Err(errors) => remove_blamed_values(stack, &errors, &tree),
        }
    }
}

/// The rules are put in the tree only if a layer changes them, which keeps the usual launch quick.
fn merge_layers(stack: &mut LayerStack, keys_and_look: &Value) -> Value {
    let mut tree = if stack.changes_rules() {
        built_in::tree(stack.base_ruleset)
    } else {
        keys_and_look.clone()
    };
    let mut problems = Vec::new();
    for layer in &stack.layers {
        overlay::apply(layer, &mut tree, &mut problems);
    }
    for problem in problems {
        stack.report(problem);
    }
    tree
}

fn to_typed(stack: &LayerStack, tree: &Value) -> Result<(Rules, Settings), Vec<RuleError>> {
    let rules = if stack.changes_rules() {
        checked_rules(tree)?
    } else {
        built_in::rules(stack.base_ruleset)
    };
    let settings = serde_path_to_error::deserialize(tree).map_err(type_error)?;
    Ok((rules, settings))
}

fn checked_rules(tree: &Value) -> Result<Rules, Vec<RuleError>> {
    let rules = Rules::from_tree(tree).map_err(type_error)?;
    let errors = check::errors(&rules);
    if errors.is_empty() {
        Ok(rules)
    } else {
        Err(errors)
    }
}

/// Every value has passed the schema, so this happens only where a type asks for more than its
/// schema says.
fn type_error(error: serde_path_to_error::Error<serde_json::Error>) -> Vec<RuleError> {
    let names: Vec<String> = error
        .path()
        .iter()
        .map(|segment| segment.to_string().replace(['[', ']'], ""))
        .collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let message = format!("`{}`: {}", error.path(), error.inner());
    vec![RuleError::error(&names, message)]
}

/// Takes out one value for each error. If no value can be blamed, it takes out all the layers, so
/// that the rounds of merging always end.
fn remove_blamed_values(stack: &mut LayerStack, errors: &[RuleError], tree: &Value) {
    let mut has_removed = false;
    for error in errors {
        let Some(culprit) = blame(&stack.layers, error) else {
            continue;
        };
        if !follows_from_earlier_error(stack, error, culprit.layer, tree) {
            let place = culprit.place(&stack.layers);
            stack.report(ConfigProblem::error(place, &culprit.suspect.message));
        }
        stack.layers[culprit.layer].remove(&culprit.suspect.path);
        has_removed = true;
    }

    if !has_removed {
        let cause = &errors[0].suspects[0].message;
        assert!(
            !stack.layers.is_empty(),
            "the built-in ruleset is wrong: {cause}"
        );
        let message = format!("these settings cannot stand together: {cause}");
        stack.report(ConfigProblem::error(Place::whole("config"), message));
        stack.layers.clear();
    }
}

/// Whether `error` comes only from something that has been reported and left out: the other half
/// of a pair such as `min` and `max`, or the kind that a setting names.
fn follows_from_earlier_error(
    stack: &LayerStack,
    error: &RuleError,
    blamed_layer: usize,
    tree: &Value,
) -> bool {
    let layer = &stack.layers[blamed_layer];
    let lacks_other_half = error
        .suspects
        .iter()
        .any(|suspect| layer.mentions(&suspect.path) && !layer.sets(&suspect.path));
    let names_refused_kind = error
        .missing_id
        .is_some_and(|id| is_refused_kind(stack, id, tree));
    lacks_other_half || names_refused_kind
}

/// Whether a layer defines a kind with this id, which an error has kept out of the merged `tree`.
fn is_refused_kind(stack: &LayerStack, id: Id, tree: &Value) -> bool {
    let id = id.as_str();
    let is_left_out_of =
        |catalog| tree[catalog].get(id).is_none() && stack.mentions(&path_of(&[catalog, id]));
    stack.problems.iter().any(|problem| problem.is_error) && catalogs().any(is_left_out_of)
}
