//! Finds paths over the ground that the hero knows, for the autopilot and the bots alike.

use crate::game::{LootView, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{TerrainFlags, TerrainRole};
use crate::world::{Footing, KnownMap};

/// What a cell of slow ground, such as deep water, costs a path, in steps.
const SLOW_GROUND_COST: u16 = 3;
/// What a harmful cell costs a path that may cross it, in steps.
const HARMFUL_GROUND_COST: u16 = 9;

/// The hazards that a path may cross. Each level also allows those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum HazardTolerance {
    /// Only safe ground.
    #[default]
    Nothing,
    /// Known traps.
    Traps,
    /// Fire or gas that lies on harmless ground, and so may go away.
    TemporaryHarm,
    /// Any harmful ground but lava and pits.
    SurvivableHarm,
    /// Lava and pits too.
    Anything,
}

impl HazardTolerance {
    /// Whether a path may cross `pos`, which is known to be harmful.
    fn allows_harm_at(self, view: View, pos: Pos) -> bool {
        match self {
            Self::Nothing | Self::Traps => false,
            Self::TemporaryHarm => {
                let ground = view.known_map().tile(pos).cell.ground;
                !view.rules().terrain[ground]
                    .flags
                    .intersects(TerrainFlags::HARM)
            }
            Self::SurvivableHarm => is_survivable(view, pos),
            Self::Anything => true,
        }
    }
}

/// Says where a path may end and what it may cross.
pub struct PathSearch<Goal, Avoided> {
    /// The path ends at the nearest cell that passes this test.
    pub is_goal: Goal,
    /// The path never enters a cell that passes this test, even if the cell is a goal.
    pub is_avoided: Avoided,
    pub tolerance: HazardTolerance,
    /// Whether a goal may be a lever or a lock, which the last step then bumps into.
    pub may_end_at_lock: bool,
}

impl<Goal: Fn(Pos) -> bool, Avoided: Fn(Pos) -> bool> PathSearch<Goal, Avoided> {
    /// Tells the flood how to treat the cell at `pos`.
    fn reach(&self, view: View, pos: Pos, avoided_traps: &[Pos]) -> Reach {
        let as_passage = match view.known_map().tile(pos).footing {
            Footing::Safe => Reach::Open,
            Footing::Slow => Reach::Costly(SLOW_GROUND_COST),
            // Flight can run out on the way, so only a talent makes harmful ground a safe path.
            Footing::Harmful if !view.is_airborne() && view.harm_at(pos).is_none() => {
                Reach::Costly(SLOW_GROUND_COST)
            }
            Footing::Harmful if self.tolerance.allows_harm_at(view, pos) => {
                Reach::Costly(HARMFUL_GROUND_COST)
            }
            // A lock may be the goal, but no path leads through it.
            Footing::Blocked if self.may_end_at_lock && opens_when_bumped(view, pos) => {
                Reach::Blocked
            }
            Footing::Harmful | Footing::Blocked | Footing::Unknown => return Reach::Blocked,
        };

        if avoided_traps.contains(&pos) || (self.is_avoided)(pos) {
            Reach::Blocked
        } else if (self.is_goal)(pos) {
            Reach::Goal
        } else {
            as_passage
        }
    }
}

/// The cells that are left to walk from the hero to a goal.
#[derive(Clone, Debug, Default)]
pub struct Path {
    /// The goal comes first and the next step last.
    cells: Vec<Pos>,
    /// The distances that the last search found. The next search reuses their memory.
    distances: DistanceMap,
}

impl Path {
    /// Replaces the path with the cheapest one to a goal, and returns that goal.
    /// If no goal can be reached, the path stays as it was.
    pub fn find(
        &mut self,
        view: View,
        search: PathSearch<impl Fn(Pos) -> bool, impl Fn(Pos) -> bool>,
    ) -> Option<Pos> {
        let avoided_traps =
            if search.tolerance < HazardTolerance::Traps && view.springs_known_traps() {
                view.traps().into_iter().map(|(pos, _)| pos).collect()
            } else {
                Vec::new()
            };
        let bounds = view.known_map().bounds();
        let reach = |pos| search.reach(view, pos, &avoided_traps);
        let goal = self.distances.flood(bounds, view.pos(), i32::MAX, reach)?;
        self.cells = self.distances.path_back(goal);
        Some(goal)
    }

    /// Replaces the path with one to the cell nearest to `target` that the last search reached.
    ///
    /// A tie goes to the cell that was reached first, so a hero who has arrived there stays there.
    pub fn lead_near(&mut self, target: Pos) {
        let reached = self.distances.reached().iter();
        self.cells = match reached.min_by_key(|pos| pos.distance_squared(target)) {
            Some(&nearest) => self.distances.path_back(nearest),
            None => Vec::new(),
        };
    }

    pub fn goal(&self) -> Option<Pos> {
        self.cells.first().copied()
    }

    pub fn steps_left(&self) -> usize {
        self.cells.len()
    }

    pub fn next_cell(&self) -> Option<Pos> {
        self.cells.last().copied()
    }

    /// Removes the next cell from the path, and returns it.
    pub fn advance(&mut self) -> Option<Pos> {
        self.cells.pop()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
    }
}

/// Whether `pos` is known ground that can be crossed alive. Pits and lava cannot.
pub fn is_survivable(view: View, pos: Pos) -> bool {
    let ground = view.terrain_flags(pos);
    let is_lava = ground.contains(TerrainFlags::HOT | TerrainFlags::OBSTACLE);
    view.known_map().tile(pos).is_open() && !ground.contains(TerrainFlags::PIT) && !is_lava
}

/// Whether walking into `pos` opens a way: it is a lever, or a lock for which the hero has a key.
pub fn opens_when_bumped(view: View, pos: Pos) -> bool {
    let role = view.known_map().tile(pos).role;
    if role.is_wall() {
        return false;
    }
    let ground = view.terrain_flags(pos);
    let is_lever = ground.contains(TerrainFlags::FRAGILE) && role == TerrainRole::Landmark;
    is_lever || (ground.contains(TerrainFlags::LOCKED) && view.hero().keys > 0)
}

/// Whether `pos` lies beside unknown ground, so that standing on it would show something new.
#[inline]
pub fn is_frontier(known_map: &KnownMap, pos: Pos) -> bool {
    pos.neighbors().iter().any(|&neighbor| {
        let tile = known_map.tiles().get(neighbor);
        tile.is_some_and(|tile| !tile.is_known())
    })
}

/// Returns where the prize lies, if this is the last floor and the hero has seen it.
pub fn prize_pos(view: View) -> Option<Pos> {
    if view.depth() != view.rules().dungeon.floors {
        return None;
    }
    let prize = view.loot().find(|seen| seen.loot == LootView::Prize)?;
    Some(prize.pos)
}
