use serde::{Deserialize, Serialize};

use super::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The last column inside.
    pub const fn right(self) -> i32 {
        self.x + self.width - 1
    }

    /// The last row inside.
    pub const fn bottom(self) -> i32 {
        self.y + self.height - 1
    }

    pub const fn center(self) -> Pos {
        Pos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub const fn contains(self, pos: Pos) -> bool {
        pos.x >= self.x && pos.x <= self.right() && pos.y >= self.y && pos.y <= self.bottom()
    }

    /// Without its outermost cells.
    pub const fn inner(self) -> Self {
        Self::new(self.x + 1, self.y + 1, self.width - 2, self.height - 2)
    }

    /// One part of this area when it is cut into `columns` by `rows`.
    pub const fn sector(self, column: i32, row: i32, columns: i32, rows: i32) -> Self {
        let (left, top) = (self.width * column / columns, self.height * row / rows);
        let (right, bottom) = (self.width * (column + 1) / columns, self.height * (row + 1) / rows);
        Self::new(self.x + left, self.y + top, right - left, bottom - top)
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.y..=self.bottom()).flat_map(move |y| (self.x..=self.right()).map(move |x| Pos::new(x, y)))
    }
}
