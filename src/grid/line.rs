//! Straight lines on the grid, for missiles and bolts.

use super::Pos;

/// The flight of a missile or a bolt, which passes through the cell aimed at and goes on.
/// It is stepped as in Bresenham's line algorithm.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pos: Pos,
    x: Axis,
    y: Axis,
    /// The number of steps from the start to the cell aimed at.
    steps_to_target: i32,
}

/// A ray's motion along one axis.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// The signed distance from the start to the cell aimed at.
    delta: i32,
    /// How far the exact line is ahead of the ray's cell, in units of 1 / `steps_to_target` cells.
    error: i32,
}

impl Axis {
    /// Advances by one step of the ray, and returns the move along this axis: -1, 0 or 1.
    fn advance(&mut self, steps_to_target: i32) -> i32 {
        self.error += self.delta.abs();
        if self.error < steps_to_target {
            return 0;
        }
        self.error -= steps_to_target;
        self.delta.signum()
    }
}

impl Ray {
    /// Aims a ray from `from` through `to`. Several slightly different lines join two cells. This
    /// picks one that no `solid` cell blocks, if there is one, so that what can be seen past a
    /// corner can also be hit.
    pub fn aimed(from: Pos, to: Pos, solid: impl Fn(Pos) -> bool) -> Self {
        let steps_to_target = from.distance(to).max(1);
        let with_error = |error: i32| Self {
            pos: from,
            x: Axis {
                delta: to.x - from.x,
                error,
            },
            y: Axis {
                delta: to.y - from.y,
                error,
            },
            steps_to_target,
        };

        let centered = with_error(steps_to_target / 2);
        if centered.reaches_target(&solid) {
            return centered;
        }
        (0..steps_to_target)
            .map(with_error)
            .find(|ray| ray.reaches_target(&solid))
            .unwrap_or(centered)
    }

    fn reaches_target(mut self, solid: impl Fn(Pos) -> bool) -> bool {
        (1..self.steps_to_target).all(|_| !solid(self.advance()))
    }

    /// Returns the cells crossed in `range` steps, or up to the first `solid` cell.
    pub fn path(mut self, range: i32, solid: impl Fn(Pos) -> bool) -> Vec<Pos> {
        (0..range)
            .map(|_| self.advance())
            .take_while(|&pos| !solid(pos))
            .collect()
    }

    /// Returns the cells crossed in `range` steps by a ray that bounces off `solid` cells.
    pub fn bouncing_path(mut self, range: i32, solid: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let mut path = Vec::new();
        for _ in 0..range {
            let from = self.pos;
            if solid(self.advance()) {
                self.bounce(from, &solid);
            }
            path.push(self.pos);
        }
        path
    }

    /// Moves one step, and returns the new position.
    fn advance(&mut self) -> Pos {
        let dx = self.x.advance(self.steps_to_target);
        let dy = self.y.advance(self.steps_to_target);
        self.pos = self.pos.offset(dx, dy);
        self.pos
    }

    /// Turns a ray that has just stepped from `from` into a wall. A flat wall mirrors it, and a
    /// corner sends it straight back.
    fn bounce(&mut self, from: Pos, solid: impl Fn(Pos) -> bool) {
        let wall_beside = solid(Pos::new(self.pos.x, from.y));
        let wall_above_or_below = solid(Pos::new(from.x, self.pos.y));
        let is_corner = wall_beside == wall_above_or_below;
        if wall_beside || is_corner {
            self.x.delta = -self.x.delta;
            self.pos.x = from.x;
        }
        if wall_above_or_below || is_corner {
            self.y.delta = -self.y.delta;
            self.pos.y = from.y;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGIN: Pos = Pos::new(0, 0);

    fn missile(to: Pos, range: i32, solid: fn(Pos) -> bool) -> Vec<(i32, i32)> {
        coordinates(&Ray::aimed(ORIGIN, to, solid).path(range, solid))
    }

    fn bolt(to: Pos, range: i32, solid: fn(Pos) -> bool) -> Vec<(i32, i32)> {
        coordinates(&Ray::aimed(ORIGIN, to, solid).bouncing_path(range, solid))
    }

    fn coordinates(path: &[Pos]) -> Vec<(i32, i32)> {
        path.iter().map(|pos| (pos.x, pos.y)).collect()
    }

    #[test]
    fn a_ray_passes_through_its_target() {
        for x in -6..=6 {
            for y in 1..=6 {
                assert!(missile(Pos::new(x, y), 8, |_| false).contains(&(x, y)));
            }
        }
    }

    #[test]
    fn a_wall_stops_a_missile_and_turns_a_bolt() {
        assert_eq!(
            missile(Pos::new(1, 0), 5, |pos| pos.x == 3),
            [(1, 0), (2, 0)]
        );
        assert_eq!(
            bolt(Pos::new(1, 0), 5, |pos| pos.x == 3),
            [(1, 0), (2, 0), (2, 0), (1, 0), (0, 0)]
        );
        assert_eq!(
            bolt(Pos::new(1, 1), 4, |pos| pos.y == 2),
            [(1, 1), (2, 1), (3, 0), (4, -1)]
        );
    }

    #[test]
    fn aim_slips_past_a_corner() {
        assert_eq!(
            missile(Pos::new(2, 1), 2, |pos| pos == Pos::new(1, 1)),
            [(1, 0), (2, 1)]
        );
    }
}
