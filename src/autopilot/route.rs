//! Paths over the ground that the hero knows.

use super::memory::Memory;
use super::task::Stop;
use crate::game::{Action, LootView, View};
use crate::grid::{Dir, DistanceMap, Pos, Reach};
use crate::rules::{Condition, Flags, Role};
use crate::world::{Footing, KnownMap, Tile};

/// What a path may lead over.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Daring {
    #[default]
    Nothing,
    Traps,
    /// Never walked, but it tells whether waiting may open a way.
    PassingHarm,
}

/// A path that is kept from step to step for as long as it still leads somewhere.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub daring: Daring,
    map: DistanceMap,
    /// The goal first, the next cell last.
    path: Vec<Pos>,
    /// What the path was made for.
    travelling_to: Option<Pos>,
    loot_known: usize,
}

impl Route {
    /// A step towards the nearest loot worth having, or the nearest unseen ground.
    pub fn explore(&mut self, view: View, memory: &Memory) -> Option<Action> {
        let floating = view.is(Condition::Levitating);
        let wanted_at = |pos: Pos| {
            let mut here = view.loot_where(move |at| at == pos);
            !floating
                && here.any(|it| {
                    it.fits && memory.wants(&it) && !it.is_weighty && it.loot != LootView::Prize
                })
        };
        if wanted_at(view.pos()) {
            return Some(Action::PickUp);
        }
        let still_wanted = self
            .path
            .first()
            .is_some_and(|&goal| is_frontier(view.chart(), goal) || wanted_at(goal));
        let nothing_new = self.loot_known == view.loot_count();
        self.loot_known = view.loot_count();
        let was_travelling = self.travelling_to.take().is_some();
        if !was_travelling
            && still_wanted
            && nothing_new
            && let Some(dir) = self.follow(view)
        {
            return Some(Action::Move(dir));
        }
        let loot: Vec<Pos> = view
            .loot()
            .map(|it| it.pos)
            .filter(|&pos| wanted_at(pos))
            .collect();
        let in_sight: Vec<Pos> = loot
            .iter()
            .copied()
            .filter(|&pos| view.chart().is_lit(pos))
            .collect();
        // Stepping on the prize can end the run, so exploring never does.
        let prize = prize(view);
        let planned = (!in_sight.is_empty()
            && self.plan(view, prize, |pos| in_sight.contains(&pos)))
            || self.plan(view, prize, |pos| {
                loot.contains(&pos) || is_frontier(view.chart(), pos)
            });
        self.follow(view).filter(|_| planned).map(Action::Move)
    }

    /// A step towards `goal`, or towards the known cell nearest to it.
    pub fn travel(&mut self, view: View, goal: Pos) -> Result<Dir, Stop> {
        if view.pos() == goal {
            return Err(Stop::Arrived);
        }
        let last_goal = self.travelling_to.replace(goal);
        if last_goal == Some(goal)
            && let Some(dir) = self.follow(view)
        {
            return Ok(dir);
        }
        if !self.plan(view, None, |pos| pos == goal) {
            // Ties go to the cell reached first, so arriving there ends the journey.
            let nearest = self
                .map
                .reached()
                .iter()
                .copied()
                .min_by_key(|pos| pos.distance_squared(goal));
            self.path = nearest
                .map(|pos| self.map.path_back(pos))
                .unwrap_or_default();
        }
        self.follow(view).ok_or_else(|| {
            self.obstacle(view, |pos| pos == goal)
                .unwrap_or(Stop::NoWay)
        })
    }

    /// With no safe way to the stairs, what lies between the hero and the ground not yet seen.
    pub fn what_hides_the_stairs(&mut self, view: View) -> Option<Stop> {
        let stairs = view.chart().find(Role::StairsDown);
        let is_open = stairs.is_some_and(|stairs| {
            stairs == view.pos() || self.plan(view, None, |pos| pos == stairs)
        });
        self.path.clear();
        self.obstacle(view, |pos| is_frontier(view.chart(), pos))
            .filter(|_| !is_open)
    }

    fn obstacle(&self, view: View, is_goal: impl Fn(Pos) -> bool) -> Option<Stop> {
        let opens_a_way = |daring: Daring| {
            Self {
                daring,
                ..Self::default()
            }
            .plan(view, prize(view), &is_goal)
        };
        let obstacles = [
            (Daring::Traps, Stop::TrapInTheWay),
            (Daring::PassingHarm, Stop::HarmInTheWay),
        ];
        obstacles
            .into_iter()
            .find(|&(daring, _)| daring > self.daring && opens_a_way(daring))
            .map(|(_, stop)| stop)
    }

    /// Finds a way to the nearest goal. It never enters the `forbidden` cell, and
    /// crosses the prize, or a trap where it dares to, only if it must.
    fn plan(&mut self, view: View, forbidden: Option<Pos>, is_goal: impl Fn(Pos) -> bool) -> bool {
        let traps: Vec<Pos> = view.traps().into_iter().map(|(pos, _)| pos).collect();
        let barred: Vec<Pos> = traps
            .iter()
            .copied()
            .filter(|_| self.daring == Daring::Nothing)
            .chain(forbidden)
            .collect();
        let wide_berth: Vec<Pos> = traps
            .iter()
            .copied()
            .chain(prize(view))
            .chain(forbidden)
            .collect();
        let chart = view.chart();
        let terrain = &view.rules().terrain;
        let daring = self.daring;
        let may_pass =
            |tile: Tile| tile.is_open() && !terrain[tile.cell.ground].flags.intersects(Flags::HARM);
        let mut flood = |avoided: &[Pos]| {
            self.map.flood(chart.bounds(), view.pos(), i32::MAX, |pos| {
                match chart.tile(pos).is_safe() {
                    false if daring < Daring::PassingHarm || !may_pass(chart.tile(pos)) => {
                        Reach::Blocked
                    }
                    false if is_goal(pos) => Reach::Goal,
                    false => Reach::Open,
                    true if is_goal(pos) && !traps.contains(&pos) && forbidden != Some(pos) => {
                        Reach::Goal
                    }
                    true if avoided.contains(&pos) => Reach::Blocked,
                    true => footing(chart.tile(pos)),
                }
            })
        };
        let goal = flood(&wide_berth).or_else(|| {
            if wide_berth.len() > barred.len() {
                flood(&barred)
            } else {
                None
            }
        });
        self.path = goal
            .map(|goal| self.map.path_back(goal))
            .unwrap_or_default();
        goal.is_some()
    }

    fn follow(&mut self, view: View) -> Option<Dir> {
        let next = self.path.pop()?;
        let is_dared = self.daring == Daring::Traps && view.chart().tile(next).is_safe();
        let usable = next.distance(view.pos()) == 1 && (is_dared || view.is_safe_ground(next));
        view.pos().toward(next).filter(|_| usable)
    }
}

/// A step towards safe ground for a hero who is not on any, through nothing worse.
pub fn way_out(view: View) -> Option<Dir> {
    let chart = view.chart();
    let here = view.harm_at(view.pos());
    if chart.tile(view.pos()).is_safe() {
        return None;
    }
    let mut map = DistanceMap::default();
    let goal = map.flood(chart.bounds(), view.pos(), i32::MAX, |pos| {
        if view.is_safe_ground(pos) {
            Reach::Goal
        } else {
            let is_no_worse = view.harm_at(pos).is_none_or(|harm| Some(harm) == here);
            Reach::open_if(chart.tile(pos).is_open() && is_no_worse && !view.knows_trap_at(pos))
        }
    });
    view.pos().toward(map.path_back(goal?).pop()?)
}

/// Whether the hero can walk up to `pos`.
pub fn can_get_at(view: View, pos: Pos) -> bool {
    Route {
        daring: Daring::Traps,
        ..Route::default()
    }
    .plan(view, None, |at| at.distance(pos) <= 1)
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
#[inline]
pub fn is_frontier(chart: &KnownMap, pos: Pos) -> bool {
    pos.neighbors().iter().any(|&beside| {
        chart
            .tiles()
            .get(beside)
            .is_some_and(|tile| !tile.is_known())
    })
}

pub fn prize(view: View) -> Option<Pos> {
    let on_this_floor = view.depth() == view.rules().dungeon.floors;
    on_this_floor.then(|| {
        view.loot()
            .find(|it| it.loot == LootView::Prize)
            .map(|it| it.pos)
    })?
}
