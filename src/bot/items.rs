//! Answers questions about the pack: what its items do, and which can be used now.

use super::effects::{EffectOnUser, chance_of, effect_on_user, mean_at_level};
use crate::game::{Action, ItemView, LootView, View};
use crate::grid::Pos;
use crate::rules::{Condition, Effect, EffectRoll, ItemClass, ItemKind, Rules, Shape};
use crate::world::Slot;

/// Mending is worth using once more than this much maximum HP has been drained.
const TOLERATED_DRAIN: i32 = 3;

/// Returns the item's kind, if the hero has identified it.
pub fn kind_of<'a>(item: &ItemView, rules: &'a Rules) -> Option<&'a ItemKind> {
    item.kind.map(|id| &rules.items[&id])
}

/// Lists the items of known kind that could be drunk, read, eaten or zapped now.
pub fn usable_items<'a>(view: View<'a>) -> impl Iterator<Item = (Slot, &'a ItemKind)> {
    view.pack()
        .filter(move |(_, item)| can_use(view, item))
        .filter_map(move |(slot, item)| Some((slot, kind_of(&item, view.rules())?)))
}

/// Whether the item could be drunk, read, eaten or zapped now, as far as the hero knows.
pub fn can_use(view: View, item: &ItemView) -> bool {
    match item.class {
        ItemClass::Potion | ItemClass::Food => true,
        ItemClass::Scroll => !view.is(Condition::Blind),
        ItemClass::Wand => item.detail.is_none_or(|detail| detail.charges > 0),
        ItemClass::Weapon | ItemClass::Armor | ItemClass::Ring => false,
    }
}

/// Makes the action that uses an item. Only a wand is aimed at `target`.
pub fn use_item(slot: Slot, class: ItemClass, target: Pos) -> Action {
    if class == ItemClass::Wand {
        Action::Zap(slot, target)
    } else {
        Action::Use(slot)
    }
}

pub fn is_known_cursed(item: &ItemView) -> bool {
    item.cursed == Some(true)
}

pub fn wears_cursed_gear(view: View) -> bool {
    view.equipped().any(|(_, item)| is_known_cursed(&item))
}

/// Whether the kind does something to its user, and nothing bad.
pub fn is_safe_on_self(kind: &ItemKind) -> bool {
    kind.delivery == Shape::User && !kind.effects.is_empty() && !harms_user(kind)
}

/// Whether the kind gives its user an effect that `is_wanted`, and nothing bad.
pub fn safely_gives(kind: &ItemKind, is_wanted: impl Fn(Effect) -> bool) -> bool {
    is_safe_on_self(kind) && kind.effects.iter().any(|roll| is_wanted(roll.effect))
}

pub fn harms_user(kind: &ItemKind) -> bool {
    kind.effects.iter().any(|roll| {
        // Gear that teleports does so at random moments.
        let teleports_unasked = roll.effect == Effect::Teleport && kind.class.is_gear();
        teleports_unasked || effect_on_user(roll.effect) == EffectOnUser::Harm
    })
}

/// Returns the HP that the kind heals for a hero of `level`. A kind that also harms counts as 0.
pub fn expected_healing(kind: &ItemKind, level: i32) -> f64 {
    if !is_safe_on_self(kind) {
        return 0.0;
    }
    let healing = |roll: &EffectRoll| match roll.effect {
        Effect::Heal {
            amount, per_level, ..
        } => mean_at_level(amount, per_level, level) * chance_of(roll),
        _ => 0.0,
    };
    kind.effects.iter().map(healing).sum()
}

pub fn is_nourishing(kind: &ItemKind) -> bool {
    let nourishes = |roll: &EffectRoll| matches!(roll.effect, Effect::Nourish { .. });
    kind.delivery == Shape::User && kind.effects.iter().any(nourishes)
}

/// Counts the things in the pack that are known to feed the hero.
pub fn meal_count(view: View) -> u32 {
    let mut meals: u32 = 0;
    for (_, item) in view.pack() {
        if !item.class.is_gear() && kind_of(&item, view.rules()).is_some_and(is_nourishing) {
            meals = meals.saturating_add(item.count);
        }
    }
    meals
}

/// Whether the hero has lost enough strength or maximum HP to be worth mending.
pub fn needs_mending(view: View) -> bool {
    let hero = view.hero();
    hero.strength_lost > 0 || hero.max_hp_lost > TOLERATED_DRAIN
}

/// Whether the kind is a ward, which keeps monsters off the cell where it lies.
pub fn is_ward(kind: &ItemKind) -> bool {
    kind.scares
}

pub fn is_on_ward(view: View) -> bool {
    let here = view.pos();
    view.loot_where(move |pos| pos == here).any(|seen| {
        matches!(seen.loot, LootView::Item(item) if kind_of(&item, view.rules()).is_some_and(is_ward))
    })
}
