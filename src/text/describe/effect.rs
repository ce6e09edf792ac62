use crate::rng::Dice;
use crate::rules::{
    Condition, Detectable, Effect, EffectRoll, Element, Rules, SavingThrow, scaled,
};
use crate::text::conditions::ailment;
use crate::text::names::{self, Noun};
use crate::text::{capitalized, counted, listed};

/// What the numbers of damage come to, for one who causes them here and now.
#[derive(Clone, Copy)]
pub struct Scale {
    /// `None` leaves what comes with each level as a rate.
    pub level: Option<i32>,
    pub percent: u32,
}

impl Scale {
    pub const PLAIN: Self = Self {
        level: None,
        percent: 100,
    };
}

pub fn range(dice: Dice) -> String {
    span(dice.min(), dice.max())
}

pub fn span(least: i32, most: i32) -> String {
    if least == most {
        most.to_string()
    } else {
        format!("{least} to {most}")
    }
}

pub fn effects(subject: &str, rolls: &[EffectRoll], rules: &Rules) -> Option<String> {
    (!rolls.is_empty()).then(|| {
        capitalized(&format!(
            "{subject} {}.",
            clauses(rolls, Scale::PLAIN, rules)
        ))
    })
}

/// "does 2 to 8 damage and causes sleep for 3 turns".
pub fn clauses(rolls: &[EffectRoll], scale: Scale, rules: &Rules) -> String {
    let describe = |alike: &[EffectRoll]| {
        let roll = &alike[0];
        let times = match alike.len() {
            1 => String::new(),
            2 => " twice".to_owned(),
            count => format!(" {count} times"),
        };
        let chance = roll
            .chance
            .map(|chance| format!(" ({chance}% of the time)"))
            .unwrap_or_default();
        let save = match roll.save {
            Some(SavingThrow::Poison) => " unless the poison is resisted",
            Some(SavingThrow::Magic) => " unless the magic is resisted",
            None => "",
        };
        format!("{}{times}{save}{chance}", effect(roll.effect, scale, rules))
    };
    listed(
        &rolls
            .chunk_by(PartialEq::eq)
            .map(describe)
            .collect::<Vec<String>>(),
        "and",
    )
}

fn effect(effect: Effect, scale: Scale, rules: &Rules) -> String {
    match effect {
        Effect::Damage {
            amount,
            element,
            per_level,
        } => damage(amount, per_level, element, scale),
        Effect::Heal {
            amount, per_level, ..
        } if per_level.max() == 0 => format!("heals {} HP", range(amount)),
        Effect::Heal {
            amount, per_level, ..
        } => {
            format!(
                "heals {} HP plus {} a level",
                range(amount),
                range(per_level)
            )
        }
        Effect::Inflict { condition, turns } => inflict(condition, turns, rules),
        Effect::Cure { condition } => format!("ends {}", ailment(condition)),
        Effect::GainStrength { amount } => format!("raises strength by {}", range(amount)),
        Effect::LoseStrength { amount } => format!("lowers strength by {}", range(amount)),
        Effect::GainXp { amount } => format!("gives {} experience", range(amount)),
        Effect::DrainMaxHp { amount } => format!("drains {} maximum HP", range(amount)),
        Effect::GainMaxHp { amount } => format!("raises maximum HP by {}", range(amount)),
        Effect::Nourish { amount } => format!("feeds you for {} turns", range(amount)),
        Effect::Grab { amount } => {
            format!("holds you, and squeezes {} harder each time", range(amount))
        }
        Effect::Lay { terrain, radius: 0 } => format!("leaves {}", rules.terrain[&terrain].name),
        Effect::Lay { terrain, radius } => {
            format!(
                "spreads {} for {}",
                rules.terrain[&terrain].name,
                counted(radius, "cell")
            )
        }
        Effect::Transform { from, into } => {
            format!(
                "turns each {} into {}",
                rules.terrain[&from].name, rules.terrain[&into].name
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
        } => {
            let noun = Noun::monster(&rules.monsters[&monster]);
            let whom = if count.max() == 1 {
                noun.a()
            } else {
                format!("{} {}", range(count), noun.plural())
            };
            format!(
                "calls {whom}{}",
                if turns == 0 {
                    String::new()
                } else {
                    format!(" for {turns} turns")
                }
            )
        }
        Effect::Recharge { amount } => format!("recharges powers by {}", range(amount)),
        Effect::Refill { amount } => format!("adds {} charges to each wand", range(amount)),
        Effect::GainGold { stashes } => format!("gives {} of gold", counted(stashes, "stash")),
        Effect::RestoreStrength => "restores lost strength".into(),
        Effect::GainLevel => "raises your level".into(),
        Effect::GainPerk => "grants a perk".into(),
        Effect::DrainLevel => "drains a level".into(),
        Effect::Detect {
            what: Detectable::Magic,
        } => "shows the magic items on the floor".into(),
        Effect::Detect {
            what: Detectable::Food,
        } => "shows the food on the floor".into(),
        Effect::MapFloor => "maps the floor with its secrets".into(),
        Effect::Search => "searches around you".into(),
        Effect::Light => "lights the room".into(),
        Effect::Identify => "identifies an item".into(),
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

fn damage(amount: Dice, per_level: Dice, element: Option<Element>, scale: Scale) -> String {
    let total = |roll: fn(Dice) -> i32| {
        scaled(
            roll(amount).saturating_add(roll(per_level).saturating_mul(scale.level.unwrap_or(0))),
            scale.percent,
        )
    };
    let element = element
        .map(|it| format!(" {}", names::element(it)))
        .unwrap_or_default();
    let rate = if scale.level.is_none() && per_level.max() > 0 {
        format!(" plus {} a level", range(per_level))
    } else {
        String::new()
    };
    format!(
        "does {}{element} damage{rate}",
        span(total(Dice::min), total(Dice::max))
    )
}

fn inflict(condition: Condition, turns: Dice, rules: &Rules) -> String {
    let piles_up = condition == Condition::Frozen && rules.fairness.steady_turns == 0;
    let note = match rules
        .tactics
        .modifiers(condition)
        .and_then(super::boon::modifiers)
    {
        Some(modifiers) => format!(" ({modifiers})"),
        None if piles_up => format!(
            " (frost piles up, and {} turns of it kill)",
            rules.combat.freeze_limit
        ),
        None => String::new(),
    };
    format!(
        "causes {} for {} {}{note}",
        ailment(condition),
        range(turns),
        if turns.max() == 1 { "turn" } else { "turns" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_effect_is_said_once() {
        let rules = crate::config::test_rules("rules = 'undercroft'");
        let scroll = &rules.items[&"enchant_weapon".parse().unwrap()];
        assert_eq!(
            clauses(&scroll.effects, Scale::PLAIN, &rules),
            "improves and uncurses your weapon twice"
        );
    }
}
