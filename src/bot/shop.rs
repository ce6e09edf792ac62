//! Spends gold at stalls and shrines.

use super::appraise::{WORTH_BUYING, least_valued, magic_value, value};
use super::build::Build;
use super::effects::is_lasting_gain;
use super::enchanting;
use super::inventory::best_to_identify;
use super::items::{is_nourishing, kind_of, meal_count, needs_mending, wears_cursed_gear};
use crate::game::{Action, HeroView, ItemView, View};
use crate::rules::{Effect, EffectRoll, ItemClass, ItemKind, Service};

/// With this many meals in the pack, gold is better spent on something else.
const ENOUGH_MEALS: u32 = 4;
/// A service has to add more than this many points to the build.
const WORTH_PAYING_FOR: f64 = 0.1;
/// The points for putting right what is cursed, drained or used up.
const REPAIR_POINTS: f64 = 0.5;
/// A ware is worth this much more if the hero has none, half of it with one, and so on.
const SCARCITY_VALUE: f64 = 20.0;
/// A refill is bought for at least this many good wands.
const WANDS_WORTH_REFILLING: usize = 2;
/// A wand with at most this many charges could do with more.
const FEW_CHARGES: u32 = 3;

/// Does the next piece of business with the merchant, if the hero stands at a stall.
pub fn trade(view: View, hero: &HeroView) -> Option<Action> {
    let stock = view.stock()?;
    enchanting::move_to_better_gear(view, hero)
        .or_else(|| buy_best_item(view, hero, &stock))
        .or_else(|| pay_for_service(view, hero))
        .or_else(|| pay_to_identify(view, hero))
}

/// Buys the most valuable item that the hero can afford, or first makes room for it.
/// `stock` holds each item with its price.
fn buy_best_item(view: View, hero: &HeroView, stock: &[(ItemView, u64)]) -> Option<Action> {
    let is_surplus_food = |item: &ItemView| {
        kind_of(item, view.rules()).is_some_and(is_nourishing) && meal_count(view) >= ENOUGH_MEALS
    };
    let build = Build::of(view);
    let urgency = |(index, value): (usize, f64)| value + value_of_scarcity(view, &stock[index].0);
    let (index, best_value) = stock
        .iter()
        .enumerate()
        .filter(|(_, (item, price))| *price <= hero.gold && !is_surplus_food(item))
        .map(|(index, (item, _))| (index, value(view, &build, item)))
        .filter(|&(_, value)| value >= WORTH_BUYING)
        .max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))?;

    let (item, _) = &stock[index];
    if has_room_for(view, item) {
        return Some(Action::Buy(index));
    }
    let (slot, least_value) = least_valued(view, &build)?;
    (least_value < best_value).then_some(Action::Drop(slot))
}

/// Returns what an item is worth on top of its value, because the hero is short of its kind.
fn value_of_scarcity(view: View, ware: &ItemView) -> f64 {
    let is_kept_for_later = kind_of(ware, view.rules()).is_some_and(|kind| {
        !kind.class.is_gear() && !kind.effects.iter().any(|roll| is_lasting_gain(roll.effect))
    });
    if !is_kept_for_later {
        return 0.0;
    }
    let held = view.pack().filter(|(_, item)| item.kind == ware.kind);
    let count: f64 = held.map(|(_, item)| f64::from(item.count)).sum();
    SCARCITY_VALUE / (1.0 + count)
}

fn has_room_for(view: View, item: &ItemView) -> bool {
    if view.pack().count() < view.rules().player.pack_slots {
        return true;
    }
    let stacks = kind_of(item, view.rules()).is_some_and(ItemKind::stacks);
    let is_alike = |held: ItemView| held.kind == item.kind && held.detail == item.detail;
    stacks && view.pack().any(|(_, held)| is_alike(held))
}

/// Pays for the service that does most good, at the stall or shrine that the hero stands at.
pub fn pay_for_service(view: View, hero: &HeroView) -> Option<Action> {
    let build = Build::of(view);
    let (index, gain) = view
        .offers()
        .iter()
        .enumerate()
        .filter(|(_, offer)| offer.price <= hero.gold && !offer.is_sold)
        .map(|(index, offer)| (index, gain_from_service(view, &build, offer.service)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (gain > WORTH_PAYING_FOR).then_some(Action::Pay(index))
}

/// Returns the points that the service adds to the build.
fn gain_from_service(view: View, build: &Build, service: &Service) -> f64 {
    let gain = |roll: &EffectRoll| match roll.effect {
        Effect::Mend if needs_mending(view) => REPAIR_POINTS,
        Effect::RemoveCurse if wears_cursed_gear(view) => REPAIR_POINTS,
        Effect::Refill { .. } if count_wands_running_low(view) >= WANDS_WORTH_REFILLING => {
            REPAIR_POINTS
        }

        effect => build.gain_from_effect(effect),
    };
    let total: f64 = service.effects.iter().map(gain).sum();
    if service.gamble {
        total / service.effects.len().max(1) as f64
    } else {
        total
    }
}

fn count_wands_running_low(view: View) -> usize {
    let is_running_low = |item: &ItemView| {
        let is_good = kind_of(item, view.rules()).is_some_and(|kind| magic_value(kind) > 0.0);
        let has_few_charges = item
            .detail
            .is_some_and(|detail| detail.charges <= FEW_CHARGES);
        item.class == ItemClass::Wand && is_good && has_few_charges
    };
    view.pack().filter(|(_, item)| is_running_low(item)).count()
}

fn pay_to_identify(view: View, hero: &HeroView) -> Option<Action> {
    if hero.gold < u64::from(view.rules().merchant.identify_fee) {
        return None;
    }
    best_to_identify(view).map(Action::Identify)
}
