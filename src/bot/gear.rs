//! Rates weapons, armor and rings, so that two items for the same place can be compared.
//!
//! Weapons are rated roughly in damage for each attack, and the others in points of armor.

use super::effects::base_damage;
use super::items::{expected_healing, harms_user, kind_of};
use crate::game::{ItemView, View};
use crate::rules::{ItemKind, Stat, Talent};
use crate::world::{EquipSlot, Slot};

/// The enchantment assumed for unidentified gear. It is negative because the gear may be cursed.
const UNKNOWN_BONUS: f64 = -0.4;
/// The damage that the hero is assumed to add to any weapon.
const HERO_DAMAGE_BONUS: f64 = 2.0;
/// The damage assumed for the missiles of any bow.
const BOW_DAMAGE: f64 = 3.0;
/// The share by which a point to hit raises a weapon's rating.
const WEAPON_GAIN_PER_HIT_BONUS: f64 = 0.06;
/// The share by which a point of extras raises a weapon's rating.
const WEAPON_GAIN_PER_EXTRA: f64 = 0.1;
const RUNE_RATING: f64 = 1.5;
/// The rating of one point of each stat that gear can change.
const STAT_RATINGS: [(Stat, f64); 4] = [
    (Stat::Speed, 0.1),
    (Stat::Noise, -0.25),
    (Stat::Sneak, 0.012),
    (Stat::Hit, 0.4),
];

/// An equipped item, with its rating.
pub struct WornItem {
    pub slot: Slot,
    pub item: ItemView,
    rating: f64,
}

/// Returns how much better the item is than what the hero has in its place.
pub fn improvement(view: View, item: &ItemView, kind: &ItemKind) -> f64 {
    let player = &view.rules().player;
    let Some(gear) = EquipSlot::for_kind(kind) else {
        return 0.0;
    };
    if gear == EquipSlot::Ring && player.rings == 0 {
        return 0.0;
    }
    let current_rating = match item_to_replace(view, gear) {
        Some(worn) => worn.rating,
        None if gear == EquipSlot::Weapon => player.fists.mean() + HERO_DAMAGE_BONUS,
        None => 0.0,
    };
    rating(item, kind) - current_rating
}

/// Returns the worst item that is worn as `gear`, or `None` if there is a free place.
pub fn item_to_replace(view: View, gear: EquipSlot) -> Option<WornItem> {
    let mut worn = Vec::new();
    for (slot, item) in view.equipped() {
        if item.gear == Some(gear) {
            let rating = kind_of(&item, view.rules()).map_or(0.0, |kind| rating(&item, kind));
            worn.push(WornItem { slot, item, rating });
        }
    }
    let places = match gear {
        EquipSlot::Ring => view.rules().player.rings,
        EquipSlot::Weapon | EquipSlot::Bow | EquipSlot::Armor => 1,
    };
    if worn.len() < places {
        return None;
    }
    worn.into_iter()
        .min_by(|a, b| a.rating.total_cmp(&b.rating))
}

fn rating(item: &ItemView, kind: &ItemKind) -> f64 {
    match EquipSlot::for_kind(kind) {
        Some(EquipSlot::Weapon) => {
            let damage = kind.damage.mean() + base_damage(&kind.effects);
            attack_rating(item, damage) * (1.0 + WEAPON_GAIN_PER_EXTRA * extras(item, kind))
        }
        Some(EquipSlot::Bow) => attack_rating(item, BOW_DAMAGE),
        Some(EquipSlot::Armor | EquipSlot::Ring) if harms_user(kind) => 0.0,
        Some(EquipSlot::Armor) => f64::from(kind.armor) + enchantment(item) + extras(item, kind),
        Some(EquipSlot::Ring) => ring_rating(item, kind),
        None => 0.0,
    }
}

fn enchantment(item: &ItemView) -> f64 {
    item.detail
        .map_or(UNKNOWN_BONUS, |detail| detail.bonus.into())
}

/// Rates an attack with a weapon that does `damage` before its enchantment.
fn attack_rating(item: &ItemView, damage: f64) -> f64 {
    let damage_bonus = item.detail.map_or(0, |detail| detail.damage_bonus);
    let accuracy = 1.0 + WEAPON_GAIN_PER_HIT_BONUS * enchantment(item);
    (damage + f64::from(damage_bonus) + HERO_DAMAGE_BONUS) * accuracy
}

/// Rates the stats, talents, abilities and rune of a weapon or armor, in points of armor.
fn extras(item: &ItemView, kind: &ItemKind) -> f64 {
    let stats: f64 = STAT_RATINGS
        .into_iter()
        .map(|(stat, per_point)| per_point * f64::from(kind.stats.of(stat)))
        .sum();
    let specials = (kind.powers.len() + kind.abilities.len()) as f64;
    let rune = if item.rune.is_some() {
        RUNE_RATING
    } else {
        0.0
    };
    stats + specials + rune
}

fn ring_rating(item: &ItemView, kind: &ItemKind) -> f64 {
    let quietness = -0.5 * f64::from(kind.stats.of(Stat::Noise));
    let per_point = match kind.boosts {
        Some(Stat::Armor | Stat::Damage) => 1.0,
        Some(Stat::Strength | Stat::Hit) => 0.7,
        _ => 0.0,
    };
    let boost = per_point * enchantment(item);
    let talents: f64 = kind.powers.iter().copied().map(talent_rating).sum();
    let regeneration = 2.0 * expected_healing(kind, 1);
    let food_saved = if kind.hunger < 0 { 0.5 } else { 0.0 };
    quietness + boost + talents + regeneration + food_saved
}

fn talent_rating(talent: Talent) -> f64 {
    match talent {
        Talent::Stealth => 2.0,
        Talent::Rustproof | Talent::SeeInvisible => 0.8,
        _ => 0.3,
    }
}
