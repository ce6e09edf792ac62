//! The pane that shows the latest messages.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::screen::{LogTail, importance, keep_most_important};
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
    /// How many new entries had to give way to more important ones.
    left_out: usize,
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

        let is_news = |entry: &&LogEntry| entry.message.step >= self.tail.news_from;
        let mut news: Vec<&LogEntry> = self.entries_upward().take_while(is_news).collect();
        let news_count = news.len();
        news.reverse();
        // A player who has scrolled back wants to read every line.
        if self.tail.anchor.is_none() {
            keep_most_important(
                &mut news,
                height,
                |entry| layout.height(entry),
                |entry| importance(&entry.message),
            );
        }
        let left_out = news_count - news.len();
        let older_count = if left_out == 0 { MAX_LOOK_BACK } else { 0 };
        let older = self.entries_upward().skip(news_count).take(older_count);

        let mut lines = Vec::new();
        for entry in news.into_iter().rev().chain(older) {
            if lines.len() >= height {
                break;
            }
            lines.splice(..0, layout.lines(entry, self.theme.muted));
        }
        let cut_off = lines.len().saturating_sub(height);
        FittedLines {
            lines: lines.split_off(cut_off),
            left_out,
        }
    }

    /// Says how many entries are below the pane, or else how many new ones it has left out.
    fn overflow_note(&self, left_out: usize) -> Option<String> {
        let newer = self.newer_count();
        if newer > 0 {
            return Some(format!(" ↓ {newer} newer "));
        }
        (left_out > 0).then(|| format!(" +{left_out} more "))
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
        if let Some(note) = self.overflow_note(fitted.left_out) {
            Line::from(Span::styled(note, self.theme.accent))
                .right_aligned()
                .render(area.inner(Margin::new(border, 0)), buffer);
        }
    }
}
