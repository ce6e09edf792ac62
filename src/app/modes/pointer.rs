//! The position of a map cursor, and the ways to move it.

use crate::grid::{Dir, Pos, Rect};

/// A run key moves the cursor this many cells.
const LEAP_DISTANCE: usize = 8;

/// A cell of the floor that can be moved freely, or from one notable cell to the next.
pub struct Pointer {
    pos: Pos,
    /// The cells that it cycles through.
    stops: Vec<Pos>,
    floor: Rect,
}

impl Pointer {
    /// Starts on the first stop, or on the hero if there is none.
    pub fn new(stops: Vec<Pos>, hero: Pos, floor: Rect) -> Self {
        Self {
            pos: stops.first().copied().unwrap_or(hero),
            stops,
            floor,
        }
    }

    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// Moves to `pos`, unless that is off the floor.
    pub fn move_to(&mut self, pos: Pos) {
        if self.floor.contains(pos) {
            self.pos = pos;
        }
    }

    pub fn step(&mut self, dir: Dir) {
        self.move_to(self.pos.step(dir));
    }

    pub fn leap(&mut self, dir: Dir) {
        for _ in 0..LEAP_DISTANCE {
            self.step(dir);
        }
    }

    pub fn go_to_next_stop(&mut self) {
        self.advance_stops(1);
    }

    pub fn go_to_previous_stop(&mut self) {
        // The stops wrap around, so all but one forwards is one back.
        self.advance_stops(self.stops.len().saturating_sub(1));
    }

    /// Moves on by `count` stops, wrapping around. From any other cell it goes to the first stop.
    fn advance_stops(&mut self, count: usize) {
        let index = match self.stops.iter().position(|&stop| stop == self.pos) {
            Some(present) => (present + count) % self.stops.len(),
            None => 0,
        };
        if let Some(&stop) = self.stops.get(index) {
            self.pos = stop;
        }
    }
}
