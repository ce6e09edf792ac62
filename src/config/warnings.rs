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

/// A rule that the user's file changes after a ruleset's file or a mod has set it.
struct Override {
    path: SettingPath,
    /// The name of the file or mod that had set it.
    origin: String,
}

/// Tells whoever plays a friend's ruleset or mod that their own file makes it another game.
pub fn warn_of_overrides(stack: &mut LayerStack) {
    let mut layers = stack.layers.iter();
    let Some(index) = layers.position(|layer| layer.kind == LayerKind::UserFile) else {
        return;
    };
    let user_file = &stack.layers[index];
    let overrides = find_overrides(user_file, &stack.layers[..index]);
    if let Some(first) = overrides.first() {
        let warning = ConfigProblem::warning(user_file.place(&first.path), describe(&overrides));
        stack.problems.push(warning);
    }
}

fn find_overrides(user_file: &ConfigLayer, layers_beneath: &[ConfigLayer]) -> Vec<Override> {
    let mut overrides = Vec::new();
    for (path, value) in leaves(&user_file.tree) {
        if schema::is_rules_section(&path[0])
            && let Some(layer) = layers_beneath.iter().rfind(|layer| layer.sets(&path))
            && (looks_relative(value) || value_at(&layer.tree, &path) != Some(value))
        {
            let origin = layer.place(&path).file_name();
            overrides.push(Override { path, origin });
        }
    }
    overrides
}

/// A relative value changes the one beneath even if that is written the same.
fn looks_relative(value: &Value) -> bool {
    let text = value.as_str().unwrap_or_default();
    text.starts_with(['+', '*'])
}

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
        "your file changes {}, as set by {}; --no-tuning leaves your rules out",
        listed(&names, "and"),
        listed(&origins, "and")
    )
}
