//! The box and the scrollbar that panes and overlays share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::{
    Block, BorderType, Clear, Scrollbar, ScrollbarState, StatefulWidget, Widget,
};

use super::theme::Theme;
use crate::screen::ScrollWindow;

/// Makes a rounded border, with a title unless that is empty.
pub fn titled_border(title: &str, theme: &Theme) -> Block<'static> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.border);
    if title.is_empty() {
        block
    } else {
        block.title(Span::styled(format!(" {title} "), theme.accent))
    }
}

/// An empty box that covers what is under it.
pub struct Window<'a> {
    pub title: &'a str,
    pub theme: &'a Theme,
}

impl Window<'_> {
    /// The columns that the border and the padding take, on both sides together.
    pub const FRAME_WIDTH: usize = 4;
    /// The rows that the border takes.
    pub const FRAME_HEIGHT: usize = 2;

    /// Returns the area for text: inside the border, and a column of padding on each side.
    pub fn inner(area: Rect) -> Rect {
        area.inner(Margin::new(2, 1))
    }
}

impl Widget for Window<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        Clear.render(area, buffer);
        titled_border(self.title, self.theme)
            .style(self.theme.base)
            .render(area, buffer);
    }
}

/// A scrollbar on the right border of a box. It shows only if some rows are out of sight.
pub struct WindowScrollbar<'a> {
    pub window: ScrollWindow,
    pub theme: &'a Theme,
}

impl Widget for WindowScrollbar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let track = area.inner(Margin::new(0, 1));
        if !self.window.overflows() || track.is_empty() {
            return;
        }
        let mut state = ScrollbarState::new(self.window.last_top() + 1)
            .position(self.window.top)
            .viewport_content_length(self.window.shown);
        Scrollbar::default()
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(None)
            .thumb_symbol("┃")
            .thumb_style(self.theme.accent)
            .render(track, buffer, &mut state);
    }
}
