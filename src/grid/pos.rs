//! Positions and the eight directions.

use serde::{Deserialize, Serialize};

/// A cell's position, counted from the top left corner. `y` comes first so that positions sort in
/// reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pos {
    pub y: i32,
    pub x: i32,
}

impl Pos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub const fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }

    /// Returns the steps needed over open ground, where a diagonal step counts as one.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Returns the square of the distance in a straight line.
    pub fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// Returns whether this cell lies in the disc of `radius` around `center`. The disc is about
    /// half a cell larger than an exact circle, which would have single cells sticking out.
    pub fn is_within(self, radius: i32, center: Self) -> bool {
        self.distance_squared(center) <= radius * radius + radius
    }

    /// Returns the eight adjacent cells, in the order of [`Dir::ALL`].
    #[inline]
    pub const fn neighbors(self) -> [Self; 8] {
        let left = self.offset(-1, 0);
        let right = self.offset(1, 0);
        let up = self.offset(0, -1);
        let down = self.offset(0, 1);
        [
            left,
            right,
            up,
            down,
            up.offset(-1, 0),
            up.offset(1, 0),
            down.offset(-1, 0),
            down.offset(1, 0),
        ]
    }

    /// Returns the eight adjacent cells in clockwise order, starting at the top left.
    #[inline]
    pub const fn neighbors_clockwise(self) -> [Self; 8] {
        let [
            left,
            right,
            up,
            down,
            up_left,
            up_right,
            down_left,
            down_right,
        ] = self.neighbors();
        [
            up_left, up, up_right, right, down_right, down, down_left, left,
        ]
    }

    /// Returns the first step of a direct walk to `other`, or `None` if that is this cell.
    pub fn toward(self, other: Self) -> Option<Dir> {
        let delta = ((other.x - self.x).signum(), (other.y - self.y).signum());
        Dir::ALL.into_iter().find(|dir| dir.delta() == delta)
    }
}

/// One of the eight directions of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dir {
    Left,
    Right,
    Up,
    Down,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Dir {
    /// Straight directions come first, so that ties give paths without zigzags.
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];
    pub const STRAIGHT: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// Returns the change in (x, y) of one step in this direction.
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (1, -1),
            Self::DownLeft => (-1, 1),
            Self::DownRight => (1, 1),
        }
    }
}
