//! Looks after the pack while nothing attacks: eating, equipping, identifying and trying things.

use std::cell::LazyCell;

use super::build::Build;
use super::effects::is_lasting_gain;
use super::enchanting;
use super::items::{
    can_use, is_known_cursed, is_nourishing, is_safe_on_self, kind_of, meal_count, needs_mending,
    safely_gives, usable_items, use_item, wears_cursed_gear,
};
use crate::game::{Action, HeroView, ItemView, View};
use crate::rules::{Effect, ItemClass, ItemKind, TerrainRole};
use crate::world::{HungerLevel, Slot};

/// A change of gear takes time and may bring a curse, so it has to improve the rating this much.
const WORTH_CHANGING_GEAR: f64 = 0.25;
/// Unknown gear that loses no more than this may well be better, once its enchantment is known.
const WORTH_IDENTIFYING: f64 = -1.5;
/// A ring that burns food is put on only with at least this many meals in the pack.
const MEALS_FOR_HUNGRY_RING: u32 = 2;

/// Does the most useful thing that there is to do with the pack.
pub fn manage(view: View, hero: &HeroView) -> Option<Action> {
    if hero.free_identifications > 0
        && let Some(slot) = best_to_identify(view)
    {
        return Some(Action::Identify(slot));
    }
    take_off_hungry_ring(view, hero)
        .or_else(|| upgrade_gear(view))
        .or_else(|| enchanting::place(view, hero))
        .or_else(|| use_helpful_item(view, hero))
        .or_else(|| try_unknown_item(view, hero))
}

/// Takes the perk that adds most to the build, if one is due.
pub fn choose_perk(view: View) -> Option<Action> {
    let choices = view.perk_choices();
    if choices.is_empty() {
        return None;
    }
    let build = Build::of(view);
    let (perk, _) = choices
        .into_iter()
        .map(|perk| (perk, build.gain_from_perk(perk)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(Action::Perk(perk))
}

/// Eats if the hero is hungry. Food that does harm is eaten last.
pub fn eat_if_hungry(view: View, hero: &HeroView) -> Option<Action> {
    if hero.hunger == HungerLevel::Fed {
        return None;
    }
    let food = || usable_items(view).filter(|(_, kind)| is_nourishing(kind));
    let safe_food = food().find(|(_, kind)| is_safe_on_self(kind));
    let (slot, kind) = safe_food.or_else(|| food().next())?;
    Some(use_item(slot, kind.class, hero.pos))
}

/// Returns the item that is most worth identifying, if any is.
pub fn best_to_identify(view: View) -> Option<Slot> {
    let build = LazyCell::new(|| Build::of(view));
    let (_, slot) = view
        .pack()
        .filter(|(_, item)| !item.is_fully_known())
        .filter_map(|(slot, item)| Some((identify_priority(view, &build, &item)?, slot)))
        .max()?;
    Some(slot)
}

/// A higher number comes first. Potions rank low and scrolls not at all, as use identifies them.
fn identify_priority(view: View, build: &Build, item: &ItemView) -> Option<u32> {
    match (item.class, kind_of(item, view.rules())) {
        (ItemClass::Armor | ItemClass::Weapon, Some(_))
            if item.gear.is_none() && build.gain_from_gear(item) > WORTH_IDENTIFYING =>
        {
            Some(4)
        }
        (ItemClass::Ring, kind) if kind.is_none_or(|kind| kind.boosts.is_some()) => Some(3),
        (ItemClass::Wand, None) => Some(2),
        (ItemClass::Potion, None) => Some(1),
        _ => None,
    }
}

/// Whether the kind is a ring that makes the hero need more food.
fn is_hungry_ring(view: View, kind: &ItemKind) -> bool {
    view.rules().hunger.enabled && kind.class == ItemClass::Ring && kind.hunger > 0
}

/// Takes off a ring that burns food once the hero is hungry and has nothing left to eat.
fn take_off_hungry_ring(view: View, hero: &HeroView) -> Option<Action> {
    if hero.hunger == HungerLevel::Fed || meal_count(view) > 0 {
        return None;
    }
    let (slot, _) = view.equipped().find(|(_, item)| {
        let kind = kind_of(item, view.rules());
        !is_known_cursed(item) && kind.is_some_and(|kind| is_hungry_ring(view, kind))
    })?;
    Some(Action::Unequip(slot))
}

/// A step towards better gear.
struct Upgrade {
    action: Action,
    improvement: f64,
}

fn upgrade_gear(view: View) -> Option<Action> {
    if enchanting::is_moving(view, &view.hero()) {
        return None;
    }
    let build = LazyCell::new(|| Build::of(view));
    let best = view
        .pack()
        .filter(|(_, item)| item.class.is_gear() && item.gear.is_none())
        .filter_map(|(slot, item)| upgrade_to(view, &build, slot, &item))
        .max_by(|a, b| a.improvement.total_cmp(&b.improvement))?;
    Some(best.action)
}

/// Returns the next step of changing to the spare item in `slot`, if the change is worth making.
fn upgrade_to(view: View, build: &Build, slot: Slot, item: &ItemView) -> Option<Upgrade> {
    let kind = kind_of(item, view.rules())?;
    if kind.cursed || is_known_cursed(item) {
        return None;
    }
    if is_hungry_ring(view, kind) && meal_count(view) < MEALS_FOR_HUNGRY_RING {
        return None;
    }
    let change = build.change_to(item)?;
    if change.gain < WORTH_CHANGING_GEAR {
        return None;
    }

    let action = match change.replaces {
        Some(worn) if is_known_cursed(&view.item(worn)?) => return None,
        // Other gear is swapped in one action, but a ring needs a free finger first.
        Some(worn) if kind.class == ItemClass::Ring => Action::Unequip(worn),
        _ => Action::Equip(slot),
    };
    Some(Upgrade {
        action,
        improvement: change.gain,
    })
}

/// Uses an item that does good now, and would do no more good later.
fn use_helpful_item(view: View, hero: &HeroView) -> Option<Action> {
    let helps_now = |effect: Effect| match effect {
        Effect::Identify => hero.free_identifications == 0 && best_to_identify(view).is_some(),
        Effect::RestoreStrength => hero.strength_lost > 0,
        Effect::Mend => needs_mending(view),
        Effect::RemoveCurse => wears_cursed_gear(view),
        Effect::MapFloor => is_worth_mapping(view, hero),
        _ => is_lasting_gain(effect),
    };
    let (slot, kind) = usable_items(view)
        .find(|(_, kind)| safely_gives(kind, helps_now) && !is_nourishing(kind))?;
    Some(use_item(slot, kind.class, hero.pos))
}

/// Maps are saved for the deepest quarter of the dungeon, where a search for the stairs costs most.
fn is_worth_mapping(view: View, hero: &HeroView) -> bool {
    let floors = view.rules().dungeon.floors;
    let is_deep = (floors * 3 / 4..floors).contains(&view.depth());
    is_deep
        && !hero.has_prize
        && view
            .known_map()
            .find_landmark(TerrainRole::StairsDown)
            .is_none()
}

/// Tries an unknown potion or scroll, at a moment when a bad one would do least harm.
fn try_unknown_item(view: View, hero: &HeroView) -> Option<Action> {
    let is_healthy = hero.hp >= hero.max_hp - hero.max_hp / 5;
    let is_impaired = view
        .conditions()
        .any(|(condition, _)| condition.is_harmful());
    if !is_healthy || is_impaired || !view.enemies().is_empty() {
        return None;
    }
    item_to_try(view).map(Action::Use)
}

/// Returns a potion or scroll of unknown kind.
pub fn item_to_try(view: View) -> Option<Slot> {
    let (slot, _) = view.pack().find(|(_, item)| {
        item.kind.is_none() && item.class != ItemClass::Wand && can_use(view, item)
    })?;
    Some(slot)
}
