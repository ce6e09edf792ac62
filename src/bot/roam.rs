//! What to do on a floor in peace: pick fights, gather, explore, shop, move on.

use super::appraise::{least_valued, value};
use super::foe::{Foe, usual_cost};
use super::walker::{self, Daring, Walker, can_reach_the_floor};
use super::{shop, tactics};
use crate::autopilot::is_frontier;
use crate::game::{Action, Event, HeroView, LootView, SeenLoot, View};
use crate::grid::Pos;
use crate::rules::{Condition, Role, Trait};
use crate::world::Mood;

/// A monster that costs less than this share of the hit points left is killed for the experience.
const EASY_PREY: f64 = 0.35;
/// And one that carries fine gear, at this share.
const RICH_PREY: f64 = 0.8;
/// Where the usual monster costs more than this share of all hit points, the stairs come first.
const TOO_DEEP: f64 = 0.3;

/// The bot's memory of the floor that it is on.
#[derive(Clone, Debug, Default)]
pub struct Roam {
    pub walker: Walker,
    is_too_deep: bool,
    /// Where a monster worth killing was last seen.
    prey: Option<Pos>,
    /// Where loot worth fetching lies, and how much loot was known when that was worked out.
    wanted: Vec<Pos>,
    loot_known: Option<usize>,
    is_explored: bool,
    has_no_errands: bool,
    /// The stalls and shrines that have been called at.
    visited: Vec<Pos>,
}

impl Roam {
    pub fn arrive(view: View, hero: &HeroView) -> Self {
        Self {
            is_too_deep: usual_cost(view, view.depth()) > TOO_DEEP * f64::from(hero.max_hp),
            ..Self::default()
        }
    }

    pub fn take_note(&mut self, events: &[Event]) {
        if !events.iter().all(is_everyday) {
            self.reconsider();
        }
    }

    /// Something has happened that may change what is worth fetching.
    fn reconsider(&mut self) {
        self.loot_known = None;
        self.is_explored = false;
        self.has_no_errands = false;
    }

    /// `bystanders` are the monsters in sight, none of them attacking.
    pub fn next(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        let mut errand = self.pick_fight(view, hero, bystanders);
        if !hero.has_prize {
            errand = errand
                .or_else(|| self.gather(view, hero))
                .or_else(|| self.run_errands(view, hero));
        }
        errand.or_else(|| self.walker.onward(view, hero))
    }

    fn pick_fight(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        let is_prey = |foe: &Foe| {
            let share = if foe.kind.fine_items > 0 {
                RICH_PREY
            } else {
                EASY_PREY
            };
            let is_cheap = foe.can_be_killed() && foe.cost() < share * f64::from(hero.hp);
            is_cheap
                && !hero.has_prize
                && !foe.kind.has(Trait::Aquatic)
                && !(foe.is_nasty() && (foe.seen.is_helpless() || foe.is_rooted()))
        };
        let is_still_there = |pos: Pos| {
            bystanders
                .iter()
                .any(|foe| foe.seen.pos == pos && !is_prey(foe))
        };
        if self
            .walker
            .stop_shunning(|pos| view.chart().is_lit(pos) && !is_still_there(pos))
        {
            self.reconsider();
        }
        for foe in bystanders
            .iter()
            .filter(|foe| !is_prey(foe) && (foe.seen.is_helpless() || foe.is_rooted()))
        {
            self.walker.shun(foe.seen.pos);
        }
        // Keeping to one prey stops the hero from dithering between two.
        let is_in_sight = |pos: Pos| {
            bystanders
                .iter()
                .any(|foe| foe.seen.pos == pos && is_prey(foe))
        };
        self.prey = self
            .prey
            .filter(|&pos| is_in_sight(pos) || (!view.chart().is_lit(pos) && pos != hero.pos));
        if let Some(foe) = bystanders
            .iter()
            .find(|foe| self.prey.is_none() && is_prey(foe))
        {
            if foe.seen.mood == Mood::Fleeing {
                return tactics::shoot(view, foe);
            }
            self.prey = Some(foe.seen.pos);
        }
        let prey = self.prey.take()?;
        let action = self.walker.step(view, Daring::Nothing, |pos| pos == prey)?;
        self.prey = Some(prey);
        Some(action)
    }

    fn gather(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        if self.loot_known != Some(view.loot_count()) {
            self.loot_known = Some(view.loot_count());
            let wanted = wanted_loot(view);
            if wanted != self.wanted {
                self.walker.forget_path();
                self.wanted = wanted;
                self.is_explored = false;
            }
        }
        if self.wanted.contains(&hero.pos) {
            self.reconsider();
            return pick_up(view);
        }
        if self.is_explored {
            return None;
        }
        let is_last = view.depth() == view.rules().dungeon.floors;
        let may_leave = (self.is_too_deep || is_last) && walker::exit(view, hero).is_some();
        let is_near = |pos: Pos| !may_leave || pos.distance(hero.pos) <= view.rules().sight.radius;
        let is_goal = |pos: Pos| {
            (self.wanted.contains(&pos) && is_near(pos))
                || (!may_leave && is_frontier(view.chart(), pos))
        };
        let action = self.walker.step(view, Daring::Nothing, is_goal);
        self.is_explored = action.is_none();
        action
    }

    /// Calls at each stall and shrine, and tries each lock and lever.
    fn run_errands(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        let is_open_for_trade = |pos: Pos| {
            let tile = view.chart().tile(pos);
            matches!(tile.role, Role::Stall | Role::Landmark)
                && tile.is_open()
                && !self.visited.contains(&pos)
        };
        if is_open_for_trade(hero.pos) {
            let action = shop::trade(view, hero).or_else(|| shop::pay_for_service(view, hero));
            self.visited.extend(action.is_none().then_some(hero.pos));
            return action.or_else(|| self.run_errands(view, hero));
        }
        let is_closed = |pos: Pos| !view.chart().tile(pos).is_open() && walker::opens(view, pos);
        let is_errand = |pos: Pos| is_open_for_trade(pos) || is_closed(pos);
        if self.has_no_errands
            || (hero.keys == 0 && !view.chart().landmarks().iter().any(|&pos| is_errand(pos)))
        {
            return None;
        }
        let action = self.walker.step(view, Daring::Nothing, is_errand);
        self.has_no_errands = action.is_none();
        action
    }
}

/// Whether it leaves the pack and the ways over the floor as they were.
pub fn is_everyday(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Spotted(_) | Woke(_) | Fled(_) | Surprised(_) | Attacked { .. } | Killed(_) | Dodged(_)
    ) || matches!(
        event,
        FoundGold(_) | PowerReady(_) | MetTerrain(_) | Announced { .. } | Invoked { .. }
    )
}

fn wanted_loot(view: View) -> Vec<Pos> {
    let least =
        std::cell::LazyCell::new(|| least_valued(view).map_or(f64::INFINITY, |(_, value)| value));
    let is_wanted = |it: &SeenLoot| match it.loot {
        _ if it.discarded || view.is(Condition::Levitating) => false,
        LootView::Gold | LootView::Key => true,
        LootView::Prize => false,
        LootView::Illusion(_) => it.fits,
        LootView::Item(item) => value(view, &item) > if it.fits { 0.0 } else { *least },
    };
    let worth = |it: &SeenLoot| {
        if let LootView::Item(item) = it.loot {
            value(view, &item)
        } else {
            0.0
        }
    };
    let (lent, free): (Vec<SeenLoot>, Vec<SeenLoot>) =
        view.loot().filter(is_wanted).partition(|it| it.is_weighty);
    let best_lent = lent
        .into_iter()
        .max_by(|a, b| worth(a).total_cmp(&worth(b)));
    free.into_iter().chain(best_lent).map(|it| it.pos).collect()
}

/// Makes room first, if need be.
fn pick_up(view: View) -> Option<Action> {
    let here = view.pos();
    if !can_reach_the_floor(view) {
        Some(Action::Wait)
    } else if view
        .loot_where(move |pos| pos == here)
        .any(|it| it.fits && !it.discarded)
    {
        Some(Action::PickUp)
    } else {
        least_valued(view).map(|(slot, _)| Action::Drop(slot))
    }
}
