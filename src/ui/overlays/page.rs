//! A box of text that scrolls.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::input::Command;
use crate::text::wrap;
use crate::ui::{Frame, Hint, Theme};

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
    pub fn text_width(frame: &Frame) -> usize {
        frame.area().width.saturating_sub(4).min(MAX_TEXT_WIDTH).into()
    }

    pub fn scroll(&mut self, command: Command) {
        self.top = super::moved(self.top, command, self.rows.saturating_sub(1), self.last_top);
    }

    pub fn draw(&mut self, frame: &mut Frame, title: &str, lines: &[Line], hints: &[Hint], theme: &Theme) {
        let width = lines.iter().map(Line::width).max().unwrap_or(0).max(36);
        let area = frame.centered(width + 4, lines.len() + 2);
        let inside = frame.window(area, title, hints, theme);
        self.rows = inside.height.into();
        self.last_top = lines.len().saturating_sub(self.rows);
        self.top = self.top.min(self.last_top);
        for (row, line) in lines.iter().skip(self.top).take(self.rows).enumerate() {
            frame.pen(inside, row).line(line);
        }
        frame.scrollbar(area, self.top, self.rows, lines.len(), theme);
    }
}

pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    wrap(text, width).into_iter().map(|line| Line::styled(line.to_owned(), style)).collect()
}
