use std::ops::{Index, IndexMut};

use super::{Pos, Rect};

/// A value for each cell of a rectangle.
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

    /// `None` unless `cells` is a whole number of rows.
    pub fn from_cells(width: usize, cells: Vec<T>) -> Option<Self> {
        let height = cells.len().checked_div(width)?;
        (height * width == cells.len()).then_some(Self {
            width: width as i32,
            height: height as i32,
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
        (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32
    }

    pub fn get(&self, pos: Pos) -> Option<T> {
        self.contains(pos).then(|| self[pos])
    }

    /// All values in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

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
