//! The sentences for wounds and deaths. Each names what did it, and who is behind that.

use super::grammar::Noun;
use super::names;
use crate::game::{Cause, Culprit, ItemView, Means, Who, WoundSource};
use crate::rules::{Element, Rules};

/// "You take 37 damage from the ogre's slam."
pub fn wound(
    victim: Who,
    damage: i32,
    element: Option<Element>,
    source: WoundSource,
    rules: &Rules,
) -> String {
    let source_name = source_phrase(source, victim, rules);
    let element = element.map(names::element);
    // "3 fire damage from the fire" would say it twice.
    let damage = match element
        .filter(|element| source.cause != Cause::Fire && !source_name.contains(element))
    {
        Some(element) => format!("{damage} {element} damage"),
        None => format!("{damage} damage"),
    };
    if victim == Who::Hero {
        format!("You take {damage} from {source_name}.")
    } else {
        let victim = names::the_creature(victim, rules);
        format!("{victim} takes {damage} from {source_name}.")
    }
}

/// "The rat dies." for the hero's own blow, and "The rat is killed by the lava." for anything else.
pub fn death(victim: Who, source: WoundSource, rules: &Rules) -> String {
    let name = names::the_creature(victim, rules);
    if source.cause == Cause::Hero && source.means == Means::Direct {
        format!("{name} dies.")
    } else {
        format!(
            "{name} is killed by {}.",
            source_phrase(source, victim, rules)
        )
    }
}

fn source_phrase(source: WoundSource, victim: Who, rules: &Rules) -> String {
    let cause = match source.cause {
        Cause::Hero => return by_creature(Culprit::Hero, source.means, rules),
        Cause::Monster(kind) => return by_creature(Culprit::Monster(kind), source.means, rules),
        Cause::Unseen => return by_creature(Culprit::Unseen, source.means, rules),
        Cause::Item(kind) => {
            let item = names::single_item(ItemView::of_kind(kind, rules), rules);
            return format!("your {item}");
        }
        Cause::Trap(trap) => Noun::trap(&rules.traps[&trap]).definite(),
        Cause::Terrain(terrain) => format!("the {}", rules.terrain[&terrain].name),
        Cause::Fire => "burning".to_owned(),
        Cause::Hunger => "hunger".to_owned(),
        Cause::Cold => "the cold".to_owned(),
    };
    match source.culprit {
        Some(Culprit::Hero) if victim == Who::Hero && source.cause != Cause::Fire => {
            format!("{cause}, which you caused")
        }
        Some(culprit @ Culprit::Monster(_)) if victim == Who::Hero => {
            format!("{cause}, caused by {}", culprit_name(culprit, rules))
        }
        // Who set a monster alight is not worth telling on every turn. A search still finds it.
        _ => cause,
    }
}

fn by_creature(culprit: Culprit, means: Means, rules: &Rules) -> String {
    let name = culprit_name(culprit, rules);
    let attack = match means {
        Means::Direct => return name,
        Means::Ability(ability) => names::ability(ability),
        Means::Collision => "push".to_owned(),
    };
    match culprit {
        Culprit::Hero => format!("your {attack}"),
        Culprit::Unseen => name,
        // An ability without a name of its own goes by the id of its monster.
        Culprit::Monster(kind) if means == Means::Ability(kind) => name,
        Culprit::Monster(_) => format!("{name}'s {attack}"),
    }
}

fn culprit_name(culprit: Culprit, rules: &Rules) -> String {
    match culprit {
        Culprit::Hero => "you".to_owned(),
        Culprit::Monster(kind) => Noun::monster(&rules.monsters[&kind]).definite(),
        Culprit::Unseen => "something unseen".to_owned(),
    }
}
