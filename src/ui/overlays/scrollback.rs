//! The whole log on the whole screen. A frame costs the same however long the log is.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Tabs};

use crate::input::Scroll;
use crate::text::{Entry, Filter, Log, Needle, counted};
use crate::ui::panes::EntryLines;
use crate::ui::{Scrolled, TextField, Theme, Window};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Earlier,
    Later,
}

/// Positions count the entries that pass the filter.
#[derive(Debug, Default)]
pub struct Scrollback {
    filter: Filter,
    /// The entries that pass it. `None` is all of them.
    passing: Option<Vec<usize>>,
    cursor: usize,
    top: usize,
    pub query: TextField,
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

    pub fn scroll(&mut self, scroll: Scroll, log: &Log) {
        let (last, page) = (self.len(log).saturating_sub(1), self.page());
        self.cursor = scroll.apply(self.cursor, page, last);
        if matches!(scroll, Scroll::PageUp | Scroll::PageDown) {
            self.top = scroll.apply(self.top.min(last), page, last);
        }
    }

    /// Moves the text, and the cursor with it, as a mouse wheel does.
    pub fn roll(&mut self, scroll: Scroll, log: &Log) {
        let last = self.len(log).saturating_sub(1);
        self.top = scroll.apply(self.top.min(last), 0, last);
        self.scroll(scroll, log);
    }

    fn page(&self) -> usize {
        self.rows.last().zip(self.rows.first()).map_or(1, |(last, first)| last - first)
    }

    /// Puts the cursor on the entry at a place of the screen. Returns whether it was there already.
    pub fn point_at(&mut self, place: Position) -> bool {
        let position = self.area.contains(place).then(|| self.rows.get(usize::from(place.y - self.area.y))).flatten();
        let was_there = position == Some(&self.cursor);
        self.cursor = position.copied().unwrap_or(self.cursor);
        was_there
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
        self.query = TextField::default();
        self.matches.clear();
    }

    pub fn stop_typing(&mut self) {
        self.typing_from = None;
    }

    /// Finds the query anew. While it is typed, the cursor goes to the latest match before where it began.
    pub fn search(&mut self, log: &Log) {
        self.matches =
            Needle::new(self.query.text()).map(|needle| log.select(self.filter, Some(&needle))).unwrap_or_default();
        if let Some(origin) = self.typing_from {
            self.go_to(self.match_before(origin + 1).unwrap_or(origin));
        }
    }

    fn match_before(&self, index: usize) -> Option<usize> {
        self.matches[..self.matches.partition_point(|&at| at < index)].last().or(self.matches.last()).copied()
    }

    /// Both ways wrap round.
    pub fn jump_to_match(&mut self, direction: Direction) {
        let index = self.index_at(self.cursor);
        let later =
            || self.matches.get(self.matches.partition_point(|&at| at <= index)).or(self.matches.first()).copied();
        if let Some(found) = if direction == Direction::Earlier { self.match_before(index) } else { later() } {
            self.go_to(found);
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, log: &Log, step: u64, theme: &Theme) {
        let (screen, total) = (frame.area(), self.len(log));
        let [area, search_line] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen.inner(Margin::new(1, 1)));
        let needle = Needle::new(self.query.text());
        let layout = EntryLines::new(log, area.width.saturating_sub(1), step, theme).highlighting(needle.as_ref());

        let height = usize::from(area.height);
        let entry = |position: usize| &log.entries()[self.index_at(position)];
        let top_for = |bottom: usize| {
            let mut rows = 0;
            let fitting = (0..total.min(bottom + 1)).rev().take_while(|&position| {
                rows += layout.height(entry(position));
                rows <= height
            });
            fitting.last().unwrap_or(bottom)
        };
        let top = self.top.clamp(top_for(self.cursor), self.cursor).min(top_for(total.saturating_sub(1)));
        let lines_of = |position: usize| {
            let starts_turn = position == 0 || entry(position - 1).message.turn != entry(position).message.turn;
            layout.lines(entry(position), starts_turn).into_iter().map(move |line| (position, line))
        };
        let (rows, lines): (Vec<usize>, Vec<Line>) = (top..total).flat_map(lines_of).take(height).unzip();
        (self.top, self.rows, self.area) = (top, rows, area);

        frame.render_widget(Window { title: "Log", theme }, screen);
        frame.render_widget(Paragraph::new(lines), area);
        for (row, _) in area.rows().zip(&self.rows).filter(|&(_, &position)| position == self.cursor) {
            frame.buffer_mut().set_style(row, theme.selected);
        }
        frame.render_widget(Scrolled { top, shown: self.page() + 1, total, theme }, screen);
        self.draw_filters(frame, theme);
        self.draw_search_line(frame, search_line, log, theme);
    }

    fn draw_filters(&self, frame: &mut Frame, theme: &Theme) {
        let names = Filter::NAMED.map(|(_, name)| Span::styled(format!(" {name} "), theme.muted));
        let top = Rect { height: 1, ..frame.area() }.inner(Margin::new(1, 0));
        let [area] =
            Layout::horizontal([names.iter().map(Span::width).sum::<usize>() as u16]).flex(Flex::End).areas(top);
        let tabs = Tabs::new(names).select(self.filter as usize).highlight_style(theme.accent.reversed());
        frame.render_widget(tabs.divider("").padding("", ""), area);
    }

    fn draw_search_line(&self, frame: &mut Frame, row: Rect, log: &Log, theme: &Theme) {
        const LABEL: &str = " Search: ";
        let query = self.query.text();
        let count = match self.matches.binary_search(&self.index_at(self.cursor)) {
            _ if query.is_empty() => String::new(),
            _ if self.matches.is_empty() => "no match".to_owned(),
            Ok(at) => format!("match {} of {}", self.matches.len() - at, self.matches.len()),
            Err(_) => counted(self.matches.len(), "match"),
        };
        let floor = self.chosen(log).map(|entry| format!("floor {} · ", entry.message.depth)).unwrap_or_default();
        let position = format!("{floor}line {} of {} ", (self.cursor + 1).min(self.len(log)), self.len(log));
        let [count, position] = [count, position].map(|text| Line::styled(text, theme.muted));

        let search = Line::from(vec![Span::styled(LABEL, theme.accent), Span::styled(query, theme.strong)]);
        let width = if self.is_typing() || !query.is_empty() { search.width() as u16 + 2 } else { 0 };
        let [field, count_area, rest] =
            Layout::horizontal([Constraint::Max(width), Constraint::Length(count.width() as u16), Constraint::Fill(1)])
                .areas(row);
        if self.is_typing() {
            self.query.draw(frame, field, LABEL, theme);
        } else {
            frame.render_widget(search, field);
        }
        frame.render_widget(count, count_area);
        if position.width() < rest.width.into() {
            frame.render_widget(position.right_aligned(), rest);
        }
    }
}
