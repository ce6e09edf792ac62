use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::text::{Entry, Kind, Log, Needle, wrap};
use crate::ui::Theme;

/// Lays out entries behind a column of turn numbers. Only entries that show are ever wrapped.
#[derive(Clone, Copy)]
pub struct EntryLines<'a> {
    /// Cells for the turn number.
    gutter: usize,
    width: usize,
    /// Messages from this step on stand out.
    step: u64,
    needle: Option<&'a Needle>,
    theme: &'a Theme,
}

impl<'a> EntryLines<'a> {
    pub fn new(log: &Log, width: u16, step: u64, theme: &'a Theme) -> Self {
        let last_turn = log.entries().last().map_or(0, |entry| entry.message.turn);
        let gutter = (last_turn.max(1).ilog10() as usize + 1).max(3);
        Self { gutter, width: width.into(), step, needle: None, theme }
    }

    pub fn highlighting(self, needle: Option<&'a Needle>) -> Self {
        Self { needle, ..self }
    }

    fn text(entry: &Entry) -> String {
        if entry.count > 1 {
            format!("{} ×{}", entry.message.text, entry.count)
        } else {
            entry.message.text.to_string()
        }
    }

    fn wrapped<'t>(&self, text: &'t str) -> Vec<&'t str> {
        wrap(text, self.width.saturating_sub(self.gutter + 2).max(1))
    }

    pub fn height(&self, entry: &Entry) -> usize {
        self.wrapped(&Self::text(entry)).len()
    }

    pub fn lines(&self, entry: &Entry, starts_turn: bool) -> Vec<Line<'static>> {
        let (theme, message, text) = (self.theme, &entry.message, Self::text(entry));
        let is_newest = message.step >= self.step;
        let style = match (is_newest, message.kind) {
            (true, Kind::Info) => Style::new().bold(),
            (true, kind) => theme.message(kind).bold(),
            (false, kind) => theme.message(kind),
        };
        let line = |(index, part): (usize, &str)| {
            let mut line = Line::default();
            if index == 0 {
                let turn = format!("{:>1$} ", message.turn, self.gutter);
                line.push_span(Span::styled(if is_newest { "›" } else { " " }, theme.accent));
                line.push_span(Span::styled(turn, if starts_turn { theme.muted } else { theme.border }));
            } else {
                line.push_span(" ".repeat(self.gutter + 2));
            }
            line.spans.extend(self.highlighted(&text, part, style));
            if message.kind == Kind::Floor {
                let rule = "─".repeat(self.width.saturating_sub(line.width() + 1));
                line.push_span(Span::styled(format!(" {rule}"), theme.border));
            }
            line
        };
        self.wrapped(&text).into_iter().enumerate().map(line).collect()
    }

    /// `part` is a slice of `text`. A match may run over its ends.
    fn highlighted(&self, text: &str, part: &str, style: Style) -> Vec<Span<'static>> {
        let mut written = part.as_ptr().addr() - text.as_ptr().addr();
        let (end, mut searched, mut spans) = (written + part.len(), 0, Vec::new());
        while let Some(found) = self.needle.and_then(|needle| needle.find(&text[searched..])) {
            let [from, to] = [found.start, found.end].map(|at| (searched + at).clamp(written, end));
            spans.push(Span::styled(text[written..from].to_owned(), style));
            spans.push(Span::styled(text[from..to].to_owned(), self.theme.highlight));
            (written, searched) = (to, searched + found.end);
        }
        spans.push(Span::styled(text[written..end].to_owned(), style));
        spans
    }
}

pub struct LogPane<'a> {
    pub log: &'a Log,
    pub step: u64,
    /// The entry at the bottom, if not the last.
    pub anchor: Option<usize>,
    pub bordered: bool,
    pub theme: &'a Theme,
}

impl Widget for LogPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let margin = u16::from(self.bordered);
        let inside = area.inner(Margin::new(margin, margin));
        let (all, layout) = (self.log.entries(), EntryLines::new(self.log, inside.width, self.step, self.theme));
        let shown = &all[..self.anchor.map_or(all.len(), |anchor| all.len().min(anchor + 1))];
        let (mut first, mut lines) = (shown.len(), Vec::new());
        while first > 0 && lines.len() < inside.height.into() {
            first -= 1;
            lines.splice(..0, layout.lines(&shown[first], true));
        }
        let cut_off = lines.len().saturating_sub(inside.height.into());
        if self.bordered {
            self.theme.block("Log").render(area, buffer);
        }
        Paragraph::new(lines.split_off(cut_off)).render(inside, buffer);

        let whole_from = first + usize::from(cut_off > 0 && first + 1 < shown.len());
        let overflow = shown[..whole_from].iter().rev().take_while(|entry| entry.message.step >= self.step).count();
        let note = match (all.len() - shown.len(), overflow) {
            (0, 0) => return,
            (0, overflow) => format!(" +{overflow} more "),
            (newer, _) => format!(" ↓ {newer} newer "),
        };
        let corner = area.inner(Margin::new(margin, 0));
        Line::from(Span::styled(note, self.theme.accent)).right_aligned().render(corner, buffer);
    }
}
