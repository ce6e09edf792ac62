//! Spends gold at stalls and shrines.

use super::appraise::{WORTH_BUYING, least_valued, value};
use super::effects::is_lasting_gain;
use super::inventory::best_to_identify;
use super::items::{is_nourishing, kind_of, meal_count, needs_mending, wears_cursed_gear};
use crate::game::{Action, HeroView, ItemView, View};
use crate::rules::{Effect, ItemKind};
use crate::world::EquipSlot;

/// With this many meals in the pack, gold is better spent on something else.
const ENOUGH_MEALS: u32 = 4;

/// Does the next piece of business with the merchant, if the hero stands at a stall.
pub fn trade(view: View, hero: &HeroView) -> Option<Action> {
    let stock = view.stock()?;
    buy_best_item(view, hero, &stock)
        .or_else(|| pay_for_service(view, hero))
        .or_else(|| pay_to_identify(view, hero))
}

/// Buys the most valuable item that the hero can afford, or first makes room for it.
/// `stock` holds each item with its price.
fn buy_best_item(view: View, hero: &HeroView, stock: &[(ItemView, u64)]) -> Option<Action> {
    let is_surplus_food = |item: &ItemView| {
        kind_of(item, view.rules()).is_some_and(is_nourishing) && meal_count(view) >= ENOUGH_MEALS
    };
    let (index, best_value) = stock
        .iter()
        .enumerate()
        .filter(|(_, (item, price))| *price <= hero.gold && !is_surplus_food(item))
        .map(|(index, (item, _))| (index, value(view, item)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    if best_value < WORTH_BUYING {
        return None;
    }

    let (item, _) = &stock[index];
    if has_room_for(view, item) {
        return Some(Action::Buy(index));
    }
    let (slot, least_value) = least_valued(view)?;
    (least_value < best_value).then_some(Action::Drop(slot))
}

fn has_room_for(view: View, item: &ItemView) -> bool {
    if view.pack().count() < view.rules().player.pack_slots {
        return true;
    }
    let stacks = kind_of(item, view.rules()).is_some_and(ItemKind::stacks);
    let is_alike = |held: ItemView| held.kind == item.kind && held.detail == item.detail;
    stacks && view.pack().any(|(_, held)| is_alike(held))
}

/// Pays for the first useful service of the stall or shrine that the hero stands at.
pub fn pay_for_service(view: View, hero: &HeroView) -> Option<Action> {
    let index = view.offers().iter().position(|offer| {
        let mut rolls = offer.service.effects.iter();
        offer.price <= hero.gold && rolls.any(|roll| is_useful_service(view, roll.effect))
    })?;
    Some(Action::Pay(index))
}

fn is_useful_service(view: View, effect: Effect) -> bool {
    let lacks_rune = |gear: EquipSlot| view.worn(gear).is_some_and(|(_, item)| item.rune.is_none());
    match effect {
        Effect::Mend => needs_mending(view),
        Effect::RemoveCurse => wears_cursed_gear(view),
        Effect::InscribeWeapon => lacks_rune(EquipSlot::Weapon),
        Effect::InscribeArmor => lacks_rune(EquipSlot::Armor),
        _ => is_lasting_gain(effect),
    }
}

fn pay_to_identify(view: View, hero: &HeroView) -> Option<Action> {
    if hero.gold < u64::from(view.rules().merchant.identify_fee) {
        return None;
    }
    best_to_identify(view).map(Action::Identify)
}
