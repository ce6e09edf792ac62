//! Giving ground: to the stairs, to a passage where one attacks at a time, or out of an archer's sight.

use super::foe::Foe;
use super::footwork::can_walk;
use super::walker::can_reach_the_floor;
use crate::game::{Action, HeroView, View};
use crate::grid::{DistanceMap, Pos, Ray, Reach};
use crate::rules::{Condition, Flags, Role};

/// The longest walk to a passage.
const PASSAGE_RANGE: i32 = 8;
const COVER_RANGE: i32 = 2;
/// How long to wait there for pursuers who are out of sight.
const AMBUSH_TURNS: u32 = 4;
/// Going back a floor gains nothing but rest, so it is rationed until the run gets further.
const MAX_STEPS_BACK: u32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Retreat {
    /// Distances to the refuge.
    map: DistanceMap,
    refuge: Option<Pos>,
    waited: u32,
    steps_back: u32,
}

impl Retreat {
    pub fn call_off(&mut self) {
        self.refuge = None;
    }

    pub fn note_progress(&mut self) {
        self.steps_back = 0;
    }

    /// Makes for stairs that can be reached alive.
    pub fn by_stairs(&mut self, view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
        let (onward, back) = if hero.has_prize {
            (Role::StairsUp, Role::StairsDown)
        } else {
            (Role::StairsDown, Role::StairsUp)
        };
        let is_hurt = hero.hp < hero.max_hp - hero.max_hp / 3;
        let may_go_back = is_hurt && self.steps_back < MAX_STEPS_BACK && view.way_up().is_ok();
        let choices = [
            may_go_back.then_some(back).filter(|_| !hero.has_prize),
            Some(onward),
        ];
        let mut known = choices
            .into_iter()
            .flatten()
            .filter_map(|stairs| view.chart().find(stairs));
        if view.rules().tactics.hunters_follow
            && foes.iter().any(|foe| foe.distance == 1 && foe.pace >= 1.0)
        {
            return None;
        }
        let bearable = f64::from(hero.hp) / 4.0;
        let stairs = known.find(|&stairs| {
            self.toll(view, stairs, foes)
                .is_some_and(|toll| toll < bearable)
        })?;
        self.head_for(view, stairs, foes)
    }

    /// Makes for a narrow place that the hero reaches first.
    pub fn by_passage(&mut self, view: View, foes: &[Foe]) -> Option<Action> {
        if is_narrow(view, view.pos()) {
            return None;
        }
        let passage = self
            .map
            .flood(view.chart().bounds(), view.pos(), PASSAGE_RANGE, |pos| {
                let is_free = view.is_safe_ground(pos)
                    && foes.iter().all(|foe| foe.seen.pos.distance(pos) > 1);
                if is_free && is_narrow(view, pos) {
                    Reach::Goal
                } else {
                    Reach::open_if(is_free)
                }
            })?;
        self.toll(view, passage, foes).filter(|&toll| toll == 0.0)?;
        self.head_for(view, passage, foes)
    }

    /// Makes for a near place that no archer has a line to.
    pub fn by_cover(&mut self, view: View, foes: &[Foe]) -> Option<Action> {
        let archers = || {
            foes.iter()
                .filter(|foe| foe.keeps_away())
                .map(|foe| foe.seen.pos)
        };
        let is_opaque = |pos: Pos| {
            view.ground(pos)
                .intersects(Flags::OPAQUE | Flags::STOPS_SHOTS)
        };
        let has_line = |from: Pos, to: Pos| {
            from == to
                || Ray::aimed(from, to, is_opaque)
                    .path(from.distance(to), false, is_opaque)
                    .contains(&to)
        };
        archers().next()?;
        let cover = self
            .map
            .flood(view.chart().bounds(), view.pos(), COVER_RANGE, |pos| {
                let is_free = view.is_safe_ground(pos)
                    && foes.iter().all(|foe| foe.seen.pos.distance(pos) > 1);
                let is_hidden =
                    || !is_opaque(pos) && !archers().any(|archer| has_line(archer, pos));
                if is_free && is_hidden() {
                    Reach::Goal
                } else {
                    Reach::open_if(is_free)
                }
            })?;
        self.toll(view, cover, foes)
            .filter(|&toll| toll == 0.0 && cover != view.pos())?;
        self.head_for(view, cover, foes)
    }

    /// Carries on with a retreat after the pursuers have dropped out of sight.
    pub fn carry_on(&mut self, view: View) -> Option<Action> {
        let refuge = self.refuge.take()?;
        self.waited += u32::from(refuge == view.pos());
        if self.waited > AMBUSH_TURNS {
            return None;
        }
        self.toll(view, refuge, &[])?;
        let waited = self.waited;
        let action = self.head_for(view, refuge, &[]);
        self.waited = waited;
        action
    }

    /// The damage likely to be taken on the way to `refuge`. It leaves the map ready for the walk.
    fn toll(&mut self, view: View, refuge: Pos, foes: &[Foe]) -> Option<f64> {
        let hero = view.pos();
        if !can_reach_the_floor(view)
            || !can_walk(view)
            || (view.is(Condition::Confused) && hero != refuge)
        {
            return None;
        }
        let reach = |pos: Pos| {
            if pos == hero {
                Reach::Goal
            } else {
                Reach::open_if(view.is_safe_ground(pos))
            }
        };
        self.map.flood(
            view.chart().bounds(),
            refuge,
            if hero == refuge { 0 } else { i32::MAX },
            reach,
        );
        let steps = f64::from(self.map.get(hero)?);
        let toll = |foe: &Foe| {
            // The flood stops at the hero, so a foe that it has passed stands in the way.
            let is_ahead = self
                .map
                .get(foe.seen.pos)
                .is_some_and(|theirs| f64::from(theirs) < steps);
            let catching_up = (steps * (foe.pace - 1.0) - f64::from(foe.distance - 1)).max(0.0);
            foe.harm * (catching_up / foe.pace + if is_ahead { 3.0 } else { 0.0 })
        };
        Some(foes.iter().map(toll).sum())
    }

    fn head_for(&mut self, view: View, refuge: Pos, foes: &[Foe]) -> Option<Action> {
        let hero = view.pos();
        let action = if hero == refuge {
            self.arrive(view)
        } else {
            let clear_by =
                |gap: i32| move |pos: Pos| foes.iter().all(|foe| foe.seen.pos.distance(pos) > gap);
            Action::Move(
                self.map
                    .downhill(hero, clear_by(1))
                    .or_else(|| self.map.downhill(hero, clear_by(0)))?,
            )
        };
        self.refuge = Some(refuge);
        self.waited = 0;
        Some(action)
    }

    fn arrive(&mut self, view: View) -> Action {
        match view.chart().tile(view.pos()).role {
            Role::StairsDown => Action::Descend,
            Role::StairsUp => {
                self.steps_back += 1;
                Action::Ascend
            }
            _ => Action::Wait,
        }
    }
}

fn is_narrow(view: View, pos: Pos) -> bool {
    let may_be_open =
        |pos: &Pos| view.chart().tile(*pos).is_open() || !view.chart().tile(*pos).is_known();
    let is_stairs = matches!(
        view.chart().tile(pos).role,
        Role::StairsUp | Role::StairsDown
    );
    !is_stairs && pos.neighbors().into_iter().filter(may_be_open).count() <= 2
}
