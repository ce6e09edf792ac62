//! Paths over the ground that the hero knows.

use super::Stop;
use crate::game::{Action, LootView, View};
use crate::grid::{Dir, DistanceMap, Pos, Reach};
use crate::rules::Condition;
use crate::world::{Chart, Footing, Tile};

/// A path that is kept from step to step for as long as it still leads somewhere.
#[derive(Clone, Debug, Default)]
pub struct Route {
    map: DistanceMap,
    /// The goal first, the next cell last.
    path: Vec<Pos>,
    /// What the path was made for.
    travelling_to: Option<Pos>,
    loot_known: usize,
}

impl Route {
    /// A step towards the nearest loot worth having, or the nearest unseen ground.
    pub fn explore(&mut self, view: View) -> Option<Action> {
        let floating = view.is(Condition::Levitating);
        let wanted_at = |pos: Pos| {
            let mut here = view.loot_where(move |at| at == pos);
            !floating && here.any(|it| it.fits && !it.discarded && !it.is_weighty && it.loot != LootView::Prize)
        };
        if wanted_at(view.pos()) {
            return Some(Action::PickUp);
        }
        let still_wanted = self.path.first().is_some_and(|&goal| is_frontier(view.chart(), goal) || wanted_at(goal));
        let nothing_new = std::mem::replace(&mut self.loot_known, view.loot_count()) == view.loot_count();
        if self.travelling_to.take().is_none()
            && still_wanted
            && nothing_new
            && let Some(dir) = self.follow(view)
        {
            return Some(Action::Move(dir));
        }
        let loot: Vec<Pos> = view.loot().map(|it| it.pos).filter(|&pos| wanted_at(pos)).collect();
        let in_sight: Vec<Pos> = loot.iter().copied().filter(|&pos| view.chart().is_lit(pos)).collect();
        // Stepping on the prize can end the run, so exploring never does.
        let prize = prize(view);
        let planned = (!in_sight.is_empty() && self.plan(view, prize, |pos| in_sight.contains(&pos)))
            || self.plan(view, prize, |pos| loot.contains(&pos) || is_frontier(view.chart(), pos));
        self.follow(view).filter(|_| planned).map(Action::Move)
    }

    /// A step towards `goal`, or towards the known cell nearest to it.
    pub fn travel(&mut self, view: View, goal: Pos) -> Result<Dir, Stop> {
        if view.pos() == goal {
            return Err(Stop::Arrived);
        }
        if self.travelling_to.replace(goal) == Some(goal)
            && let Some(dir) = self.follow(view)
        {
            return Ok(dir);
        }
        if !self.plan(view, None, |pos| pos == goal) {
            // Ties go to the cell reached first, so arriving there ends the journey.
            let nearest = self.map.reached().iter().copied().min_by_key(|pos| pos.distance_squared(goal));
            self.path = nearest.map(|pos| self.map.path_back(pos)).unwrap_or_default();
        }
        self.follow(view).ok_or(Stop::NoWay)
    }

    /// Finds a way to the nearest goal. It never enters a known trap or the `forbidden` cell, and
    /// crosses the prize or what the hero threw away only if it must.
    fn plan(&mut self, view: View, forbidden: Option<Pos>, is_goal: impl Fn(Pos) -> bool) -> bool {
        let barred: Vec<Pos> = view.traps().into_iter().map(|(pos, _)| pos).chain(forbidden).collect();
        let unwanted = view.loot().filter(|it| it.discarded || it.loot == LootView::Prize).map(|it| it.pos);
        let wide_berth: Vec<Pos> = unwanted.chain(barred.iter().copied()).collect();
        let chart = view.chart();
        let mut flood = |avoided: &[Pos]| {
            self.map.flood(chart.bounds(), view.pos(), i32::MAX, |pos| match chart.tile(pos).is_safe() {
                false => Reach::Blocked,
                true if is_goal(pos) && !barred.contains(&pos) => Reach::Goal,
                true if avoided.contains(&pos) => Reach::Blocked,
                true => footing(chart.tile(pos)),
            })
        };
        let goal = flood(&wide_berth).or_else(|| if wide_berth.len() > barred.len() { flood(&barred) } else { None });
        self.path = goal.map(|goal| self.map.path_back(goal)).unwrap_or_default();
        goal.is_some()
    }

    fn follow(&mut self, view: View) -> Option<Dir> {
        let next = self.path.pop()?;
        let usable = next.distance(view.pos()) == 1 && view.is_safe_ground(next);
        view.pos().toward(next).filter(|_| usable)
    }
}

/// What a cell costs one who will not be harmed.
pub fn footing(tile: Tile) -> Reach {
    match tile.footing {
        Footing::Safe => Reach::Open,
        Footing::Slow => Reach::Costly(3),
        Footing::Unknown | Footing::Blocked | Footing::Harm => Reach::Blocked,
    }
}

/// Whether standing on `pos` would show new ground.
pub fn is_frontier(chart: &Chart, pos: Pos) -> bool {
    pos.neighbors().into_iter().any(|beside| !chart.tile(beside).is_known())
}

pub fn prize(view: View) -> Option<Pos> {
    let on_this_floor = view.depth() == view.rules().dungeon.floors;
    on_this_floor.then(|| view.loot().find(|it| it.loot == LootView::Prize).map(|it| it.pos))?
}
