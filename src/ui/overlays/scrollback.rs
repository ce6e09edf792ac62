//! The whole log on the whole screen. A frame costs the same however long the log is.

use ratatui::layout::{Margin, Position, Rect};

use crate::input::Command;
use crate::text::{Entry, Filter, Log, Needle};
use crate::ui::panes::EntryLines;
use crate::ui::{Frame, Hint, Theme};

/// Positions count the entries that pass the filter.
#[derive(Debug, Default)]
pub struct Scrollback {
    filter: Filter,
    /// The entries that pass it. `None` is all of them.
    passing: Option<Vec<usize>>,
    cursor: usize,
    top: usize,
    pub query: String,
    /// The query is being typed, and began with the cursor here.
    typing_from: Option<usize>,
    /// The entries that hold the query.
    matches: Vec<usize>,
    /// From the last draw: the position on each row.
    rows: Vec<usize>,
    area: Rect,
}

impl Scrollback {
    /// With the cursor on this entry, or on the last.
    pub fn at(index: usize, log: &Log) -> Self {
        Self { cursor: index.min(log.entries().len().saturating_sub(1)), ..Self::default() }
    }

    fn len(&self, log: &Log) -> usize {
        self.passing.as_ref().map_or(log.entries().len(), Vec::len)
    }

    fn index_at(&self, position: usize) -> usize {
        self.passing.as_ref().map_or(position, |passing| passing.get(position).copied().unwrap_or(0))
    }

    /// Puts the cursor on this entry of the log, or on the last one before it that passes.
    fn go_to(&mut self, index: usize) {
        self.cursor =
            self.passing.as_ref().map_or(index, |passing| passing.partition_point(|&at| at <= index).saturating_sub(1));
    }

    pub fn chosen<'a>(&self, log: &'a Log) -> Option<&'a Entry> {
        log.entries().get(self.index_at(self.cursor))
    }

    pub fn scroll(&mut self, command: Command, log: &Log) {
        let (last, page) = (self.len(log).saturating_sub(1), self.page());
        self.cursor = super::moved(self.cursor, command, page, last);
        if matches!(command, Command::PageUp | Command::PageDown) {
            self.top = super::moved(self.top.min(last), command, page, last);
        }
    }

    /// Moves the text, and the cursor with it, as a mouse wheel does.
    pub fn roll(&mut self, command: Command, log: &Log) {
        let last = self.len(log).saturating_sub(1);
        self.top = super::moved(self.top.min(last), command, 0, last);
        self.scroll(command, log);
    }

    fn page(&self) -> usize {
        self.rows.last().zip(self.rows.first()).map_or(1, |(last, first)| last - first)
    }

    /// Puts the cursor on the entry at a place of the screen. Returns whether it was there already.
    pub fn point_at(&mut self, place: Position) -> bool {
        let position = self.area.contains(place).then(|| self.rows.get(usize::from(place.y - self.area.y))).flatten();
        position.is_some_and(|&position| std::mem::replace(&mut self.cursor, position) == position)
    }

    pub fn next_filter(&mut self, log: &Log) {
        let index = self.index_at(self.cursor);
        let at_end = self.cursor + 1 >= self.len(log);
        self.filter = self.filter.next();
        self.passing = (self.filter != Filter::All).then(|| log.select(self.filter, None));
        self.go_to(if at_end { log.entries().len().saturating_sub(1) } else { index });
        self.top = self.cursor.saturating_sub(self.page() / 2);
        self.search(log);
    }

    pub fn is_typing(&self) -> bool {
        self.typing_from.is_some()
    }

    pub fn start_typing(&mut self) {
        self.typing_from = Some(self.index_at(self.cursor));
        self.query.clear();
        self.matches.clear();
    }

    pub fn stop_typing(&mut self) {
        self.typing_from = None;
    }

    /// Finds the query anew. While it is typed, the cursor goes to the latest match before where it began.
    pub fn search(&mut self, log: &Log) {
        self.matches =
            Needle::new(&self.query).map(|needle| log.select(self.filter, Some(&needle))).unwrap_or_default();
        if let Some(origin) = self.typing_from {
            self.go_to(self.match_before(origin + 1).unwrap_or(origin));
        }
    }

    fn match_before(&self, index: usize) -> Option<usize> {
        self.matches[..self.matches.partition_point(|&at| at < index)].last().or(self.matches.last()).copied()
    }

    /// The next match is further back. Both ways wrap round.
    pub fn jump_to_match(&mut self, command: Command) {
        let index = self.index_at(self.cursor);
        let later =
            || self.matches.get(self.matches.partition_point(|&at| at <= index)).or(self.matches.first()).copied();
        if let Some(found) = if command == Command::Next { self.match_before(index) } else { later() } {
            self.go_to(found);
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, log: &Log, step: u64, hints: &[Hint], theme: &Theme) {
        let (screen, total) = (frame.area(), self.len(log));
        frame.window(screen, "Log", hints, theme);
        let inside = screen.inner(Margin::new(1, 1));
        self.area = Rect { height: inside.height.saturating_sub(1), ..inside };
        let needle = Needle::new(&self.query);
        let mut lines = EntryLines::new(log, self.area.width.saturating_sub(1), step, theme);
        lines.needle = needle.as_ref();

        let height = usize::from(self.area.height);
        let entry = |position: usize| &log.entries()[self.index_at(position)];
        let top_for = |bottom: usize| {
            let mut rows = 0;
            let fitting = (0..total.min(bottom + 1)).rev().take_while(|&position| {
                rows += lines.height(entry(position));
                rows <= height
            });
            fitting.last().unwrap_or(bottom)
        };
        let top = self.top.clamp(top_for(self.cursor), self.cursor).min(top_for(total.saturating_sub(1)));
        let mut rows = Vec::new();
        for position in (top..total).take(height) {
            let row = rows.len();
            let starts_turn = position == 0 || entry(position - 1).message.turn != entry(position).message.turn;
            lines.draw(entry(position), &mut frame.buffer, self.area, row as isize, starts_turn);
            rows.resize((row + lines.height(entry(position))).min(height), position);
            if position == self.cursor {
                let bar = Rect { y: self.area.y + row as u16, height: (rows.len() - row) as u16, ..self.area };
                frame.buffer.set_style(bar, theme.selected);
            }
        }
        (self.top, self.rows) = (top, rows);
        frame.scrollbar(screen, top, self.page() + 1, total, theme);
        self.draw_filters(frame, theme);
        self.draw_search_line(frame, Rect { y: self.area.bottom(), height: 1, ..inside }, log, theme);
    }

    fn draw_filters(&self, frame: &mut Frame, theme: &Theme) {
        let top = frame.area().inner(Margin::new(1, 0));
        let mut pen = frame.pen(top, 0);
        pen.leave(Filter::NAMED.iter().map(|(_, name)| name.len() + 2).sum());
        for (filter, name) in Filter::NAMED {
            pen.text(&format!(" {name} "), if filter == self.filter { theme.accent.reversed() } else { theme.muted });
        }
    }

    fn draw_search_line(&self, frame: &mut Frame, row: Rect, log: &Log, theme: &Theme) {
        let floor = self.chosen(log).map(|entry| format!("floor {} · ", entry.message.depth)).unwrap_or_default();
        let position = format!("{floor}line {} of {} ", (self.cursor + 1).min(self.len(log)), self.len(log));
        let mut pen = frame.pen(row, 0);
        let mut caret = None;
        if self.is_typing() || !self.query.is_empty() {
            caret = Some(pen.text(" Search: ", theme.accent).text(&self.query, theme.strong).x)
                .filter(|_| self.is_typing());
            let count = match self.matches.binary_search(&self.index_at(self.cursor)) {
                _ if self.query.is_empty() => String::new(),
                _ if self.matches.is_empty() => "no match".to_owned(),
                Ok(at) => format!("match {} of {}", self.matches.len() - at, self.matches.len()),
                Err(_) => crate::text::counted(self.matches.len(), "match"),
            };
            pen.skip(2).text(&count, theme.muted).skip(1);
        }
        if pen.room() >= position.chars().count() {
            pen.leave(position.chars().count()).text(&position, theme.muted);
        }
        frame.cursor = caret.map(|x| Position::new(x, row.y));
    }
}
