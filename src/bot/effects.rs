//! Judges effects and conditions in themselves, whatever item, monster or power has them.

use crate::rng::Dice;
use crate::rules::{Condition, Effect, EffectRoll, Rules, Stat};

/// What an effect means for the hero who drinks, reads or wears it.
#[derive(PartialEq)]
pub enum EffectOnUser {
    /// The gain is permanent, so there is no reason to save it for later.
    LastingGain,
    Harm,
    /// It helps only at the right moment, or the bot knows no use for it.
    Situational,
}

/// Every effect is listed, so that the compiler asks for a decision about each new one.
pub fn effect_on_user(effect: Effect) -> EffectOnUser {
    match effect {
        Effect::GainStrength { .. }
        | Effect::GainLevel
        | Effect::GainXp { .. }
        | Effect::GainMaxHp { .. }
        | Effect::GainPerk
        | Effect::Enchant
        | Effect::EnchantWeapon
        | Effect::EnchantArmor
        | Effect::ProtectArmor
        | Effect::InscribeWeapon
        | Effect::InscribeArmor => EffectOnUser::LastingGain,

        // Levitation keeps the hero from loot and stairs.
        Effect::Inflict { condition, .. }
            if condition.is_harmful() || condition == Condition::Levitating =>
        {
            EffectOnUser::Harm
        }
        Effect::Damage { .. }
        | Effect::LoseStrength { .. }
        | Effect::DrainLevel
        | Effect::DrainMaxHp { .. }
        | Effect::DrainLife
        | Effect::Rust
        | Effect::CreateMonster
        | Effect::Aggravate
        | Effect::Fall
        | Effect::Lay { .. } => EffectOnUser::Harm,

        Effect::Heal { .. }
        | Effect::Inflict { .. }
        | Effect::Cure { .. }
        | Effect::Nourish { .. }
        | Effect::RestoreStrength
        | Effect::Mend
        | Effect::Recharge { .. }
        | Effect::Refill { .. }
        | Effect::ReclaimEnchantments
        | Effect::RemoveCurse
        | Effect::GainGold { .. }
        | Effect::Quicken
        | Effect::Summon { .. }
        | Effect::Detect { .. }
        | Effect::MapFloor
        | Effect::Search
        | Effect::Light
        | Effect::Identify
        | Effect::Transform { .. }
        | Effect::Teleport
        | Effect::Blink { .. }
        | Effect::Pull
        | Effect::Swap
        | Effect::Push { .. }
        | Effect::Leap
        | Effect::Strike { .. }
        | Effect::Polymorph
        | Effect::Cancel
        | Effect::Split
        | Effect::Distract
        | Effect::Rouse
        | Effect::Expire
        | Effect::Grab { .. }
        | Effect::StealGold { .. }
        | Effect::StealItem => EffectOnUser::Situational,
    }
}

pub fn is_lasting_gain(effect: Effect) -> bool {
    effect_on_user(effect) == EffectOnUser::LastingGain
}

/// Whether the condition makes the hero better in a fight.
pub fn is_fighting_aid(condition: Condition) -> bool {
    matches!(condition, Condition::Hasted | Condition::ConfusingTouch)
}

/// Estimates the share of a turn that the hero gains on each turn with the condition.
pub fn share_gained_by(rules: &Rules, condition: Condition) -> f64 {
    if condition == Condition::Hasted {
        return 0.5;
    }
    let Some(modifiers) = rules.tactics.modifiers(condition) else {
        return 0.0;
    };
    let percent = |stat: Stat| f64::from(modifiers.of(stat)) / 100.0;
    let die = f64::from(rules.combat.die);
    let on_rolls = f64::from(modifiers.of(Stat::Armor) + modifiers.of(Stat::Hit)) / die;
    (percent(Stat::Soak) + 0.7 * percent(Stat::Might) + on_rolls).min(0.9)
}

/// Estimates the share of a monster's damage that it does not do while it has the condition.
pub fn damage_prevented_by(condition: Condition) -> f64 {
    match condition {
        // A charmed monster also fights for the hero.
        Condition::Charmed => 1.5,
        Condition::Held
        | Condition::Asleep
        | Condition::Frozen
        | Condition::Fainted
        | Condition::Stunned => 0.9,
        Condition::Confused | Condition::Blind | Condition::Afraid => 0.7,
        Condition::Slowed => 0.5,
        Condition::Weakened | Condition::Burning => 0.35,
        _ => 0.0,
    }
}

/// Returns the chance, from 0 to 1, that the effect happens.
pub fn chance_of(roll: &EffectRoll) -> f64 {
    f64::from(roll.chance.unwrap_or(100)) / 100.0
}

/// Returns the average of an amount that grows with the level of whoever causes it.
pub fn mean_at_level(amount: Dice, per_level: Dice, level: i32) -> f64 {
    amount.mean() + per_level.mean() * f64::from(level)
}

/// Returns the average damage that the effect does when it happens, caused by one of `level`.
pub fn mean_damage(effect: Effect, level: i32) -> f64 {
    match effect {
        Effect::Damage {
            amount, per_level, ..
        } => mean_at_level(amount, per_level, level),
        Effect::DrainMaxHp { amount } => amount.mean(),
        _ => 0.0,
    }
}

/// Returns the average damage of all the effects, with their chances but with no saving throw.
pub fn expected_damage(rolls: &[EffectRoll], level: i32) -> f64 {
    rolls
        .iter()
        .map(|roll| mean_damage(roll.effect, level) * chance_of(roll))
        .sum()
}

/// Returns the percent of its victim's maximum HP that the effect takes, besides [`mean_damage`].
pub fn percent_taken(effect: Effect) -> u32 {
    match effect {
        Effect::Damage { percent, .. } => percent,
        _ => 0,
    }
}

/// Returns the expected damage without the part that grows with level.
pub fn base_damage(rolls: &[EffectRoll]) -> f64 {
    expected_damage(rolls, 0)
}
