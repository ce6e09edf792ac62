//! Describes effects, as phrases that follow a subject such as "It".

use super::stats::modifiers_phrase;
use crate::rng::Dice;
use crate::rules::{Condition, Detectable, Effect, EffectRoll, Element, Id, Rules, percent_of};
use crate::text::conditions::{condition_noun, inflicting_phrase};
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
    let mut phrases = Vec::new();
    // Repeats of one effect share a phrase, and so do cures that follow each other.
    for group in rolls.chunk_by(|a, b| a == b || (sure_cure(a).is_some() && sure_cure(b).is_some()))
    {
        let cured: Vec<&str> = group
            .iter()
            .filter_map(sure_cure)
            .map(condition_noun)
            .collect();
        phrases.push(if cured.is_empty() {
            roll_phrase(&group[0], group.len(), scale, rules)
        } else {
            format!("ends {}", listed(&cured, "and"))
        });
    }
    listed(&phrases, "and")
}

/// Returns the condition that `roll` ends without fail, if it is such a cure.
fn sure_cure(roll: &EffectRoll) -> Option<Condition> {
    match roll.effect {
        Effect::Cure { condition } if roll.save.is_none() && roll.chance.is_none() => {
            Some(condition)
        }
        _ => None,
    }
}

/// Describes an effect that happens `times` in a row, with its saving throw and its chance.
fn roll_phrase(roll: &EffectRoll, times: usize, scale: DamageScale, rules: &Rules) -> String {
    let mut phrase = effect_phrase(roll.effect, scale, rules);
    match times {
        1 => {}
        2 => phrase += " twice",
        _ => phrase += &format!(" {times} times"),
    }
    if roll.save.is_some() {
        phrase += " unless resisted";
    }
    if let Some(chance) = roll.chance {
        phrase += &format!(", {chance}% of the time");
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
            format!("grips you, and does {damage} more damage with each squeeze")
        }
        Effect::Lay { terrain, radius: 0 } => format!("leaves {}", terrain_name(terrain)),
        Effect::Lay { terrain, radius } => {
            let cells = counted(radius, "cell");
            format!("spreads {} up to {cells} around", terrain_name(terrain))
        }
        Effect::Transform { from, into } => {
            format!(
                "turns each {} into {}",
                terrain_name(from),
                terrain_name(into)
            )
        }
        Effect::Push { cells } => format!("knocks its target back {}", counted(cells, "cell")),
        Effect::Blink { range } => format!("teleports up to {} away", counted(range, "cell")),
        Effect::Strike { percent: 100 } => "lands a blow that cannot miss".into(),
        Effect::Strike { percent } => {
            format!("lands a blow that cannot miss, for {percent}% of the usual damage")
        }
        Effect::Summon {
            monster,
            count,
            turns,
        } => summon_phrase(monster, count, turns, rules),
        Effect::Recharge { amount } => {
            let unit = if amount.max() == 1 { "point" } else { "points" };
            format!("recharges powers by {} {unit}", dice_range(amount))
        }
        Effect::Refill { amount } => format!("adds {} charges to each wand", dice_range(amount)),
        Effect::GainGold { stashes } => format!("gives {} of gold", counted(stashes, "pile")),
        Effect::RestoreStrength => "restores lost strength".into(),
        Effect::GainLevel => "raises your level".into(),
        Effect::GainPerk => "grants a perk".into(),
        Effect::DrainLevel => "drains a level".into(),
        Effect::Detect { what } => match what {
            Detectable::Magic => "shows the magic items on the floor".into(),
            Detectable::Food => "shows the food on the floor".into(),
        },
        Effect::MapFloor => "maps the floor, with its traps and secret doors".into(),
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
        Effect::Leap => "leaps to its target".into(),
        Effect::Swap => "changes places with its target".into(),
        Effect::Fall => "drops its victim one floor".into(),
        Effect::Quicken => "gives a free action".into(),
        Effect::CreateMonster => "creates a monster".into(),
        Effect::Aggravate => "sets every monster hunting".into(),
        Effect::Rouse => "raises the alarm".into(),
        Effect::Distract => "makes monsters lose track of you".into(),
        Effect::Polymorph => "turns a monster into another".into(),
        Effect::Cancel => "ends a monster's abilities".into(),
        Effect::Split => "splits in two".into(),
        Effect::Expire => "is destroyed".into(),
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

    let unit = match element {
        Some(element) => format!("{} damage", names::element(element)),
        None => "damage".to_owned(),
    };
    if scale.level.is_none() && per_level.max() > 0 {
        return format!("does {}", amount_by_level(&damage, per_level, &unit));
    }
    match element {
        Some(element) if most == 0 => {
            format!("touches the ground with {}", names::element(element))
        }
        _ => format!("does {damage} {unit}"),
    }
}

fn heal_phrase(amount: Dice, per_level: Dice) -> String {
    let base = dice_range(amount);
    if per_level.max() == 0 {
        return format!("heals {base} HP");
    }
    format!("heals {}", amount_by_level(&base, per_level, "HP"))
}

/// "3 damage plus 1 per level", or "1 damage per level" if the `base` is nothing.
fn amount_by_level(base: &str, per_level: Dice, unit: &str) -> String {
    let gain = dice_range(per_level);
    if base == "0" {
        format!("{gain} {unit} per level")
    } else {
        format!("{base} {unit} plus {gain} per level")
    }
}

fn inflict_phrase(condition: Condition, turns: Dice, rules: &Rules) -> String {
    let verb = inflicting_phrase(condition);
    let unit = if turns.max() == 1 { "turn" } else { "turns" };
    let mut phrase = format!("{verb} for {} {unit}", dice_range(turns));

    let modifiers = rules.tactics.modifiers(condition);
    let frost_piles_up = condition == Condition::Frozen && rules.fairness.steady_turns == 0;
    if let Some(modifiers) = modifiers.and_then(modifiers_phrase) {
        phrase += &format!(" ({modifiers})");
    } else if frost_piles_up {
        let limit = rules.combat.freeze_limit;
        phrase += &format!(" (more frost adds to the time, and {limit} turns kill)");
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
        format!("summons {whom}")
    } else {
        format!("summons {whom} for {turns} turns")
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
