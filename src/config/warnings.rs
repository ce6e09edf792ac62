//! Warns of settings that are valid, but probably not what the user meant.

use serde_json::Value;

use super::blame::blame;
use super::layer::{ConfigLayer, LayerKind};
use super::problem::ConfigProblem;
use super::stack::LayerStack;
use super::tree::{SettingPath, leaves, value_at};
use super::{built_in, hints, schema};
use crate::rules::sections::catalogs;
use crate::rules::{Rules, check};
use crate::text::listed;

/// A warning names at most this many settings.
const MAX_NAMED: usize = 3;

/// Warns of changes to kinds that never appear, and of new ids that look like typos.
pub fn warn_of_edits_without_effect(stack: &mut LayerStack, rules: &Rules) {
    if !stack.layers.iter().any(is_users_change_to_kinds) {
        return;
    }
    let unchanged = built_in::rules(stack.base_ruleset);
    for warning in check::warnings(rules, &unchanged) {
        if let Some(culprit) = blame(&stack.layers, &warning)
            && stack.layers[culprit.layer].kind != LayerKind::ShippedMod
        {
            let place = culprit.place(&stack.layers);
            stack.report(ConfigProblem::warning(place, &culprit.suspect.message));
        }
    }
}

fn is_users_change_to_kinds(layer: &ConfigLayer) -> bool {
    layer.kind != LayerKind::ShippedMod
        && catalogs().any(|catalog| layer.tree.get(catalog).is_some())
}

/// A rule that a layer changes after a ruleset's file or a mod has set it.
struct Override {
    path: SettingPath,
    /// The name of the file or mod that had set it.
    origin: String,
    /// Whether the layer builds on the value beneath, and does not replace it.
    is_relative: bool,
}

/// Tells whoever plays a friend's ruleset or mod that their own file, or a later mod, makes it
/// another game.
pub fn warn_of_overrides(stack: &mut LayerStack) {
    // A mod is meant to change the ruleset, so only the mods beneath it count.
    let first_mod = stack
        .layers
        .partition_point(|layer| layer.kind == LayerKind::Ruleset);
    for (index, layer) in stack.layers.iter().enumerate() {
        let warning = match layer.kind {
            LayerKind::UserFile => warning_for_user_file(layer, &stack.layers[..index]),
            LayerKind::Mod | LayerKind::ShippedMod => {
                warning_for_mod(layer, &stack.layers[first_mod..index])
            }
            LayerKind::Ruleset | LayerKind::SetOption => None,
        };
        stack.problems.extend(warning);
    }
}

fn warning_for_user_file(file: &ConfigLayer, beneath: &[ConfigLayer]) -> Option<ConfigProblem> {
    let overrides = find_overrides(file, beneath);
    let place = file.place(&overrides.first()?.path);
    let changes = describe(&overrides);
    let message = format!("your file changes {changes}; --no-tuning leaves your rules out");
    Some(ConfigProblem::warning(place, message))
}

fn warning_for_mod(layer: &ConfigLayer, mods_beneath: &[ConfigLayer]) -> Option<ConfigProblem> {
    let mut overrides = find_overrides(layer, mods_beneath);
    // Relative values are how mods stack, and both then count.
    overrides.retain(|changed| !changed.is_relative);
    let place = layer.place(&overrides.first()?.path);
    let changes = describe(&overrides);
    let message = format!(
        "{} changes {changes}; the later mod wins",
        place.file_name()
    );
    Some(ConfigProblem::warning(place, message))
}

fn find_overrides(top: &ConfigLayer, layers_beneath: &[ConfigLayer]) -> Vec<Override> {
    let mut overrides = Vec::new();
    for (path, value) in leaves(&top.tree) {
        if schema::is_rules_section(&path[0])
            && let Some(layer) = layers_beneath.iter().rfind(|layer| layer.sets(&path))
            && (looks_relative(value) || value_at(&layer.tree, &path) != Some(value))
        {
            let origin = layer.place(&path).file_name();
            overrides.push(Override {
                path,
                origin,
                is_relative: looks_relative(value),
            });
        }
    }
    overrides
}

/// Whether `value` is like `"+10"`. Such a value is a change even if the layer beneath has
/// the very same text.
fn looks_relative(value: &Value) -> bool {
    match value {
        Value::String(text) => text.starts_with(['+', '*']),
        Value::Array(entries) => entries.iter().any(looks_relative),
        _ => false,
    }
}

/// Names the settings, and the files that had set them.
fn describe(overrides: &[Override]) -> String {
    let named = overrides.iter().take(MAX_NAMED);
    let mut names = hints::quoted(named.map(|changed| changed.path.join(".")));
    if overrides.len() > MAX_NAMED {
        names.push(format!("{} more", overrides.len() - MAX_NAMED));
    }

    let mut origins: Vec<&str> = overrides.iter().map(|changed| &*changed.origin).collect();
    origins.sort_unstable();
    origins.dedup();

    format!(
        "{}, as set by {}",
        listed(&names, "and"),
        listed(&origins, "and")
    )
}
