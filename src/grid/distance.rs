use super::{Dir, Grid, Pos, Rect};

const UNREACHED: u16 = u16::MAX;

/// What a flood does on meeting a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Blocked,
    Open,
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

/// Steps from an origin to the cells around it.
///
/// Keep one and flood it again: a flood costs only the cells that it touches, however large the map.
#[derive(Clone, Debug, Default)]
pub struct DistanceMap {
    steps: Grid<u16>,
    reached: Vec<Pos>,
    frontier: Vec<Pos>,
}

impl DistanceMap {
    /// Distances from `origin` to all that connects to it.
    pub fn over(bounds: Rect, origin: Pos, open: impl Fn(Pos) -> bool) -> Self {
        let mut map = Self::default();
        map.flood(bounds, origin, i32::MAX, |pos| Reach::open_if(open(pos)));
        map
    }

    /// Spreads up to `limit` steps, nearest cells first. Returns the goal, if it met one.
    pub fn flood(&mut self, bounds: Rect, origin: Pos, limit: i32, mut reach: impl FnMut(Pos) -> Reach) -> Option<Pos> {
        self.reset(bounds);
        self.steps[origin] = 0;
        self.reached.push(origin);
        self.frontier.push(origin);
        let mut next = 0;
        while let Some(&from) = self.frontier.get(next) {
            next += 1;
            let steps = self.steps[from];
            if i32::from(steps) >= limit {
                break;
            }
            for pos in from.neighbors() {
                if self.steps.get(pos) != Some(UNREACHED) {
                    continue;
                }
                let reach = reach(pos);
                if reach == Reach::Blocked {
                    continue;
                }
                self.steps[pos] = steps + 1;
                self.reached.push(pos);
                match reach {
                    Reach::Goal => return Some(pos),
                    Reach::Open => self.frontier.push(pos),
                    Reach::Blocked | Reach::DeadEnd => {}
                }
            }
        }
        None
    }

    fn reset(&mut self, bounds: Rect) {
        if self.steps.bounds() == bounds {
            for &pos in &self.reached {
                self.steps[pos] = UNREACHED;
            }
        } else {
            self.steps = Grid::new(bounds.width, bounds.height, UNREACHED);
        }
        self.reached.clear();
        self.frontier.clear();
    }

    pub fn get(&self, pos: Pos) -> Option<i32> {
        self.steps.get(pos).filter(|&steps| steps != UNREACHED).map(i32::from)
    }

    /// Every cell that has a distance, nearest first.
    pub fn reached(&self) -> &[Pos] {
        &self.reached
    }

    /// A step from `pos` towards the origin, onto a cell that is `free`.
    pub fn downhill(&self, pos: Pos, free: impl Fn(Pos) -> bool) -> Option<Dir> {
        let here = self.get(pos)?;
        let origin = *self.reached.first()?;
        Dir::ALL
            .into_iter()
            .filter(|&dir| self.get(pos.step(dir)).is_some_and(|steps| steps < here) && free(pos.step(dir)))
            .min_by_key(|&dir| pos.step(dir).distance_squared(origin))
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
    fn a_second_flood_forgets_the_first() {
        let mut map = DistanceMap::over(BOUNDS, Pos::new(0, 0), |_| true);
        map.flood(BOUNDS, Pos::new(6, 4), 1, |_| Reach::Open);
        assert_eq!(map.get(Pos::new(0, 0)), None);
        assert_eq!(map.reached().len(), 4);
    }
}
