//! Field of view by symmetric shadowcasting: of two open cells, each sees the other or neither does.
//!
//! The area around the viewer is cut into four quadrants. Each is scanned row by row, moving
//! outwards. The visible part of a row lies between two slopes, and each wall narrows or splits
//! that part for the rows behind it.

use super::{Dir, Pos};

/// Calls `reveal` for each cell that is in sight of `origin`. A cell on a diagonal belongs to two
/// quadrants, so it may be revealed twice.
pub fn field_of_view(
    origin: Pos,
    radius: i32,
    opaque: impl Fn(Pos) -> bool,
    mut reveal: impl FnMut(Pos),
) {
    reveal(origin);
    for (ahead, across) in [
        (Dir::Up, Dir::Right),
        (Dir::Down, Dir::Right),
        (Dir::Left, Dir::Down),
        (Dir::Right, Dir::Down),
    ] {
        let mut quadrant = Quadrant {
            origin,
            radius,
            ahead: ahead.delta(),
            across: across.delta(),
            opaque: &opaque,
            reveal: &mut reveal,
        };
        quadrant.scan(1, radius, Slope::QUADRANT_START, Slope::QUADRANT_END);
    }
}

/// The direction of a sight line, as columns sideways (`rise`) for rows outwards (`run`). It is an
/// exact fraction, so that no platform rounds it differently.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    const QUADRANT_START: Self = Self { rise: -1, run: 1 };
    const QUADRANT_END: Self = Self { rise: 1, run: 1 };

    /// Returns the slope to the edge between this cell and the one in the column before it.
    fn at_near_edge(depth: i32, column: i32) -> Self {
        Self {
            rise: 2 * column - 1,
            run: 2 * depth,
        }
    }
}

/// A quarter of the field of view. In it, `depth` counts rows outwards from the origin, and
/// `column` counts cells sideways from the middle of a row.
struct Quadrant<O, R> {
    origin: Pos,
    radius: i32,
    /// The (x, y) step from one row to the next.
    ahead: (i32, i32),
    /// The (x, y) step from one column to the next.
    across: (i32, i32),
    opaque: O,
    reveal: R,
}

impl<O: Fn(Pos) -> bool, R: FnMut(Pos)> Quadrant<O, R> {
    /// Reveals the cells of one row that lie between the slopes, and then the rows behind them.
    /// `half_width` is how many columns to each side of the previous row were within the radius.
    fn scan(&mut self, depth: i32, mut half_width: i32, mut start: Slope, end: Slope) {
        if depth > self.radius {
            return;
        }

        // These are the columns that the slopes cross, rounded to the nearest. They are counted
        // from the quadrant's edges, so that no negative number is divided.
        let first = (2 * depth * (start.run + start.rise) + start.run) / (2 * start.run) - depth;
        let last = depth - (2 * depth * (end.run - end.rise) + end.run) / (2 * end.run);

        // An open cell is seen only if its centre lies between the slopes, which is what makes
        // sight symmetric. Only the cells at the ends of the row can fail that.
        let is_first_shaded = first * start.run < depth * start.rise;
        let is_last_shaded = last * end.run > depth * end.rise;
        let first_lit = if is_first_shaded { first + 1 } else { first };
        let last_lit = if is_last_shaded { last - 1 } else { last };

        // Cells beyond the radius shade nothing within it, so they are skipped.
        let origin = self.origin;
        while !origin
            .offset(depth, half_width)
            .is_within(self.radius, origin)
        {
            half_width -= 1;
        }

        let middle = origin.offset(self.ahead.0 * depth, self.ahead.1 * depth);
        let mut previous_was_wall = None;
        for column in first.max(-half_width)..last.min(half_width) + 1 {
            let pos = middle.offset(self.across.0 * column, self.across.1 * column);
            let is_wall = (self.opaque)(pos);
            if is_wall || (first_lit..=last_lit).contains(&column) {
                (self.reveal)(pos);
            }

            if previous_was_wall == Some(true) && !is_wall {
                // A gap begins here.
                start = Slope::at_near_edge(depth, column);
            } else if previous_was_wall == Some(false) && is_wall {
                // A gap ends here, so look through it.
                self.scan(
                    depth + 1,
                    half_width,
                    start,
                    Slope::at_near_edge(depth, column),
                );
            }
            previous_was_wall = Some(is_wall);
        }
        if previous_was_wall == Some(false) {
            self.scan(depth + 1, half_width, start, end);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::grid::Rect;

    fn seen(from: Pos, radius: i32, opaque: impl Fn(Pos) -> bool) -> BTreeSet<Pos> {
        let mut cells = BTreeSet::new();
        field_of_view(from, radius, opaque, |pos| {
            cells.insert(pos);
        });
        cells
    }

    #[test]
    fn open_ground_is_seen_as_a_disc() {
        let origin = Pos::new(0, 0);
        let disc = Rect::new(-12, -12, 25, 25)
            .cells()
            .filter(|pos| pos.is_within(10, origin))
            .collect();
        assert_eq!(seen(origin, 10, |_| false), disc);
    }

    #[test]
    fn a_pillar_is_seen_and_hides_what_is_behind_it() {
        let cells = seen(Pos::new(0, 0), 10, |pos| pos == Pos::new(2, 0));
        assert!(cells.contains(&Pos::new(2, 0)));
        assert!(!cells.contains(&Pos::new(5, 0)));
    }

    #[test]
    fn sight_is_symmetric() {
        // This scatters walls over about a fifth of the cells.
        let opaque = |pos: Pos| (pos.x * 7 + pos.y * pos.y * 13 + pos.x * pos.y).rem_euclid(5) == 0;
        for from in Rect::new(0, 0, 12, 12).cells().filter(|&pos| !opaque(pos)) {
            for to in seen(from, 8, opaque)
                .into_iter()
                .filter(|&pos| !opaque(pos))
            {
                assert!(seen(to, 8, opaque).contains(&from), "{from:?} sees {to:?}");
            }
        }
    }
}
