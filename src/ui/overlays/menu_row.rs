//! Lays out one row of a menu. A row that is too long goes on in further lines.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::screen::{MenuList, MenuRow};
use crate::text::{fitted_to_width, wrap};
use crate::ui::theme::Theme;

/// The least gap between a row's text and its note.
const NOTE_GAP: usize = 2;
/// The columns that a letter or a symbol takes, with the space after it.
const PREFIX_WIDTH: usize = 2;

/// What all rows of a menu share.
pub struct RowLayout {
    has_letter_column: bool,
    has_symbol_column: bool,
    width: usize,
}

/// One line of a row.
struct RowLine<'a> {
    text: &'a str,
    note: &'a str,
}

impl RowLayout {
    pub fn new(menu: &MenuList, width: usize) -> Self {
        Self {
            has_letter_column: menu.has_letters(),
            has_symbol_column: menu.rows.iter().any(|row| row.symbol.is_some()),
            width,
        }
    }

    /// Returns the columns that a row needs in order to fit on one line.
    pub fn unwrapped_width(&self, row: &MenuRow) -> usize {
        self.indent() + joined_width(&row.text, &row.note)
    }

    pub fn height(&self, row: &MenuRow) -> usize {
        self.wrapped(row).len()
    }

    /// Returns a row's letter, symbol and text, with its note at the right edge.
    pub fn lines(&self, row: &MenuRow, text_style: Style, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for RowLine { text, note } in self.wrapped(row) {
            let mut line = if lines.is_empty() {
                self.prefix(row, theme)
            } else {
                Line::raw(" ".repeat(self.indent()))
            };
            let text_width = self.room().saturating_sub(note.width());
            line.push_span(Span::styled(fitted_to_width(text, text_width), text_style));
            line.push_span(Span::styled(note.to_owned(), theme.muted));
            lines.push(line);
        }
        lines
    }

    fn prefix(&self, row: &MenuRow, theme: &Theme) -> Line<'static> {
        let mut line = Line::default();
        if self.has_letter_column {
            let letter = row.letter.unwrap_or(' ');
            line.push_span(Span::styled(format!("{letter} "), theme.accent));
        }
        if let Some(symbol) = row.symbol {
            line.push_span(theme.thing(symbol).span());
            line.push_span(" ");
        } else if self.has_symbol_column {
            line.push_span("  ");
        }
        line
    }

    fn indent(&self) -> usize {
        PREFIX_WIDTH * (usize::from(self.has_letter_column) + usize::from(self.has_symbol_column))
    }

    fn room(&self) -> usize {
        self.width.saturating_sub(self.indent()).max(1)
    }

    /// Wraps the text. The note goes beside its last line if it fits there, or else below.
    fn wrapped<'a>(&self, row: &'a MenuRow) -> Vec<RowLine<'a>> {
        let room = self.room();
        let mut lines: Vec<RowLine> = wrap(&row.text, room)
            .into_iter()
            .map(|text| RowLine { text, note: "" })
            .collect();
        match lines.last_mut() {
            Some(last) if joined_width(last.text, &row.note) <= room => last.note = &row.note,
            _ => {
                let notes = wrap(&row.note, room).into_iter();
                lines.extend(notes.map(|note| RowLine { text: "", note }));
            }
        }
        lines
    }
}

fn joined_width(text: &str, note: &str) -> usize {
    if note.is_empty() {
        text.width()
    } else {
        text.width() + NOTE_GAP + note.width()
    }
}
