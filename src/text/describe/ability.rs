//! Describes an ability: when it happens, whom it reaches, and what it does.

use super::effect::{DamageScale, effects_phrase};
use crate::rules::{Ability, Circumstance, Id, Rules, Shape, TargetFilter, Trigger};
use crate::text::{capitalized, counted, listed, names};

/// Who has an ability or a bonus, which decides between "you" and "it".
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Hero,
    /// A monster or a kind of terrain.
    Other,
}

/// Describes an ability of the kind `source`: "When you hit, it does 3 damage."
pub fn ability_sentence(
    ability: &Ability,
    source: Id,
    owner: Owner,
    scale: DamageScale,
    rules: &Rules,
) -> String {
    let what_it_does = what_it_does(ability, owner, scale, rules);
    let Some(trigger) = trigger_phrase(ability.trigger, owner) else {
        let name = capitalized(&names::ability(ability.key(source)));
        return format!("{name}: {what_it_does}");
    };
    format!("{}, {what_it_does}", capitalized(trigger))
}

/// Says what an ability does, to whom and how often, with no capital at the start:
/// "it does 3 damage. It reaches an adjacent target, and takes 7 points to recharge."
pub fn what_it_does(ability: &Ability, owner: Owner, scale: DamageScale, rules: &Rules) -> String {
    let mut text = String::new();
    if let Some(circumstance) = circumstance_phrase(ability.when, owner) {
        text += &format!("{circumstance}, ");
    }
    text += &format!("it {}", effects(ability, owner, scale, rules));
    // For an ability that a monster chooses, the chance is only how keen it is to use it.
    if ability.chance < 100 && ability.trigger != Trigger::Use {
        text += &format!(", {}% of the time", ability.chance);
    }
    text += ".";

    let limits = limits(ability, owner);
    if !limits.is_empty() {
        text += &format!(" It {}.", listed(&limits, "and"));
    }
    text
}

/// Says what the ability does to its targets, and then to its user.
fn effects(ability: &Ability, owner: Owner, scale: DamageScale, rules: &Rules) -> String {
    let on_targets = effects_phrase(&ability.effects, scale, rules);
    let on_user = effects_phrase(&ability.then, scale, rules);
    match (on_targets.as_str(), on_user.as_str(), owner) {
        ("", "", _) => "does nothing".to_owned(),
        (_, "", _) => on_targets,
        ("", _, _) => on_user,
        (_, _, Owner::Hero) => format!("{on_targets}, and then for you it {on_user}"),
        (_, _, Owner::Other) => format!("{on_targets}, and then it {on_user}"),
    }
}

/// Lists where and how often the ability works, as phrases that follow "It".
fn limits(ability: &Ability, owner: Owner) -> Vec<String> {
    let mut limits = Vec::new();
    if let Some(area) = area_phrase(ability) {
        limits.push(format!("reaches {area}"));
    }
    if ability.windup > 0 {
        limits.push("is marked beforehand".to_owned());
    }
    if ability.once {
        limits.push("works only once".to_owned());
    } else if ability.cooldown > 0 {
        let unit = match owner {
            Owner::Hero => "point",
            Owner::Other => "turn",
        };
        limits.push(format!(
            "takes {} to recharge",
            counted(ability.cooldown, unit)
        ));
    }
    limits
}

/// Says whom the ability reaches, or returns `None` if its trigger or its effects make that plain.
fn area_phrase(ability: &Ability) -> Option<String> {
    let range = counted(ability.range, "cell");
    let radius = counted(ability.radius, "cell");
    let is_passive = ability.trigger != Trigger::Use;
    let whom = match ability.only {
        TargetFilter::All => "everyone",
        TargetFilter::Foes => "every enemy",
        TargetFilter::Friends => "every ally",
    };
    let phrase = match ability.shape {
        Shape::User => return None,
        Shape::Target if matches!(ability.trigger, Trigger::Struck | Trigger::Dodge) => {
            "the attacker".to_owned()
        }
        Shape::Target if is_passive => return None,
        Shape::Target if ability.range == 1 => "an adjacent target".to_owned(),
        Shape::Target => format!("up to {range}"),
        Shape::Beam => format!("the first in a line of {range}"),
        Shape::Shot => format!("up to {range} as a shot that can miss"),
        Shape::Bolt => format!("up to {range} as a bolt that bounces"),
        Shape::Line => format!("{whom} in a line of {range}"),
        Shape::Cone => format!("{whom} in a cone {range} long"),
        Shape::Burst if ability.radius == 1 => format!("{whom} adjacent"),
        Shape::Burst => format!("{whom} within {radius}"),
        Shape::Blast if is_passive => format!("{whom} within {radius} of the target"),
        Shape::Blast if ability.radius == 0 => format!("one spot up to {range} away"),
        Shape::Blast => format!("{whom} within {radius} of a spot up to {range} away"),
        Shape::Friend => format!("an ally within {range}"),
    };
    Some(phrase)
}

/// Says what sets an ability off, or returns `None` for one that its owner chooses to use.
fn trigger_phrase(trigger: Trigger, owner: Owner) -> Option<&'static str> {
    let (for_hero, for_other) = match trigger {
        Trigger::Use => return None,
        Trigger::Gaze => ("when you meet its eye", "when you meet its eye"),
        Trigger::Hit => ("when you hit", "when it hits"),
        Trigger::Sneak => (
            "when you hit an unaware enemy",
            "when it hits an unaware enemy",
        ),
        Trigger::Shot => ("when your missile hits", "when its missile hits"),
        Trigger::Kill => ("when you kill", "when it kills"),
        Trigger::Struck => ("when you are hit", "when it is hit"),
        Trigger::Dodge => ("when a blow misses you", "when a blow misses it"),
        Trigger::Collide => (
            "when you push one creature into another",
            "when it pushes one creature into another",
        ),
        Trigger::Wounded => (
            "when you fall below a third of your HP",
            "when badly wounded",
        ),
        Trigger::Death => ("when you die", "when it dies"),
        Trigger::Step => ("with each step", "with each step"),
        Trigger::Power => ("when you use a power", "when it uses a power"),
        Trigger::Consume => ("when you drink, read or eat", "when it eats"),
        Trigger::Arrive => ("on each new floor", "on each new floor"),
        Trigger::Turn => ("each turn", "each turn"),
        Trigger::Bump => ("when struck", "when struck or shot"),
        Trigger::Burn => ("when burnt", "when set alight"),
    };
    match owner {
        Owner::Hero => Some(for_hero),
        Owner::Other => Some(for_other),
    }
}

/// Says when a circumstance holds, or returns `None` if it always does.
pub fn circumstance_phrase(when: Circumstance, owner: Owner) -> Option<&'static str> {
    let phrase = match when {
        Circumstance::Always => return None,
        Circumstance::Hurt => "below half health",
        Circumstance::Wet => "in water",
        Circumstance::Burning => "while on fire",
        Circumstance::Dark => "in the dark",
        Circumstance::Surrounded => "beside two or more enemies",
        Circumstance::Escorted => "with an ally near",
        Circumstance::Moved if owner == Owner::Hero => "right after a step",
        Circumstance::Moved => "if you have just stepped",
        Circumstance::Still if owner == Owner::Hero => "right after waiting",
        Circumstance::Still => "if you have just waited",
        Circumstance::TargetHelpless => "against a helpless or stuck enemy",
        Circumstance::TargetHurt => "against an enemy below half health",
        Circumstance::TargetBurning => "against a burning enemy",
        Circumstance::TargetFar => "against an enemy that is not adjacent",
    };
    Some(phrase)
}
