//! The one pathfinder: monsters, the autopilot, the bots and the tunnellers all use it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Dir, Grid, Pos, Rect};

/// What a flood does on meeting a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Blocked,
    Open,
    /// Entering it costs this many steps.
    Costly(u16),
    /// The cell gets a distance, but nothing is reached through it.
    DeadEnd,
    /// The cell gets a distance, and the flood ends.
    Goal,
}

impl Reach {
    pub fn open_if(open: bool) -> Self {
        if open { Self::Open } else { Self::Blocked }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Label {
    steps: u16,
    /// Those of the cell that it was reached from.
    before: u16,
}

const UNREACHED: Label = Label {
    steps: u16::MAX,
    before: 0,
};

/// The cost of getting from an origin to the cells around it.
///
/// Keep one and flood it again: a flood costs only the cells that it touches, however large the map.
#[derive(Clone, Debug, Default)]
pub struct DistanceMap {
    labels: Grid<Label>,
    reached: Vec<Pos>,
    /// Cells that cost one step come in order by themselves, so only the others need a heap.
    frontier: Vec<Pos>,
    delayed: BinaryHeap<Reverse<(u16, Pos)>>,
    no_diagonals: bool,
}

impl DistanceMap {
    /// One whose paths never go diagonally.
    pub fn straight() -> Self {
        Self {
            no_diagonals: true,
            ..Self::default()
        }
    }

    /// Distances from `origin` to all that connects to it.
    pub fn over(bounds: Rect, origin: Pos, open: impl Fn(Pos) -> bool) -> Self {
        let mut map = Self::default();
        map.flood(bounds, origin, i32::MAX, |pos| Reach::open_if(open(pos)));
        map
    }

    pub fn connects(bounds: Rect, from: Pos, to: Pos, open: impl Fn(Pos) -> bool) -> bool {
        let reach = |pos: Pos| {
            if pos == to {
                Reach::Goal
            } else {
                Reach::open_if(open(pos))
            }
        };
        from == to
            || Self::default()
                .flood(bounds, from, i32::MAX, reach)
                .is_some()
    }

    /// Spreads up to `limit` steps, nearest cells first. Returns the goal, if it met one.
    ///
    /// A cost belongs to the cell entered, so the first way found to a cell is the cheapest.
    pub fn flood(
        &mut self,
        bounds: Rect,
        origin: Pos,
        limit: i32,
        mut reach: impl FnMut(Pos) -> Reach,
    ) -> Option<Pos> {
        self.reset(bounds);
        self.labels[origin] = Label::default();
        self.reached.push(origin);
        self.frontier.push(origin);
        let mut taken = 0;
        while let Some(from) = self.nearest(&mut taken) {
            let before = self.labels[from].steps;
            if i32::from(before) >= limit {
                break;
            }
            for &pos in &from.neighbors()[..self.dirs().len()] {
                if self
                    .labels
                    .get(pos)
                    .is_none_or(|label| label.steps != UNREACHED.steps)
                {
                    continue;
                }
                let reach = reach(pos);
                let cost = match reach {
                    Reach::Blocked => continue,
                    Reach::Costly(cost) => cost.max(1),
                    Reach::Open | Reach::DeadEnd | Reach::Goal => 1,
                };
                let steps = before.saturating_add(cost).min(UNREACHED.steps - 1);
                self.labels[pos] = Label { steps, before };
                self.reached.push(pos);
                match reach {
                    Reach::Goal => return Some(pos),
                    Reach::Open => self.frontier.push(pos),
                    Reach::Costly(_) => self.delayed.push(Reverse((steps, pos))),
                    Reach::Blocked | Reach::DeadEnd => {}
                }
            }
        }
        None
    }

    /// The cell to spread from next. `taken` counts those of the frontier that have had their turn.
    #[inline]
    fn nearest(&mut self, taken: &mut usize) -> Option<Pos> {
        let cheap = self.frontier.get(*taken).copied();
        if let Some(&Reverse((steps, pos))) = self.delayed.peek()
            && cheap.is_none_or(|cheap| steps <= self.labels[cheap].steps)
        {
            self.delayed.pop();
            return Some(pos);
        }
        *taken += 1;
        cheap
    }

    fn dirs(&self) -> &'static [Dir] {
        if self.no_diagonals {
            &Dir::STRAIGHT
        } else {
            &Dir::ALL
        }
    }

    fn reset(&mut self, bounds: Rect) {
        if self.labels.bounds() == bounds {
            for &pos in &self.reached {
                self.labels[pos] = UNREACHED;
            }
        } else {
            self.labels = Grid::new(bounds.width, bounds.height, UNREACHED);
        }
        self.reached.clear();
        self.frontier.clear();
        self.delayed.clear();
    }

    pub fn get(&self, pos: Pos) -> Option<i32> {
        self.labels
            .get(pos)
            .filter(|&label| label != UNREACHED)
            .map(|label| label.steps.into())
    }

    /// Every cell that has a distance, in the order found.
    pub fn reached(&self) -> &[Pos] {
        &self.reached
    }

    /// A step from `pos` along a cheapest way to the origin, onto a cell that is `free`.
    pub fn downhill(&self, pos: Pos, free: impl Fn(Pos) -> bool) -> Option<Dir> {
        let here = self.labels.get(pos).filter(|&label| label != UNREACHED)?;
        let origin = *self.reached.first()?;
        let is_lower = |label: Label| label.steps <= here.before && label.steps < here.steps;
        let ways = self
            .dirs()
            .iter()
            .zip(pos.neighbors())
            .filter(|&(_, to)| self.labels.get(to).is_some_and(is_lower));
        ways.filter(|&(_, to)| free(to))
            .min_by_key(|(_, to)| to.distance_squared(origin))
            .map(|(&dir, _)| dir)
    }

    /// The cells from `goal` back to the origin, without the origin: pop them to walk there.
    pub fn path_back(&self, goal: Pos) -> Vec<Pos> {
        let mut path = Vec::new();
        let mut pos = goal;
        while let Some(dir) = self.downhill(pos, |_| true) {
            path.push(pos);
            pos = pos.step(dir);
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOUNDS: Rect = Rect::new(0, 0, 7, 5);

    #[test]
    fn a_path_goes_round_a_wall() {
        let map = DistanceMap::over(BOUNDS, Pos::new(0, 0), |pos| pos.x != 3 || pos.y == 4);
        assert_eq!(map.get(Pos::new(6, 0)), Some(8));
        assert_eq!(map.get(Pos::new(3, 0)), None);
        let path = map.path_back(Pos::new(6, 0));
        assert_eq!(path.len(), 8);
        assert!(path.contains(&Pos::new(3, 4)));
    }

    #[test]
    fn a_path_wades_only_where_the_way_round_costs_more() {
        let wades = |cost: u16| {
            let mut map = DistanceMap::default();
            let reach = |pos: Pos| {
                if pos.x == 3 && pos.y < 4 {
                    Reach::Costly(cost)
                } else {
                    Reach::Open
                }
            };
            map.flood(BOUNDS, Pos::new(0, 0), i32::MAX, reach);
            (
                map.get(Pos::new(6, 0)),
                map.path_back(Pos::new(6, 0))
                    .iter()
                    .any(|pos| pos.x == 3 && pos.y < 4),
            )
        };
        assert_eq!(wades(2), (Some(7), true));
        assert_eq!(wades(9), (Some(8), false));
    }

    #[test]
    fn a_second_flood_forgets_the_first() {
        let mut map = DistanceMap::over(BOUNDS, Pos::new(0, 0), |_| true);
        map.flood(BOUNDS, Pos::new(6, 4), 1, |_| Reach::Open);
        assert_eq!(map.get(Pos::new(0, 0)), None);
        assert_eq!(map.reached().len(), 4);
    }
}
