//! Reads the log's screen: the line under the cursor, and how the search stands.

use super::reading::{Focus, Reading};
use super::words::{self, with_full_stop};
use crate::input::{Keymap, LogCommand, Scroll};
use crate::screen::{LogView, Tone};
use crate::text::{LogCategory, LogEntry, capitalized};

/// On opening, this many lines before the cursor are read too.
const LINES_OF_CONTEXT: usize = 4;

pub fn reading(view: &LogView, keymap: &Keymap) -> Reading {
    let scrollback = view.scrollback;
    let filter = &scrollback.filter;
    let mut reading = Reading::titled(&view.title);
    reading.instructions = words::keys_of(
        &[
            (LogCommand::Scroll(Scroll::Up), "earlier"),
            (LogCommand::Scroll(Scroll::Down), "later"),
        ],
        keymap,
    );

    let mut labels = LogCategory::ALL_WITH_LABELS.into_iter();
    reading.body.push(
        match labels.find(|(category, _)| *category == filter.category) {
            _ if filter.only_matches => "Only the matches.".to_owned(),
            Some((LogCategory::All, _)) | None => "All lines.".to_owned(),
            Some((_, label)) => format!("Only {label}."),
        },
    );

    if let Some(field) = &scrollback.field {
        reading.typed = Some(field.text().to_owned());
        reading.body.push("Search for what?".to_owned());
        if let Some((error, Tone::Danger)) = view.remark() {
            reading.focus = Some(Focus {
                text: error,
                ..Focus::default()
            });
        }
        return reading;
    }

    let cursor = scrollback.cursor();
    let earlier = &filter.listed()[cursor.saturating_sub(LINES_OF_CONTEXT)..cursor];
    reading.on_opening = earlier
        .iter()
        .map(|&index| line(&view.log.entries()[index]))
        .collect();

    reading
        .body
        .extend(view.remark().map(|(text, _)| with_full_stop(&text)));
    reading
        .body
        .push(with_full_stop(&capitalized(&view.match_summary())));
    reading.body.retain(|line| !line.is_empty());

    reading.focus = Some(Focus {
        text: scrollback
            .chosen_entry(view.log)
            .map_or("No lines".to_owned(), line),
        ..Focus::default()
    });
    reading
}

fn line(entry: &LogEntry) -> String {
    format!("Turn {}: {}", entry.message.turn, entry.in_words())
}
