//! The steps of loading a config, in order.

use std::sync::Arc;

use serde_json::Value;

use super::layer::LayerKind;
use super::loaded::{Config, LoadedConfig};
use super::merge::merge_tables;
use super::problem::{ConfigProblem, MAX_PROBLEMS, Place};
use super::source_text::SourceText;
use super::sources::ConfigSources;
use super::stack::LayerStack;
use super::tree::path_of;
use super::{bindings, built_in, validate, warnings};
use crate::rules::{Id, Rules, suggest};

/// Loads `sources`, with `file` as the user's file. `problems` are those found in reading it.
pub fn load(
    sources: &ConfigSources,
    file: Option<&SourceText>,
    problems: Vec<ConfigProblem>,
) -> LoadedConfig {
    let mut stack = LayerStack::read(sources, file, problems);
    let keys_and_look = built_in::tree_without_rules(stack.base_ruleset);

    let bindings = bindings::build(&keys_and_look, &mut stack.layers, &mut stack.problems);
    let layer_keys = merged_key_tables(&stack);
    let user_file = user_file_tree(&stack);

    let valid = validate::merge_valid_values(&mut stack, &keys_and_look);
    warnings::warn_of_edits_without_effect(&mut stack, &valid.rules);
    warnings::warn_of_overrides(&mut stack);
    let class = chosen_class(sources, &stack, &valid.rules).unwrap_or_else(|problem| {
        stack.problems.push(problem);
        None
    });

    let config = Config {
        ruleset: stack.ruleset.name.clone(),
        ruleset_label: stack.ruleset,
        base_ruleset: stack.base_ruleset,
        named_ruleset: stack.named_ruleset,
        named_mods: stack.named_mods,
        mods: stack.mods,
        class,
        files: stack.files,
        rules: Arc::new(valid.rules),
        settings: valid.settings,
        keymap: bindings.keymap,
        commands_without_keys: bindings.commands_without_keys,
    };
    LoadedConfig {
        config,
        problems: sorted_and_limited(stack.problems),
        merged: valid.tree,
        layer_keys,
        user_file,
    }
}

fn merged_key_tables(stack: &LayerStack) -> Value {
    let mut merged = Value::Null;
    for layer in &stack.layers {
        if let Some(keys) = layer.tree.get("keys") {
            merge_tables(&mut merged, keys);
        }
    }
    merged
}

fn user_file_tree(stack: &LayerStack) -> Value {
    let mut layers = stack.layers.iter();
    match layers.find(|layer| layer.kind == LayerKind::UserFile) {
        Some(layer) => layer.tree.clone(),
        None => Value::Null,
    }
}

/// Looks up the class that `--class` or a layer asks for.
fn chosen_class(
    sources: &ConfigSources,
    stack: &LayerStack,
    rules: &Rules,
) -> Result<Option<Id>, ConfigProblem> {
    let Some((name, place)) = requested_class(sources, stack) else {
        return Ok(None);
    };

    if rules.classes.is_empty() {
        // A file serves every ruleset, so the class that it names is ignored here.
        if sources.class.is_none() {
            return Ok(None);
        }
        let message = format!("the ruleset `{}` has no classes", stack.base_ruleset);
        return Err(ConfigProblem::error(place, message));
    }

    let normalized = suggest::normalized(name);
    for &id in rules.classes.keys() {
        if id.as_str() == name || id.as_str() == normalized {
            return Ok(Some(id));
        }
    }
    let ids: Vec<&str> = rules.classes.keys().map(Id::as_str).collect();
    let choices = suggest::choices(name, &ids);
    let message = format!("there is no class `{name}`; {choices}");
    Err(ConfigProblem::error(place, message))
}

/// Returns the name of the class that is asked for last, and where that is written.
fn requested_class<'a>(
    sources: &'a ConfigSources,
    stack: &'a LayerStack,
) -> Option<(&'a str, Place)> {
    if let Some(name) = &sources.class {
        return Some((name, Place::whole("--class")));
    }
    stack.layers.iter().rev().find_map(|layer| {
        let name = layer.tree["class"].as_str()?;
        Some((name, layer.place(&path_of(&["class"]))))
    })
}

fn sorted_and_limited(mut problems: Vec<ConfigProblem>) -> Vec<ConfigProblem> {
    problems.sort();
    problems.dedup();
    if problems.len() >= MAX_PROBLEMS {
        problems.truncate(MAX_PROBLEMS);
        let notice = ConfigProblem {
            place: Place::whole("config"),
            is_error: problems.iter().any(|problem| problem.is_error),
            message: format!("checking stopped after {MAX_PROBLEMS} problems"),
        };
        problems.push(notice);
    }
    problems
}
