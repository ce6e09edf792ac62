use super::Pos;

/// The flight of a missile or a bolt: through the cell aimed at, and on.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pos: Pos,
    delta: (i32, i32),
    /// How far, in fractions of a cell, the true line has run ahead on each axis.
    carry: (i32, i32),
    span: i32,
}

impl Ray {
    /// Of the lines that pass through `to`, one that gets there if any does,
    /// so that what can be seen past a corner can be hit.
    pub fn aimed(from: Pos, to: Pos, solid: impl Fn(Pos) -> bool) -> Self {
        let span = from.distance(to).max(1);
        let with_carry = |carry: i32| Self {
            pos: from,
            delta: (to.x - from.x, to.y - from.y),
            carry: (carry, carry),
            span,
        };
        let arrives = |mut ray: Self| (1..span).all(|_| !solid(ray.advance()));
        let mut carries = std::iter::once(span / 2).chain(0..span);
        with_carry(
            carries
                .find(|&carry| arrives(with_carry(carry)))
                .unwrap_or(span / 2),
        )
    }

    /// The cells crossed in `range` steps. A wall ends the flight, or turns it if it `bounces`.
    pub fn path(mut self, range: i32, bounces: bool, solid: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let mut path = Vec::new();
        for _ in 0..range {
            let from = self.pos;
            let to = self.advance();
            if solid(to) {
                if !bounces {
                    break;
                }
                self.rebound(
                    from,
                    solid(Pos::new(to.x, from.y)),
                    solid(Pos::new(from.x, to.y)),
                );
            }
            path.push(self.pos);
        }
        path
    }

    fn advance(&mut self) -> Pos {
        let span = self.span;
        let step = |delta: i32, carry: &mut i32| {
            *carry += delta.abs();
            let moves = *carry >= span;
            *carry %= span;
            if moves { delta.signum() } else { 0 }
        };
        self.pos = self.pos.offset(
            step(self.delta.0, &mut self.carry.0),
            step(self.delta.1, &mut self.carry.1),
        );
        self.pos
    }

    /// Mirrors off a flat wall, and comes straight back from a corner.
    fn rebound(&mut self, from: Pos, wall_beside: bool, wall_above_or_below: bool) {
        if wall_beside || !wall_above_or_below {
            self.delta.0 = -self.delta.0;
            self.pos.x = from.x;
        }
        if wall_above_or_below || !wall_beside {
            self.delta.1 = -self.delta.1;
            self.pos.y = from.y;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flight(
        to: (i32, i32),
        range: i32,
        bounces: bool,
        solid: fn(Pos) -> bool,
    ) -> Vec<(i32, i32)> {
        let ray = Ray::aimed(Pos::new(0, 0), Pos::new(to.0, to.1), solid);
        ray.path(range, bounces, solid)
            .iter()
            .map(|pos| (pos.x, pos.y))
            .collect()
    }

    #[test]
    fn a_ray_passes_through_its_target() {
        for x in -6..=6 {
            for y in 1..=6 {
                assert!(flight((x, y), 8, false, |_| false).contains(&(x, y)));
            }
        }
    }

    #[test]
    fn a_wall_stops_a_missile_and_turns_a_bolt() {
        assert_eq!(flight((1, 0), 5, false, |pos| pos.x == 3), [(1, 0), (2, 0)]);
        assert_eq!(
            flight((1, 0), 5, true, |pos| pos.x == 3),
            [(1, 0), (2, 0), (2, 0), (1, 0), (0, 0)]
        );
        assert_eq!(
            flight((1, 1), 4, true, |pos| pos.y == 2),
            [(1, 1), (2, 1), (3, 0), (4, -1)]
        );
    }

    #[test]
    fn aim_slips_past_a_corner() {
        assert_eq!(
            flight((2, 1), 2, false, |pos| pos == Pos::new(1, 1)),
            [(1, 0), (2, 1)]
        );
    }
}
