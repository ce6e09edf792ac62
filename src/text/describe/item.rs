//! Describes an item, as far as the hero knows it.

use super::ability::Owner;
use super::bonuses::bonus_sentences;
use super::effect::{dice_range, effects_sentence};
use super::push_flavor_text;
use crate::game::{ItemView, View};
use crate::rules::{ItemClass, ItemKind, Rules, Shape, Stat};
use crate::text::names;
use crate::world::EquipSlot;

const WARD_DESCRIPTION: &str =
    "Drop it, and no monster will enter or attack that cell. It crumbles if picked up again.";

/// Describes an item, with what matters most first.
pub fn item(view: View, item: &ItemView) -> Vec<String> {
    let rules = view.rules();
    let Some(id) = item.kind else {
        return vec![unidentified(item.class)];
    };
    let kind = &rules.items[&id];

    let mut lines = Vec::new();
    lines.extend(gear_numbers(item, kind, rules));
    lines.extend(comparison_with_equipped(view, item, kind));
    lines.extend(effects_sentence(
        &subject_of_effects(kind),
        &kind.effects,
        rules,
    ));
    lines.extend(effects_sentence("Thrown, it", &kind.splash, rules));
    lines.extend(bonus_sentences(kind.bonuses(id), Owner::Hero, rules));
    if let Some(rune) = item.rune {
        let bonuses = rules.runes[&rune].bonuses(rune);
        lines.extend(bonus_sentences(bonuses, Owner::Hero, rules));
    }

    lines.extend(enchantments_sentence(item, rules));
    if kind.scares {
        lines.push(WARD_DESCRIPTION.to_owned());
    }
    if kind.hunger != 0 && rules.hunger.enabled {
        let percent = kind.hunger.abs();
        let more_or_less = if kind.hunger > 0 { "more" } else { "less" };
        lines.push(format!("It makes you use {percent}% {more_or_less} food."));
    }
    if item.detail.is_some_and(|detail| detail.rustproof) {
        lines.push("It is rustproof.".to_owned());
    }
    if item.class.is_gear() && item.detail.is_none() {
        let unknown = match item.cursed {
            None => "It may be enchanted or cursed.",
            Some(_) => "It may be enchanted.",
        };
        lines.push(unknown.to_owned());
    }
    push_flavor_text(&mut lines, &kind.description);
    lines
}

/// Says what the item's enchantments give beyond the numbers in its name.
fn enchantments_sentence(item: &ItemView, rules: &Rules) -> Option<String> {
    let count = item.detail?.enchantments;
    let gains = &rules.enchanting;
    match item.class {
        _ if count == 0 => None,
        ItemClass::Armor => Some(format!(
            "Its enchantments take {}% off all damage.",
            count as i32 * gains.armor_soak
        )),
        ItemClass::Wand => Some(format!(
            "Its enchantments add {}% to its damage, and {} on every new floor.",
            count * gains.damage_percent,
            crate::text::counted(count * gains.wand_charges, "charge")
        )),
        _ => Some(format!(
            "It holds {}.",
            crate::text::counted(count, "enchantment")
        )),
    }
}

fn unidentified(class: ItemClass) -> String {
    let way_to_learn = if class == ItemClass::Ring {
        "Wear it for a while"
    } else {
        "Use it"
    };
    format!("You do not know what it does. {way_to_learn}, or have it identified.")
}

/// Gives a weapon's damage, an armor's protection, or what a ring adds.
fn gear_numbers(item: &ItemView, kind: &ItemKind, rules: &Rules) -> Option<String> {
    match kind.class {
        ItemClass::Weapon => Some(weapon_damage(kind, rules)),
        ItemClass::Armor => Some(format!("Armor {}.", armor_points(item, kind))),
        _ => kind.boosts.map(|boost| boost_sentence(item, boost)),
    }
}

fn weapon_damage(kind: &ItemKind, rules: &Rules) -> String {
    if let Some(missile) = kind.fires {
        let missile = &rules.items[&missile];
        let damage = dice_range(missile.thrown);
        return format!("It fires each {} for {damage} damage.", missile.name);
    }
    let in_melee = dice_range(kind.damage);
    let thrown = dice_range(kind.thrown);
    format!("It does {in_melee} damage, or {thrown} when thrown or shot.")
}

/// An enchantment counts only once the hero knows it.
fn armor_points(item: &ItemView, kind: &ItemKind) -> i32 {
    kind.armor + item.detail.map_or(0, |detail| detail.bonus)
}

fn boost_sentence(item: &ItemView, boost: Stat) -> String {
    let amount = match item.detail {
        Some(detail) => format!("{:+}", detail.bonus),
        None => "its enchantment".to_owned(),
    };
    let stat = match boost {
        Stat::Armor => "armor and resistance to magic",
        Stat::Strength => "strength",
        Stat::Hit => "accuracy",
        Stat::Damage => "damage",
        // The checks of the rules let a ring boost nothing else.
        _ => "stats",
    };
    format!("It adds {amount} to your {stat}.")
}

/// Compares a spare weapon or armor with the one in use.
fn comparison_with_equipped(view: View, item: &ItemView, kind: &ItemKind) -> Option<String> {
    if item.gear.is_some() {
        return None;
    }
    let gear = EquipSlot::for_kind(kind)?;
    let (_, worn) = view.worn(gear)?;
    let worn_kind = &view.rules().items[&worn.kind?];
    let (gain, unit) = match gear {
        EquipSlot::Armor => {
            let gain = armor_points(item, kind) - armor_points(&worn, worn_kind);
            (f64::from(gain), "armor")
        }
        EquipSlot::Weapon => {
            let gain = mean_damage(item, kind) - mean_damage(&worn, worn_kind);
            (gain, "damage per hit")
        }
        EquipSlot::Bow | EquipSlot::Ring => return None,
    };

    let worn = names::item(&worn, view.rules());
    if gain == 0.0 {
        return Some(format!("The same {unit} as your {worn}."));
    }
    let more_or_less = if gain > 0.0 { "more" } else { "less" };
    Some(format!(
        "{} {more_or_less} {unit} than your {worn}.",
        gain.abs()
    ))
}

fn mean_damage(item: &ItemView, kind: &ItemKind) -> f64 {
    let bonus = item.detail.map_or(0, |detail| detail.damage_bonus);
    kind.damage.mean() + f64::from(bonus)
}

/// Starts the sentence about the item's effects, by saying when they happen and to whom.
fn subject_of_effects(kind: &ItemKind) -> String {
    let range = kind.range;
    match (kind.class, kind.delivery) {
        (ItemClass::Weapon, _) => "Its hit".to_owned(),
        (ItemClass::Ring | ItemClass::Armor, _) => "Each turn it".to_owned(),
        (_, Shape::Burst) => format!("For each monster within {range} cells, it"),
        (_, Shape::Beam) => format!("Its beam, which reaches {range} cells,"),
        (_, Shape::Bolt) => format!("Its bolt, which bounces for {range} cells,"),
        _ => "It".to_owned(),
    }
}
