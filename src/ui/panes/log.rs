//! The pane that shows the latest messages.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::screen::LogTail;
use crate::text::LogEntry;
use crate::ui::log_lines::EntryLayout;
use crate::ui::theme::Theme;
use crate::ui::window::titled_border;

/// The pane looks no further back than this many entries for ones that are not hidden.
const MAX_LOOK_BACK: usize = 500;

/// The end of the log, with a note on its top edge if there is more to read.
pub struct LogPane<'a> {
    pub tail: LogTail<'a>,
    pub bordered: bool,
    pub theme: &'a Theme,
}

/// The lines that fill the pane.
struct FittedLines {
    lines: Vec<Line<'static>>,
    /// How many entries, counted from the bottom, the player can read in them.
    readable_entries: usize,
}

impl LogPane<'_> {
    /// Returns how many entries lie below the pane, because the player has scrolled back.
    fn newer_count(&self) -> usize {
        let total = self.tail.log.entries().len();
        match self.tail.anchor {
            Some(anchor) => total.saturating_sub(anchor + 1),
            None => 0,
        }
    }

    /// Returns the entries that are not hidden, from the bottom of the pane upward.
    fn entries_upward(&self) -> impl Iterator<Item = &LogEntry> {
        let LogTail { log, rules, .. } = self.tail;
        log.entries()
            .iter()
            .rev()
            .skip(self.newer_count())
            .take(MAX_LOOK_BACK)
            .filter(move |entry| !rules.hides(&entry.message, log))
    }

    fn fit_lines(&self, area: Rect) -> FittedLines {
        let height = usize::from(area.height);
        let layout = EntryLayout {
            log: self.tail.log,
            rules: self.tail.rules,
            width: area.width.into(),
            news_from: self.tail.news_from,
            query: None,
            theme: self.theme,
        };

        let mut lines = Vec::new();
        let mut readable_entries = 0;
        for entry in self.entries_upward() {
            if lines.len() >= height {
                break;
            }
            lines.splice(..0, layout.lines(entry, self.theme.muted));
            // An entry whose top is cut off does not count, unless it is the only one.
            if lines.len() <= height || readable_entries == 0 {
                readable_entries += 1;
            }
        }
        let cut_off = lines.len().saturating_sub(height);
        FittedLines {
            lines: lines.split_off(cut_off),
            readable_entries,
        }
    }

    /// Says how many entries are below the pane, or else how many new ones are above it.
    fn overflow_note(&self, readable_entries: usize) -> Option<String> {
        let newer = self.newer_count();
        if newer > 0 {
            return Some(format!(" ↓ {newer} newer "));
        }
        let unread = self
            .entries_upward()
            .skip(readable_entries)
            .take_while(|entry| entry.message.step >= self.tail.news_from)
            .count();
        (unread > 0).then(|| format!(" +{unread} more "))
    }
}

impl Widget for LogPane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let border = if self.bordered { 1 } else { 0 };
        let inside = area.inner(Margin::new(border, border));
        let fitted = self.fit_lines(inside);

        if self.bordered {
            titled_border("Log", self.theme).render(area, buffer);
        }
        Paragraph::new(fitted.lines).render(inside, buffer);
        if let Some(note) = self.overflow_note(fitted.readable_entries) {
            Line::from(Span::styled(note, self.theme.accent))
                .right_aligned()
                .render(area.inner(Margin::new(border, 0)), buffer);
        }
    }
}
