//! Spending gold at stalls and shrines.

use super::appraise::{
    VALUABLE, feeds, is_lasting_gain, kind_of, least_valued, meals, needs_mending, value,
};
use super::chores::most_puzzling;
use crate::game::{Action, HeroView, ItemView, View};
use crate::rules::Effect;
use crate::world::Gear;

/// With this many meals in the pack, gold is better spent on something else.
const ENOUGH_MEALS: u32 = 4;

/// `None` when there is no more business to do, or no stall underfoot.
pub fn trade(view: View, hero: &HeroView) -> Option<Action> {
    let rules = view.rules();
    let is_needed =
        |item: &ItemView| !kind_of(item, rules).is_some_and(feeds) || meals(view) < ENOUGH_MEALS;
    let stock = view.stock()?.into_iter().enumerate();
    let offers = stock.filter(|(_, (item, price))| *price <= hero.gold && is_needed(item));
    let valued = offers.map(|(index, (item, _))| (index, item, value(view, &item)));
    let best = valued
        .filter(|&(.., value)| value >= VALUABLE)
        .max_by(|a, b| a.2.total_cmp(&b.2));
    let purchase = best.and_then(|(index, item, value)| {
        if has_room_for(view, &item) {
            Some(Action::Buy(index))
        } else {
            least_valued(view)
                .filter(|&(_, least)| least < value)
                .map(|(slot, _)| Action::Drop(slot))
        }
    });
    let can_pay_fee = hero.gold >= rules.merchant.identify_fee.into();
    let identify = || {
        most_puzzling(view)
            .filter(|_| can_pay_fee)
            .map(Action::Identify)
    };
    purchase
        .or_else(|| pay_for_service(view, hero))
        .or_else(identify)
}

pub fn pay_for_service(view: View, hero: &HeroView) -> Option<Action> {
    let is_useful = |effect: Effect| match effect {
        Effect::Mend => needs_mending(view),
        Effect::RemoveCurse => view.equipped().any(|(_, item)| item.cursed == Some(true)),
        Effect::InscribeWeapon => view
            .worn(Gear::Weapon)
            .is_some_and(|(_, item)| item.rune.is_none()),
        Effect::InscribeArmor => view
            .worn(Gear::Armor)
            .is_some_and(|(_, item)| item.rune.is_none()),
        _ => is_lasting_gain(effect),
    };
    let mut offers = view.offers().into_iter();
    let wanted = offers.position(|it| {
        it.price <= hero.gold && it.service.effects.iter().any(|it| is_useful(it.effect))
    });
    wanted.map(Action::Pay)
}

fn has_room_for(view: View, item: &ItemView) -> bool {
    let stacks = kind_of(item, view.rules()).is_some_and(|kind| kind.stacks());
    view.pack().count() < view.rules().player.pack_slots
        || (stacks
            && view
                .pack()
                .any(|(_, held)| (held.kind, held.detail) == (item.kind, item.detail)))
}
