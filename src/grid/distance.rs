//! Pathfinding by flood fill. Monsters, the autopilot, the bots and the map generators all use it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Dir, Grid, Pos, Rect};

/// How a flood treats a cell that it meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The cell cannot be entered.
    Blocked,
    /// Entering the cell costs one step.
    Open,
    /// Entering the cell costs this many steps.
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

/// What a flood records for one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Distance {
    /// The cost of the cheapest path from the origin to this cell.
    steps: u16,
    /// The same cost for the cell before this one on that path.
    previous_steps: u16,
}

const UNREACHED: Distance = Distance {
    steps: u16::MAX,
    previous_steps: 0,
};

/// The cost of getting from an origin to the cells around it.
///
/// Keep one and flood it again: a flood costs only the cells that it touches, however large the map.
#[derive(Clone, Debug, Default)]
pub struct DistanceMap {
    distances: Grid<Distance>,
    /// Every cell that has a distance. The origin comes first.
    reached: Vec<Pos>,
    /// The queue of reached cells that cost one step to enter. They are found in order of distance,
    /// so they need no heap.
    frontier: Vec<Pos>,
    /// The reached cells that cost more to enter, nearest first.
    costly_frontier: BinaryHeap<Reverse<(u16, Pos)>>,
    is_straight_only: bool,
}

impl DistanceMap {
    /// Returns an empty map whose paths never go diagonally.
    pub fn without_diagonals() -> Self {
        Self {
            is_straight_only: true,
            ..Self::default()
        }
    }

    /// Measures the distance from `origin` to every `open` cell that connects to it.
    pub fn from_origin(bounds: Rect, origin: Pos, open: impl Fn(Pos) -> bool) -> Self {
        let mut map = Self::default();
        map.flood(bounds, origin, i32::MAX, |pos| Reach::open_if(open(pos)));
        map
    }

    /// Returns whether a path of `open` cells leads from `from` to `to`. Neither end has to be open.
    pub fn connects(bounds: Rect, from: Pos, to: Pos, open: impl Fn(Pos) -> bool) -> bool {
        if from == to {
            return true;
        }
        let reach = |pos: Pos| {
            if pos == to {
                Reach::Goal
            } else {
                Reach::open_if(open(pos))
            }
        };
        let goal = Self::default().flood(bounds, from, i32::MAX, reach);
        goal.is_some()
    }

    /// Forgets the last flood and spreads from `origin` for up to `limit` steps, nearest cells
    /// first. Returns the goal, if it met one.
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
        self.distances[origin] = Distance::default();
        self.reached.push(origin);
        self.frontier.push(origin);

        let mut next_in_frontier = 0;
        while let Some(from) = self.pop_nearest(&mut next_in_frontier) {
            let previous_steps = self.distances[from].steps;
            if i32::from(previous_steps) >= limit {
                break;
            }
            for &pos in &from.neighbors()[..self.dirs().len()] {
                let is_unreached = self
                    .distances
                    .get(pos)
                    .is_some_and(|distance| distance.steps == UNREACHED.steps);
                if !is_unreached {
                    continue;
                }
                let reach = reach(pos);
                let cost = match reach {
                    Reach::Blocked => continue,
                    Reach::Costly(cost) => cost.max(1),
                    Reach::Open | Reach::DeadEnd | Reach::Goal => 1,
                };
                let steps = previous_steps.saturating_add(cost).min(UNREACHED.steps - 1);
                self.distances[pos] = Distance {
                    steps,
                    previous_steps,
                };
                self.reached.push(pos);

                match reach {
                    Reach::Goal => return Some(pos),
                    Reach::Open => self.frontier.push(pos),
                    Reach::Costly(_) => self.costly_frontier.push(Reverse((steps, pos))),
                    Reach::Blocked | Reach::DeadEnd => {}
                }
            }
        }
        None
    }

    /// Takes the cell to spread from next, out of whichever frontier has the nearer one.
    #[inline]
    fn pop_nearest(&mut self, next_in_frontier: &mut usize) -> Option<Pos> {
        let cheap = self.frontier.get(*next_in_frontier).copied();
        if let Some(&Reverse((steps, costly))) = self.costly_frontier.peek()
            && cheap.is_none_or(|cheap| steps <= self.distances[cheap].steps)
        {
            self.costly_frontier.pop();
            return Some(costly);
        }
        *next_in_frontier += 1;
        cheap
    }

    fn dirs(&self) -> &'static [Dir] {
        if self.is_straight_only {
            &Dir::STRAIGHT
        } else {
            &Dir::ALL
        }
    }

    /// Clears the last flood. If the bounds are the same, only the cells that it reached are
    /// touched.
    fn reset(&mut self, bounds: Rect) {
        if self.distances.bounds() == bounds {
            for &pos in &self.reached {
                self.distances[pos] = UNREACHED;
            }
        } else {
            self.distances = Grid::new(bounds.width, bounds.height, UNREACHED);
        }
        self.reached.clear();
        self.frontier.clear();
        self.costly_frontier.clear();
    }

    /// Returns the cost of getting from the origin to `pos`, or `None` if the flood did not reach it.
    pub fn get(&self, pos: Pos) -> Option<i32> {
        let distance = self.distance_at(pos)?;
        Some(distance.steps.into())
    }

    fn distance_at(&self, pos: Pos) -> Option<Distance> {
        self.distances
            .get(pos)
            .filter(|&distance| distance != UNREACHED)
    }

    /// Returns every cell that has a distance, in the order in which they were found.
    pub fn reached(&self) -> &[Pos] {
        &self.reached
    }

    /// Returns a step from `pos` along a cheapest path to the origin, onto a cell that is `free`.
    /// Of several such steps, it picks the one that ends nearest the origin in a straight line.
    pub fn step_toward_origin(&self, pos: Pos, free: impl Fn(Pos) -> bool) -> Option<Dir> {
        let here = self.distance_at(pos)?;
        let origin = *self.reached.first()?;
        let is_on_cheapest_path = |next: Pos| {
            self.distances
                .get(next)
                .is_some_and(|there| there.steps <= here.previous_steps && there.steps < here.steps)
        };

        let steps = self.dirs().iter().zip(pos.neighbors());
        let (&dir, _) = steps
            .filter(|&(_, next)| is_on_cheapest_path(next) && free(next))
            .min_by_key(|(_, next)| next.distance_squared(origin))?;
        Some(dir)
    }

    /// Returns the cells from `goal` back to the origin, without the origin. Popping them one by
    /// one walks to the goal. The path is empty if the goal was not reached.
    pub fn path_back(&self, goal: Pos) -> Vec<Pos> {
        let mut path = Vec::new();
        let mut pos = goal;
        while let Some(dir) = self.step_toward_origin(pos, |_| true) {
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
        let map = DistanceMap::from_origin(BOUNDS, Pos::new(0, 0), |pos| pos.x != 3 || pos.y == 4);
        assert_eq!(map.get(Pos::new(6, 0)), Some(8));
        assert_eq!(map.get(Pos::new(3, 0)), None);
        let path = map.path_back(Pos::new(6, 0));
        assert_eq!(path.len(), 8);
        assert!(path.contains(&Pos::new(3, 4)));
    }

    #[test]
    fn a_path_crosses_costly_cells_only_where_the_detour_costs_more() {
        let goal = Pos::new(6, 0);
        let is_river = |pos: Pos| pos.x == 3 && pos.y < 4;
        for (river_cost, distance, crosses_river) in [(2, 7, true), (9, 8, false)] {
            let mut map = DistanceMap::default();
            map.flood(BOUNDS, Pos::new(0, 0), i32::MAX, |pos| {
                if is_river(pos) {
                    Reach::Costly(river_cost)
                } else {
                    Reach::Open
                }
            });
            assert_eq!(map.get(goal), Some(distance));
            assert_eq!(map.path_back(goal).into_iter().any(is_river), crosses_river);
        }
    }

    #[test]
    fn a_second_flood_forgets_the_first() {
        let mut map = DistanceMap::from_origin(BOUNDS, Pos::new(0, 0), |_| true);
        map.flood(BOUNDS, Pos::new(6, 4), 1, |_| Reach::Open);
        assert_eq!(map.get(Pos::new(0, 0)), None);
        assert_eq!(map.reached().len(), 4);
    }
}
