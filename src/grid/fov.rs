//! Symmetric shadowcasting: of two open cells, each sees the other or neither does.

use super::Pos;

/// Calls `reveal` for each cell in sight. Cells on a diagonal may come twice.
pub fn field_of_view(
    origin: Pos,
    radius: i32,
    opaque: impl Fn(Pos) -> bool,
    mut reveal: impl FnMut(Pos),
) {
    reveal(origin);
    let mut quadrant = Quadrant {
        origin,
        radius,
        ahead: (0, 0),
        across: (0, 0),
        opaque,
        reveal,
    };
    for axes in [
        ((0, -1), (1, 0)),
        ((0, 1), (1, 0)),
        ((-1, 0), (0, 1)),
        ((1, 0), (0, 1)),
    ] {
        (quadrant.ahead, quadrant.across) = axes;
        quadrant.scan(
            1,
            radius,
            Slope { rise: -1, run: 1 },
            Slope { rise: 1, run: 1 },
        );
    }
}

/// An exact fraction, so that no platform rounds differently.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

impl Slope {
    fn at_near_edge(depth: i32, column: i32) -> Self {
        Self {
            rise: 2 * column - 1,
            run: 2 * depth,
        }
    }
}

struct Quadrant<O, R> {
    origin: Pos,
    radius: i32,
    ahead: (i32, i32),
    across: (i32, i32),
    opaque: O,
    reveal: R,
}

impl<O: Fn(Pos) -> bool, R: FnMut(Pos)> Quadrant<O, R> {
    /// `reach` is how far to either side the row before was within the radius.
    fn scan(&mut self, depth: i32, mut reach: i32, mut start: Slope, end: Slope) {
        if depth > self.radius {
            return;
        }
        // Counted from the quadrant's edges, so that nothing negative is divided.
        let first = (2 * depth * (start.run + start.rise) + start.run) / (2 * start.run) - depth;
        let last = depth - (2 * depth * (end.run - end.rise) + end.run) / (2 * end.run);
        // Only a cell at an end of the row can have its centre in shadow.
        let first_lit = first + i32::from(first * start.run < depth * start.rise);
        let last_lit = last - i32::from(last * end.run > depth * end.rise);
        // What lies beyond the radius shades nothing within it.
        while !self
            .origin
            .offset(depth, reach)
            .within(self.radius, self.origin)
        {
            reach -= 1;
        }
        let middle = self
            .origin
            .offset(self.ahead.0 * depth, self.ahead.1 * depth);
        let mut after_wall = None;
        for column in first.max(-reach)..last.min(reach) + 1 {
            let pos = middle.offset(self.across.0 * column, self.across.1 * column);
            let wall = (self.opaque)(pos);
            if (first_lit..=last_lit).contains(&column) || wall {
                (self.reveal)(pos);
            }
            match (after_wall, wall) {
                (Some(true), false) => start = Slope::at_near_edge(depth, column),
                (Some(false), true) => {
                    self.scan(depth + 1, reach, start, Slope::at_near_edge(depth, column))
                }
                _ => {}
            }
            after_wall = Some(wall);
        }
        if after_wall == Some(false) {
            self.scan(depth + 1, reach, start, end);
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
        field_of_view(from, radius, opaque, |pos| _ = cells.insert(pos));
        cells
    }

    #[test]
    fn open_ground_gives_a_round_pool() {
        let origin = Pos::new(0, 0);
        let disc = Rect::new(-12, -12, 25, 25)
            .cells()
            .filter(|pos| pos.within(10, origin))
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
