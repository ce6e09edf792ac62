//! What it costs to use something up, as a chance of losing the run for want of it later.

use crate::bot::items::expected_healing;
use crate::game::View;
use crate::rules::{Ability, Effect, EffectRoll, ItemClass, ItemKind, Shape, WinCondition};
use crate::world::Slot;

// These are the prices of the last one in the pack. The more there are, the less each is worth.
const LAST_HEALING_PRICE: f64 = 0.3;
const LAST_RESCUE_PRICE: f64 = 0.15;
const LAST_AID_PRICE: f64 = 0.05;
const LAST_CHARGE_PRICE: f64 = 0.05;
const LAST_THROWN_POTION_PRICE: f64 = 0.003;
/// A missile can mostly be picked up again.
const MISSILE_PRICE: f64 = 0.0002;
const PRICE_PER_RECHARGE: f64 = 0.00003;
/// Items have their full price with this many floors to go, and never less than this share of it.
const FLOORS_OF_A_LONG_WAY: f64 = 30.0;
const SHARE_AT_THE_END: f64 = 0.2;
/// The charges assumed for a wand that is not fully identified.
const UNKNOWN_CHARGES: u32 = 2;

/// Counts how often the item in `slot` can still be used.
pub fn uses_left(view: View, slot: Slot) -> u32 {
    match view.item(slot) {
        Some(item) if item.class == ItemClass::Wand => {
            item.detail.map_or(UNKNOWN_CHARGES, |detail| detail.charges)
        }
        Some(item) => item.count,
        None => 0,
    }
}

/// Returns the price of drinking, reading, zapping or dropping the item.
pub fn of_using(view: View, slot: Slot, kind: &ItemKind) -> f64 {
    // An aid such as haste helps only if it is taken before the fight is lost.
    let is_condition = |roll: &EffectRoll| matches!(roll.effect, Effect::Inflict { .. });
    let last = if expected_healing(kind, 1) > 0.0 {
        LAST_HEALING_PRICE
    } else if kind.class == ItemClass::Wand && kind.delivery != Shape::User {
        LAST_CHARGE_PRICE
    } else if kind.effects.iter().any(is_condition) {
        LAST_AID_PRICE
    } else {
        LAST_RESCUE_PRICE
    };
    last * share_for_the_way_ahead(view) / f64::from(uses_left(view, slot).max(1))
}

/// The fewer floors are left, the less reason there is to keep anything.
fn share_for_the_way_ahead(view: View) -> f64 {
    let floors = view.rules().dungeon.floors;
    let floors_left = match view.rules().prize.win {
        WinCondition::PickUp => floors - view.depth(),
        WinCondition::CarryOut if view.hero().has_prize => view.depth(),
        WinCondition::CarryOut => 2 * floors - view.depth(),
    };
    (f64::from(floors_left) / FLOORS_OF_A_LONG_WAY).clamp(SHARE_AT_THE_END, 1.0)
}

pub fn of_throwing_potion(view: View, slot: Slot) -> f64 {
    LAST_THROWN_POTION_PRICE / f64::from(uses_left(view, slot).max(1))
}

pub fn of_missile() -> f64 {
    MISSILE_PRICE
}

pub fn of_power(power: &Ability) -> f64 {
    if power.once {
        LAST_AID_PRICE
    } else {
        PRICE_PER_RECHARGE * f64::from(power.cooldown)
    }
}
