use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::text::{Entry, Kind, Log, Needle, wrap};
use crate::ui::{Pen, Theme, fill};

/// Lays out entries behind a column of turn numbers. Only entries that show are ever wrapped.
#[derive(Clone, Copy)]
pub struct EntryLines<'a> {
    /// Cells for the turn number.
    gutter: usize,
    text_width: usize,
    /// Messages from this step on stand out.
    step: u64,
    pub needle: Option<&'a Needle>,
    theme: &'a Theme,
}

impl<'a> EntryLines<'a> {
    pub fn new(log: &Log, width: u16, step: u64, theme: &'a Theme) -> Self {
        let last_turn = log.entries().last().map_or(0, |entry| entry.message.turn);
        let gutter = (last_turn.max(1).ilog10() as usize + 1).max(3);
        Self { gutter, text_width: usize::from(width).saturating_sub(gutter + 2).max(1), step, needle: None, theme }
    }

    fn text(entry: &Entry) -> String {
        if entry.count > 1 {
            format!("{} ×{}", entry.message.text, entry.count)
        } else {
            entry.message.text.to_string()
        }
    }

    pub fn height(&self, entry: &Entry) -> usize {
        wrap(&Self::text(entry), self.text_width).len()
    }

    /// Draws from `row` of `area` on. Rows outside it, also above, are left out.
    pub fn draw(&self, entry: &Entry, buffer: &mut Buffer, area: Rect, row: isize, starts_turn: bool) {
        let (theme, message, text) = (self.theme, &entry.message, Self::text(entry));
        let is_newest = message.step >= self.step;
        let style = match (is_newest, message.kind) {
            (true, Kind::Info) => Style::new().bold(),
            (true, kind) => theme.message(kind).bold(),
            (false, kind) => theme.message(kind),
        };
        for (index, line) in wrap(&text, self.text_width).into_iter().enumerate() {
            let Ok(row) = usize::try_from(row + index as isize) else { continue };
            let mut pen = Pen::new(buffer, area, row);
            if index == 0 {
                let turn = format!("{:>1$}", message.turn, self.gutter);
                pen.text(if is_newest { "›" } else { " " }, theme.accent);
                pen.text(&turn, if starts_turn { theme.muted } else { theme.border }).skip(1);
            } else {
                pen.skip(self.gutter + 2);
            }
            self.highlight(&mut pen, &text, line, style);
            if message.kind == Kind::Floor {
                let room = pen.skip(1).room();
                pen.repeat('─', room, theme.border);
            }
        }
    }

    /// `line` is a slice of `text`. A match may run over its ends.
    fn highlight(&self, pen: &mut Pen, text: &str, line: &str, style: Style) {
        let mut written = line.as_ptr().addr() - text.as_ptr().addr();
        let (end, mut searched) = (written + line.len(), 0);
        while let Some(found) = self.needle.and_then(|needle| needle.find(&text[searched..])) {
            let [from, to] = [found.start, found.end].map(|at| (searched + at).clamp(written, end));
            pen.text(&text[written..from], style).text(&text[from..to], self.theme.highlight);
            (written, searched) = (to, searched + found.end);
        }
        pen.text(&text[written..end], style);
    }
}

pub struct LogPane<'a> {
    pub log: &'a Log,
    pub step: u64,
    /// The entry at the bottom, if not the last.
    pub anchor: Option<usize>,
    pub theme: &'a Theme,
}

impl LogPane<'_> {
    /// Returns a note on what is new and did not fit.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect) -> Option<String> {
        fill(buffer, area, self.theme.base);
        let (all, lines) = (self.log.entries(), EntryLines::new(self.log, area.width, self.step, self.theme));
        let shown = &all[..self.anchor.map_or(all.len(), |anchor| all.len().min(anchor + 1))];
        let (mut first, mut rows) = (shown.len(), 0);
        while first > 0 && rows < usize::from(area.height) {
            first -= 1;
            rows += lines.height(&shown[first]);
        }
        let mut row = (area.height as isize - rows as isize).min(0);
        let whole_from = first + usize::from(row < 0 && first + 1 < shown.len());
        for entry in &shown[first..] {
            lines.draw(entry, buffer, area, row, true);
            row += lines.height(entry) as isize;
        }
        let overflow = shown[..whole_from].iter().rev().take_while(|entry| entry.message.step >= self.step).count();
        match all.len() - shown.len() {
            0 => (overflow > 0).then(|| format!("+{overflow} more")),
            newer => Some(format!("↓ {newer} newer")),
        }
    }
}
