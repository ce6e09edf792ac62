//! Every setting, from the schema: to search, change and reset. It writes the user's config file.

use super::key_editor;
use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{LiveMenu, Menu, Prompt};
use crate::app::state::State;
use crate::config::{Field, Listing, Survey, dotted_key, schema};
use crate::text::{capitalized, clean};
use crate::ui::overlays::MenuRow;

/// A longer value is not for a field of one line.
const MAX_EDITED: usize = 180;
const NAME_COLUMN: usize = 12;

pub fn open(state: &State) -> Next {
    table(Vec::new(), state)
}

/// A search reaches all that is below the table.
fn table(path: Vec<String>, state: &State) -> Next {
    LiveMenu::open(state, move |state, is_searching| {
        let survey = Survey::new(&state.sources_for_run());
        let title = if path.is_empty() {
            "Settings".to_owned()
        } else {
            clean(&dotted_key(&path))
        };
        let mut menu = Menu::new(format!("{title}: type to search")).searchable();
        let mut listings = if is_searching {
            survey.below(&path)
        } else {
            survey.within(&path)
        };
        // The fields that other kinds leave out would crowd a search.
        let is_left_out = |listing: &Listing| {
            listing
                .field
                .as_ref()
                .is_some_and(|field| field.value.is_empty())
        };
        listings.retain(|listing| listing.path.len() <= path.len() + 2 || !is_left_out(listing));
        let changed: usize = listings.iter().map(|listing| listing.changed).sum();
        if path.is_empty() && !is_searching {
            let row = MenuRow::new("What you have changed").note(changed.to_string());
            menu.add(
                row.detail("All that your config file sets, and a way to undo."),
                |state| changes(state),
            );
        }
        listings
            .into_iter()
            .for_each(|listing| add(&mut menu, listing, path.len()));
        if path.is_empty() {
            menu.add(
                MenuRow::new(format!("{:NAME_COLUMN$}Key bindings and layouts", "keys")),
                |state| key_editor::open(state),
            );
        }
        menu
    })
}

fn changes(state: &State) -> Next {
    LiveMenu::open(state, |state, _| {
        let mut menu = Menu::new("What you have changed").searchable();
        let all = Survey::new(&state.sources_for_run()).below(&[]);
        all.into_iter()
            .filter(|it| it.changed > 0 && it.field.is_some())
            .for_each(|listing| add(&mut menu, listing, 0));
        menu.intro(
            menu.is_empty()
                .then(|| "Every setting is at its default.".to_owned()),
        );
        key_editor::add_undo(&mut menu, state);
        menu
    })
}

/// The first `depth` names of its path are in the menu's title.
fn add(menu: &mut Menu, listing: Listing, depth: usize) {
    let name = clean(&dotted_key(&listing.path[depth..]));
    let Some(field) = listing.field.clone() else {
        let note = if listing.changed == 0 {
            String::new()
        } else {
            format!("{} changed", listing.changed)
        };
        let row = match listing
            .meaning
            .split_terminator('.')
            .next()
            .filter(|_| listing.path.len() == 1)
        {
            Some(summary) => MenuRow::new(format!("{name:NAME_COLUMN$}{summary}")),
            None => MenuRow::new(name).detail(&listing.meaning),
        };
        return menu.add(row.note(note), move |state| {
            table(listing.path.clone(), state)
        });
    };
    let value = shown(&field.value);
    let default = shown(&field.default);
    let note = if listing.changed == 0 {
        value
    } else {
        format!("{default} → {value}")
    };
    let row = MenuRow::new(name)
        .note(note)
        .detail(explained(&listing, &field));
    menu.add(row, move |_| edit(&listing, &field));
}

fn shown(value: &str) -> String {
    match value.char_indices().nth(28) {
        _ if value.is_empty() => "none".to_owned(),
        Some((cut, _)) => format!("{}…", clean(&value[..cut])),
        None => clean(value),
    }
}

fn explained(listing: &Listing, field: &Field) -> String {
    format!(
        "{} Default: {}. Takes {}.",
        listing.meaning,
        shown(&field.default),
        field.takes
    )
    .trim_start()
    .to_owned()
}

fn edit(listing: &Listing, field: &Field) -> Next {
    if listing.changed == 0 && field.choices.is_empty() {
        return ask(listing, field);
    }
    let mut menu = Menu::new(clean(&dotted_key(&listing.path)));
    menu.intro(Some(listing.meaning.clone()).filter(|meaning| !meaning.is_empty()));
    for choice in &field.choices {
        let row = MenuRow::new(choice).note(if *choice == field.value { "now" } else { "" });
        let path = listing.path.clone();
        let choice = choice.clone();
        menu.add(row, move |state| {
            or_explain(write(&path, Some(&choice), state))
        });
    }
    if field.choices.is_empty() {
        let listing = listing.clone();
        let typed = field.clone();
        menu.add(
            MenuRow::new("Change it").note(shown(&field.value)),
            move |_| ask(&listing, &typed).in_place(),
        );
    }
    if listing.changed > 0 {
        let path = listing.path.clone();
        let row = MenuRow::new("Reset it to the default").note(shown(&field.default));
        menu.add(row, move |state| or_explain(write(&path, None, state)));
    }
    Next::open(
        menu.at_row(
            field
                .choices
                .iter()
                .position(|choice| *choice == field.value)
                .unwrap_or(0),
        ),
    )
}

fn ask(listing: &Listing, field: &Field) -> Next {
    let path = listing.path.clone();
    let key = clean(&dotted_key(&listing.path));
    let help = explained(listing, field);
    if field.value.len() > MAX_EDITED || field.value.contains('\n') {
        let advice = format!(
            "It is too long to edit here. `undercroft config show {key}` prints it for your config file."
        );
        return notice(&key, vec![advice]);
    }
    // A number is typed anew sooner than it is edited.
    let (title, text, help) = if field.is_number {
        (
            format!("{key}, now {}", shown(&field.value)),
            "",
            format!("{help} Or change the default: +5, *2."),
        )
    } else {
        (key, field.value.as_str(), help)
    };
    Prompt::with_help(title, text, &help, move |typed, state| {
        if typed.is_empty() {
            Ok(Next::Close)
        } else {
            write(&path, Some(typed), state)
        }
    })
}

/// With nothing `typed`, it resets the setting.
fn write(path: &[String], typed: Option<&str>, state: &mut State) -> Result<Next, String> {
    let key = dotted_key(path);
    let changed = match typed {
        Some(typed) => state.change_config(&format!("{key} is set to {typed}"), |edit| {
            edit.set_text(path, typed)
        }),
        None => state.change_config(&format!("{key} is reset"), |edit| edit.unset(path)),
    };
    changed.map_err(|reason| reason.to_string())?;
    if schema::is_rules(&path[0]) && !state.rule_differences().is_empty() {
        state.status.text += " For new runs; the menu can apply it now.";
    }
    Ok(Next::Close)
}

fn or_explain(result: Result<Next, String>) -> Next {
    result.unwrap_or_else(|reason| {
        notice("The setting is unchanged", vec![capitalized(&reason) + "."]).in_place()
    })
}
