//! Walks a bot to its goals with the autopilot's path-finding, and decides what to risk on the way.

use std::collections::BTreeSet;

use super::hero_state::can_reach_the_floor;
use crate::autopilot::{HazardTolerance, Path, PathSearch, is_frontier, prize_pos};
use crate::game::{Action, HeroView, View};
use crate::grid::Pos;
use crate::rules::{TerrainFlags, TerrainRole};

/// What a bot is willing to risk on a walk. Each level also allows those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// Only safe ground, away from the avoided monsters.
    #[default]
    None,
    /// Passing beside the avoided monsters.
    Monsters,
    /// Traps, and ground that hurts a little.
    Injury,
    /// Lava and pits, to get off an island.
    Death,
}

impl Risk {
    const ASCENDING: [Self; 4] = [Self::None, Self::Monsters, Self::Injury, Self::Death];

    fn tolerance(self) -> HazardTolerance {
        match self {
            Self::None | Self::Monsters => HazardTolerance::Nothing,
            Self::Injury => HazardTolerance::SurvivableHarm,
            Self::Death => HazardTolerance::Anything,
        }
    }
}

/// A bot's current path, and the cells that it keeps away from.
#[derive(Clone, Debug, Default)]
pub struct Walker {
    path: Path,
    /// The risk that it took to find the path.
    path_risk: Risk,
    /// The floor and the cell where the hero is if the last step went as planned.
    expected_place: (u32, Pos),
    /// Where monsters stand that the hero should not pass beside.
    pub avoided_monsters: Vec<Pos>,

    /// The cells that have been in sight during the search for the prize.
    searched: BTreeSet<Pos>,
}

impl Walker {
    pub fn avoid_monster_at(&mut self, pos: Pos) {
        if !self.avoided_monsters.contains(&pos) {
            self.avoided_monsters.push(pos);
            self.forget_path();
        }
    }

    pub fn forget_path(&mut self) {
        self.path.clear();
    }

    /// Steps towards the nearest goal, at the least risk up to `max_risk` that finds a way.
    /// The path is kept for as long as it still leads to a goal.
    pub fn step(
        &mut self,
        view: View,
        max_risk: Risk,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Action> {
        let is_path_still_good = self.is_where_expected(view)
            && self.path.goal().is_some_and(&is_goal)
            && self
                .path
                .next_cell()
                .is_some_and(|next| view.is_safe_ground(next));
        if is_path_still_good {
            return self.follow_path(view);
        }
        for risk in Risk::ASCENDING {
            if risk <= max_risk && self.plan(view, risk, &is_goal).is_some() {
                self.path_risk = risk;
                return self.follow_path(view);
            }
        }
        None
    }

    /// Goes on through lava that the path was meant to cross. Otherwise the hero would make for
    /// the nearest safe ground, which is the island that the path leads off.
    pub fn keep_wading(&mut self, view: View) -> Option<Action> {
        let is_wading = self.path_risk == Risk::Death
            && self.is_where_expected(view)
            && !view.is_safe_ground(view.pos());
        if is_wading {
            self.follow_path(view)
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
        let exit = find_exit(view, hero);
        if exit.as_ref().is_some_and(|exit| exit.pos == hero.pos) {
            return self.head_for_exit(view, hero);
        }
        let is_exit = |pos: Pos| exit.as_ref().is_some_and(|exit| exit.pos == pos);
        let shows_new_ground = |pos: Pos| is_frontier(view.known_map(), pos);
        let is_open_ground = |pos: Pos| {
            let mut neighbors = pos.neighbors().into_iter();
            pos.distance(obstacle) > 2 && neighbors.all(|cell| view.is_safe_ground(cell))
        };

        let has_path = self.plan_round(view, obstacle, is_exit)
            || (self.plan(view, Risk::Injury, is_exit).is_none()
                && self.plan_round(view, obstacle, shows_new_ground))
            || self.plan_round(view, obstacle, is_open_ground);
        if !has_path {
            return None;
        }
        self.path_risk = Risk::Injury;
        self.follow_path(view)
    }

    /// Plans a path that keeps out of reach of `obstacle`, or failing that, squeezes past it.
    /// Returns whether there is one.
    fn plan_round(&mut self, view: View, obstacle: Pos, is_goal: impl Fn(Pos) -> bool) -> bool {
        let attempts = [
            (1, HazardTolerance::Nothing),
            (0, HazardTolerance::SurvivableHarm),
        ];
        attempts.into_iter().any(|(berth, tolerance)| {
            let search = PathSearch {
                is_goal: &is_goal,
                is_avoided: |pos: Pos| pos.distance(obstacle) <= berth,
                tolerance,
                may_end_at_lock: false,
            };
            self.path.find(view, search).is_some()
        })
    }

    /// Walks until every cell has been in sight. A magic map shows the ground but not the prize,
    /// so a mapped floor can have nothing left to explore and still hide it.
    fn search_for_prize(&mut self, view: View) -> Option<Action> {
        let known_map = view.known_map();
        // The set is moved out for a moment, because `step` borrows all of `self`.
        let mut searched = std::mem::take(&mut self.searched);
        searched.extend(
            known_map
                .bounds()
                .cells()
                .filter(|&pos| known_map.is_in_sight(pos)),
        );
        let action = self.step(view, Risk::Injury, |pos| !searched.contains(&pos));
        self.searched = searched;
        action
    }

    /// Plans a path to the nearest goal, and returns that goal.
    fn plan(&mut self, view: View, risk: Risk, is_goal: impl Fn(Pos) -> bool) -> Option<Pos> {
        let is_beside_monster = |pos: Pos| {
            let mut monsters = self.avoided_monsters.iter();
            monsters.any(|monster| monster.distance(pos) <= 1)
        };
        let is_avoided = |pos: Pos| risk < Risk::Monsters && is_beside_monster(pos);
        let search = PathSearch {
            is_goal,
            is_avoided,
            tolerance: risk.tolerance(),
            may_end_at_lock: true,
        };
        self.path.find(view, search)
    }

    fn is_where_expected(&self, view: View) -> bool {
        self.expected_place == (view.depth(), view.pos())
    }

    fn follow_path(&mut self, view: View) -> Option<Action> {
        let next = self.path.advance()?;
        self.expected_place = (view.depth(), next);
        step_or_attack(view, next)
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
        (
            view.known_map().find_landmark(TerrainRole::StairsDown)?,
            Action::Descend,
        )
    } else {
        (prize_pos(view)?, Action::PickUp)
    };
    Some(Exit { pos, action })
}

/// Moves into the neighbouring cell `pos`, which is an attack if an enemy stands there.
pub fn step_or_attack(view: View, pos: Pos) -> Option<Action> {
    view.pos().toward(pos).map(Action::Move)
}
