//! Changes key bindings by writing them into the user's config file.

use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{Capture, LiveMenu, Menu};
use crate::app::state::State;
use crate::config::{BuiltIn, Edit, LAYOUTS};
use crate::input::commands::{Entry, TABLE};
use crate::input::{Context, Key, key_list};
use crate::text::{capitalized, counted};
use crate::ui::overlays::MenuRow;

pub fn open(state: &State) -> Next {
    LiveMenu::open(state, |state, _| {
        let keymap = &state.config.keymap;
        let mut menu = Menu::new("Keys: type to find an action").searchable();
        let layout = LAYOUTS
            .iter()
            .find(|layout| layout.name == keymap.layout)
            .map_or("", |layout| layout.title);
        menu.add(MenuRow::new("Layout").note(layout), |state| layouts(state));
        let undo = MenuRow::new("Undo").note(state.last_change().unwrap_or("nothing yet"));
        menu.add(undo, undo_change);
        let keyless = keymap
            .bindings()
            .filter(|(_, keys)| keys.is_empty())
            .count();
        menu.add(
            MenuRow::new("Actions without a key").note(keyless.to_string()),
            |state| without_keys(state),
        );
        TABLE
            .iter()
            .for_each(|entry| add_action(&mut menu, entry, state));
        for (&key, actions) in &keymap.macros {
            let row = MenuRow::new(format!("Macro: {}", actions.join(", "))).note(key.to_string());
            menu.add(row, |_| {
                notice(
                    "Macros",
                    vec!["They are set under [keys.macros] in your config file.".to_owned()],
                )
            });
        }
        menu
    })
}

pub fn add_undo(menu: &mut Menu, state: &State) {
    if let Some(what) = state.last_change() {
        menu.add(MenuRow::new("Undo").note(what), undo_change);
    }
}

fn undo_change(state: &mut State) -> Next {
    state.undo_change();
    Next::Stay
}

fn add_action(menu: &mut Menu, entry: &'static Entry, state: &State) {
    let keys = keys_of(entry, state);
    let place = if entry.context == Context::Game {
        String::new()
    } else {
        format!("{}: ", entry.context.title())
    };
    let row = MenuRow::new(place + entry.description).note(if keys.is_empty() {
        "(none)".to_owned()
    } else {
        key_list(&keys)
    });
    menu.add(
        MenuRow {
            keywords: entry.name,
            ..row
        },
        move |state| {
            if keys_of(entry, state).is_empty() {
                capture(entry, Vec::new())
            } else {
                choices(entry, state)
            }
        },
    );
}

fn without_keys(state: &State) -> Next {
    LiveMenu::open(state, |state, _| {
        let mut menu = Menu::new("Actions without a key");
        let keyless = state
            .config
            .keymap
            .bindings()
            .filter(|(_, keys)| keys.is_empty());
        keyless.for_each(|(entry, _)| add_action(&mut menu, entry, state));
        let advice = if menu.is_empty() {
            "Every action has a key."
        } else {
            "Choose one, then press its new key."
        };
        menu.intro([advice.to_owned()]);
        menu
    })
}

fn layouts(state: &State) -> Next {
    let now = LAYOUTS
        .iter()
        .position(|layout| layout.name == state.config.keymap.layout);
    let mut menu = Menu::new("Layouts").at_row(now.unwrap_or(0));
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let row = MenuRow::new(layout.title).note(if now == Some(index) { "now" } else { "" });
        menu.add(row.detail(layout.description), move |state| {
            ask_about_own_bindings(layout, state)
        });
    }
    Next::open(menu)
}

fn ask_about_own_bindings(layout: &'static BuiltIn, state: &mut State) -> Next {
    let switch = move |state: &mut State, keeps_own: bool| {
        write(state, &format!("The layout is {}", layout.title), |edit| {
            edit.set_text(&["keys", "layout"].map(str::to_owned), layout.name);
            TABLE
                .iter()
                .filter(|_| !keeps_own)
                .for_each(|entry| edit.unbind(entry));
        })
    };
    let own = state.sources.edit().map_or(0, |edit| {
        TABLE.iter().filter(|entry| edit.binds(entry)).count()
    });
    if own == 0 {
        return switch(state, true);
    }
    let mut menu = Menu::new(layout.title);
    menu.intro([format!(
        "Your config file has keys of its own for {}.",
        counted(own, "action")
    )]);
    menu.add(
        MenuRow::new("Keep them, on top of the layout").letter('k'),
        move |state| switch(state, true),
    );
    menu.add(MenuRow::new("Remove them").letter('r'), move |state| {
        switch(state, false)
    });
    Next::open(menu).in_place()
}

fn keys_of(entry: &Entry, state: &State) -> Vec<Key> {
    state.config.keymap.keys(entry.command).to_vec()
}

fn choices(entry: &'static Entry, state: &State) -> Next {
    let keys = keys_of(entry, state);
    let name = entry.name;
    let mut menu = Menu::new(entry.description);
    menu.intro([format!("{name} has {}.", key_list(&keys))]);
    menu.add(MenuRow::new("Add a key"), move |_| {
        capture(entry, keys.clone()).in_place()
    });
    menu.add(MenuRow::new("Replace its keys with one"), move |_| {
        capture(entry, Vec::new()).in_place()
    });
    menu.add(MenuRow::new("Remove its keys"), move |state| {
        write(state, &format!("{name} has no key"), |edit| {
            edit.bind(entry, &[])
        })
    });
    menu.add(MenuRow::new("Back to the layout's keys"), move |state| {
        write(state, &format!("{name} has the layout's keys"), |edit| {
            edit.unbind(entry)
        })
    });
    Next::open(menu)
}

/// Asks for a key to go beside those `kept`.
fn capture(entry: &'static Entry, kept: Vec<Key>) -> Next {
    let answer = move |key: Key, state: &mut State| {
        let keys: Vec<Key> = kept
            .iter()
            .copied()
            .filter(|&old| old != key)
            .chain([key])
            .collect();
        match state.config.keymap.rivals_of(entry, key).first() {
            None => bind(entry, &keys, key, state),
            Some(rival) => clash(entry, keys, key, rival, state).in_place(),
        }
    };
    Next::open(Capture {
        question: format!("The new key for: {}", entry.description),
        answer: Box::new(answer),
    })
}

fn clash(
    entry: &'static Entry,
    keys: Vec<Key>,
    key: Key,
    rival: &'static Entry,
    state: &State,
) -> Next {
    let mut menu = Menu::new("That key is in use");
    let theirs = keys_of(rival, state);
    let last = if theirs.len() == 1 {
        ", and is its only key"
    } else {
        ""
    };
    menu.intro([format!(
        "{key} is bound to {} ({}){last}.",
        rival.name, rival.description
    )]);
    if let Some(&old) = keys_of(entry, state).first() {
        let ours: Vec<Key> = [key]
            .into_iter()
            .chain(keys.iter().copied().filter(|&it| it != old && it != key))
            .collect();
        let theirs: Vec<Key> = theirs
            .iter()
            .map(|&it| if it == key { old } else { it })
            .collect();
        menu.add(
            MenuRow::new(format!("Swap: {} gets {old}", rival.name)).letter('s'),
            move |state| {
                write(
                    state,
                    &format!(
                        "{key} is now bound to {}, and {old} to {}",
                        entry.name, rival.name
                    ),
                    |edit| {
                        edit.bind(entry, &ours);
                        edit.bind(rival, &theirs);
                    },
                )
            },
        );
    }
    menu.add(
        MenuRow::new(format!("Give it to {}", entry.name)).letter('y'),
        move |state| bind(entry, &keys, key, state),
    );
    menu.add(MenuRow::new("Leave it as it is").letter('n'), |_| {
        Next::Close
    });
    Next::open(menu)
}

fn bind(entry: &Entry, keys: &[Key], new: Key, state: &mut State) -> Next {
    let rivals = state
        .config
        .keymap
        .rivals_of(entry, new)
        .into_iter()
        .map(|rival| (rival, keys_of(rival, state)));
    let rivals: Vec<(&Entry, Vec<Key>)> = rivals.collect();
    write(
        state,
        &format!("{new} is now bound to {}", entry.name),
        |edit| {
            // A layout gives its key up by itself, but two bindings in the file would be an error.
            for (rival, mut keys) in rivals {
                if edit.binds(rival) {
                    keys.retain(|&key| key != new);
                    edit.bind(rival, &keys);
                }
            }
            edit.bind(entry, keys);
        },
    )
}

/// Closes the screen that asked for the change.
fn write(state: &mut State, what: &str, change: impl FnOnce(&mut Edit)) -> Next {
    match state.change_config(what, change) {
        Ok(()) => Next::Close,
        Err(reason) => notice(
            "The keys are unchanged",
            vec![capitalized(&reason.to_string()) + "."],
        )
        .in_place(),
    }
}
