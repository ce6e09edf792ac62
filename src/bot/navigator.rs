//! Decides what a bot risks on a walk, and how it finds its way off a floor. The walking itself is
//! done by the autopilot's `Walker`.

use std::collections::BTreeSet;

use super::hero_state::can_reach_the_floor;
use super::stairs;
use crate::autopilot::{HazardTolerance, Leeway, Walker, is_frontier, prize_pos};
use crate::game::{Action, HeroView, View};
use crate::grid::{Pos, Rect};
use crate::rules::{TerrainFlags, TerrainRole};

/// What a bot is willing to risk on a walk. Each level also allows those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// Only safe ground, away from the avoided monsters.
    None,
    /// Passing beside the avoided monsters.
    Monsters,
    /// Traps, and ground that hurts a little.
    Injury,
    /// Lava and pits, to get off an island.
    Death,
}

#[derive(Clone, Debug, Default)]
pub struct Navigator {
    walker: Walker,
    /// Where monsters stand that the hero should not pass beside.
    pub avoided_monsters: Vec<Pos>,
    /// The cells that have been in sight during the search for the prize.
    searched: BTreeSet<Pos>,
}

impl Navigator {
    pub fn avoid_monster_at(&mut self, pos: Pos) {
        if !self.avoided_monsters.contains(&pos) {
            self.avoided_monsters.push(pos);
            self.forget_path();
        }
    }

    pub fn forget_path(&mut self) {
        self.walker.forget_path();
    }

    /// Steps towards the nearest goal, at the least risk up to `max_risk` that finds a way.
    /// The path is kept for as long as it still leads to a goal.
    pub fn step(
        &mut self,
        view: View,
        max_risk: Risk,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Action> {
        if let Some(action) = self.resume(view, &is_goal) {
            return Some(action);
        }

        let monsters = self.avoided_monsters.iter();
        let beside_monsters: Vec<Rect> = monsters.map(|&pos| Rect::around(pos, 1)).collect();
        let mut leeways = vec![leeway(HazardTolerance::Nothing, &beside_monsters)];
        if max_risk >= Risk::Monsters && !beside_monsters.is_empty() {
            leeways.push(leeway(HazardTolerance::Nothing, &[]));
        }
        if max_risk >= Risk::Injury {
            leeways.push(leeway(HazardTolerance::SurvivableHarm, &[]));
        }
        if max_risk >= Risk::Death {
            leeways.push(leeway(HazardTolerance::Anything, &[]));
        }
        self.walker.plan(view, &leeways, is_goal)?;
        self.walker.step(view).map(Action::Move)
    }

    /// Goes on along the path, if it leads to a goal and its next step is safe.
    fn resume(&mut self, view: View, is_goal: impl Fn(Pos) -> bool) -> Option<Action> {
        if self.walker.goal().is_some_and(is_goal) {
            self.walker.resume(view).map(Action::Move)
        } else {
            None
        }
    }

    /// Goes on through lava that the path was meant to cross. Otherwise the hero would make for
    /// the nearest safe ground, which is the island that the path leads off.
    pub fn keep_wading(&mut self, view: View) -> Option<Action> {
        let is_wading = self.walker.tolerance() == HazardTolerance::Anything
            && !view.is_safe_ground(view.pos());
        if is_wading {
            self.walker.step(view).map(Action::Move)
        } else {
            None
        }
    }

    /// Heads for the prize or the next floor, and explores if the way there is not known.
    pub fn head_for_exit(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        let exit = find_exit(view, hero);
        if let Some(exit) = &exit
            && exit.pos == hero.pos
        {
            return can_reach_the_floor(view).then(|| exit.action.clone());
        }

        let is_exit = |pos: Pos| exit.as_ref().is_some_and(|exit| exit.pos == pos);
        let shows_new_ground = |pos: Pos| is_frontier(view.known_map(), pos);
        if let Some(action) = self.resume(view, |pos| is_exit(pos) || shows_new_ground(pos)) {
            return Some(action);
        }
        for risk in [Risk::None, Risk::Injury] {
            if exit.is_some()
                && let Some(action) = self.step(view, risk, is_exit)
            {
                return Some(action);
            }
            if let Some(action) = self.step(view, risk, shows_new_ground) {
                return Some(action);
            }
        }
        if let Some(action) = self.search_for_prize(view) {
            return Some(action);
        }

        // The hero is marooned, so even a fall to the next floor will do.
        let is_pit = |pos: Pos| view.terrain_flags(pos).contains(TerrainFlags::PIT);
        let is_way_off = |pos: Pos| is_exit(pos) || shows_new_ground(pos) || is_pit(pos);
        self.step(view, Risk::Death, is_way_off)
    }

    /// Heads for the exit without touching the monster on `obstacle`. If it blocks the only way, the
    /// hero backs off to open ground, where there is room to pass it.
    pub fn head_for_exit_round(
        &mut self,
        view: View,
        hero: &HeroView,
        obstacle: Pos,
    ) -> Option<Action> {
        let exit = find_exit(view, hero).map(|exit| exit.pos);
        if exit == Some(hero.pos) {
            return self.head_for_exit(view, hero);
        }
        let is_exit = |pos: Pos| exit == Some(pos);
        let shows_new_ground = |pos: Pos| is_frontier(view.known_map(), pos);
        let is_out_of_reach = |pos: Pos| pos.distance(obstacle) > 1;
        let is_open_ground = |pos: Pos| {
            let mut neighbors = pos.neighbors().into_iter();
            pos.distance(obstacle) > 2 && neighbors.all(|cell| view.is_safe_ground(cell))
        };

        let its_reach = [Rect::around(obstacle, 1)];
        let its_cell = [Rect::around(obstacle, 0)];
        let round_it = [
            leeway(HazardTolerance::Nothing, &its_reach),
            leeway(HazardTolerance::SurvivableHarm, &its_cell),
        ];
        let through_it = [leeway(HazardTolerance::SurvivableHarm, &[])];

        let walker = &mut self.walker;
        let mut goal = walker.plan(view, &round_it, is_exit);
        if goal.is_none() && walker.plan(view, &through_it, is_exit).is_none() {
            goal = walker.plan(view, &round_it, shows_new_ground);
        }
        if goal.is_none() {
            goal = walker.plan(view, &round_it, is_open_ground);
        }
        if goal.is_none() {
            // Even a cramped room may have space to pass it, once it has followed the hero in.
            walker.plan(view, &round_it, is_out_of_reach)?;
        }
        walker.step(view).map(Action::Move)
    }

    /// Walks until every cell has been in sight. A magic map shows the ground but not the prize,
    /// so a mapped floor can have nothing left to explore and still hide it.
    fn search_for_prize(&mut self, view: View) -> Option<Action> {
        let known_map = view.known_map();
        // The set is moved out for a moment, because `step` borrows all of `self`.
        let mut searched = std::mem::take(&mut self.searched);
        let cells = known_map.bounds().cells();
        searched.extend(cells.filter(|&pos| known_map.is_in_sight(pos)));
        let action = self.step(view, Risk::Injury, |pos| !searched.contains(&pos));
        self.searched = searched;
        action
    }
}

/// A bot opens every lock and pulls every lever that it comes to.
fn leeway(tolerance: HazardTolerance, avoided: &[Rect]) -> Leeway<'_> {
    Leeway {
        tolerance,
        avoided,
        may_end_at_lock: true,
    }
}

/// The cell from which the run goes on: the stairs, or the prize on the last floor.
pub struct Exit {
    pos: Pos,
    /// What to do there.
    action: Action,
}

/// Returns this floor's exit, if the hero knows where it is.
pub fn find_exit(view: View, hero: &HeroView) -> Option<Exit> {
    let (pos, action) = if hero.has_prize {
        (
            view.known_map().find_landmark(TerrainRole::StairsUp)?,
            Action::Ascend,
        )
    } else if view.depth() < view.rules().dungeon.floors {
        (stairs::best_way_down(view)?, Action::Descend)
    } else {
        (prize_pos(view)?, Action::PickUp)
    };
    Some(Exit { pos, action })
}

/// Moves into the neighbouring cell `pos`, which is an attack if an enemy stands there.
pub fn step_or_attack(view: View, pos: Pos) -> Option<Action> {
    view.pos().toward(pos).map(Action::Move)
}
