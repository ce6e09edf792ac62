//! Decides what to do on a floor while nothing attacks: hunt, gather loot, explore, shop, move on.

use std::cell::LazyCell;

use super::appraise::{least_valued, value};
use super::build::Build;
use super::foe::{Foe, typical_cost};
use super::hero_state::can_reach_the_floor;
use super::navigator::{self, Navigator, Risk};
use super::{missiles, shop};
use crate::autopilot::{is_frontier, opens_when_bumped};
use crate::game::{Action, Event, HeroView, LootView, SeenLoot, View, Who};
use crate::grid::Pos;
use crate::rules::{Condition, MonsterTrait, TerrainRole};
use crate::world::Mood;

/// A monster is hunted for its experience if it costs less than this share of the hero's HP.
const MAX_PREY_COST: f64 = 0.35;
/// A monster that carries fine gear is hunted if it costs less than this share.
const MAX_RICH_PREY_COST: f64 = 0.8;
/// A floor is too dangerous to explore if its typical monster costs more than this share of the
/// hero's maximum HP.
const MAX_TYPICAL_COST: f64 = 0.3;

/// The bot's plans and memory for the floor that it is on.
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    pub navigator: Navigator,
    /// Whether to leave as soon as the way on is known.
    is_floor_too_dangerous: bool,
    /// Where a monster worth killing was last seen.
    prey: Option<Pos>,
    /// Where the loot that is worth fetching lies.
    wanted_loot: Vec<Pos>,
    /// How much loot was known when `wanted_loot` was worked out. `None` has it worked out anew.
    known_loot_count: Option<usize>,
    /// Whether the last search found no way to wanted loot or unseen ground.
    is_explored: bool,
    /// Whether the last search found no way to a stall, shrine, lock or lever.
    has_no_places_to_visit: bool,
    /// The stalls and shrines where the hero has no more business.
    visited_shops: Vec<Pos>,
}

impl Explorer {
    /// Starts on the floor that the hero has just reached, and judges how dangerous it is.
    pub fn for_new_floor(view: View, hero: &HeroView) -> Self {
        let max_cost = MAX_TYPICAL_COST * f64::from(hero.max_hp);
        Self {
            is_floor_too_dangerous: typical_cost(view, view.depth()) > max_cost,
            ..Self::default()
        }
    }

    pub fn observe(&mut self, events: &[Event]) {
        if events.iter().any(may_change_plans) {
            self.forget_conclusions();
        }
    }

    /// Has the searches repeated, because what is wanted or reachable may have changed.
    fn forget_conclusions(&mut self) {
        self.known_loot_count = None;
        self.is_explored = false;
        self.has_no_places_to_visit = false;
    }

    /// Chooses an action. `bystanders` are the monsters in sight, none of which is attacking.
    pub fn next(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        self.update_avoided_monsters(view, hero, bystanders);
        if let Some(action) = self.hunt(view, hero, bystanders) {
            return Some(action);
        }
        if hero.has_prize {
            return self.navigator.head_for_exit(view, hero);
        }
        self.gather_and_explore(view, hero)
            .or_else(|| self.visit_places(view, hero))
            .or_else(|| self.navigator.head_for_exit(view, hero))
    }

    /// Tells the navigator to keep away from the monsters that stay put and are not worth a fight.
    fn update_avoided_monsters(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) {
        let dangerous = || bystanders.iter().filter(|foe| !is_prey(foe, hero));

        let has_gone =
            |pos: Pos| view.known_map().is_in_sight(pos) && dangerous().all(|foe| foe.pos() != pos);
        let avoided_before = self.navigator.avoided_monsters.len();
        self.navigator
            .avoided_monsters
            .retain(|&pos| !has_gone(pos));
        if self.navigator.avoided_monsters.len() < avoided_before {
            self.forget_conclusions();
        }

        for foe in dangerous().filter(|foe| stays_put(foe)) {
            self.navigator.avoid_monster_at(foe.pos());
        }
    }

    /// Goes after a monster that is worth killing. It keeps to one,
    /// so as not to dither between two.
    fn hunt(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        let prey_in_sight = || bystanders.iter().filter(|foe| is_prey(foe, hero));
        let may_still_be_there = |pos: Pos| {
            let is_out_of_sight = !view.known_map().is_in_sight(pos) && pos != hero.pos;
            is_out_of_sight || prey_in_sight().any(|foe| foe.pos() == pos)
        };

        let prey = match self.prey.take() {
            Some(pos) if may_still_be_there(pos) => pos,
            _ => {
                let foe = prey_in_sight().next()?;
                if foe.seen.mood == Mood::Fleeing {
                    return missiles::shoot(view, foe);
                }
                foe.pos()
            }
        };
        let action = self.navigator.step(view, Risk::None, |pos| pos == prey)?;
        self.prey = Some(prey);
        Some(action)
    }

    /// Picks up wanted loot, or steps towards the nearest such loot or unseen ground.
    fn gather_and_explore(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        self.update_wanted_loot(view);
        if self.wanted_loot.contains(&hero.pos) {
            self.forget_conclusions();
            return pick_up(view);
        }
        if self.is_explored {
            return None;
        }

        let is_last_floor = view.depth() == view.rules().dungeon.floors;
        let is_leaving = (self.is_floor_too_dangerous || is_last_floor)
            && navigator::find_exit(view, hero).is_some();
        let is_goal = |pos: Pos| {
            let has_wanted_loot = self.wanted_loot.contains(&pos);
            if is_leaving {
                has_wanted_loot && pos.distance(hero.pos) <= view.rules().sight.radius
            } else {
                has_wanted_loot || is_frontier(view.known_map(), pos)
            }
        };
        let action = self.navigator.step(view, Risk::None, is_goal);
        self.is_explored = action.is_none();
        action
    }

    fn update_wanted_loot(&mut self, view: View) {
        if self.known_loot_count == Some(view.loot_count()) {
            return;
        }
        self.known_loot_count = Some(view.loot_count());
        let wanted_loot = find_wanted_loot(view);
        if wanted_loot != self.wanted_loot {
            self.wanted_loot = wanted_loot;
            self.navigator.forget_path();
            self.is_explored = false;
        }
    }

    /// Does business at each stall and shrine, and opens each lock and lever.
    fn visit_places(&mut self, view: View, hero: &HeroView) -> Option<Action> {
        if is_shop(view, hero.pos) && !self.visited_shops.contains(&hero.pos) {
            let business = shop::trade(view, hero).or_else(|| shop::pay_for_service(view, hero));
            if business.is_some() {
                return business;
            }
            self.visited_shops.push(hero.pos);
        }
        if self.has_no_places_to_visit {
            return None;
        }

        let is_goal = |pos: Pos| {
            if view.known_map().tile(pos).is_open() {
                is_shop(view, pos) && !self.visited_shops.contains(&pos)
            } else {
                opens_when_bumped(view, pos)
            }
        };
        // Every goal but a lock is a landmark, so without a key this check can save a search.
        let landmarks = view.known_map().landmarks();
        if hero.keys == 0 && !landmarks.iter().any(|&pos| is_goal(pos)) {
            return None;
        }
        let action = self.navigator.step(view, Risk::None, is_goal);
        self.has_no_places_to_visit = action.is_none();
        action
    }
}

/// Whether the event may have changed the pack, or the ways over the floor.
pub fn may_change_plans(event: &Event) -> bool {
    !matches!(
        event,
        Event::Spotted(_)
            | Event::Woke(_)
            | Event::Fled(_)
            | Event::Surprised(_)
            | Event::Attacked { .. }
            | Event::Killed(..)
            | Event::Dodged(_)
            | Event::FoundGold(_)
            | Event::PowerReady(_)
            | Event::MetTerrain(_)
            | Event::Announced { .. }
            | Event::AbilityUsed { .. }
            | Event::Hurt { .. }
            | Event::Healed(..)
            | Event::Flew { .. }
            | Event::MissileHit { .. }
            | Event::Resisted(_)
            | Event::Quickened
            | Event::Appeared(_)
            | Event::Expired(_)
            | Event::LostTrail(_)
            | Event::StoodFast(_)
            | Event::Collided(_)
            | Event::Pushed(Who::Monster(..))
            | Event::ConditionBegan(Who::Monster(..), _)
            | Event::ConditionEnded(Who::Monster(..), _)
    )
}

/// Whether the foe will not come after the hero if it is left alone.
fn stays_put(foe: &Foe) -> bool {
    foe.seen.is_helpless() || foe.cannot_follow()
}

/// Whether it is worth starting a fight with the foe.
fn is_prey(foe: &Foe, hero: &HeroView) -> bool {
    let is_best_left_alone = foe.has_special_hit() && stays_put(foe);
    if hero.has_prize || foe.kind.has(MonsterTrait::Aquatic) || is_best_left_alone {
        return false;
    }
    let max_share = if foe.kind.fine_items > 0 {
        MAX_RICH_PREY_COST
    } else {
        MAX_PREY_COST
    };
    foe.can_be_killed() && foe.cost() < max_share * f64::from(hero.hp)
}

/// Whether `pos` is a stall or may be a shrine.
fn is_shop(view: View, pos: Pos) -> bool {
    let tile = view.known_map().tile(pos);
    matches!(tile.role, TerrainRole::Stall | TerrainRole::Landmark) && tile.is_open()
}

/// Lists where the loot lies that is worth fetching.
fn find_wanted_loot(view: View) -> Vec<Pos> {
    if view.is(Condition::Levitating) {
        return Vec::new();
    }
    let build = Build::of(view);
    // This is worked out only if some loot does not fit.
    let least_value = LazyCell::new(|| least_valued(view, &build).map(|(_, value)| value));
    let is_worth_room = |value: f64| least_value.is_some_and(|least| value > least);
    let (one_to_choose, mut wanted): (Vec<SeenLoot>, Vec<SeenLoot>) = view
        .loot()
        .filter(|seen| is_wanted(view, &build, seen, is_worth_room))
        .partition(|seen| seen.needs_pick_up);

    // Taking one item of a choice makes the others vanish, so only the best is wanted.
    let value_of = |seen: &SeenLoot| match seen.loot {
        LootView::Item(item) => value(view, &build, &item),
        _ => 0.0,
    };
    let choices = one_to_choose.into_iter();
    if let Some(best) = choices.max_by(|a, b| value_of(a).total_cmp(&value_of(b))) {
        wanted.push(best);
    }
    wanted.into_iter().map(|seen| seen.pos).collect()
}

fn is_wanted(
    view: View,
    build: &Build,
    seen: &SeenLoot,
    is_worth_room: impl Fn(f64) -> bool,
) -> bool {
    if seen.discarded {
        return false;
    }
    match seen.loot {
        LootView::Gold | LootView::Key => true,
        // The navigator fetches the prize, as the exit of the last floor.
        LootView::Prize => false,
        LootView::Illusion(_) => seen.fits,
        LootView::Item(item) if seen.fits => value(view, build, &item) > 0.0,
        LootView::Item(item) => is_worth_room(value(view, build, &item)),
    }
}

/// Picks up what lies here, or first drops the least valued item to make room for it.
fn pick_up(view: View) -> Option<Action> {
    if !can_reach_the_floor(view) {
        return Some(Action::Wait);
    }
    let here = view.pos();
    let mut loot_here = view.loot_where(move |pos| pos == here);
    if loot_here.any(|seen| seen.fits && !seen.discarded) {
        return Some(Action::PickUp);
    }
    let (slot, _) = least_valued(view, &Build::of(view))?;
    Some(Action::Drop(slot))
}
