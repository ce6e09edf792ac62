//! A box of text that scrolls.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::input::Scroll;
use crate::ui::{Room, Scrolled, Theme, Window};

const MIN_TEXT_WIDTH: usize = 36;
const MAX_TEXT_WIDTH: u16 = 112;

#[derive(Debug, Default)]
pub struct Page {
    top: usize,
    /// From the last draw.
    rows: usize,
    last_top: usize,
}

impl Page {
    /// The width to lay the lines out for.
    pub fn text_width(room: Room) -> usize {
        room.whole
            .width
            .saturating_sub(4)
            .min(MAX_TEXT_WIDTH)
            .into()
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        self.top = scroll.apply(self.top, self.rows.saturating_sub(1), self.last_top);
    }

    pub fn overflows(&self) -> bool {
        self.last_top > 0
    }

    /// Returns its window.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        room: Room,
        title: &str,
        lines: &[Line],
        theme: &Theme,
    ) -> Rect {
        let width = lines
            .iter()
            .map(Line::width)
            .max()
            .unwrap_or(0)
            .max(MIN_TEXT_WIDTH);
        let area = room.place(width + 4, lines.len() + 2);
        let inside = Window::inner(area);
        self.rows = inside.height.into();
        self.last_top = lines.len().saturating_sub(self.rows);
        self.top = self.top.min(self.last_top);
        let shown: Vec<Line> = lines
            .iter()
            .skip(self.top)
            .take(self.rows)
            .cloned()
            .collect();
        frame.render_widget(Window { title, theme }, area);
        frame.render_widget(Paragraph::new(shown), inside);
        frame.render_widget(
            Scrolled {
                top: self.top,
                shown: self.rows,
                total: lines.len(),
                theme,
            },
            area,
        );
        area
    }
}
