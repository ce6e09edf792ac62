//! Chooses the goals of exploring and travelling, and what the way to them may cross.

use super::memory::AutopilotMemory;
use super::task::StopReason;
use super::walker::{HazardTolerance, Leeway, Walker, is_frontier, prize_pos};
use crate::game::{Action, LootView, View};
use crate::grid::{ANY_DISTANCE, Dir, DistanceMap, Pos, Reach, Rect};
use crate::rules::{Condition, TerrainRole};

/// Whether a path may lead over the prize. Stepping on the prize can end the run.
#[derive(Clone, Copy, PartialEq)]
enum CrossPrize {
    Never,
    IfNoOtherWay,
}

/// A path, with what is needed to tell whether it is still worth following.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub tolerance: HazardTolerance,
    walker: Walker,
    /// The cell that the path was made to travel to. It is `None` while exploring.
    destination: Option<Pos>,
    /// How much loot was known at the last step of exploring.
    known_loot_count: usize,
}

impl Route {
    fn with_tolerance(tolerance: HazardTolerance) -> Self {
        Self {
            tolerance,
            ..Self::default()
        }
    }

    /// Picks up wanted loot, or steps towards the nearest such loot or unseen ground.
    pub fn explore(&mut self, view: View, memory: &AutopilotMemory) -> Option<Action> {
        if has_loot_to_fetch(view, memory, view.pos()) {
            return Some(Action::PickUp);
        }

        let is_goal_still_wanted = self.walker.goal().is_some_and(|goal| {
            is_frontier(view.known_map(), goal) || has_loot_to_fetch(view, memory, goal)
        });
        let has_loot_changed = self.known_loot_count != view.loot_count();
        let was_travelling = self.destination.is_some();
        self.known_loot_count = view.loot_count();
        self.destination = None;

        if is_goal_still_wanted
            && !has_loot_changed
            && !was_travelling
            && let Some(dir) = self.walker.resume(view)
        {
            return Some(Action::Move(dir));
        }
        self.plan_exploring(view, memory)?;
        self.walker.resume(view).map(Action::Move)
    }

    /// Plans a path to loot in sight, or else to the nearest remembered loot or unseen ground.
    fn plan_exploring(&mut self, view: View, memory: &AutopilotMemory) -> Option<Pos> {
        let known_map = view.known_map();
        let loot: Vec<Pos> = view
            .loot()
            .map(|seen| seen.pos)
            .filter(|&pos| has_loot_to_fetch(view, memory, pos))
            .collect();

        let is_loot_in_sight = |pos: Pos| loot.contains(&pos) && known_map.is_in_sight(pos);
        if loot.iter().any(|&pos| known_map.is_in_sight(pos))
            && let Some(goal) = self.plan(view, CrossPrize::Never, is_loot_in_sight)
        {
            return Some(goal);
        }
        let is_goal = |pos: Pos| loot.contains(&pos) || is_frontier(known_map, pos);
        self.plan(view, CrossPrize::Never, is_goal)
    }

    /// Steps towards `destination`, or towards the reachable cell that is nearest to it.
    pub fn travel(&mut self, view: View, destination: Pos) -> Result<Dir, StopReason> {
        if view.pos() == destination {
            return Err(StopReason::Arrived);
        }
        if self.destination == Some(destination)
            && let Some(dir) = self.walker.resume(view)
        {
            return Ok(dir);
        }

        self.destination = Some(destination);
        let is_goal = |pos: Pos| pos == destination;
        if self.plan(view, CrossPrize::IfNoOtherWay, is_goal).is_none() {
            self.walker.lead_near(destination);
        }
        match self.walker.resume(view) {
            Some(dir) => Ok(dir),
            None => Err(self
                .hazard_in_the_way(view, is_goal)
                .unwrap_or(StopReason::NoWay)),
        }
    }

    /// Names the hazard that keeps the hero from unseen ground. It returns `None` if there is a
    /// safe way to the stairs down, because the hero then has no need to cross the hazard.
    pub fn hazard_before_stairs(&mut self, view: View) -> Option<StopReason> {
        let can_reach_stairs = view
            .known_map()
            .find_landmark(TerrainRole::StairsDown)
            .is_some_and(|stairs| {
                let is_goal = |pos: Pos| pos == stairs;
                stairs == view.pos() || self.plan(view, CrossPrize::IfNoOtherWay, is_goal).is_some()
            });
        self.walker.forget_path();
        if can_reach_stairs {
            return None;
        }
        self.hazard_in_the_way(view, |pos| is_frontier(view.known_map(), pos))
    }

    /// Names the mildest hazard that a path to a goal would have to cross.
    fn hazard_in_the_way(&self, view: View, is_goal: impl Fn(Pos) -> bool) -> Option<StopReason> {
        let opens_a_way = |tolerance: HazardTolerance| {
            let mut bolder = Self::with_tolerance(tolerance);
            tolerance > self.tolerance && bolder.plan(view, CrossPrize::Never, &is_goal).is_some()
        };
        if opens_a_way(HazardTolerance::Traps) {
            Some(StopReason::TrapInTheWay)
        } else if opens_a_way(HazardTolerance::TemporaryHarm) {
            // The autopilot never walks this path. It only learns that waiting may open a way.
            Some(StopReason::HarmInTheWay)
        } else {
            None
        }
    }

    /// Plans a path to the nearest goal, and returns that goal. The path crosses the prize or a
    /// tolerated hazard only if there is no other way, and never ends on a trap.
    fn plan(
        &mut self,
        view: View,
        cross_prize: CrossPrize,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        // Where fire or gas covers a trap or the prize, the fire or gas is what stops the hero.
        let is_uncovered = |pos: Pos| view.known_map().tile(pos).is_safe();
        let is_goal =
            |pos: Pos| is_goal(pos) && !(view.would_spring_trap_at(pos) && is_uncovered(pos));

        // A step into an enemy that nothing can harm would only be a wasted blow.
        let mut barred = Vec::new();
        for enemy in view.targets() {
            if !view.can_be_harmed(&enemy) {
                barred.push(Rect::around(enemy.pos, 0));
            }
        }
        let mut barred_at_first = barred.clone();
        if let Some(prize) = prize_pos(view).filter(|&pos| is_uncovered(pos)) {
            if cross_prize == CrossPrize::Never {
                barred.push(Rect::around(prize, 0));
            }
            if cross_prize == CrossPrize::Never || !is_goal(prize) {
                barred_at_first.push(Rect::around(prize, 0));
            }
        }

        let cautious = Leeway {
            avoided: &barred_at_first,
            ..Leeway::default()
        };
        let mut leeways = vec![cautious];
        if self.tolerance != HazardTolerance::Nothing || barred != barred_at_first {
            leeways.push(Leeway {
                tolerance: self.tolerance,
                avoided: &barred,
                ..Leeway::default()
            });
        }
        self.walker.plan(view, &leeways, is_goal)
    }
}

/// Whether `pos` holds loot that exploring would pick up.
fn has_loot_to_fetch(view: View, memory: &AutopilotMemory, pos: Pos) -> bool {
    if view.is(Condition::Levitating) {
        return false;
    }
    view.loot_where(move |at| at == pos).any(|seen| {
        seen.fits && memory.wants(&seen) && !seen.needs_pick_up && seen.loot != LootView::Prize
    })
}

/// Steps towards safe ground if the hero is not on any. The way crosses no other kind of harm
/// than the one that the hero already stands in.
pub fn step_to_safe_ground(view: View) -> Option<Dir> {
    let known_map = view.known_map();
    if known_map.tile(view.pos()).is_safe() {
        return None;
    }

    let harm_here = view.harm_at(view.pos());
    let reach = |pos: Pos| {
        if view.is_safe_ground(pos) {
            return Reach::Goal;
        }
        let harm = view.harm_at(pos);
        let is_no_worse = harm.is_none() || harm == harm_here;
        Reach::open_if(known_map.tile(pos).is_open() && is_no_worse && !view.knows_trap_at(pos))
    };
    let mut distances = DistanceMap::default();
    let goal = distances.flood(known_map.bounds(), view.pos(), ANY_DISTANCE, reach)?;
    let next = distances.path_back(goal).pop()?;
    view.pos().toward(next)
}

/// Whether the hero can walk to a cell beside `target`, over traps if need be.
pub fn can_walk_up_to(view: View, target: Pos) -> bool {
    let mut route = Route::with_tolerance(HazardTolerance::Traps);
    let is_goal = |pos: Pos| pos.distance(target) <= 1;
    route
        .plan(view, CrossPrize::IfNoOtherWay, is_goal)
        .is_some()
}

/// Whether the hero can walk to a cell beside `target`, over safe ground.
pub fn can_walk_safely_up_to(view: View, target: Pos) -> bool {
    let is_goal = |pos: Pos| pos.distance(target) <= 1;
    is_goal(view.pos())
        || Route::default()
            .plan(view, CrossPrize::IfNoOtherWay, is_goal)
            .is_some()
}

/// Returns the nearest cell from which the hero could open a lock, if the hero has a key.
pub fn place_beside_lock(view: View) -> Option<Pos> {
    if view.hero().keys == 0 {
        return None;
    }
    let locks = view.known_locks();
    let is_goal = |pos: Pos| locks.iter().any(|lock| lock.distance(pos) == 1);
    if is_goal(view.pos()) {
        return Some(view.pos());
    }
    Route::default().plan(view, CrossPrize::Never, is_goal)
}

/// Counts the steps of the safe way to `target`, or to its side if it cannot be entered.
pub fn steps_to(view: View, target: Pos) -> Option<usize> {
    if target == view.pos() {
        return Some(0);
    }
    let mut route = Route::default();
    let is_open = view.known_map().tile(target).is_open();
    let is_goal = |pos: Pos| pos == target || (!is_open && pos.distance(target) == 1);
    if is_goal(view.pos()) {
        return Some(1);
    }
    route.plan(view, CrossPrize::IfNoOtherWay, is_goal)?;
    Some(route.walker.steps_left())
}
