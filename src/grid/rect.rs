//! Rectangles of cells.

use serde::{Deserialize, Serialize};

use super::Pos;

/// A rectangle of cells, whose top left cell is (`x`, `y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Returns the square of cells within `radius` steps of `center`.
    pub const fn around(center: Pos, radius: i32) -> Self {
        Self::new(center.x, center.y, 1, 1).grown(radius)
    }

    /// Returns the last column inside the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.width - 1
    }

    /// Returns the last row inside the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.height - 1
    }

    pub const fn center(self) -> Pos {
        Pos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub const fn contains(self, pos: Pos) -> bool {
        pos.x >= self.x && pos.x <= self.right() && pos.y >= self.y && pos.y <= self.bottom()
    }

    /// Returns the rectangle without its outermost cells.
    pub const fn inner(self) -> Self {
        Self::new(self.x + 1, self.y + 1, self.width - 2, self.height - 2)
    }

    /// Returns the rectangle with `cells` more on every side.
    pub const fn grown(self, cells: i32) -> Self {
        Self::new(
            self.x - cells,
            self.y - cells,
            self.width + 2 * cells,
            self.height + 2 * cells,
        )
    }

    /// Returns the smallest rectangle that holds both this one and `pos`.
    pub fn including(self, pos: Pos) -> Self {
        let x = self.x.min(pos.x);
        let y = self.y.min(pos.y);
        Self::new(
            x,
            y,
            self.right().max(pos.x) + 1 - x,
            self.bottom().max(pos.y) + 1 - y,
        )
    }

    /// Returns the part that lies in `bounds`. The two rectangles must overlap.
    pub fn clipped_to(self, bounds: Self) -> Self {
        let x = self.x.max(bounds.x);
        let y = self.y.max(bounds.y);
        Self::new(
            x,
            y,
            self.right().min(bounds.right()) + 1 - x,
            self.bottom().min(bounds.bottom()) + 1 - y,
        )
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.x <= other.right()
            && other.x <= self.right()
            && self.y <= other.bottom()
            && other.y <= self.bottom()
    }

    /// Cuts the rectangle into `columns` by `rows` nearly equal parts, and returns the one at
    /// `column` and `row`.
    pub const fn sector(self, column: i32, row: i32, columns: i32, rows: i32) -> Self {
        let left = self.width * column / columns;
        let top = self.height * row / rows;
        let right = self.width * (column + 1) / columns;
        let bottom = self.height * (row + 1) / rows;
        Self::new(self.x + left, self.y + top, right - left, bottom - top)
    }

    /// Returns every position in the rectangle, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| Pos::new(x, y)))
    }
}
