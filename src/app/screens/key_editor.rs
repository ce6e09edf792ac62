//! Changes key bindings by writing them into the user's config file.

use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{KeyCapture, LiveMenu, Menu};
use crate::app::state::State;
use crate::config::{BuiltIn, FileEdit, LAYOUTS};
use crate::input::commands::{COMMANDS, CommandInfo};
use crate::input::{Key, KeyContext, Keymap};
use crate::screen::MenuRow;
use crate::text::{capitalized, counted};

/// What happens to the bindings in the user's file when the layout is changed.
#[derive(Clone, Copy, PartialEq)]
enum OwnBindings {
    Keep,
    Remove,
}

pub fn open(state: &State) -> Next {
    LiveMenu::open(state, |state, _| keys_menu(state))
}

fn keys_menu(state: &State) -> Menu {
    let keymap = state.keymap();
    let mut menu = Menu::new("Keys").searchable();

    let layout_title = layout_index(keymap).map_or("", |index| LAYOUTS[index].title);
    menu.add(MenuRow::new("Layout").note(layout_title), |state| {
        choose_layout(state.keymap())
    });
    add_undo_row(
        &mut menu,
        state.last_config_change().unwrap_or("nothing yet"),
    );
    let keyless_count = keyless_actions(keymap).len();
    let row = MenuRow::new("Actions without a key").note(keyless_count.to_string());
    menu.add(row, |state| {
        LiveMenu::open(state, |state, _| keyless_menu(state))
    });

    for action in COMMANDS.iter() {
        add_action_row(&mut menu, action, state);
    }
    for (key, actions) in &keymap.macros {
        let row = MenuRow::new(format!("Macro: {}", actions.join(", "))).note(key.to_string());
        menu.add(row, |_| {
            let advice = "They are set under [keys.macros] in your config file.";
            notice("Macros", vec![advice.to_owned()])
        });
    }
    menu
}

/// Adds the row that undoes the game's last change to the config file.
pub fn add_undo_row(menu: &mut Menu, last_change: &str) {
    menu.add(MenuRow::new("Undo").note(last_change), |state| {
        state.undo_config_change();
        Next::Stay
    });
}

fn add_action_row(menu: &mut Menu, action: &'static CommandInfo, state: &State) {
    let text = if action.context == KeyContext::Game {
        action.description.to_owned()
    } else {
        format!("{}: {}", action.context.title(), action.description)
    };
    let row = MenuRow::new(text).keywords(action.name);

    let keys = state.keymap().keys(action.command);
    if keys.is_empty() {
        menu.add(row.note("(none)"), move |_| ask_for_key(action, Vec::new()));
    } else {
        menu.add(row.note(state.names_of_keys(keys)), move |state| {
            edit_action(action, state)
        });
    }
}

fn keyless_actions(keymap: &Keymap) -> Vec<&'static CommandInfo> {
    keymap
        .bindings()
        .filter(|(_, keys)| keys.is_empty())
        .map(|(action, _)| action)
        .collect()
}

fn keyless_menu(state: &State) -> Menu {
    let keymap = state.keymap();
    let mut menu = Menu::new("Actions without a key");
    for action in keyless_actions(keymap) {
        add_action_row(&mut menu, action, state);
    }
    if menu.is_empty() {
        menu.add_intro("Every action has a key.");
    } else {
        menu.add_intro("Choose one, then press its new key.");
    }
    menu
}

/// Returns the index in `LAYOUTS` of the layout that is in use.
fn layout_index(keymap: &Keymap) -> Option<usize> {
    LAYOUTS
        .iter()
        .position(|layout| layout.name == keymap.layout)
}

fn choose_layout(keymap: &Keymap) -> Next {
    let present = layout_index(keymap);
    let mut menu = Menu::new("Layouts").with_cursor_at(present.unwrap_or(0));
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let row = MenuRow::new(layout.title)
            .note(if present == Some(index) { "now" } else { "" })
            .detail(layout.description);
        menu.add(row, move |state| ask_about_own_bindings(layout, state));
    }
    Next::open(menu)
}

/// Switches the layout. If the user's file has bindings of its own, it first asks about those.
fn ask_about_own_bindings(layout: &'static BuiltIn, state: &mut State) -> Next {
    let own_count = state.config.sources.open_file().map_or(0, |file| {
        COMMANDS
            .iter()
            .filter(|action| file.has_binding(action))
            .count()
    });
    if own_count == 0 {
        return switch_layout(layout, OwnBindings::Keep, state);
    }

    let mut menu = Menu::new(layout.title);
    let actions = counted(own_count, "action");
    menu.add_intro(format!(
        "Your config file has keys of its own for {actions}."
    ));
    menu.add(
        MenuRow::new("Keep them, on top of the layout").letter('k'),
        move |state| switch_layout(layout, OwnBindings::Keep, state),
    );
    menu.add(MenuRow::new("Remove them").letter('r'), move |state| {
        switch_layout(layout, OwnBindings::Remove, state)
    });
    Next::open(menu).after_closing()
}

fn switch_layout(layout: &BuiltIn, own_bindings: OwnBindings, state: &mut State) -> Next {
    let summary = format!("The layout is {}", layout.title);
    write_and_close(state, &summary, |file| {
        file.set_text(&["keys".to_owned(), "layout".to_owned()], layout.name);
        if own_bindings == OwnBindings::Remove {
            for action in COMMANDS.iter() {
                file.reset_binding(action);
            }
        }
    })
}

/// Offers the ways to change the keys of an action that has some.
fn edit_action(action: &'static CommandInfo, state: &State) -> Next {
    let keys = state.keymap().keys(action.command).to_vec();
    let name = action.name;
    let mut menu = Menu::new(action.description);
    menu.add_intro(format!("Keys for {name}: {}.", state.names_of_keys(&keys)));

    menu.add(MenuRow::new("Add a key"), move |_| {
        ask_for_key(action, keys.clone()).after_closing()
    });
    menu.add(MenuRow::new("Replace its keys with one"), move |_| {
        ask_for_key(action, Vec::new()).after_closing()
    });
    menu.add(MenuRow::new("Remove its keys"), move |state| {
        let summary = format!("{name} has no key");
        write_and_close(state, &summary, |file| file.bind(action, &[]))
    });
    menu.add(MenuRow::new("Back to the layout's keys"), move |state| {
        let summary = format!("{name} has the layout's keys");
        write_and_close(state, &summary, |file| file.reset_binding(action))
    });
    Next::open(menu)
}

/// A key that the player wants to give to an action.
#[derive(Clone)]
struct NewBinding {
    action: &'static CommandInfo,
    key: Key,
    /// The other keys that the action is to have.
    kept_keys: Vec<Key>,
}

/// Asks for a key that the action is to have besides `kept_keys`.
fn ask_for_key(action: &'static CommandInfo, kept_keys: Vec<Key>) -> Next {
    let question = format!("The new key for: {}", action.description);
    Next::open(KeyCapture::new(question, move |key, state| {
        let binding = NewBinding {
            action,
            key,
            kept_keys: keys_without(&kept_keys, key),
        };
        match state.keymap().conflicts_with(action, key).first() {
            None => bind(&binding, state),
            Some(rival) => ask_about_clash(binding, rival, state.keymap()).after_closing(),
        }
    }))
}

fn keys_without(keys: &[Key], unwanted: Key) -> Vec<Key> {
    keys.iter()
        .copied()
        .filter(|&key| key != unwanted)
        .collect()
}

/// Asks what to do about a key that the action `rival` has already.
fn ask_about_clash(binding: NewBinding, rival: &'static CommandInfo, keymap: &Keymap) -> Next {
    let mut menu = Menu::new("That key is in use");
    let mut intro = format!(
        "{} is bound to {} ({})",
        binding.key, rival.name, rival.description
    );
    if keymap.keys(rival.command).len() == 1 {
        intro += ", and is its only key";
    }
    menu.add_intro(intro + ".");

    if let Some(&old_key) = keymap.keys(binding.action.command).first() {
        let row = MenuRow::new(format!("Swap: {} gets {old_key}", rival.name)).letter('s');
        let binding = binding.clone();
        menu.add(row, move |state| swap(&binding, old_key, rival, state));
    }
    let row = MenuRow::new(format!("Give it to {}", binding.action.name)).letter('y');
    menu.add(row, move |state| bind(&binding, state));
    menu.add(MenuRow::new("Leave it as it is").letter('n'), |_| {
        Next::Close
    });
    Next::open(menu)
}

/// Gives the action its new key, and gives `rival` the action's `old_key` in exchange.
fn swap(binding: &NewBinding, old_key: Key, rival: &CommandInfo, state: &mut State) -> Next {
    let NewBinding { action, key, .. } = *binding;
    let mut action_keys = vec![key];
    action_keys.extend(keys_without(&binding.kept_keys, old_key));

    let mut rival_keys = state.keymap().keys(rival.command).to_vec();
    for rival_key in &mut rival_keys {
        if *rival_key == key {
            *rival_key = old_key;
        }
    }

    let summary = format!(
        "{key} is now bound to {}, and {old_key} to {}",
        action.name, rival.name
    );
    write_and_close(state, &summary, |file| {
        file.bind(action, &action_keys);
        file.bind(rival, &rival_keys);
    })
}

/// Gives the action its new key, and takes that key from any other action that has it.
fn bind(binding: &NewBinding, state: &mut State) -> Next {
    let NewBinding { action, key, .. } = *binding;
    let mut action_keys = binding.kept_keys.clone();
    action_keys.push(key);
    let old_keymap = state.keymap().clone();

    let summary = format!("{key} is now bound to {}", action.name);
    write_and_close(state, &summary, |file| {
        // A key from the layout yields to the user's binding by itself. But if the file gives the
        // rival this key too, that is an error, so it is taken out there.
        for rival in old_keymap.conflicts_with(action, key) {
            if file.has_binding(rival) {
                file.bind(rival, &keys_without(old_keymap.keys(rival.command), key));
            }
        }
        file.bind(action, &action_keys);
    })
}

/// Changes the config file, and closes the screen that asked for the change.
fn write_and_close(state: &mut State, summary: &str, change: impl FnOnce(&mut FileEdit)) -> Next {
    match state.change_config(summary, change) {
        Ok(()) => Next::Close,
        Err(reason) => {
            let sentence = capitalized(&reason.to_string()) + ".";
            notice("The keys are unchanged", vec![sentence]).after_closing()
        }
    }
}
