//! Changes key bindings by writing them into the user's config file.

use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{Capture, Menu};
use crate::app::state::State;
use crate::config::KEY_LAYOUTS;
use crate::config::write::KeyEdit;
use crate::input::commands::{Entry, TABLE};
use crate::input::{Context, Key, key_list};
use crate::store::Disk;
use crate::ui::overlays::MenuRow;

/// The list of actions, with the cursor on `row`.
pub fn open(state: &State, row: usize) -> Next {
    let mut menu = Menu::new("Keys: type to find an action").searchable().at_row(row);
    menu.add(MenuRow::new("Use a ready-made layout"), |_| layouts());
    for (entry, keys) in state.config.keymap.bindings() {
        let place = if entry.context == Context::Game { String::new() } else { format!("{}: ", entry.context.title()) };
        let row = MenuRow::new(place + entry.description).note(if keys.is_empty() {
            "(none)".to_owned()
        } else {
            key_list(keys)
        });
        menu.add(MenuRow { keywords: entry.name, ..row }, move |state| choices(entry, state));
    }
    Next::open(menu)
}

fn layouts() -> Next {
    let mut menu = Menu::new("Layouts");
    menu.intro(["A layout replaces all the key bindings in your config file.".to_owned()]);
    for (name, layout) in KEY_LAYOUTS {
        let about: Vec<&str> = layout.lines().map_while(|line| line.strip_prefix("# ")).collect();
        let row = MenuRow::new(name).detail(if about.is_empty() {
            "The keys of vi, the arrows and the number pad.".to_owned()
        } else {
            about.join(" ")
        });
        menu.add(row, move |state| write(state, 0, &format!("Layout: {name}."), |edit| edit.use_layout(layout)));
    }
    Next::open(menu)
}

fn keys_of(entry: &Entry, state: &State) -> Vec<Key> {
    state.config.keymap.keys(entry.command).to_vec()
}

fn row_of(entry: &Entry) -> usize {
    1 + TABLE.iter().position(|other| other == entry).unwrap_or(0)
}

fn choices(entry: &'static Entry, state: &State) -> Next {
    let keys = keys_of(entry, state);
    let mut menu = Menu::new(entry.description);
    menu.intro([format!(
        "{} has {}.",
        entry.name,
        if keys.is_empty() { "no key".to_owned() } else { key_list(&keys) }
    )]);
    menu.add(MenuRow::new("Add a key"), move |_| capture(entry, keys.clone()));
    menu.add(MenuRow::new("Replace its keys with one"), move |_| capture(entry, Vec::new()));
    menu.add(MenuRow::new("Remove its keys"), move |state| {
        write(state, row_of(entry), "The keys are removed.", |edit| edit.bind(entry, &[]))
    });
    menu.add(MenuRow::new("Back to the default"), move |state| {
        write(state, row_of(entry), "The default is back.", |edit| edit.reset(entry))
    });
    Next::open(menu)
}

/// Asks for a key to go beside those `kept`.
fn capture(entry: &'static Entry, kept: Vec<Key>) -> Next {
    let answer = move |key: Key, state: &mut State| {
        let keys: Vec<Key> = kept.iter().copied().filter(|&old| old != key).chain([key]).collect();
        let rivals = state.config.keymap.rivals_of(entry, key);
        let Some(rival) = rivals.first() else { return bind(entry, &keys, key, state) };
        let mut menu = Menu::new("That key is in use");
        let last = if keys_of(rival, state).len() == 1 { ", and is its only key" } else { "" };
        menu.intro([format!("{key} is bound to {} ({}){last}.", rival.name, rival.description)]);
        menu.add(MenuRow::new(format!("Give it to {}", entry.name)).letter('y'), move |state| {
            bind(entry, &keys, key, state)
        });
        menu.add(MenuRow::new("Leave it as it is").letter('n'), |_| Next::Close);
        Next::open(menu).in_place()
    };
    Next::open(Capture { question: format!("The new key for: {}", entry.description), answer: Box::new(answer) })
}

fn bind(entry: &Entry, keys: &[Key], new: Key, state: &mut State) -> Next {
    let rivals = state.config.keymap.rivals_of(entry, new).into_iter().map(|rival| (rival, keys_of(rival, state)));
    let rivals: Vec<(&Entry, Vec<Key>)> = rivals.collect();
    write(state, row_of(entry), &format!("{new} is now bound to {}.", entry.name), |edit| {
        // A default gives its key up by itself, but two bindings in the file would be an error.
        for (rival, mut keys) in rivals {
            if edit.binds(rival) {
                keys.retain(|&key| key != new);
                edit.bind(rival, &keys);
            }
        }
        edit.bind(entry, keys);
    })
}

/// Nothing is written unless the result is a valid config.
fn write(state: &mut State, row: usize, done: &str, change: impl FnOnce(&mut KeyEdit)) -> Next {
    let attempt = || {
        let file = state.sources.file.as_ref().ok_or("there is no config file; name one with --config")?;
        let mut edit = KeyEdit::open(file)?;
        change(&mut edit);
        let loaded = state.sources_for_run().load_text(&edit.text());
        if let Some(error) = loaded.errors().next() {
            return Err(error.message.clone());
        }
        Disk::default()
            .replace(file, edit.text().as_bytes())
            .map_err(|error| format!("{} cannot be written: {error}", file.display()))?;
        Ok::<_, String>(loaded)
    };
    match attempt() {
        Ok(loaded) => {
            state.adopt(loaded);
            state.say(done);
            open(state, row).at_home()
        }
        Err(reason) => notice("The keys are unchanged", vec![crate::text::capitalized(&reason) + "."]).in_place(),
    }
}
