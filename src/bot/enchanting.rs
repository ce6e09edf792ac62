//! Decides where enchantments go, and when they are worth moving to other gear.

use super::build::Build;
use super::effects::mean_damage;
use crate::game::{Action, EnchantTarget, HeroView, ItemView, PowerView, View};
use crate::rules::{Effect, ItemClass, Rules};
use crate::world::{EquipSlot, Slot};

/// Gear has to add this many points to the build for the enchantments to be moved to it.
const WORTH_MOVING_FOR: f64 = 0.8;
/// The points for an enchantment on a power, for each point of its damage per point of recharge
/// and level of the hero.
const POINTS_PER_POWER_RATE: f64 = 4.0;
/// A bow's enchantment counts for this share of a melee weapon's, for a hero with arrows to spare.
const SHARE_FOR_A_BOW: f64 = 0.6;

/// Places an enchantment where it adds most, if the hero has one.
pub fn place(view: View, hero: &HeroView) -> Option<Action> {
    if hero.enchantments_due == 0 {
        return None;
    }
    let build = Build::of(view);
    let gain = |target: &EnchantTarget| match *target {
        EnchantTarget::Item(slot) => gain_for_item(view, &build, slot),
        EnchantTarget::Power(name) => {
            let power = view.powers().into_iter().find(|power| power.name == name);
            power.map_or(0.0, |power| gain_for_power(power, hero))
        }
    };
    let targets = view.enchant_targets().into_iter();
    let best = targets.max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
    Some(Action::Enchant(best))
}

fn gain_for_item(view: View, build: &Build, slot: Slot) -> f64 {
    match view.item(slot).and_then(|item| item.gear) {
        Some(EquipSlot::Bow) if view.ammunition().is_some() => {
            SHARE_FOR_A_BOW * build.gain_from_enchanting(EquipSlot::Weapon)
        }
        Some(place) => build.gain_from_enchanting(place),
        None => 0.0,
    }
}

/// Each further enchantment on a power counts for less, since a fight has only so many turns.
fn gain_for_power(power: PowerView, hero: &HeroView) -> f64 {
    let effects = power.ability.effects.iter();
    let damage: f64 = effects
        .map(|roll| mean_damage(roll.effect, hero.level))
        .sum();
    let rate = damage / f64::from(power.ability.cooldown.max(1)) / f64::from(hero.level.max(1));
    POINTS_PER_POWER_RATE * rate / (1.0 + f64::from(power.enchantments) / 4.0)
}

/// Returns the item as it would be with `count` more enchantments.
pub fn with_more(mut item: ItemView, count: u32, rules: &Rules) -> ItemView {
    let gains = &rules.enchanting;
    let detail = item.detail.get_or_insert_default();
    detail.enchantments += count;
    if item.class == ItemClass::Armor {
        detail.bonus += gains.armor * count as i32;
    } else {
        detail.bonus += gains.weapon_hit * count as i32;
        detail.damage_bonus += gains.weapon_damage * count as i32;
    }
    item
}

fn enchantments_on(item: &ItemView) -> u32 {
    item.detail.map_or(0, |detail| detail.enchantments)
}

/// Whether spare gear holds enchantments, or would be well worth moving some to.
pub fn is_worth_keeping(view: View, build: &Build, item: &ItemView) -> bool {
    let is_spare = item.gear.is_none();
    let waits_for_a_move =
        build.gain_from_gear(item) <= 0.0 && gain_after_move(view, build, item) > WORTH_MOVING_FOR;
    is_spare && (enchantments_on(item) > 0 || waits_for_a_move)
}

/// Returns the points that the item would add, with the enchantments of the one that it replaces.
fn gain_after_move(view: View, build: &Build, item: &ItemView) -> f64 {
    let replaced = build.change_to(item).and_then(|change| change.replaces);
    let replaced = replaced.and_then(|slot| view.item(slot));
    match replaced.map_or(0, |replaced| enchantments_on(&replaced)) {
        0 => 0.0,
        count => build.gain_from_gear(&with_more(*item, count, view.rules())),
    }
}

/// At a stall that moves enchantments: pays for that if spare gear holds some, or else first puts
/// on the gear that should get them.
pub fn move_to_better_gear(view: View, hero: &HeroView) -> Option<Action> {
    let index = view.offers().iter().position(|offer| {
        let mut effects = offer.service.effects.iter();
        let reclaims = effects.any(|roll| roll.effect == Effect::ReclaimEnchantments);
        reclaims && !offer.is_sold && offer.price <= hero.gold
    })?;
    let mut spare_gear = view.pack().collect::<Vec<_>>();
    spare_gear.retain(|(_, item)| item.class.is_gear() && item.gear.is_none());
    if spare_gear.iter().any(|(_, item)| enchantments_on(item) > 0) {
        return Some(Action::Pay(index));
    }

    let build = Build::of(view);
    let is_better = |item: &ItemView| gain_after_move(view, &build, item) > WORTH_MOVING_FOR;
    let (slot, _) = spare_gear.into_iter().find(|(_, item)| is_better(item))?;
    Some(Action::Equip(slot))
}

/// Whether the hero has just put on new gear at a stall, and is about to move enchantments to it.
pub fn is_moving(view: View, hero: &HeroView) -> bool {
    matches!(move_to_better_gear(view, hero), Some(Action::Pay(_)))
}
