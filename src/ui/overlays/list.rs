//! The one list behind every menu, picker and question.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::input::Command;
use crate::text::{Needle, Symbol, wrap};
use crate::ui::{Frame, Hint, Theme};

const MIN_WIDTH: usize = 40;
const PROSE_WIDTH: usize = 58;
const MAX_WIDTH: usize = 92;
const MAX_DETAIL_ROWS: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Typing it chooses the row.
    pub letter: Option<char>,
    pub symbol: Option<Symbol>,
    pub text: String,
    /// At the right edge.
    pub note: String,
    /// Below the list, while the cursor is on the row.
    pub detail: String,
    /// A search finds these too.
    pub keywords: &'static str,
}

impl Row {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn letter(self, letter: char) -> Self {
        Self { letter: Some(letter), ..self }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }
}

#[derive(Debug, Default)]
pub struct List {
    pub title: String,
    /// Paragraphs above the rows.
    pub intro: Vec<String>,
    pub rows: Vec<Row>,
    /// With `Some`, typing narrows the rows.
    pub query: Option<String>,
    /// Among the rows that show.
    pub cursor: usize,
    /// From the last draw.
    top: usize,
    area: Rect,
    rows_area: Rect,
}

impl List {
    fn shown(&self) -> Vec<usize> {
        let needles: Vec<Needle> =
            self.query.iter().flat_map(|query| query.split_whitespace()).filter_map(Needle::new).collect();
        let has = |row: &Row, needle: &Needle| {
            [&row.text, &row.note, row.keywords].iter().any(|text| needle.find(text).is_some())
        };
        let mut shown: Vec<usize> =
            (0..self.rows.len()).filter(|&at| needles.iter().all(|it| has(&self.rows[at], it))).collect();
        // The row of that very name comes first, and then those that begin with what was typed.
        if let Some((query, first)) = self.query.as_deref().zip(needles.first()) {
            let begins = |row: &Row| first.find(&row.text).is_some_and(|found| found.start == 0);
            shown.sort_by_key(|&at| {
                (self.rows[at].keywords != query && self.rows[at].text != query, !begins(&self.rows[at]))
            });
        }
        shown
    }

    /// The position in `rows` of the row under the cursor.
    pub fn chosen(&self) -> Option<usize> {
        self.shown().get(self.cursor).copied()
    }

    pub fn scroll(&mut self, command: Command) {
        let last = self.shown().len().saturating_sub(1);
        self.cursor = match command {
            Command::Up if self.cursor == 0 => last,
            Command::Down if self.cursor >= last => 0,
            _ => super::moved(self.cursor, command, self.rows_area.height.into(), last),
        };
    }

    /// Puts the cursor on the row at a place of the screen. Returns whether there is one.
    pub fn point_at(&mut self, place: Position) -> bool {
        let row = self.rows_area.contains(place).then(|| self.top + usize::from(place.y - self.rows_area.y));
        row.filter(|&row| row < self.shown().len()).inspect(|&row| self.cursor = row).is_some()
    }

    pub fn covers(&self, place: Position) -> bool {
        self.area.contains(place)
    }

    pub fn draw(&mut self, frame: &mut Frame, hints: &[Hint], theme: &Theme) {
        let has_prose =
            self.intro.iter().chain(self.rows.iter().map(|row| &row.detail)).map(|it| it.width().min(PROSE_WIDTH));
        let widest =
            self.rows.iter().map(|row| row.text.width() + row.note.width() + 8).chain(has_prose).max().unwrap_or(0);
        let width = widest.clamp(MIN_WIDTH, MAX_WIDTH).min(frame.area().width.saturating_sub(4).into());

        let mut intro: Vec<&str> = self.intro.iter().flat_map(|text| wrap(text, width)).collect();
        // The status line stays in sight, since it tells what a choice did.
        let max_height = usize::from(frame.area().height).saturating_sub(1);
        let spare = max_height.saturating_sub(2 + self.rows.len().min(4) + usize::from(self.query.is_some()));
        intro.truncate(spare.saturating_sub(1));
        let head =
            intro.len() + usize::from(!intro.is_empty() && !self.rows.is_empty()) + usize::from(self.query.is_some());
        let details =
            self.rows.iter().filter(|row| !row.detail.is_empty()).map(|row| wrap(&row.detail, width).len() + 1);
        let foot = details.max().unwrap_or(0).min(MAX_DETAIL_ROWS + 1).min(spare.saturating_sub(head));

        self.area = frame.centered(width + 4, (head + self.rows.len() + foot + 2).min(max_height));
        let inside = frame.window(self.area, &self.title, hints, theme);
        intro.iter().enumerate().for_each(|(row, line)| _ = frame.pen(inside, row).text(line, theme.base));
        if let Some(query) = &self.query {
            let x = frame.pen(inside, head - 1).text("› ", theme.accent).text(query, theme.strong).x;
            frame.cursor = Some(Position::new(x, inside.y + head as u16 - 1));
        }
        self.rows_area =
            Rect { y: inside.y + head as u16, height: inside.height.saturating_sub((head + foot) as u16), ..inside };
        self.draw_rows(frame, theme);
        if let Some(row) = self.chosen().filter(|_| foot > 0) {
            let below = Rect { y: self.rows_area.bottom(), height: foot as u16, ..inside };
            frame.pen(below, 0).repeat('─', width, theme.border);
            for (line, row) in wrap(&self.rows[row].detail, width).into_iter().zip(1..) {
                frame.pen(below, row).text(line, theme.muted);
            }
        }
    }

    fn draw_rows(&mut self, frame: &mut Frame, theme: &Theme) {
        let (shown, area, height) = (self.shown(), self.rows_area, usize::from(self.rows_area.height));
        self.cursor = self.cursor.min(shown.len().saturating_sub(1));
        self.top = self
            .top
            .min(self.cursor)
            .max((self.cursor + 1).saturating_sub(height.max(1)))
            .min(shown.len().saturating_sub(height));
        let has_letters = self.rows.iter().any(|row| row.letter.is_some());
        for (line, &index) in shown.iter().skip(self.top).take(height).enumerate() {
            let (row, is_chosen) = (&self.rows[index], self.top + line == self.cursor);
            let mut pen = frame.pen(area, line);
            if has_letters {
                pen.glyph((row.letter.unwrap_or(' '), theme.accent)).skip(1);
            }
            if let Some(symbol) = row.symbol {
                pen.glyph(theme.symbol(symbol)).skip(1);
            }
            let note = row.note.width().min(pen.room() / 2);
            let room = pen.room().saturating_sub(note + usize::from(note > 0));
            pen.clipped(&row.text, room, if is_chosen { theme.strong } else { Style::new() });
            pen.leave(note).clipped(&row.note, note, theme.muted);
            if is_chosen {
                let bar = Rect::new(area.x.saturating_sub(1), area.y + line as u16, area.width + 2, 1);
                frame.pen(bar, 0).text("›", theme.accent);
                frame.buffer.set_style(bar, theme.selected);
            }
        }
        if shown.is_empty() && self.query.is_some() {
            frame.pen(area, 0).text("Nothing matches.", theme.muted);
        }
        frame.scrollbar(self.area, self.top, height, shown.len(), theme);
    }
}
