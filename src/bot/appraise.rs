//! What items are for and what they are worth, judged by their numbers and effects.

use super::foe::{chance_of, damage_of};
use crate::game::{ItemView, View};
use crate::rules::{
    Boost, Class, Condition, Delivery, Effect, EffectRoll, ItemKind, Rules, Stat, Talent,
};
use crate::world::{Gear, Slot};

/// Worth buying. Values run from 0, for junk, to about 100.
pub const VALUABLE: f64 = 50.0;

pub fn kind_of<'a>(item: &ItemView, rules: &'a Rules) -> Option<&'a ItemKind> {
    item.kind.map(|id| &rules.items[&id])
}

/// The items of known kind that could be drunk, read, eaten or zapped now.
pub fn usable<'a>(view: View<'a>) -> impl Iterator<Item = (Slot, &'a ItemKind)> {
    let ready = view.pack().filter(move |(_, item)| can_use(view, item));
    ready.filter_map(move |(slot, item)| Some((slot, kind_of(&item, view.rules())?)))
}

pub fn can_use(view: View, item: &ItemView) -> bool {
    match item.class {
        Class::Potion | Class::Food => true,
        Class::Scroll => !view.is(Condition::Blind),
        Class::Wand => item.detail.is_none_or(|detail| detail.charges > 0),
        Class::Weapon | Class::Armor | Class::Ring => false,
    }
}

/// Whether it does something `wanted` to its user, and nothing bad.
pub fn gives(kind: &ItemKind, wanted: impl Fn(Effect) -> bool) -> bool {
    kind.delivery == Delivery::User
        && kind.effects.iter().any(|roll| wanted(roll.effect))
        && !harms_user(kind)
}

pub fn healing(kind: &ItemKind, level: i32) -> f64 {
    let healed = |roll: &EffectRoll| match roll.effect {
        Effect::Heal {
            amount, per_level, ..
        } => (amount.mean() + per_level.mean() * f64::from(level)) * chance_of(roll),
        _ => 0.0,
    };
    if gives(kind, |_| true) {
        kind.effects.iter().map(healed).sum()
    } else {
        0.0
    }
}

pub fn feeds(kind: &ItemKind) -> bool {
    kind.delivery == Delivery::User
        && kind
            .effects
            .iter()
            .any(|roll| matches!(roll.effect, Effect::Nourish { .. }))
}

pub fn meals(view: View) -> u32 {
    let food = view.pack().filter(|(_, item)| {
        !item.class.is_gear() && kind_of(item, view.rules()).is_some_and(feeds)
    });
    food.fold(0, |meals, (_, item)| meals.saturating_add(item.count))
}

/// What an effect does to the hero who drinks, reads or wears it.
#[derive(PartialEq)]
enum Bearing {
    /// It lasts, so there is no reason to wait.
    Gain,
    Harm,
    /// It has its moment, or none that the bot knows of.
    Depends,
}

fn bearing(effect: Effect) -> Bearing {
    use Effect::*;
    match effect {
        GainStrength { .. } | GainLevel | GainXp { .. } | GainMaxHp { .. } | GainPerk => {
            Bearing::Gain
        }
        EnchantWeapon | EnchantArmor | ProtectArmor | InscribeWeapon | InscribeArmor => {
            Bearing::Gain
        }
        Inflict { condition, .. }
            if condition.is_harmful() || condition == Condition::Levitating =>
        {
            Bearing::Harm
        }
        Damage { .. } | LoseStrength { .. } | DrainLevel | DrainMaxHp { .. } | DrainLife | Rust => {
            Bearing::Harm
        }
        CreateMonster | Aggravate | Fall | Lay { .. } => Bearing::Harm,
        Heal { .. } | Inflict { .. } | Cure { .. } | Nourish { .. } | RestoreStrength | Mend => {
            Bearing::Depends
        }
        Recharge { .. }
        | Refill { .. }
        | RemoveCurse
        | GainGold { .. }
        | Quicken
        | Summon { .. } => Bearing::Depends,
        Detect { .. } | MapFloor | Search | Light | Identify | Transform { .. } => Bearing::Depends,
        Teleport | Blink { .. } | Pull | Swap | Push { .. } | Leap | Strike { .. } => {
            Bearing::Depends
        }
        Polymorph | Cancel | Split | Distract | Rouse | Expire => Bearing::Depends,
        Grab { .. } | StealGold { .. } | StealItem => Bearing::Depends,
    }
}

pub fn is_lasting_gain(effect: Effect) -> bool {
    bearing(effect) == Bearing::Gain
}

pub fn is_fighting_aid(condition: Condition) -> bool {
    matches!(condition, Condition::Hasted | Condition::ConfusingTouch)
}

fn harms_user(kind: &ItemKind) -> bool {
    let harms = |effect: Effect| {
        bearing(effect) == Bearing::Harm || (effect == Effect::Teleport && kind.class.is_gear())
    };
    kind.effects.iter().any(|roll| harms(roll.effect))
}

/// How good a piece of gear is, beside others for the same place. Unknown gear may be cursed.
pub fn rating(item: &ItemView, kind: &ItemKind) -> f64 {
    let (bonus, damage_bonus) = item.detail.map_or((-0.4, 0.0), |detail| {
        (f64::from(detail.bonus), f64::from(detail.damage_bonus))
    });
    let strike = |damage: f64| (damage + damage_bonus + 2.0) * (1.0 + 0.06 * bonus);
    match Gear::for_kind(kind) {
        Some(Gear::Weapon) => {
            strike(kind.damage.mean() + damage_of(&kind.effects)) * (1.0 + 0.1 * extras(item, kind))
        }
        Some(Gear::Bow) => strike(3.0),
        Some(Gear::Armor | Gear::Ring) if harms_user(kind) => 0.0,
        Some(Gear::Armor) => f64::from(kind.armor) + bonus + extras(item, kind),
        Some(Gear::Ring) => ring_rating(kind, bonus),
        None => 0.0,
    }
}

/// What a piece of gear has besides its plain numbers, in points of armour.
fn extras(item: &ItemView, kind: &ItemKind) -> f64 {
    let stats = [
        (Stat::Speed, 0.1),
        (Stat::Noise, -0.25),
        (Stat::Sneak, 0.012),
        (Stat::Hit, 0.4),
    ];
    let numbers: f64 = stats
        .into_iter()
        .map(|(stat, worth)| worth * f64::from(kind.stats.of(stat)))
        .sum();
    numbers
        + (kind.powers.len() + kind.abilities.len()) as f64
        + if item.rune.is_some() { 1.5 } else { 0.0 }
}

/// In points of armour.
fn ring_rating(kind: &ItemKind, bonus: f64) -> f64 {
    let per_point = kind.boosts.map_or(0.0, |boost| match boost {
        Boost::Armor | Boost::Damage => 1.0,
        Boost::Strength | Boost::Hit => 0.7,
    });
    let power = |power: &Talent| match power {
        Talent::Stealth => 2.0,
        Talent::Rustproof | Talent::SeeInvisible => 0.8,
        _ => 0.3,
    };
    let thrift = if kind.hunger < 0 { 0.5 } else { 0.0 };
    let quiet = -0.5 * f64::from(kind.stats.of(Stat::Noise));
    quiet
        + per_point * bonus
        + kind.powers.iter().map(power).sum::<f64>()
        + 2.0 * healing(kind, 1)
        + thrift
}

/// The worn item that `gear` would replace, with its rating. `None` if there is a place free.
pub fn rival(view: View, gear: Gear) -> Option<(Slot, ItemView, f64)> {
    let worn: Vec<(Slot, ItemView)> = view
        .equipped()
        .filter(|(_, item)| item.gear == Some(gear))
        .collect();
    let rated = |(slot, item)| {
        (
            slot,
            item,
            kind_of(&item, view.rules()).map_or(0.0, |kind| rating(&item, kind)),
        )
    };
    let places = if gear == Gear::Ring {
        view.rules().player.rings
    } else {
        1
    };
    worn.iter()
        .copied()
        .map(rated)
        .min_by(|a, b| a.2.total_cmp(&b.2))
        .filter(|_| worn.len() >= places)
}

/// By how much it beats what is worn in its place.
pub fn gain(view: View, item: &ItemView, kind: &ItemKind) -> f64 {
    let rules = view.rules();
    let Some(gear) =
        Gear::for_kind(kind).filter(|&gear| gear != Gear::Ring || rules.player.rings > 0)
    else {
        return 0.0;
    };
    let bare = if gear == Gear::Weapon {
        rules.player.fists.mean() + 2.0
    } else {
        0.0
    };
    rating(item, kind) - rival(view, gear).map_or(bare, |(_, _, rating)| rating)
}

/// How much the hero wants to carry it.
pub fn value(view: View, item: &ItemView) -> f64 {
    let Some(kind) = kind_of(item, view.rules()) else {
        return 30.0;
    };
    if kind.class.is_gear() {
        gear_value(view, item, kind)
    } else if kind.class == Class::Wand && !can_use(view, item) {
        0.0
    } else if feeds(kind) && view.rules().hunger.enabled {
        100.0
    } else {
        magic_value(kind)
    }
}

fn gear_value(view: View, item: &ItemView, kind: &ItemKind) -> f64 {
    let gain = gain(view, item, kind);
    if item.cursed == Some(true) || kind.cursed {
        0.0
    } else if gain > 0.0 {
        (VALUABLE - 10.0 + 15.0 * gain).min(95.0)
    } else if kind.stacks() {
        (6.0 * kind.thrown.mean()).min(VALUABLE - 1.0)
    } else if kind.class == Class::Armor && gain > -2.0 {
        // A spare, against rust.
        20.0 + gain
    } else if kind.class == Class::Ring && item.detail.is_none() && kind.boosts.is_some() {
        30.0
    } else {
        0.0
    }
}

fn magic_value(kind: &ItemKind) -> f64 {
    let on_hero = |effect: Effect| match effect {
        _ if is_lasting_gain(effect) => 90.0,
        Effect::Heal { .. } => 85.0,
        Effect::Teleport => 80.0,
        Effect::Inflict { condition, .. } if is_fighting_aid(condition) => 55.0,
        Effect::RestoreStrength | Effect::Mend | Effect::Identify => 35.0,
        Effect::MapFloor | Effect::RemoveCurse => 25.0,
        Effect::Inflict {
            condition: Condition::SeeInvisible,
            ..
        } => 25.0,
        _ => 0.0,
    };
    let on_monster = |effect: Effect| match effect {
        Effect::Damage {
            amount, per_level, ..
        } => (30.0 + 2.0 * (amount.mean() + 10.0 * per_level.mean())).min(90.0),
        Effect::Teleport => 80.0,
        Effect::Inflict { condition, .. } if hindrance(condition) > 0.0 => 75.0,
        Effect::Polymorph => 60.0,
        _ => 0.0,
    };
    let worth = |roll: &EffectRoll| match kind.delivery {
        Delivery::User if !kind.splash.is_empty() => 20.0,
        Delivery::User if harms_user(kind) => 0.0,
        Delivery::User => on_hero(roll.effect),
        _ => on_monster(roll.effect),
    };
    kind.effects
        .iter()
        .map(|roll| worth(roll) * chance_of(roll))
        .fold(if kind.scares { 85.0 } else { 0.0 }, f64::max)
}

/// The share of a monster's harm that a condition takes away.
pub fn hindrance(condition: Condition) -> f64 {
    match condition {
        Condition::Held | Condition::Asleep | Condition::Frozen | Condition::Fainted => 0.9,
        Condition::Charmed => 1.5,
        Condition::Stunned => 0.9,
        Condition::Confused | Condition::Blind | Condition::Afraid => 0.7,
        Condition::Slowed => 0.5,
        Condition::Weakened | Condition::Burning => 0.35,
        _ => 0.0,
    }
}

/// The pack's least valued item that is not in use.
pub fn least_valued(view: View) -> Option<(Slot, f64)> {
    let spare = view.pack().filter(|(_, item)| item.gear.is_none());
    spare
        .map(|(slot, item)| (slot, value(view, &item)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Whether the hero has lost something that mending gives back.
pub fn needs_mending(view: View) -> bool {
    let hero = view.hero();
    hero.strength_lost > 0 || hero.drained > 3
}
