//! Reads menus, prompts and the scores.

use super::reading::{Focus, Reading};
use super::words::{self, with_full_stop};
use crate::input::{Key, KeyCode, Keymap, MenuCommand, Scroll};
use crate::screen::{MenuList, MenuRow, PromptView, ScoreList, Tone};
use crate::text::capitalized;

/// A longer list is read only this far. Its cursor reaches the rest.
const MAX_ROWS: usize = 30;
/// A choice among this few rows is read with their details, unless it is made in the heat of play.
const MAX_ROWS_WITH_DETAILS: usize = 5;
/// Details with more words than this in all, such as those of the classes, wait for Space.
const MAX_WORDS_OF_DETAILS: usize = 150;
const MAX_SCORE_ROWS: usize = 10;

pub fn reading(menu: &MenuList, keymap: &Keymap) -> Reading {
    let mut reading = Reading::titled(&menu.title);
    reading.body = menu.intro.iter().map(|text| with_full_stop(text)).collect();
    match &menu.query {
        Some(query) => {
            reading.typed = Some(query.text().to_owned());
            reading.focus = Some(match_under_cursor(menu));
            reading.instructions = format!("Type to search. {}", cursor_keys(keymap));
        }
        None => add_rows(&mut reading, menu, keymap),
    }
    reading
}

fn add_rows(reading: &mut Reading, menu: &MenuList, keymap: &Keymap) {
    let details = menu
        .rows
        .iter()
        .map(|row| row.detail.split_whitespace().count());
    let reads_details = menu.rows.len() <= MAX_ROWS_WITH_DETAILS
        && details.sum::<usize>() <= MAX_WORDS_OF_DETAILS
        && !menu.needs_map;
    for row in menu.rows.iter().take(MAX_ROWS) {
        let mut line = row_text(row);
        if reads_details {
            line = format!("{line} {}", detail(row));
        }
        reading.body.push(line);
    }
    if menu.rows.len() > MAX_ROWS {
        reading
            .body
            .push(format!("And {} more.", menu.rows.len() - MAX_ROWS));
    }

    reading.focus = menu.chosen().map(|index| Focus {
        text: row_text(&menu.rows[index]),
        detail: detail(&menu.rows[index]).to_owned(),
        is_in_body: true,
    });
    reading.instructions = format!(
        "Press a letter, or Space for details. {}",
        cursor_keys(keymap)
    );
}

fn match_under_cursor(menu: &MenuList) -> Focus {
    let listed = menu.listed();
    let Some(&index) = listed.get(menu.cursor) else {
        return Focus {
            text: "Nothing matches".to_owned(),
            ..Focus::default()
        };
    };
    let row = &menu.rows[index];
    let position = format!("{} of {}.", menu.cursor + 1, listed.len());
    Focus {
        text: row_text(row),
        detail: format!("{position} {}", detail(row)),
        is_in_body: false,
    }
}

/// "b: dagger, wielded."
fn row_text(row: &MenuRow) -> String {
    let mut text = match row.letter {
        Some(letter) => {
            let key = Key::plain(KeyCode::Char(letter));
            format!("{}: {}", key.spoken_name(), row.text)
        }
        None => capitalized(&row.text),
    };
    if row.note.starts_with(char::is_uppercase) || text.ends_with('.') {
        text = format!("{} {}", with_full_stop(&text), row.note);
    } else if !row.note.is_empty() {
        text += &format!(", {}", row.note);
    }
    with_full_stop(&text)
}

/// Returns the row's detail, without a start that only repeats its note.
fn detail(row: &MenuRow) -> &str {
    row.detail.strip_prefix(&row.note).unwrap_or(&row.detail)
}

fn cursor_keys(keymap: &Keymap) -> String {
    let commands = [
        (MenuCommand::Scroll(Scroll::Down), "next"),
        (MenuCommand::Scroll(Scroll::Up), "previous"),
    ];
    words::keys_of(&commands, keymap)
}

pub fn prompt(prompt: &PromptView) -> Reading {
    let mut reading = Reading::titled(prompt.title);
    let text = prompt.field.text();
    reading.typed = Some(text.to_owned());
    if !text.is_empty() {
        reading.on_opening.push(format!("It is now {text}."));
    }
    // An error is read again for each try, and the help only once.
    if prompt.note_tone == Tone::Danger {
        reading.focus = Some(Focus {
            text: prompt.note.to_owned(),
            ..Focus::default()
        });
    } else {
        reading.on_opening.push(prompt.note.to_owned());
    }
    reading.instructions = "Type your answer.".to_owned();
    reading
}

pub fn scores(scores: &ScoreList) -> Reading {
    let mut reading = Reading::titled("Scores");
    reading.body = scores.remarks.clone();
    let rows = scores.rows.iter().filter(|row| !row.in_words.is_empty());
    let first_rows = rows.take(MAX_SCORE_ROWS);
    reading
        .body
        .extend(first_rows.map(|row| with_full_stop(&row.in_words)));
    reading.focus = scores.chosen_row().map(|index| Focus {
        text: scores.rows[index].in_words.clone(),
        detail: String::new(),
        is_in_body: true,
    });
    reading
}
