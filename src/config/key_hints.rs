//! Messages for the mistakes that people make in key bindings.

use toml::de::DeValue;

use super::hints::quoted;
use crate::input::commands::{COMMANDS, CommandInfo};
use crate::input::{Key, KeyContext};
use crate::rules::suggest;
use crate::text::listed;

/// A message names at most this many actions.
const MAX_SUGGESTIONS: usize = 3;
/// The move keys of the `wasd` layout, by the direction that a user would name.
const WASD: [(&str, &str); 4] = [("up", "w"), ("left", "a"), ("down", "s"), ("right", "d")];

/// Explains that the table at `path` has no `name`, if that is `[keys]` or a table in it, and there
/// is better advice than for any other table.
pub fn for_unknown_name(path: &[String], name: &str, value: &DeValue) -> Option<String> {
    if path.first()? != "keys" {
        return None;
    }
    if let Some(message) = for_backwards_binding(path, name, value) {
        return Some(message);
    }
    match path {
        [_] => for_missing_heading(name, value),
        [_, table] => {
            let mut contexts = KeyContext::ALL.into_iter();
            let context = contexts.find(|context| context.name() == table)?;
            for_unknown_action(context, name, value)
        }
        _ => None,
    }
}

/// Recognises `q = "move_up"`, which should be `move_up = "q"`.
fn for_backwards_binding(path: &[String], name: &str, value: &DeValue) -> Option<String> {
    let command = command_named(value.as_str()?)?;
    if name.parse::<Key>().is_err() || command_named(name).is_some() {
        return None;
    }
    let key = toml_edit::Value::from(name);
    let advice = format!("the action goes first: write `{} = {key}`", command.name);
    if path == ["keys"] {
        let context = command.context.name();
        Some(format!("{advice} under `[keys.{context}]`"))
    } else {
        Some(advice)
    }
}

/// An action directly under `[keys]` is most likely meant for playing, even if a list or the log
/// has one of that very name.
fn for_missing_heading(name: &str, value: &DeValue) -> Option<String> {
    let unknown = format!("`[keys]` has no setting `{name}`");
    if let Some(action) = move_action(name) {
        let layout = layout_advice(name, value);
        return Some(format!(
            "{unknown}; {layout}write `{action}` under `[keys.game]`"
        ));
    }

    let tables = KeyContext::ALL.map(KeyContext::name);
    let own_names = tables.into_iter().chain(["layout", "macros"]);
    if command_named(name).is_some() || suggest::nearest(name, own_names).is_some() {
        return None;
    }
    let actions = nearest_actions(KeyContext::Game, name);
    Some(format!(
        "{unknown}; actions go under `[keys.game]`, and {actions}"
    ))
}

fn for_unknown_action(context: KeyContext, name: &str, value: &DeValue) -> Option<String> {
    let unknown = format!("`[keys.{}]` has no action `{name}`", context.name());
    if context == KeyContext::Game
        && let Some(action) = move_action(name)
    {
        let layout = layout_advice(name, value);
        return Some(format!("{unknown}; {layout}did you mean `{action}`?"));
    }
    if let Some(nearest) = suggest::nearest(name, context.commands().map(|entry| entry.name)) {
        return Some(format!("{unknown}; did you mean `{nearest}`?"));
    }
    // An action of another screen is told where it belongs, as any misplaced setting is.
    if command_named(name).is_some() {
        return None;
    }
    Some(format!("{unknown}; {}", nearest_actions(context, name)))
}

/// Returns `move_up` for "up", and so on.
fn move_action(direction: &str) -> Option<&'static str> {
    let action = format!("move_{}", suggest::normalized(direction));
    command_named(&action).map(|entry| entry.name)
}

/// Offers the `wasd` layout to somebody who begins to bind it by hand. It is empty otherwise.
fn layout_advice(direction: &str, value: &DeValue) -> &'static str {
    let binding = (direction, value.as_str().unwrap_or_default());
    if WASD.contains(&binding) {
        "`keys.layout = \"wasd\"` binds all of WASD. For this key alone, "
    } else {
        ""
    }
}

/// Names the few actions that are most like `typed`. Those whose description has that word go first,
/// so that "drink" finds `quaff`.
fn nearest_actions(context: KeyContext, typed: &str) -> String {
    let typed = suggest::normalized(typed);
    let is_described = |entry: &&CommandInfo| {
        let mut words = entry.description.split([' ', ',']);
        words.any(|word| word.eq_ignore_ascii_case(&typed))
    };
    let described = context.commands().filter(is_described);
    let mut names: Vec<&str> = described.map(|entry| entry.name).collect();
    if names.is_empty() {
        names = suggest::by_likeness(&typed, context.commands().map(|entry| entry.name));
    }
    names.truncate(MAX_SUGGESTIONS);
    let names = listed(&quoted(names), "or");
    format!("the nearest is {names}. `undercroft keys` lists them all")
}

fn command_named(name: &str) -> Option<&'static CommandInfo> {
    let name = suggest::normalized(name);
    COMMANDS.iter().find(|entry| entry.name == name)
}
