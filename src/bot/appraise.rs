//! Says how much the hero wants to carry an item, from 0 for junk to 100 for food.

use super::build::Build;
use super::effects::{
    chance_of, damage_prevented_by, is_fighting_aid, is_lasting_gain, mean_at_level,
};
use super::enchanting;
use super::items::{can_use, harms_user, is_known_cursed, is_nourishing, kind_of};
use crate::game::{ItemView, View};
use crate::rules::{Condition, Effect, ItemClass, ItemKind, Shape};
use crate::world::Slot;

/// An item of at least this value is worth buying.
pub const WORTH_BUYING: f64 = 50.0;

const FOOD_VALUE: f64 = 100.0;
const UNIDENTIFIED_VALUE: f64 = 30.0;
/// The value of an item that keeps monsters off the cell where it lies.
const WARD_VALUE: f64 = 85.0;
/// The value of a potion that is meant to be thrown.
const SPLASH_VALUE: f64 = 20.0;
/// Damage that grows with level is valued as it would be at this level.
const TYPICAL_LEVEL: i32 = 10;

pub fn value(view: View, build: &Build, item: &ItemView) -> f64 {
    let Some(kind) = kind_of(item, view.rules()) else {
        return UNIDENTIFIED_VALUE;
    };
    if kind.class.is_gear() {
        gear_value(view, build, item, kind)
    } else if kind.class == ItemClass::Wand && !can_use(view, item) {
        0.0
    } else if is_nourishing(kind) && view.rules().hunger.enabled {
        FOOD_VALUE
    } else {
        magic_value(kind)
    }
}

/// Returns the slot and value of the least valued item that is not equipped.
pub fn least_valued(view: View, build: &Build) -> Option<(Slot, f64)> {
    view.pack()
        .filter(|(_, item)| item.gear.is_none())
        .map(|(slot, item)| (slot, value(view, build, &item)))
        .min_by(|(_, a), (_, b)| a.total_cmp(b))
}

fn gear_value(view: View, build: &Build, item: &ItemView, kind: &ItemKind) -> f64 {
    if is_known_cursed(item) || kind.cursed {
        return 0.0;
    }
    let improvement = build.gain_from_gear(item);
    if enchanting::is_worth_keeping(view, build, item) {
        WORTH_BUYING - 1.0
    } else if improvement > 0.0 {
        // A slight upgrade is worth carrying but not buying, and none is worth more than food.
        (WORTH_BUYING - 10.0 + 15.0 * improvement).min(FOOD_VALUE - 5.0)
    } else if kind.stacks() {
        // Missiles are never worth buying.
        (6.0 * kind.thrown.mean()).min(WORTH_BUYING - 1.0)
    } else if kind.class == ItemClass::Armor && improvement > -2.0 {
        // Armor that is nearly as good is a spare, in case the worn one rusts.
        20.0 + improvement
    } else if kind.class == ItemClass::Ring && item.detail.is_none() && kind.boosts.is_some() {
        // The ring may turn out to have a good enchantment.
        UNIDENTIFIED_VALUE
    } else {
        0.0
    }
}

/// Values a potion, scroll or wand by its best effect.
pub fn magic_value(kind: &ItemKind) -> f64 {
    let mut best = if kind.scares { WARD_VALUE } else { 0.0 };
    for roll in &kind.effects {
        let value = if kind.delivery != Shape::User {
            value_against_monster(roll.effect)
        } else if !kind.splash.is_empty() {
            SPLASH_VALUE
        } else if harms_user(kind) {
            0.0
        } else {
            value_on_hero(roll.effect)
        };
        best = best.max(value * chance_of(roll));
    }
    best
}

fn value_on_hero(effect: Effect) -> f64 {
    if is_lasting_gain(effect) {
        return 90.0;
    }
    match effect {
        Effect::Heal { .. } => 85.0,
        Effect::Teleport => 80.0,
        Effect::Summon { .. } => 60.0,
        Effect::Inflict { condition, .. } if is_fighting_aid(condition) => 55.0,
        Effect::RestoreStrength | Effect::Mend | Effect::Identify => 35.0,
        Effect::MapFloor
        | Effect::RemoveCurse
        | Effect::Inflict {
            condition: Condition::SeeInvisible,
            ..
        } => 25.0,
        _ => 0.0,
    }
}

fn value_against_monster(effect: Effect) -> f64 {
    match effect {
        Effect::Damage {
            amount, per_level, ..
        } => {
            let damage = mean_at_level(amount, per_level, TYPICAL_LEVEL);
            (30.0 + 2.0 * damage).min(90.0)
        }
        Effect::Teleport => 80.0,
        Effect::Inflict { condition, .. } if damage_prevented_by(condition) > 0.0 => 75.0,
        Effect::Polymorph => 60.0,
        _ => 0.0,
    }
}
