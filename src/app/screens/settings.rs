//! Lists every setting of the schema, to search, change and reset. It writes the user's config file.

use std::collections::BTreeMap;

use super::key_editor;
use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{InvalidAnswer, LiveMenu, Menu, Prompt, SearchState};
use crate::app::state::State;
use crate::config::{
    EditError, SettingEntry, SettingField, SettingsIndex, SettingsSearch, dotted_key, schema,
};
use crate::screen::MenuRow;
use crate::text::figures::KindFigures;
use crate::text::{capitalized, sanitized};

/// A longer value is not edited in a field of one line.
const MAX_EDITABLE_BYTES: usize = 180;
/// A longer value is cut short in a list.
const MAX_SHOWN_CHARS: usize = 28;
/// The columns for the name of a top-level table, before its summary.
const NAME_WIDTH: usize = 12;

pub fn open(state: &State) -> Next {
    open_table(Vec::new(), state)
}

/// Opens the table of settings at `path`. An empty path is the whole config.
fn open_table(path: Vec<String>, state: &State) -> Next {
    LiveMenu::open(state, move |state, search| table_menu(&path, search, state))
}

/// Lists what is in a table. A search reaches everything below it.
fn table_menu(path: &[String], search: SearchState, state: &State) -> Menu {
    let index = SettingsIndex::new(&state.sources_for_run());
    let title = if path.is_empty() {
        "Settings".to_owned()
    } else {
        shown_key(path)
    };
    let mut menu = Menu::new(title).searchable();
    if let Some(figures) = index.figures(path) {
        menu.add_intro(figures.sentence);
    }

    if search == SearchState::Searching {
        let entries = index.searchable(path);
        let settings_search = SettingsSearch::new(&entries);
        add_rows(&mut menu, path, entries, &index);
        return menu.searched_by(move |query| settings_search.find(query));
    }

    let entries = index.children(path);
    if !path.is_empty() {
        add_rows(&mut menu, path, entries, &index);
        return menu;
    }

    let changed: usize = entries.iter().map(|entry| entry.changed_count).sum();
    let row = MenuRow::new("What you have changed")
        .note(changed.to_string())
        .detail("All that your config file sets, and a way to undo.");
    menu.add(row, |state| {
        LiveMenu::open(state, |state, _| changes_menu(state))
    });
    add_rows(&mut menu, path, entries, &index);
    add_keys_row(&mut menu);
    menu
}

/// Adds one row for each of `entries`, which are below the table at `path`.
fn add_rows(menu: &mut Menu, path: &[String], entries: Vec<SettingEntry>, index: &SettingsIndex) {
    let mut figures_by_kind = BTreeMap::new();
    for entry in entries {
        // The first two names of a path, such as `monsters.orc`, are those of a kind. A row gets
        // its kind's figures, unless this table is inside that kind and shows them on top.
        let figures = match entry.path.get(..2) {
            Some(kind) if path.len() < kind.len() => figures_by_kind
                .entry(kind.to_vec())
                .or_insert_with(|| index.figures(kind))
                .as_ref(),
            _ => None,
        };
        // The table's own path is in the title.
        let name = shown_key(&entry.path[path.len()..]);
        match entry.field.clone() {
            Some(field) => add_field_row(menu, name, entry, field, figures),
            None if entry.path == ["keys"] => add_keys_row(menu),
            None => add_table_row(menu, name, entry, figures),
        }
    }
}

fn add_keys_row(menu: &mut Menu) {
    let row = MenuRow::new(format!("{:NAME_WIDTH$}Key bindings and layouts", "keys"));
    menu.add(row, |state| key_editor::open(state));
}

/// Lists the settings that the user's file changes.
fn changes_menu(state: &State) -> Menu {
    let mut menu = Menu::new("What you have changed").searchable();
    let index = SettingsIndex::new(&state.sources_for_run());
    let mut changed = index.descendants(&[]);
    changed.retain(|entry| entry.changed_count > 0 && entry.field.is_some());
    add_rows(&mut menu, &[], changed, &index);
    if menu.is_empty() {
        menu.add_intro("Every setting is at its default.");
    }
    if let Some(last_change) = state.last_config_change() {
        key_editor::add_undo_row(&mut menu, last_change);
    }
    menu
}

fn add_table_row(
    menu: &mut Menu,
    name: String,
    table: SettingEntry,
    figures: Option<&KindFigures>,
) {
    let is_top_level = table.path.len() == 1;
    let first_sentence = table.description.split_terminator('.').next();
    let mut row = match first_sentence {
        Some(summary) if is_top_level => MenuRow::new(format!("{name:NAME_WIDTH$}{summary}")),
        _ => MenuRow::new(name).detail(&table.description),
    };
    let mut notes = Vec::new();
    if table.changed_count > 0 {
        notes.push(format!("{} changed", table.changed_count));
    }
    let is_kind = table.path.len() == 2;
    if let Some(figures) = figures
        && is_kind
    {
        notes.push(figures.brief.clone());
        row.detail = format!("{} {}", figures.sentence, row.detail);
    }
    row = row.note(notes.join("; "));
    menu.add(row, move |state| open_table(table.path.clone(), state));
}

fn add_field_row(
    menu: &mut Menu,
    name: String,
    setting: SettingEntry,
    field: SettingField,
    figures: Option<&KindFigures>,
) {
    let value = shown_value(&field.value);
    let note = if setting.changed_count == 0 {
        value
    } else {
        format!("{} → {value}", shown_value(&field.default))
    };
    let mut detail = explanation(&setting, &field);
    if let Some(figures) = figures {
        detail += &format!(" {}", figures.sentence);
    }
    let row = MenuRow::new(name).note(note).detail(detail);
    menu.add(row, move |_| edit_field(&setting, &field));
}

fn shown_key(path: &[String]) -> String {
    sanitized(&dotted_key(path))
}

fn shown_value(value: &str) -> String {
    if value.is_empty() {
        return "none".to_owned();
    }
    match value.char_indices().nth(MAX_SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", sanitized(&value[..end])),
        None => sanitized(value),
    }
}

/// Says what a setting means, what its default is, and which values it takes.
fn explanation(setting: &SettingEntry, field: &SettingField) -> String {
    let default = shown_value(&field.default);
    let text = format!(
        "{} Default: {default}. Takes {}.",
        setting.description, field.allowed_values
    );
    text.trim_start().to_owned()
}

/// Offers the values of a setting and a way to reset it, or asks for a value if that is all there is.
fn edit_field(setting: &SettingEntry, field: &SettingField) -> Next {
    let can_reset = setting.changed_count > 0;
    if field.choices.is_empty() && !can_reset {
        return ask_for_value(setting, field);
    }

    let cursor = field
        .choices
        .iter()
        .position(|choice| *choice == field.value);
    let mut menu = Menu::new(shown_key(&setting.path)).with_cursor_at(cursor.unwrap_or(0));
    if !setting.description.is_empty() {
        menu.add_intro(&setting.description);
    }

    for choice in field.choices.clone() {
        let row = MenuRow::new(&choice).note(if choice == field.value { "now" } else { "" });
        let path = setting.path.clone();
        menu.add(row, move |state| {
            close_or_explain(set_value(&path, &choice, state))
        });
    }
    if field.choices.is_empty() {
        let row = MenuRow::new("Change it").note(shown_value(&field.value));
        let setting = setting.clone();
        let field = field.clone();
        menu.add(row, move |_| {
            ask_for_value(&setting, &field).after_closing()
        });
    }
    if can_reset {
        let row = MenuRow::new("Reset it to the default").note(shown_value(&field.default));
        let path = setting.path.clone();
        menu.add(row, move |state| {
            close_or_explain(reset_value(&path, state))
        });
    }
    Next::open(menu)
}

fn ask_for_value(setting: &SettingEntry, field: &SettingField) -> Next {
    let key = shown_key(&setting.path);
    if field.value.len() > MAX_EDITABLE_BYTES || field.value.contains('\n') {
        let advice = format!(
            "It is too long to edit here. \
             `undercroft config show {key}` prints it for your config file."
        );
        return notice(&key, vec![advice]);
    }

    let path = setting.path.clone();
    let on_answer = move |typed: &str, state: &mut State| {
        if !typed.is_empty() {
            set_value(&path, typed, state).map_err(InvalidAnswer::because)?;
        }
        Ok(Next::Close)
    };
    let help = explanation(setting, field);

    // A number is quicker to type anew than to edit, so its field starts empty.
    let prompt = if field.is_number {
        Prompt::new(
            format!("{key}, now {}", shown_value(&field.value)),
            on_answer,
        )
        .with_help(format!("{help} Or change the default: +5, *2."))
    } else {
        Prompt::new(key, on_answer)
            .with_text(&field.value)
            .with_help(help)
    };
    Next::open(prompt)
}

fn set_value(path: &[String], value: &str, state: &mut State) -> Result<(), EditError> {
    let summary = format!("{} is set to {value}", dotted_key(path));
    state.change_config(&summary, |file| file.set_text(path, value))?;
    say_if_for_new_runs(path, state);
    Ok(())
}

fn reset_value(path: &[String], state: &mut State) -> Result<(), EditError> {
    let summary = format!("{} is reset", dotted_key(path));
    state.change_config(&summary, |file| {
        file.unset(path);
    })?;
    say_if_for_new_runs(path, state);
    Ok(())
}

/// Adds to the status line that a changed rule does not reach the run in progress by itself.
fn say_if_for_new_runs(path: &[String], state: &mut State) {
    if schema::is_rules_section(&path[0]) && !state.rule_differences().is_empty() {
        state.display.status.text += " For new runs; the menu can apply it now.";
    }
}

fn close_or_explain(result: Result<(), EditError>) -> Next {
    match result {
        Ok(()) => Next::Close,
        Err(reason) => {
            let sentence = capitalized(&reason.to_string()) + ".";
            notice("The setting is unchanged", vec![sentence]).after_closing()
        }
    }
}
