//! Describes effects, as phrases that follow a subject such as "It".

use super::stats::modifiers_phrase;
use crate::rng::Dice;
use crate::rules::{
    Condition, Detectable, Effect, EffectRoll, Element, Id, Rules, SavingThrow, percent_of,
};
use crate::text::conditions::condition_noun;
use crate::text::grammar::Noun;
use crate::text::{capitalized, counted, listed, names};

/// Turns the damage in the rules into what a given creature or floor really does.
#[derive(Clone, Copy)]
pub struct DamageScale {
    /// The level of whoever causes the damage. With `None`, the gain for each level is spelt out.
    pub level: Option<i32>,
    pub percent: u32,
}

impl DamageScale {
    /// Gives the damage as the rules have it.
    pub const UNSCALED: Self = Self {
        level: None,
        percent: 100,
    };
}

/// Gives the least and the most that the dice can roll: "2 to 8", or just "3".
pub fn dice_range(dice: Dice) -> String {
    number_range(dice.min(), dice.max())
}

fn number_range(least: i32, most: i32) -> String {
    if least == most {
        most.to_string()
    } else {
        format!("{least} to {most}")
    }
}

/// Makes a sentence of `subject` and the effects, or returns `None` if there are no effects.
pub fn effects_sentence(subject: &str, rolls: &[EffectRoll], rules: &Rules) -> Option<String> {
    if rolls.is_empty() {
        return None;
    }
    let effects = effects_phrase(rolls, DamageScale::UNSCALED, rules);
    Some(capitalized(&format!("{subject} {effects}.")))
}

/// Lists the effects: "does 2 to 8 damage and causes sleep for 3 turns".
pub fn effects_phrase(rolls: &[EffectRoll], scale: DamageScale, rules: &Rules) -> String {
    let phrases: Vec<String> = rolls
        .chunk_by(|a, b| a == b)
        .map(|repeats| roll_phrase(&repeats[0], repeats.len(), scale, rules))
        .collect();
    listed(&phrases, "and")
}

/// Describes an effect that happens `times` in a row, with its saving throw and its chance.
fn roll_phrase(roll: &EffectRoll, times: usize, scale: DamageScale, rules: &Rules) -> String {
    let mut phrase = effect_phrase(roll.effect, scale, rules);
    match times {
        1 => {}
        2 => phrase += " twice",
        _ => phrase += &format!(" {times} times"),
    }
    match roll.save {
        Some(SavingThrow::Poison) => phrase += " unless the poison is resisted",
        Some(SavingThrow::Magic) => phrase += " unless the magic is resisted",
        None => {}
    }
    if let Some(chance) = roll.chance {
        phrase += &format!(" ({chance}% of the time)");
    }
    phrase
}

fn effect_phrase(effect: Effect, scale: DamageScale, rules: &Rules) -> String {
    let terrain_name = |id: Id| &rules.terrain[&id].name;
    match effect {
        Effect::Damage {
            amount,
            element,
            per_level,
            percent: 0,
        } => damage_phrase(amount, per_level, element, scale),
        Effect::Damage {
            amount,
            element,
            per_level,
            percent,
        } => {
            if amount.max() > 0 || per_level.max() > 0 {
                let points = damage_phrase(amount, per_level, element, scale);
                format!("{points} plus {percent}% of maximum HP")
            } else if let Some(element) = element {
                format!(
                    "takes {percent}% of maximum HP as {} damage",
                    names::element(element)
                )
            } else {
                format!("takes {percent}% of maximum HP")
            }
        }
        Effect::Heal {
            amount, per_level, ..
        } => heal_phrase(amount, per_level),
        Effect::Inflict { condition, turns } => inflict_phrase(condition, turns, rules),
        Effect::Cure { condition } => format!("ends {}", condition_noun(condition)),
        Effect::GainStrength { amount } => format!("raises strength by {}", dice_range(amount)),
        Effect::LoseStrength { amount } => format!("lowers strength by {}", dice_range(amount)),
        Effect::GainXp { amount } => format!("gives {} experience", dice_range(amount)),
        Effect::DrainMaxHp { amount } => format!("drains {} maximum HP", dice_range(amount)),
        Effect::GainMaxHp { amount } => format!("raises maximum HP by {}", dice_range(amount)),
        Effect::Nourish { amount } => format!("feeds you for {} turns", dice_range(amount)),
        Effect::Grab { amount } => {
            let damage = dice_range(amount);
            format!("holds you, and squeezes {damage} harder each time")
        }
        Effect::Lay { terrain, radius: 0 } => format!("leaves {}", terrain_name(terrain)),
        Effect::Lay { terrain, radius } => {
            let cells = counted(radius, "cell");
            format!("spreads {} for {cells}", terrain_name(terrain))
        }
        Effect::Transform { from, into } => {
            format!(
                "turns each {} into {}",
                terrain_name(from),
                terrain_name(into)
            )
        }
        Effect::Push { cells } => format!("knocks back {}", counted(cells, "cell")),
        Effect::Blink { range } => format!("blinks up to {} away", counted(range, "cell")),
        Effect::Strike { percent: 100 } => "lands a sure blow".into(),
        Effect::Strike { percent } => format!("lands a sure blow of {percent}% strength"),
        Effect::Summon {
            monster,
            count,
            turns,
        } => summon_phrase(monster, count, turns, rules),
        Effect::Recharge { amount } => format!("recharges powers by {}", dice_range(amount)),
        Effect::Refill { amount } => format!("adds {} charges to each wand", dice_range(amount)),
        Effect::GainGold { stashes } => format!("gives {} of gold", counted(stashes, "stash")),
        Effect::RestoreStrength => "restores lost strength".into(),
        Effect::GainLevel => "raises your level".into(),
        Effect::GainPerk => "grants a perk".into(),
        Effect::DrainLevel => "drains a level".into(),
        Effect::Detect { what } => match what {
            Detectable::Magic => "shows the magic items on the floor".into(),
            Detectable::Food => "shows the food on the floor".into(),
        },
        Effect::MapFloor => "maps the floor with its secrets".into(),
        Effect::Search => "searches around you".into(),
        Effect::Light => "lights the room".into(),
        Effect::Identify => "identifies an item".into(),
        Effect::Enchant => "enchants a weapon, armor, wand or power of your choice".into(),
        Effect::ReclaimEnchantments => {
            "takes the enchantments off your spare weapons and armor, to be placed again".into()
        }
        Effect::EnchantWeapon => "improves and uncurses your weapon".into(),
        Effect::EnchantArmor => "improves and uncurses your armor".into(),
        Effect::InscribeWeapon => "puts a new rune on your weapon".into(),
        Effect::InscribeArmor => "puts a new rune on your armor".into(),
        Effect::ProtectArmor => "makes your armor rustproof".into(),
        Effect::RemoveCurse => "uncurses all that you have equipped".into(),
        Effect::Mend => "undoes rust, lost strength and drained HP".into(),
        Effect::Rust => "rusts your armor".into(),
        Effect::Teleport => "teleports to a random place".into(),
        Effect::Pull => "pulls its target close".into(),
        Effect::Leap => "leaps there".into(),
        Effect::Swap => "changes places".into(),
        Effect::Fall => "drops its victim one floor".into(),
        Effect::Quicken => "gives a free action".into(),
        Effect::CreateMonster => "creates a monster".into(),
        Effect::Aggravate => "sets every monster hunting".into(),
        Effect::Rouse => "raises the alarm".into(),
        Effect::Distract => "makes hunters lose you".into(),
        Effect::Polymorph => "turns a monster into another".into(),
        Effect::Cancel => "ends a monster's abilities".into(),
        Effect::Split => "splits it in two".into(),
        Effect::Expire => "destroys it".into(),
        Effect::DrainLife => "takes half your HP and deals it to the monsters in sight".into(),
        Effect::StealGold { .. } => "steals gold".into(),
        Effect::StealItem => "steals a magic item".into(),
    }
}

fn damage_phrase(
    amount: Dice,
    per_level: Dice,
    element: Option<Element>,
    scale: DamageScale,
) -> String {
    let total = |base: i32, per_level: i32| {
        let from_levels = per_level.saturating_mul(scale.level.unwrap_or(0));
        percent_of(base.saturating_add(from_levels), scale.percent)
    };
    let least = total(amount.min(), per_level.min());
    let most = total(amount.max(), per_level.max());
    let damage = number_range(least, most);

    let mut phrase = match element {
        Some(element) => format!("does {damage} {} damage", names::element(element)),
        None => format!("does {damage} damage"),
    };
    if scale.level.is_none() && per_level.max() > 0 {
        phrase += &format!(" plus {} a level", dice_range(per_level));
    }
    phrase
}

fn heal_phrase(amount: Dice, per_level: Dice) -> String {
    let mut phrase = format!("heals {} HP", dice_range(amount));
    if per_level.max() != 0 {
        phrase += &format!(" plus {} a level", dice_range(per_level));
    }
    phrase
}

fn inflict_phrase(condition: Condition, turns: Dice, rules: &Rules) -> String {
    let noun = condition_noun(condition);
    let unit = if turns.max() == 1 { "turn" } else { "turns" };
    let mut phrase = format!("causes {noun} for {} {unit}", dice_range(turns));

    let modifiers = rules.tactics.modifiers(condition);
    let frost_piles_up = condition == Condition::Frozen && rules.fairness.steady_turns == 0;
    if let Some(modifiers) = modifiers.and_then(modifiers_phrase) {
        phrase += &format!(" ({modifiers})");
    } else if frost_piles_up {
        let limit = rules.combat.freeze_limit;
        phrase += &format!(" (frost piles up, and {limit} turns of it kill)");
    }
    phrase
}

/// `turns` is 0 for monsters that stay for good.
fn summon_phrase(monster: Id, count: Dice, turns: u32, rules: &Rules) -> String {
    let noun = Noun::monster(&rules.monsters[&monster]);
    let whom = if count.max() == 1 {
        noun.indefinite()
    } else {
        format!("{} {}", dice_range(count), noun.plural())
    };
    if turns == 0 {
        format!("calls {whom}")
    } else {
        format!("calls {whom} for {turns} turns")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_effect_is_said_once() {
        let rules = crate::config::test_rules("rules = 'undercroft'");
        let scroll = &rules.items[&"enchant_weapon".parse().unwrap()];
        assert_eq!(
            effects_phrase(&scroll.effects, DamageScale::UNSCALED, &rules),
            "improves and uncurses your weapon twice"
        );
    }
}
