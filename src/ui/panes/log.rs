use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::text::{Entry, Kind, Log, LogRules, Query, wrap};
use crate::ui::Theme;

/// The pane looks no further back than this for lines that are not hidden.
const MAX_LOOK_BACK: usize = 500;

/// Lays out entries behind a column of turn numbers. Only entries that show are ever wrapped.
#[derive(Clone, Copy)]
pub struct EntryLines<'a> {
    /// Cells for the turn number.
    gutter: usize,
    width: usize,
    /// Messages from this step on stand out.
    step: u64,
    log: &'a Log,
    rules: LogRules<'a>,
    query: Option<&'a Query>,
    theme: &'a Theme,
}

impl<'a> EntryLines<'a> {
    pub fn new(log: &'a Log, rules: LogRules<'a>, width: u16, step: u64, theme: &'a Theme) -> Self {
        let last_turn = log.entries().last().map_or(0, |entry| entry.message.turn);
        let gutter = (last_turn.max(1).ilog10() as usize + 1).max(3);
        Self {
            gutter,
            width: width.into(),
            step,
            log,
            rules,
            query: None,
            theme,
        }
    }

    pub fn highlighting(self, query: &'a Query) -> Self {
        Self {
            query: Some(query),
            ..self
        }
    }

    fn wrapped<'t>(&self, text: &'t str) -> Vec<&'t str> {
        wrap(text, self.width.saturating_sub(self.gutter + 2).max(1))
    }

    pub fn height(&self, entry: &Entry) -> usize {
        self.wrapped(&(entry.text() + &entry.aside())).len()
    }

    pub fn lines(&self, entry: &Entry, starts_turn: bool) -> Vec<Line<'static>> {
        let theme = self.theme;
        let message = &entry.message;
        let mut text = entry.text();
        let is_newest = message.step >= self.step;
        let style = match self.rules.color(message, self.log) {
            Some(paint) => theme.paint(paint),
            None if is_newest && message.kind == Kind::Info => Style::new(),
            None => theme.message(message.kind),
        };
        let style = if is_newest { style.bold() } else { style };
        let found = self
            .query
            .map(|query| query.highlights(&message.text))
            .unwrap_or_default();
        let mut marks: Vec<_> = found
            .into_iter()
            .map(|range| (range, theme.highlight))
            .collect();
        marks.push((text.len()..usize::MAX, theme.muted));
        text += &entry.aside();
        let line = |(index, part): (usize, &str)| {
            let mut line = Line::default();
            if index == 0 {
                let turn = format!("{:>1$} ", message.turn, self.gutter);
                line.push_span(Span::styled(
                    if is_newest { "›" } else { " " },
                    theme.accent,
                ));
                line.push_span(Span::styled(
                    turn,
                    if starts_turn {
                        theme.muted
                    } else {
                        theme.border
                    },
                ));
            } else {
                line.push_span(" ".repeat(self.gutter + 2));
            }
            line.spans.extend(marked(&text, part, style, &marks));
            if message.kind == Kind::Floor {
                let rule = "─".repeat(self.width.saturating_sub(line.width() + 1));
                line.push_span(Span::styled(format!(" {rule}"), theme.border));
            }
            line
        };
        self.wrapped(&text)
            .into_iter()
            .enumerate()
            .map(line)
            .collect()
    }
}

/// `part` is a slice of `text`. The marks are bytes of `text`, in order, and may run over its ends.
fn marked(
    text: &str,
    part: &str,
    style: Style,
    marks: &[(Range<usize>, Style)],
) -> Vec<Span<'static>> {
    let mut written = part.as_ptr().addr() - text.as_ptr().addr();
    let end = written + part.len();
    let mut spans = Vec::new();
    for (range, mark) in marks {
        let [from, to] = [range.start, range.end].map(|at| at.clamp(written, end));
        spans.push(Span::styled(text[written..from].to_owned(), style));
        spans.push(Span::styled(text[from..to].to_owned(), *mark));
        written = to;
    }
    spans.push(Span::styled(text[written..end].to_owned(), style));
    spans
}

pub struct LogPane<'a> {
    pub log: &'a Log,
    pub rules: LogRules<'a>,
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
        let all = self.log.entries();
        let layout = EntryLines::new(self.log, self.rules, inside.width, self.step, self.theme);
        let shown = &all[..self
            .anchor
            .map_or(all.len(), |anchor| all.len().min(anchor + 1))];
        let mut earlier = shown
            .iter()
            .rev()
            .take(MAX_LOOK_BACK)
            .filter(|it| !self.rules.hides(&it.message, self.log));
        let mut drawn = Vec::new();
        let mut lines = Vec::new();
        while lines.len() < inside.height.into()
            && let Some(entry) = earlier.next()
        {
            lines.splice(..0, layout.lines(entry, true));
            drawn.push(entry);
        }
        let cut_off = lines.len().saturating_sub(inside.height.into());
        if self.bordered {
            self.theme.block("Log").render(area, buffer);
        }
        Paragraph::new(lines.split_off(cut_off)).render(inside, buffer);

        let partly_drawn = drawn.pop().filter(|_| cut_off > 0 && !drawn.is_empty());
        let overflow = partly_drawn
            .into_iter()
            .chain(earlier)
            .take_while(|entry| entry.message.step >= self.step)
            .count();
        let note = match (all.len() - shown.len(), overflow) {
            (0, 0) => return,
            (0, overflow) => format!(" +{overflow} more "),
            (newer, _) => format!(" ↓ {newer} newer "),
        };
        let corner = area.inner(Margin::new(margin, 0));
        Line::from(Span::styled(note, self.theme.accent))
            .right_aligned()
            .render(corner, buffer);
    }
}
