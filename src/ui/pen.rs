//! Writing that never leaves its area, however small the screen.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Blanks an area.
pub fn fill(buffer: &mut Buffer, area: Rect, style: Style) {
    let area = area.intersection(buffer.area);
    let mut blank = Cell::EMPTY;
    blank.set_style(style);
    for y in (area.top()..area.bottom()).filter(|_| area.width > 0) {
        let start = buffer.index_of(area.x, y);
        buffer.content[start..start + usize::from(area.width)].fill(blank.clone());
    }
}

/// A gauge is empty only at 0 and full only at 100, so that a scratch and a last breath both show.
pub fn gauge_cells(percent: u32, width: usize) -> usize {
    if percent >= 100 { width } else { (percent as usize * width).div_ceil(100).min(width.saturating_sub(1)) }
}

/// Writes along one row, from left to right. A style is laid over what is there.
pub struct Pen<'a> {
    buffer: &'a mut Buffer,
    pub x: u16,
    y: u16,
    end: u16,
}

impl<'a> Pen<'a> {
    /// At the start of a row of `area`. Beyond its last row, nothing is written.
    pub fn new(buffer: &'a mut Buffer, area: Rect, row: usize) -> Self {
        let area = area.intersection(buffer.area);
        let inside = row < usize::from(area.height);
        Self {
            buffer,
            x: area.x,
            y: area.y + if inside { row as u16 } else { 0 },
            end: if inside { area.right() } else { area.x },
        }
    }

    /// The cells that are left.
    pub fn room(&self) -> usize {
        usize::from(self.end - self.x)
    }

    pub fn skip(&mut self, cells: usize) -> &mut Self {
        self.x += cells.min(self.room()) as u16;
        self
    }

    /// Moves on until only `cells` are left.
    pub fn leave(&mut self, cells: usize) -> &mut Self {
        self.skip(self.room().saturating_sub(cells))
    }

    pub fn glyph(&mut self, (glyph, style): (char, Style)) -> &mut Self {
        if self.x < self.end {
            self.buffer[(self.x, self.y)].set_char(glyph).set_style(style);
            self.x += 1;
        }
        self
    }

    pub fn repeat(&mut self, glyph: char, count: usize, style: Style) -> &mut Self {
        (0..count.min(self.room())).for_each(|_| _ = self.glyph((glyph, style)));
        self
    }

    pub fn text(&mut self, text: &str, style: Style) -> &mut Self {
        // Splitting text into graphemes is slow, and most text has no need of it.
        if text.chars().all(|c| c.width() == Some(1)) {
            text.chars().take(self.room()).for_each(|c| _ = self.glyph((c, style)));
        } else if self.x < self.end {
            let (start, under) = (self.x, self.buffer[(self.x, self.y)].bg);
            self.x = self.buffer.set_stringn(self.x, self.y, text, self.room(), style).0;
            (start..self.x).for_each(|x| _ = self.buffer[(x, self.y)].set_bg(style.bg.unwrap_or(under)));
        }
        self
    }

    /// In at most `width` cells, with an ellipsis where it is cut.
    pub fn clipped(&mut self, text: &str, width: usize, style: Style) -> &mut Self {
        let (width, end) = (width.min(self.room()), self.end);
        if text.width() <= width || width == 0 {
            return self.text(if width == 0 { "" } else { text }, style);
        }
        self.end = self.x + width as u16 - 1;
        self.text(text, style).end = end;
        self.glyph(('…', style))
    }

    pub fn line(&mut self, line: &Line) -> &mut Self {
        line.spans.iter().for_each(|span| _ = self.text(&span.content, line.style.patch(span.style)));
        self
    }

    pub fn gauge(&mut self, percent: u32, width: usize, full: Style, empty: Style) -> &mut Self {
        let filled = gauge_cells(percent, width);
        self.repeat('█', filled, full).repeat('░', width - filled, empty)
    }
}
