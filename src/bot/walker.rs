//! Walking to goals over known ground, round traps and the monsters that are best left alone.

use std::collections::BTreeSet;

use super::footwork::is_bearable;
use crate::autopilot::{footing, is_frontier, prize};
use crate::game::{Action, HeroView, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Condition, Flags, Role};
use crate::world::Footing;

/// Steps that a harmful cell is worth going round.
const HARM_COST: u16 = 9;

/// What a path may cross. Each is tried only when those before it find no way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Daring {
    #[default]
    Nothing,
    Monsters,
    /// And ground that hurts a little.
    Traps,
    /// And lava and pits, to get off an island.
    Anything,
}

#[derive(Clone, Debug, Default)]
pub struct Walker {
    map: DistanceMap,
    /// The goal first, the next cell last.
    path: Vec<Pos>,
    /// The floor, and the cell on it, from which the path goes on.
    expected: (u32, Pos),
    /// What it took to find the path.
    dared: Daring,
    /// Where monsters stand that should get a wide berth.
    shunned: Vec<Pos>,
    /// Where something stands that cannot be fought.
    obstacle: Option<Pos>,
    /// The cells that have been in sight while combing the floor for the prize.
    combed: BTreeSet<Pos>,
}

impl Walker {
    pub fn shun(&mut self, pos: Pos) {
        if !self.shunned.contains(&pos) {
            self.shunned.push(pos);
            self.forget_path();
        }
    }

    /// Returns whether any has gone.
    pub fn stop_shunning(&mut self, has_gone: impl Fn(Pos) -> bool) -> bool {
        self.shunned.extract_if(.., |pos| has_gone(*pos)).count() > 0
    }

    pub fn go_round(&mut self, pos: Pos) {
        self.obstacle = Some(pos);
        self.forget_path();
    }

    pub fn forget_path(&mut self) {
        self.path.clear();
    }

    /// A step towards the nearest goal. The path is kept for as long as its end is still a goal.
    pub fn step(
        &mut self,
        view: View,
        daring: Daring,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Action> {
        let on_course = self.expected == (view.depth(), view.pos())
            && self.path.first().is_some_and(|&goal| is_goal(goal))
            && self
                .path
                .last()
                .is_some_and(|&next| view.is_safe_ground(next));
        if !on_course {
            let tries = [
                Daring::Nothing,
                Daring::Monsters,
                Daring::Traps,
                Daring::Anything,
            ]
            .into_iter()
            .filter(|&it| it <= daring);
            let (goal, dared) = tries
                .into_iter()
                .find_map(|it| Some((self.flood(view, it, &is_goal)?, it)))?;
            self.path = self.map.path_back(goal);
            self.dared = dared;
        }
        self.follow_path(view)
    }

    /// Once in the lava round an island, the nearest shore is the wrong one.
    pub fn wade_on(&mut self, view: View) -> Option<Action> {
        let is_wading =
            self.dared == Daring::Anything && self.expected == (view.depth(), view.pos());
        (is_wading && !view.is_safe_ground(view.pos())).then(|| self.follow_path(view))?
    }

    fn follow_path(&mut self, view: View) -> Option<Action> {
        self.obstacle = None;
        let next = self.path.pop()?;
        self.expected = (view.depth(), next);
        step_at(view, next)
    }

    /// Towards the prize or the next floor, looking for the way if it is not known.
    pub fn onward(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        let exit = exit(view, hero);
        if let Some((_, action)) = exit.clone().filter(|(pos, _)| *pos == hero.pos) {
            return can_reach_the_floor(view).then_some(action);
        }
        let unseen = |pos: Pos| is_frontier(view.chart(), pos);
        let step = [Daring::Nothing, Daring::Traps]
            .into_iter()
            .find_map(|daring| {
                let straight = exit
                    .as_ref()
                    .and_then(|&(exit, _)| self.step(view, daring, |pos| pos == exit));
                straight.or_else(|| self.step(view, daring, unseen))
            });
        let is_a_way_off = |pos: Pos| {
            exit.as_ref().is_some_and(|&(exit, _)| pos == exit)
                || unseen(pos)
                || view.ground(pos).contains(Flags::PIT)
        };
        step.or_else(|| self.comb(view))
            .or_else(|| self.step(view, Daring::Anything, is_a_way_off))
    }

    /// A map shows all of the ground, but not the prize that lies on it.
    fn comb(&mut self, view: View) -> Option<Action> {
        let mut combed = std::mem::take(&mut self.combed);
        combed.extend(
            view.chart()
                .bounds()
                .cells()
                .filter(|&pos| view.chart().is_lit(pos)),
        );
        let step = self.step(view, Daring::Traps, |pos| !combed.contains(&pos));
        self.combed = combed;
        step
    }

    fn flood(&mut self, view: View, daring: Daring, is_goal: impl Fn(Pos) -> bool) -> Option<Pos> {
        let chart = view.chart();
        let traps = if daring < Daring::Traps {
            view.traps()
        } else {
            Vec::new()
        };
        let shunned = if daring < Daring::Monsters {
            &self.shunned[..]
        } else {
            &[]
        };
        self.map.flood(chart.bounds(), view.pos(), i32::MAX, |pos| {
            let tile = chart.tile(pos);
            let is_barred = || {
                traps.iter().any(|&(trap, _)| trap == pos)
                    || shunned.iter().any(|monster| monster.distance(pos) <= 1)
                    || self.obstacle == Some(pos)
            };
            match tile.footing {
                _ if tile.role.is_wall() || is_barred() => Reach::Blocked,
                Footing::Blocked if opens(view, pos) && is_goal(pos) => Reach::Goal,
                Footing::Unknown | Footing::Blocked => Reach::Blocked,
                Footing::Harm if daring < Daring::Traps => Reach::Blocked,
                Footing::Harm if daring < Daring::Anything && !is_bearable(view, pos) => {
                    Reach::Blocked
                }
                _ if is_goal(pos) => Reach::Goal,
                Footing::Harm => Reach::Costly(HARM_COST),
                Footing::Safe | Footing::Slow => footing(tile),
            }
        })
    }
}

/// Where the run goes on from this floor, if that is known, and what to do there.
pub fn exit(view: View, hero: &HeroView) -> Option<(Pos, Action)> {
    if hero.has_prize {
        Some((view.chart().find(Role::StairsUp)?, Action::Ascend))
    } else if view.depth() < view.rules().dungeon.floors {
        Some((view.chart().find(Role::StairsDown)?, Action::Descend))
    } else {
        Some((prize(view)?, Action::PickUp))
    }
}

/// Whether walking into `pos` opens a way: it is a lever, or a lock for which there is a key.
pub fn opens(view: View, pos: Pos) -> bool {
    let ground = view.ground(pos);
    let is_lever = ground.contains(Flags::FRAGILE) && view.chart().tile(pos).role == Role::Landmark;
    is_lever || (ground.contains(Flags::LOCKED) && view.hero().keys > 0)
}

pub fn can_reach_the_floor(view: View) -> bool {
    !view.is(Condition::Levitating) && !view.is(Condition::Held)
}

/// A step onto a neighbouring cell, which is an attack if something stands there.
pub fn step_at(view: View, pos: Pos) -> Option<Action> {
    view.pos().toward(pos).map(Action::Move)
}
