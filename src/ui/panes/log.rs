//! The pane that shows the latest messages.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use crate::screen::{LogTail, importance, keep_most_important};
use crate::text::{LogEntry, MessageKind, with_wounds_summed};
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
#[derive(Default)]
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
        news.reverse();
        let news_height: usize = news.iter().map(|entry| layout.height(entry)).sum();

        let mut fitted = FittedLines::default();
        let mut joined_count = 0;
        // A player who has scrolled back wants to read line by line.
        if news_height > height && self.tail.anchor.is_none() {
            joined_count = news.len();
            fitted = self.join_news(&news, &layout, height);
        }
        if fitted.left_out == 0 {
            for entry in self.entries_upward().skip(joined_count) {
                if fitted.lines.len() >= height {
                    break;
                }
                fitted
                    .lines
                    .splice(..0, layout.lines(entry, self.theme.muted));
            }
        }
        let cut_off = fitted.lines.len().saturating_sub(height);
        fitted.lines.drain(..cut_off);
        fitted
    }

    /// Runs the news of a busy turn together. If that is still too long, the hero's wounds are
    /// summed up, and then the least important goes.
    fn join_news(&self, news: &[&LogEntry], layout: &EntryLayout, height: usize) -> FittedLines {
        let lines = layout.joined_lines(news, None);
        if lines.len() <= height {
            return FittedLines { lines, left_out: 0 };
        }

        let summed = with_wounds_summed(news);
        let mut news: Vec<&LogEntry> = summed.iter().collect();
        let total = news.len();
        let size_of = |entry: &&LogEntry| entry.text().width() + 1;
        // The status line and the map's border warn of danger, but only this pane says what hit
        // the hero, and what the hero did. So those two are kept first.
        let own_blow = summed.iter().find(|entry| entry.message.is_heros_hit());
        let rank_of = |entry: &&LogEntry| {
            let is_told_only_here =
                entry.message.kind == MessageKind::Wound || own_blow == Some(*entry);
            (is_told_only_here, importance(&entry.message))
        };
        let mut room = height * layout.width;
        loop {
            keep_most_important(&mut news, room, size_of, rank_of);
            let left_out = total - news.len();

            // Without a border to lie on, the count follows the text.
            let mut note = None;
            if left_out > 0 && !self.bordered && news.len() > 1 {
                note = Some(Span::styled(format!("+{left_out}"), self.theme.accent));
            }
            let lines = layout.joined_lines(&news, note);
            if lines.len() <= height || news.len() <= 1 {
                return FittedLines { lines, left_out };
            }
            room = news.iter().map(size_of).sum::<usize>() - 1;
        }
    }

    /// Says how many entries are below the pane, or else how many new ones it has left out.
    fn overflow_note(&self, left_out: usize) -> Option<String> {
        let newer = self.newer_count();
        if newer > 0 {
            return Some(format!(" ↓ {newer} newer "));
        }
        (left_out > 0 && self.bordered).then(|| format!(" +{left_out} more "))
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
