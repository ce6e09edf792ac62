//! Geometry on a square grid: positions, sight lines and distances.

mod cells;
mod distance;
mod fov;
mod line;
mod pos;
mod rect;

pub use cells::Grid;
pub use distance::{DistanceMap, Reach};
pub use fov::field_of_view;
pub use line::Ray;
pub use pos::{Dir, Pos};
pub use rect::Rect;

/// A limit on the steps of a search that never stops it.
pub const ANY_DISTANCE: i32 = i32::MAX;
