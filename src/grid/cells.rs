//! A two-dimensional array that is indexed by position.

use std::ops::{Index, IndexMut};

use super::{Pos, Rect};

/// A value for each cell of a rectangle whose top left corner is (0, 0). Indexing does not check
/// the column, so use [`Grid::get`] for a position that may lie outside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(width: i32, height: i32, fill: T) -> Self {
        Self {
            width,
            height,
            cells: vec![fill; (width * height) as usize],
        }
    }

    /// Builds a grid from values in reading order. Returns `None` unless they fill whole rows.
    pub fn from_cells(width: usize, cells: Vec<T>) -> Option<Self> {
        if width == 0 || !cells.len().is_multiple_of(width) {
            return None;
        }
        Some(Self {
            width: width as i32,
            height: (cells.len() / width) as i32,
            cells,
        })
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        // The cast makes a negative coordinate huge, so one comparison checks both ends.
        (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32
    }

    /// Returns the value at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<T> {
        if self.contains(pos) {
            Some(self[pos])
        } else {
            None
        }
    }

    /// Returns all values in reading order: left to right, then top to bottom.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Builds a grid of the same size by passing each value, in reading order, through `change`.
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().copied().map(change).collect(),
        }
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[(pos.y * self.width + pos.x) as usize]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[(pos.y * self.width + pos.x) as usize]
    }
}
