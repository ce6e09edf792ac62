//! The review's sections about what the hero had at the end.

use super::section::ReviewRow;
use crate::game::{Cause, ItemView, Outcome, View};
use crate::rules::{Condition, Effect, ItemClass, ItemKind, Shape};
use crate::text::{MessageKind, capitalized, describe, names};
use crate::world::Slot;

/// Lists the items, powers and perks that might have saved a hero who died.
pub fn unused_means(view: View) -> Vec<ReviewRow> {
    let Some(Outcome::Died(cause)) = view.outcome() else {
        return Vec::new();
    };

    let mut rows = Vec::new();
    for (slot, item) in view.pack_revealed() {
        if might_have_helped(view, &item, cause)
            && let Some(purpose) = describe::item(view, &item).first()
        {
            let name = capitalized(&revealed_name(view, slot, &item));
            let row = ReviewRow::new(slot.0, format!("{name}. {purpose}"));
            rows.push(row.styled_as(MessageKind::Items));
        }
    }
    for power in view.powers() {
        if power.recharge_needed == 0 && cause != Cause::Hunger {
            let name = names::ability(power.name);
            rows.push(ReviewRow::new("", format!("Your power {name} was ready.")));
        }
    }
    if !view.perk_choices().is_empty() {
        rows.push(ReviewRow::new("", "A perk was waiting to be chosen."));
    }
    rows
}

fn might_have_helped(view: View, item: &ItemView, cause_of_death: Cause) -> bool {
    let Some(id) = item.kind else {
        return false;
    };
    let kind = &view.rules().items[&id];
    if cause_of_death == Cause::Hunger {
        return kind.class == ItemClass::Food;
    }
    let is_empty_wand =
        kind.class == ItemClass::Wand && item.detail.is_some_and(|detail| detail.charges == 0);
    !is_empty_wand && helps_in_a_fight(kind)
}

fn helps_in_a_fight(kind: &ItemKind) -> bool {
    if kind.class.is_gear() {
        return false;
    }
    let helps = if kind.delivery == Shape::User {
        saves_the_user
    } else {
        hinders_a_foe
    };
    kind.scares || kind.effects.iter().any(|roll| helps(roll.effect))
}

fn saves_the_user(effect: Effect) -> bool {
    match effect {
        Effect::Heal { .. }
        | Effect::Teleport
        | Effect::Fall
        | Effect::GainLevel
        | Effect::DrainLife
        | Effect::Blink { .. }
        | Effect::Summon { .. }
        | Effect::Distract => true,
        Effect::Inflict { condition, .. } => matches!(
            condition,
            Condition::Hasted | Condition::Invisible | Condition::ConfusingTouch
        ),
        _ => false,
    }
}

fn hinders_a_foe(effect: Effect) -> bool {
    match effect {
        Effect::Damage { .. }
        | Effect::Teleport
        | Effect::Polymorph
        | Effect::Cancel
        | Effect::Push { .. }
        | Effect::Lay { .. } => true,
        Effect::Inflict { condition, .. } => condition.is_harmful(),
        _ => false,
    }
}

/// Gives an item's real name, and also the one that the hero knew it by if that was different:
/// "potion of healing (your murky potion)".
fn revealed_name(view: View, slot: Slot, revealed: &ItemView) -> String {
    let name = names::item(revealed, view.rules());
    match view.item(slot) {
        Some(as_known) if as_known.kind.is_none() => {
            let known_name = names::single_item(as_known, view.rules());
            format!("{name} (your {known_name})")
        }
        _ => name,
    }
}

/// Lists the hero's class and numbers, gear, powers and perks.
pub fn build(view: View) -> Vec<ReviewRow> {
    let rules = view.rules();
    let gear: Vec<String> = view
        .pack_revealed()
        .iter()
        .filter(|(_, item)| item.gear.is_some())
        .map(|(_, item)| names::item(item, rules))
        .collect();
    let powers: Vec<String> = view
        .powers()
        .iter()
        .map(|power| names::ability(power.name))
        .collect();
    let perks: Vec<String> = view
        .perks()
        .iter()
        .map(|id| rules.perks[id].name.clone())
        .collect();

    let mut rows = vec![ReviewRow::new("Hero", class_and_numbers(view))];
    for (label, list) in [("Gear", gear), ("Powers", powers), ("Perks", perks)] {
        if !list.is_empty() {
            rows.push(ReviewRow::new(label, list.join(", ")));
        }
    }
    rows
}

fn class_and_numbers(view: View) -> String {
    let hero = view.hero();
    let numbers = format!(
        "Level {}, {} HP, strength {}, armor {}",
        hero.level,
        hero.max_hp,
        view.strength(),
        view.armor()
    );
    match view.class() {
        Some(id) => format!(
            "{}. {numbers}",
            capitalized(&view.rules().classes[&id].name)
        ),
        None => numbers,
    }
}

/// Lists the whole pack, with everything identified.
pub fn pack(view: View) -> Vec<ReviewRow> {
    view.pack_revealed()
        .into_iter()
        .map(|(slot, item)| ReviewRow::new(slot.0, revealed_name(view, slot, &item)))
        .collect()
}
