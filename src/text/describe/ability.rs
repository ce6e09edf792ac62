//! Describes an ability: when it happens, whom it reaches, and what it does.

use super::effect::{DamageScale, effects_phrase};
use crate::rules::{Ability, Circumstance, Id, Rules, Shape, TargetFilter, Trigger};
use crate::text::{capitalized, counted, names};

/// Who has an ability or a bonus, which decides between "you" and "it".
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Hero,
    /// A monster or a kind of terrain.
    Other,
}

/// Describes an ability of the kind `source`: "When you hit (25% of the time): does 3 damage."
pub fn ability_sentence(
    ability: &Ability,
    source: Id,
    owner: Owner,
    scale: DamageScale,
    rules: &Rules,
) -> String {
    let heading = match trigger_phrase(ability.trigger, owner) {
        Some(trigger) => capitalized(trigger),
        None => capitalized(&names::ability(ability.key(source))),
    };
    let limits = limits(ability, owner);
    let effects = what_it_does(ability, owner, scale, rules);
    if limits.is_empty() {
        format!("{heading}: {effects}")
    } else {
        format!("{heading} ({limits}): {effects}")
    }
}

/// Lists when, where and how often the ability works: "adjacent; recharges in 7 points".
pub fn limits(ability: &Ability, owner: Owner) -> String {
    let mut limits = Vec::new();
    if let Some(circumstance) = circumstance_phrase(ability.when, owner) {
        limits.push(circumstance.to_owned());
    }
    if ability.chance < 100 {
        limits.push(format!("{}% of the time", ability.chance));
    }
    if let Some(area) = area_phrase(ability, owner) {
        limits.push(area);
    }
    if ability.windup > 0 {
        limits.push("announced".to_owned());
    }
    if ability.once {
        limits.push("once".to_owned());
    } else if ability.cooldown > 0 {
        let unit = match owner {
            Owner::Hero => "point",
            Owner::Other => "turn",
        };
        limits.push(format!("recharges in {}", counted(ability.cooldown, unit)));
    }
    limits.join("; ")
}

/// Says what the ability does to its targets and then to its user, with no subject:
/// "leaves thorns. For you, it gives a free action."
pub fn what_it_does(ability: &Ability, owner: Owner, scale: DamageScale, rules: &Rules) -> String {
    let on_targets = effects_phrase(&ability.effects, scale, rules);
    let on_user = effects_phrase(&ability.then, scale, rules);
    let user = match owner {
        Owner::Hero => "you",
        Owner::Other => "itself",
    };
    match (on_targets.as_str(), on_user.as_str()) {
        ("", "") => "does nothing.".to_owned(),
        (_, "") => format!("{on_targets}."),
        ("", _) => format!("for {user}, it {on_user}."),
        (_, _) => format!("{on_targets}. For {user}, it {on_user}."),
    }
}

/// Says whom the ability reaches, or returns `None` if its trigger makes that plain.
fn area_phrase(ability: &Ability, owner: Owner) -> Option<String> {
    let range = ability.range;
    let radius = ability.radius;
    let is_passive = ability.trigger != Trigger::Use;
    let whom = match ability.only {
        TargetFilter::All => "all",
        TargetFilter::Foes => "foes",
        TargetFilter::Friends => "friends",
    };
    let phrase = match ability.shape {
        Shape::Target if is_passive => return None,
        Shape::Target if range == 1 => "adjacent".to_owned(),
        Shape::Target => format!("within {range}"),
        Shape::User if owner == Owner::Hero && is_passive => return None,
        Shape::User if owner == Owner::Hero => "on you".to_owned(),
        Shape::User => "on itself".to_owned(),
        Shape::Beam => format!("a beam of {range}"),
        Shape::Shot => format!("a shot of {range}"),
        Shape::Bolt => format!("a bouncing bolt of {range}"),
        Shape::Line => format!("{whom} in a line of {range}"),
        Shape::Cone => format!("{whom} in a cone of {range}"),
        Shape::Burst => format!("{whom} within {radius}"),
        Shape::Blast if is_passive => format!("{whom} within {radius} of it"),
        Shape::Blast if radius == 0 => format!("one cell within {range}"),
        Shape::Blast => format!("{whom} within {radius} of a cell up to {range} away"),
        Shape::Friend => format!("a friend within {range}"),
    };
    Some(phrase)
}

/// Says what sets an ability off, or returns `None` for one that its owner chooses to use.
fn trigger_phrase(trigger: Trigger, owner: Owner) -> Option<&'static str> {
    let (for_hero, for_other) = match trigger {
        Trigger::Use => return None,
        Trigger::Gaze => ("your gaze", "its gaze"),
        Trigger::Hit => ("when you hit", "its hit"),
        Trigger::Sneak => ("when you hit the unaware", "when it hits the unaware"),
        Trigger::Shot => ("when your missile hits", "when its missile hits"),
        Trigger::Kill => ("when you kill", "when it kills"),
        Trigger::Struck => ("when you are hit", "when it is hit"),
        Trigger::Dodge => ("when a blow misses you", "when a blow misses it"),
        Trigger::Collide => (
            "when you push one into another",
            "when it pushes one into another",
        ),
        Trigger::Wounded => (
            "when you fall below a third of your HP",
            "when badly wounded",
        ),
        Trigger::Death => ("when you die", "when it dies"),
        Trigger::Step => ("behind each step", "behind each step"),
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
        Circumstance::Burning => "while aflame",
        Circumstance::Dark => "in the dark",
        Circumstance::Surrounded => "beside two or more foes",
        Circumstance::Escorted => "with an ally near",
        Circumstance::Moved if owner == Owner::Hero => "right after a step",
        Circumstance::Moved => "if you have just stepped",
        Circumstance::Still if owner == Owner::Hero => "right after waiting",
        Circumstance::Still => "if you have just waited",
        Circumstance::TargetHelpless => "against the helpless or stuck",
        Circumstance::TargetHurt => "against one below half health",
        Circumstance::TargetBurning => "against the burning",
        Circumstance::TargetFar => "against one not adjacent",
    };
    Some(phrase)
}
