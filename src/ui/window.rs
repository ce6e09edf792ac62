//! The box that panes and overlays share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::{
    Block, BorderType, Clear, Scrollbar, ScrollbarState, StatefulWidget, Widget,
};

use super::theme::Theme;

impl Theme {
    pub fn block(&self, title: &str) -> Block<'static> {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.border);
        if title.is_empty() {
            block
        } else {
            block.title(Span::styled(format!(" {title} "), self.accent))
        }
    }
}

/// A blank box on top of what is there.
pub struct Window<'a> {
    pub title: &'a str,
    pub theme: &'a Theme,
}

impl Window<'_> {
    /// Inside the border and a column of padding on each side.
    pub fn inner(area: Rect) -> Rect {
        area.inner(Margin::new(2, 1))
    }
}

impl Widget for Window<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        Clear.render(area, buffer);
        self.theme
            .block(self.title)
            .style(self.theme.base)
            .render(area, buffer);
    }
}

/// A scrollbar on the right border of a window, if not all rows fit.
pub struct Scrolled<'a> {
    pub top: usize,
    pub shown: usize,
    pub total: usize,
    pub theme: &'a Theme,
}

impl Widget for Scrolled<'_> {
    fn render(self, window: Rect, buffer: &mut Buffer) {
        let track = window.inner(Margin::new(0, 1));
        if self.shown >= self.total || track.is_empty() {
            return;
        }
        let mut state = ScrollbarState::new(self.total - self.shown + 1)
            .position(self.top)
            .viewport_content_length(self.shown);
        Scrollbar::default()
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(None)
            .thumb_symbol("┃")
            .thumb_style(self.theme.accent)
            .render(track, buffer, &mut state);
    }
}
