//! The one list behind every menu, picker and question.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, HighlightSpacing, List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::input::Scroll;
use crate::scene::Symbol;
use crate::text::{Needle, wrap};
use crate::ui::{Room, Scrolled, TextField, Theme, Window, elided, glyph, paragraph};

const MIN_WIDTH: usize = 40;
const PROSE_WIDTH: usize = 58;
const MAX_WIDTH: usize = 92;
const MAX_DETAIL_ROWS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct MenuRow {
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

impl MenuRow {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn letter(self, letter: char) -> Self {
        Self {
            letter: Some(letter),
            ..self
        }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }

    pub fn symbol(self, symbol: Symbol) -> Self {
        Self {
            symbol: Some(symbol),
            ..self
        }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    fn line(&self, has_letters: bool, width: usize, style: Style, theme: &Theme) -> Line<'static> {
        let letter = has_letters.then(|| (self.letter.unwrap_or(' '), theme.accent));
        let looks = letter
            .into_iter()
            .chain(self.symbol.map(|symbol| theme.symbol(symbol)));
        let mut line = Line::from_iter(looks.flat_map(|look| [glyph(look), Span::raw(" ")]));
        let room = width.saturating_sub(line.width());
        let note = if self.note.is_empty() {
            0
        } else {
            (self.note.width() + 1).min(room / 2)
        };
        line.push_span(Span::styled(elided(&self.text, room - note), style));
        line.push_span(Span::styled(
            elided(&format!(" {}", self.note), note),
            theme.muted,
        ));
        line
    }
}

#[derive(Debug, Default)]
pub struct Picker {
    pub title: String,
    /// Paragraphs above the rows.
    pub intro: Vec<String>,
    pub rows: Vec<MenuRow>,
    /// With `Some`, typing narrows the rows.
    pub query: Option<TextField>,
    /// Among the rows that show.
    pub cursor: usize,
    /// From the last draw.
    top: usize,
    area: Rect,
    rows_area: Rect,
}

impl Picker {
    fn shown(&self) -> Vec<usize> {
        let needles: Vec<Needle> = self
            .query
            .iter()
            .flat_map(|query| query.text().split_whitespace())
            .filter_map(Needle::new)
            .collect();
        let has = |row: &MenuRow, needle: &Needle| {
            [&row.text, &row.note, row.keywords, &row.detail]
                .iter()
                .any(|text| needle.is_in(text))
        };
        let mut shown: Vec<usize> = (0..self.rows.len())
            .filter(|&at| needles.iter().all(|it| has(&self.rows[at], it)))
            .collect();
        // The row of that very name comes first, and then those that begin with what was typed.
        if let Some((query, first)) = self
            .query
            .as_ref()
            .map(TextField::text)
            .zip(needles.first())
        {
            let begins =
                |row: &MenuRow| first.find(&row.text).is_some_and(|found| found.start == 0);
            shown.sort_by_cached_key(|&at| {
                (
                    self.rows[at].keywords != query && self.rows[at].text != query,
                    !begins(&self.rows[at]),
                )
            });
        }
        shown
    }

    /// The position in `rows` of the row under the cursor.
    pub fn chosen(&self) -> Option<usize> {
        self.shown().get(self.cursor).copied()
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        let last = self.shown().len().saturating_sub(1);
        self.cursor = match scroll {
            Scroll::Up if self.cursor == 0 => last,
            Scroll::Down if self.cursor >= last => 0,
            _ => scroll.apply(self.cursor, self.rows_area.height.into(), last),
        };
    }

    /// Puts the cursor on the row at a place of the screen. Returns whether there is one.
    pub fn point_at(&mut self, place: Position) -> bool {
        let row = self
            .rows_area
            .contains(place)
            .then(|| self.top + usize::from(place.y - self.rows_area.y));
        let row = row.filter(|&row| row < self.shown().len());
        self.cursor = row.unwrap_or(self.cursor);
        row.is_some()
    }

    pub fn covers(&self, place: Position) -> bool {
        self.area.contains(place)
    }

    fn text_width(&self) -> usize {
        let prose = self
            .intro
            .iter()
            .chain(self.rows.iter().map(|row| &row.detail));
        let rows = self
            .rows
            .iter()
            .map(|row| row.text.width() + row.note.width() + 8);
        rows.chain(prose.map(|text| text.width().min(PROSE_WIDTH)))
            .max()
            .unwrap_or(0)
            .clamp(MIN_WIDTH, MAX_WIDTH)
    }

    /// Returns its window.
    pub fn draw(&mut self, frame: &mut Frame, room: Room, theme: &Theme) -> Rect {
        let width = self
            .text_width()
            .min(room.whole.width.saturating_sub(4).into());
        let field = usize::from(self.query.is_some());
        // A few rows always show. The intro, and then the details, get what is left.
        let spare =
            usize::from(room.whole.height).saturating_sub(2 + self.rows.len().min(4) + field);
        let mut intro: Vec<Line> = self
            .intro
            .iter()
            .flat_map(|text| paragraph(text, width, Style::new()))
            .collect();
        intro.truncate(spare.saturating_sub(1));
        let head = intro.len() + usize::from(!intro.is_empty() && !self.rows.is_empty());
        let longest = self
            .rows
            .iter()
            .map(|row| &row.detail)
            .filter(|it| !it.is_empty())
            .max_by_key(|it| it.len());
        let foot = longest
            .map_or(0, |detail| wrap(detail, width).len() + 1)
            .min(MAX_DETAIL_ROWS + 1)
            .min(spare.saturating_sub(head));

        self.area = room.place(width + 4, head + field + self.rows.len() + foot + 2);
        let [head, field, foot] = [head, field, foot].map(|rows| Constraint::Length(rows as u16));
        let [head, field, rows, foot] = Layout::vertical([head, field, Constraint::Fill(1), foot])
            .areas(Window::inner(self.area));
        self.rows_area = rows;
        frame.render_widget(
            Window {
                title: &self.title,
                theme,
            },
            self.area,
        );
        frame.render_widget(Paragraph::new(intro), head);
        if let Some(query) = &self.query {
            query.draw(frame, field, "› ", theme);
        }
        self.draw_rows(frame, theme);
        if let Some(row) = self.chosen() {
            let rule = Block::new()
                .borders(Borders::TOP)
                .border_style(theme.border);
            frame.render_widget(
                Paragraph::new(paragraph(&self.rows[row].detail, width, theme.muted)).block(rule),
                foot,
            );
        }
        self.area
    }

    fn draw_rows(&mut self, frame: &mut Frame, theme: &Theme) {
        let shown = self.shown();
        let area = self.rows_area;
        let height = usize::from(self.rows_area.height);
        if shown.is_empty() && self.query.is_some() {
            return frame.render_widget(Span::styled("Nothing matches.", theme.muted), area);
        }
        self.cursor = self.cursor.min(shown.len().saturating_sub(1));
        let has_letters = self.rows.iter().any(|row| row.letter.is_some());
        let lines = shown.iter().enumerate().map(|(at, &index)| {
            let style = if at == self.cursor {
                theme.strong
            } else {
                Style::new()
            };
            self.rows[index].line(has_letters, area.width.into(), style, theme)
        });
        let list = List::new(lines)
            .highlight_symbol(Span::styled("›", theme.accent))
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(theme.selected);
        let top = self.top.min(shown.len().saturating_sub(height));
        let mut state = ListState::default()
            .with_offset(top)
            .with_selected(Some(self.cursor));
        frame.render_stateful_widget(list, area.outer(Margin::new(1, 0)), &mut state);
        self.top = state.offset();
        frame.render_widget(
            Scrolled {
                top: self.top,
                shown: height,
                total: shown.len(),
                theme,
            },
            self.area,
        );
    }
}
