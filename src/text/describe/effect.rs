use crate::rng::Dice;
use crate::rules::{Condition, Effect, Magic, Save, Sought};
use crate::text::{capitalized, listed, names};

pub fn range(dice: Dice) -> String {
    if dice.min() == dice.max() { dice.max().to_string() } else { format!("{} to {}", dice.min(), dice.max()) }
}

pub fn effects(subject: &str, effects: &[Magic]) -> Option<String> {
    let describe = |magic: &Magic| {
        let chance = magic.chance.map(|chance| format!(" ({chance}% of the time)")).unwrap_or_default();
        let save = match magic.save {
            Some(Save::Poison) => " unless the poison is resisted",
            Some(Save::Magic) => " unless the magic is resisted",
            None => "",
        };
        format!("{}{save}{chance}", effect(magic.effect))
    };
    let parts: Vec<String> = effects.iter().map(describe).collect();
    (!parts.is_empty()).then(|| capitalized(&format!("{subject} {}.", listed(&parts, "and"))))
}

fn effect(effect: Effect) -> String {
    let fixed = match effect {
        Effect::Damage { amount, element } => {
            return format!(
                "does {}{} damage",
                range(amount),
                element.map(|it| format!(" {}", names::element(it))).unwrap_or_default()
            );
        }
        Effect::Heal { amount, per_level, .. } if per_level.max() == 0 => {
            return format!("heals {} HP", range(amount));
        }
        Effect::Heal { amount, per_level, .. } => {
            return format!("heals {} HP plus {} a level", range(amount), range(per_level));
        }
        Effect::Inflict { condition, turns } => {
            return format!("causes {} for {} turns", ailment(condition), range(turns));
        }
        Effect::Cure { condition } => return format!("ends {}", ailment(condition)),
        Effect::GainStrength { amount } => return format!("raises strength by {}", range(amount)),
        Effect::LoseStrength { amount } => return format!("lowers strength by {}", range(amount)),
        Effect::GainXp { amount } => return format!("gives {} experience", range(amount)),
        Effect::DrainMaxHp { amount } => return format!("drains {} maximum HP", range(amount)),
        Effect::Nourish { amount } => return format!("feeds you for {} turns", range(amount)),
        Effect::Grab { amount } => {
            return format!("holds you, and squeezes {} harder each time", range(amount));
        }
        Effect::RestoreStrength => "restores lost strength",
        Effect::GainLevel => "raises your level",
        Effect::DrainLevel => "drains a level",
        Effect::Detect { what: Sought::Magic } => "shows the magic items on the floor",
        Effect::Detect { what: Sought::Food } => "shows the food on the floor",
        Effect::MapFloor => "maps the floor with its secrets",
        Effect::Search => "searches around you",
        Effect::Light => "lights the room",
        Effect::Identify => "identifies an item",
        Effect::EnchantWeapon => "improves and uncurses your weapon",
        Effect::EnchantArmor => "improves and uncurses your armor",
        Effect::ProtectArmor => "makes your armor rustproof",
        Effect::RemoveCurse => "uncurses all that you have equipped",
        Effect::Rust => "rusts your armor",
        Effect::Teleport => "teleports to a random place",
        Effect::Pull => "pulls its target close",
        Effect::Fall => "drops you one floor",
        Effect::CreateMonster => "creates a monster",
        Effect::Aggravate => "sets every monster hunting",
        Effect::Polymorph => "turns a monster into another",
        Effect::Cancel => "ends a monster's abilities",
        Effect::DrainLife => "takes half your HP and deals it to the monsters in sight",
        Effect::StealGold { .. } => "steals gold",
        Effect::StealItem => "steals a magic item",
    };
    fixed.to_owned()
}

fn ailment(condition: Condition) -> &'static str {
    match condition {
        Condition::Confused => "confusion",
        Condition::Blind => "blindness",
        Condition::Hallucinating => "hallucination",
        Condition::Hasted => "haste",
        Condition::Slowed => "slowness",
        Condition::Asleep => "sleep",
        Condition::Frozen => "freezing",
        Condition::Fainted => "fainting",
        Condition::Held => "immobility",
        Condition::Levitating => "levitation",
        Condition::Poisoned => "poisoning",
        Condition::Invisible => "invisibility",
        Condition::SeeInvisible => "sight of the invisible",
        Condition::SenseMonsters => "a sense of all monsters",
        Condition::ConfusingTouch => "a confusing touch",
    }
}
