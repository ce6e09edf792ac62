//! Turns entries of the log into wrapped and styled lines, for the log pane and the log screen.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::spans::{StyledRange, styled_spans, wrap_spans};
use super::theme::Theme;
use crate::text::{Log, LogEntry, LogQuery, LogRules, MessageKind, wrap};

/// The column of turn numbers has room for at least this many digits.
const MIN_TURN_DIGITS: usize = 3;

/// Lays out entries beside a column of turn numbers.
///
/// It works on one entry at a time, so that a frame costs the same however long the log is.
#[derive(Clone, Copy)]
pub struct EntryLayout<'a> {
    pub log: &'a Log,
    pub rules: LogRules<'a>,
    pub width: usize,
    /// Messages from this step on are new, and stand out.
    pub news_from: u64,
    /// What this query finds is highlighted.
    pub query: Option<&'a LogQuery>,
    pub theme: &'a Theme,
}

impl EntryLayout<'_> {
    /// Returns how many lines an entry takes.
    pub fn height(&self, entry: &LogEntry) -> usize {
        let text = entry.text() + &entry.hp_left_suffix();
        wrap(&text, self.text_width()).len()
    }

    /// Returns the lines of an entry, with its turn number in `turn_style`.
    pub fn lines(&self, entry: &LogEntry, turn_style: Style) -> Vec<Line<'static>> {
        let main_text = entry.text();
        let mut ranges = self.highlights(entry);
        ranges.push(StyledRange {
            bytes: main_text.len()..usize::MAX,
            style: self.theme.muted,
        });
        let text = main_text + &entry.hp_left_suffix();
        let style = self.text_style(entry);

        let mut lines = Vec::new();
        for part in wrap(&text, self.text_width()) {
            let mut line = if lines.is_empty() {
                self.turn_label(entry, turn_style)
            } else {
                Line::raw(" ".repeat(self.indent()))
            };
            line.spans.extend(styled_spans(&text, part, style, &ranges));

            // A rule to the right edge marks the arrival on a floor.
            if entry.message.kind == MessageKind::Floor {
                let rule = "─".repeat(self.width.saturating_sub(line.width() + 1));
                line.push_span(Span::styled(format!(" {rule}"), self.theme.border));
            }
            lines.push(line);
        }
        lines
    }

    /// Runs the texts of several entries together, beside the turn number of the last.
    pub fn joined_lines(&self, entries: &[&LogEntry], note: Option<Span>) -> Vec<Line<'static>> {
        let Some(last) = entries.last() else {
            return Vec::new();
        };
        let mut spans = Vec::new();
        for entry in entries {
            spans.push(Span::styled(entry.text() + " ", self.text_style(entry)));
        }
        spans.extend(note);

        let mut lines = wrap_spans(&spans, self.text_width());
        for (row, line) in lines.iter_mut().enumerate() {
            let margin = if row == 0 {
                self.turn_label(last, self.theme.muted)
            } else {
                Line::raw(" ".repeat(self.indent()))
            };
            line.spans.splice(..0, margin.spans);
        }
        lines
    }

    fn turn_digits(&self) -> usize {
        let last_entry = self.log.entries().last();
        let last_turn = last_entry.map_or(0, |entry| entry.message.turn);
        let digits = last_turn.max(1).ilog10() as usize + 1;
        digits.max(MIN_TURN_DIGITS)
    }

    /// Returns the columns before the text: the marker of news, the turn number and a space.
    fn indent(&self) -> usize {
        1 + self.turn_digits() + 1
    }

    fn text_width(&self) -> usize {
        self.width.saturating_sub(self.indent()).max(1)
    }

    fn is_news(&self, entry: &LogEntry) -> bool {
        entry.message.step >= self.news_from
    }

    fn turn_label(&self, entry: &LogEntry, turn_style: Style) -> Line<'static> {
        let marker = if self.is_news(entry) { "›" } else { " " };
        let digits = self.turn_digits();
        Line::from(vec![
            Span::styled(marker, self.theme.accent),
            Span::styled(format!("{:>digits$} ", entry.message.turn), turn_style),
        ])
    }

    fn text_style(&self, entry: &LogEntry) -> Style {
        let message = &entry.message;
        let is_news = self.is_news(entry);
        let style = match self.rules.color(message, self.log) {
            Some(paint) => self.theme.paint(paint),
            // Such a message is muted only once it is old.
            None if is_news && message.kind == MessageKind::Info => Style::new(),
            None => self.theme.message(message.kind),
        };
        if is_news { style.bold() } else { style }
    }

    fn highlights(&self, entry: &LogEntry) -> Vec<StyledRange> {
        let Some(query) = self.query else {
            return Vec::new();
        };
        let style = self.theme.highlight;
        query
            .highlights(&entry.message.text)
            .into_iter()
            .map(|bytes| StyledRange { bytes, style })
            .collect()
    }
}
