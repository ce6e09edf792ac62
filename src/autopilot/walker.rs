//! Walks over the ground that the hero knows, for the autopilot and the bots alike.

use std::cell::OnceCell;

use crate::game::{LootView, View};
use crate::grid::{ANY_DISTANCE, Dir, DistanceMap, Pos, Reach, Rect};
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

/// Says what one search for a path may cross.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leeway<'a> {
    pub tolerance: HazardTolerance,
    /// The path never enters these areas, even for a goal.
    pub avoided: &'a [Rect],
    /// Whether a goal may be a lever or a lock, which the last step then bumps into.
    pub may_end_at_lock: bool,
}

/// One search for a path.
struct Search<'a> {
    view: View<'a>,
    leeway: Leeway<'a>,
    avoided_traps: Vec<Pos>,
    /// The flags of the terrain that would harm the hero. Most searches meet no such terrain.
    harms_felt: OnceCell<TerrainFlags>,
}

impl<'a> Search<'a> {
    fn new(view: View<'a>, leeway: Leeway<'a>) -> Self {
        let mut avoided_traps: Vec<Pos> = view.traps().into_iter().map(|(pos, _)| pos).collect();
        let accepts_traps = leeway.tolerance >= HazardTolerance::Traps;
        if !avoided_traps.is_empty() && (accepts_traps || !view.springs_known_traps()) {
            avoided_traps.clear();
        }
        Self {
            view,
            leeway,
            avoided_traps,
            harms_felt: OnceCell::new(),
        }
    }

    /// Tells the flood how to treat the cell at `pos`.
    fn reach(&self, pos: Pos, is_goal: impl Fn(Pos) -> bool) -> Reach {
        let view = self.view;
        let as_passage = match view.known_map().tile(pos).footing {
            Footing::Safe => Reach::Open,
            Footing::Slow => Reach::Costly(SLOW_GROUND_COST),
            Footing::Harmful if self.is_hero_proof_at(pos) => Reach::Costly(SLOW_GROUND_COST),
            Footing::Harmful if self.leeway.tolerance.allows_harm_at(view, pos) => {
                Reach::Costly(HARMFUL_GROUND_COST)
            }
            // A lock may be the goal, but no path leads through it.
            Footing::Blocked if self.leeway.may_end_at_lock && opens_when_bumped(view, pos) => {
                Reach::Blocked
            }
            Footing::Harmful | Footing::Blocked | Footing::Unknown => return Reach::Blocked,
        };

        let is_avoided = self.leeway.avoided.iter().any(|area| area.contains(pos));
        if is_avoided || self.avoided_traps.contains(&pos) {
            Reach::Blocked
        } else if is_goal(pos) {
            Reach::Goal
        } else {
            as_passage
        }
    }

    /// Flight can run out on the way, so only a talent makes harmful ground a safe path.
    fn is_hero_proof_at(&self, pos: Pos) -> bool {
        let harms = self.harms_felt.get_or_init(|| self.view.harms_felt());
        !self.view.terrain_flags(pos).intersects(*harms)
    }
}

/// Finds a path to a goal, and follows it for as long as it stays good.
#[derive(Clone, Debug, Default)]
pub struct Walker {
    /// The cells that are left to walk. The goal comes first and the next step last.
    path: Vec<Pos>,
    /// The tolerance that it took to find the path.
    tolerance: HazardTolerance,
    /// The distances that the last search found. The next search reuses their memory.
    distances: DistanceMap,
}

impl Walker {
    /// Replaces the path with the cheapest one to a goal, and returns that goal. It takes the first
    /// of the `leeways` that gives a way.
    pub fn plan(
        &mut self,
        view: View,
        leeways: &[Leeway],
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        self.forget_path();
        let bounds = view.known_map().bounds();
        for &leeway in leeways {
            self.tolerance = leeway.tolerance;
            let search = Search::new(view, leeway);
            let reach = |pos| search.reach(pos, &is_goal);
            if let Some(goal) = self
                .distances
                .flood(bounds, view.pos(), ANY_DISTANCE, reach)
            {
                self.path = self.distances.path_back(goal);
                return Some(goal);
            }
        }
        None
    }

    /// Replaces the path with one to the cell nearest to `target` that the last search reached.
    ///
    /// A tie goes to the cell that was reached first, so a hero who has arrived there stays there.
    pub fn lead_near(&mut self, target: Pos) {
        let reached = self.distances.reached().iter();
        self.path = match reached.min_by_key(|pos| pos.distance_squared(target)) {
            Some(&nearest) => self.distances.path_back(nearest),
            None => Vec::new(),
        };
    }

    /// Takes the next step of the path, unless the hero has been moved off it.
    pub fn step(&mut self, view: View) -> Option<Dir> {
        let next = self.path.pop()?;
        if next.distance(view.pos()) == 1 {
            view.pos().toward(next)
        } else {
            None
        }
    }

    /// Takes the next step of a path that was planned earlier, unless that step would now do harm.
    pub fn resume(&mut self, view: View) -> Option<Dir> {
        let &next = self.path.last()?;
        let is_harmless = view.known_map().tile(next).is_open() && view.harm_at(next).is_none();
        let accepts_traps = self.tolerance >= HazardTolerance::Traps;
        if is_harmless && (accepts_traps || !view.would_spring_trap_at(next)) {
            self.step(view)
        } else {
            None
        }
    }

    pub fn goal(&self) -> Option<Pos> {
        self.path.first().copied()
    }

    pub fn steps_left(&self) -> usize {
        self.path.len()
    }

    /// The tolerance that it took to find the path.
    pub fn tolerance(&self) -> HazardTolerance {
        self.tolerance
    }

    pub fn forget_path(&mut self) {
        self.path.clear();
    }
}

/// Whether `pos` is known ground that can be crossed alive. Pits and lava cannot.
pub fn is_survivable(view: View, pos: Pos) -> bool {
    let ground = view.terrain_flags(pos);
    let is_lava = ground.contains(TerrainFlags::HOT | TerrainFlags::OBSTACLE);
    view.known_map().tile(pos).is_open() && !ground.contains(TerrainFlags::PIT) && !is_lava
}

/// Whether walking into `pos` opens a way: it is a lever, or a lock for which the hero has a key.
#[inline]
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
