//! One picture of the screen, and the boxes and key hints that all screens share.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::{Pen, Theme, fill};
use crate::input::{Command, Context, Key, Keymap};

/// A key as it is bound now, and what it does. Clicking it presses the key.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub key: Key,
    pub label: &'static str,
}

impl Hint {
    /// Commands without a key are left out.
    pub fn list(keymap: &Keymap, context: Context, commands: &[(Command, &'static str)]) -> Vec<Self> {
        let hint = |&(command, label): &(Command, &'static str)| {
            Some(Self { key: *keymap.keys(context, command).first()?, label })
        };
        commands.iter().filter_map(hint).collect()
    }
}

/// Kept from one draw to the next, so that what has not changed need not be drawn again.
#[derive(Debug, Default)]
pub struct Frame {
    pub buffer: Buffer,
    /// Where the terminal's own cursor shows.
    pub cursor: Option<Position>,
    hotspots: Vec<(Rect, Key)>,
    /// For each row, the columns that may differ from the last draw. With no rows, all may.
    touched: Vec<Range<u16>>,
}

impl Frame {
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn pen(&mut self, area: Rect, row: usize) -> Pen<'_> {
        Pen::new(&mut self.buffer, area, row)
    }

    /// From here on, whoever draws says where with [`Frame::touch`].
    pub fn touch_nothing(&mut self) {
        self.touched.clear();
        self.touched.resize(self.area().height.into(), 0..0);
    }

    pub fn touch_all(&mut self) {
        self.touched.clear();
    }

    pub fn touch(&mut self, area: Rect) {
        for span in self.touched.iter_mut().take(area.bottom().into()).skip(area.y.into()) {
            let old = if span.start < span.end { span.clone() } else { area.left()..area.right() };
            *span = old.start.min(area.left())..old.end.max(area.right());
        }
    }

    pub fn touched(&self, y: u16) -> Range<u16> {
        self.touched.get(usize::from(y)).cloned().unwrap_or(0..self.area().width)
    }

    pub fn clear(&mut self, theme: &Theme) {
        let area = self.area();
        fill(&mut self.buffer, area, theme.base);
        self.cover();
    }

    /// What is drawn next lies on top, and takes the cursor and the clicks.
    pub fn cover(&mut self) {
        self.cursor = None;
        self.hotspots.clear();
    }

    pub fn key_at(&self, position: Position) -> Option<Key> {
        self.hotspots.iter().find(|(area, _)| area.contains(position)).map(|&(_, key)| key)
    }

    /// Draws a border with a title, and leaves the inside as it is.
    pub fn border(&mut self, area: Rect, title: &str, theme: &Theme) {
        for edge in [Rect { height: 1, ..area }, bottom_row(area)] {
            fill(&mut self.buffer, edge, theme.base);
        }
        Block::bordered().border_type(BorderType::Rounded).border_style(theme.border).render(area, &mut self.buffer);
        self.title(area, title, theme);
    }

    pub fn title(&mut self, area: Rect, title: &str, theme: &Theme) {
        if !title.is_empty() {
            let room = usize::from(area.width).saturating_sub(4);
            self.pen(area, 0).skip(1).text(" ", theme.base).clipped(title, room, theme.accent).text(" ", theme.base);
        }
    }

    /// A blank box on top of all else. Returns its inside, less a column of padding on each side.
    pub fn window(&mut self, area: Rect, title: &str, hints: &[Hint], theme: &Theme) -> Rect {
        self.cover();
        fill(&mut self.buffer, area, theme.base);
        self.border(area, title, theme);
        self.hints(bottom_row(area).inner(Margin::new(1, 0)), hints, theme);
        area.inner(Margin::new(2, 1))
    }

    /// A box of this size in the middle of the screen, or as much of it as fits.
    pub fn centered(&self, width: usize, height: usize) -> Rect {
        let screen = self.area();
        let (width, height) = (width.min(screen.width.into()) as u16, height.min(screen.height.into()) as u16);
        Rect::new((screen.width - width) / 2, (screen.height - height).div_ceil(2), width, height)
    }

    /// At the right end of `row`. The last hints matter most, and are kept if not all fit.
    pub fn hints(&mut self, row: Rect, mut hints: &[Hint], theme: &Theme) {
        let width = |hints: &[Hint]| {
            hints.iter().map(|hint| hint.key.to_string().width() + hint.label.len() + 4).sum::<usize>()
        };
        while width(hints).saturating_sub(1) > usize::from(row.width) {
            hints = &hints[1..];
        }
        let mut pen = Pen::new(&mut self.buffer, row, 0);
        pen.leave(width(hints).saturating_sub(1));
        for (index, hint) in hints.iter().enumerate() {
            let start = pen.text(if index == 0 { " " } else { "· " }, theme.border).x;
            pen.text(&hint.key.to_string(), theme.accent).text(&format!(" {} ", hint.label), theme.muted);
            self.hotspots.push((Rect::new(start, row.y, pen.x - start, 1), hint.key));
        }
    }

    /// Along the right border of `area`, if not all of `total` rows fit.
    pub fn scrollbar(&mut self, area: Rect, first: usize, shown: usize, total: usize, theme: &Theme) {
        let track = Rect { x: area.right().saturating_sub(1), width: 1, ..area.inner(Margin::new(0, 1)) };
        let rows = usize::from(track.height);
        if shown >= total || rows == 0 {
            return;
        }
        let length = (rows * shown / total).max(1);
        let start = (rows - length) * first.min(total - shown) / (total - shown);
        (start..start + length).for_each(|row| _ = self.pen(track, row).glyph(('┃', theme.accent)));
    }
}

pub fn bottom_row(area: Rect) -> Rect {
    Rect { y: area.bottom().saturating_sub(1), height: area.height.min(1), ..area }
}
