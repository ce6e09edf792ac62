//! Spending gold at the merchant's stall.

use super::appraise::{VALUABLE, feeds, kind_of, least_valued, meals, value};
use super::chores::most_puzzling;
use crate::game::{Action, HeroView, ItemView, View};

/// With this many meals in the pack, gold is better spent on something else.
const ENOUGH_MEALS: u32 = 4;

/// `None` when there is no more business to do, or no stall underfoot.
pub fn trade(view: View, hero: &HeroView) -> Option<Action> {
    let rules = view.rules();
    let is_needed = |item: &ItemView| !kind_of(item, rules).is_some_and(feeds) || meals(view) < ENOUGH_MEALS;
    let stock = view.stock()?.into_iter().enumerate();
    let offers = stock.filter(|(_, (item, price))| *price <= hero.gold && is_needed(item));
    let valued = offers.map(|(index, (item, _))| (index, item, value(view, &item)));
    let best = valued.filter(|&(.., value)| value >= VALUABLE).max_by(|a, b| a.2.total_cmp(&b.2));
    let purchase = best.and_then(|(index, item, value)| {
        if has_room_for(view, &item) {
            Some(Action::Buy(index))
        } else {
            least_valued(view).filter(|&(_, least)| least < value).map(|(slot, _)| Action::Drop(slot))
        }
    });
    let can_pay_fee = hero.gold >= rules.merchant.identify_fee.into();
    purchase.or_else(|| most_puzzling(view).filter(|_| can_pay_fee).map(Action::Identify))
}

fn has_room_for(view: View, item: &ItemView) -> bool {
    let stacks = kind_of(item, view.rules()).is_some_and(|kind| kind.stacks());
    view.pack().count() < view.rules().player.pack_slots
        || (stacks && view.pack().any(|(_, held)| (held.kind, held.detail) == (item.kind, item.detail)))
}
