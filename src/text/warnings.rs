//! Puts a forecast's dangers into words, for the status line and for questions.

use super::grammar::Noun;
use super::{capitalized, listed, names, surroundings};
use crate::game::{Danger, Forecast, Futility, Hazard, SeenMonster, View, Who};
use crate::grid::Pos;
use crate::rules::{Effect, Id, Rules};

/// Says in one sentence what would harm whom.
pub fn danger_message(danger: Danger, rules: &Rules) -> String {
    let victim = names::the_creature(danger.victim, rules);
    if danger.needs_stumble {
        return match danger.victim {
            Who::Hero => "You are confused, and may stumble into harm.".to_owned(),
            _ => format!("You are confused, and may harm {victim}."),
        };
    }
    let sentence = match (danger.hazard, danger.victim) {
        (Hazard::Terrain(terrain), _) => {
            format!("the {} would harm {victim}.", rules.terrain[&terrain].name)
        }
        (Hazard::Trap(_), Who::Hero) => "That is a trap.".to_owned(),
        (Hazard::Trap(trap), _) => {
            let trap = Noun::trap(&rules.traps[&trap]).definite();
            format!("{victim} would spring {trap}.")
        }
        (Hazard::Blow { monster, ability }, _) => {
            format!("{} will hit {victim}.", blow_name(monster, ability, rules))
        }
        (Hazard::OwnAttack, Who::Hero) => "That would hit you too.".to_owned(),
        (Hazard::OwnAttack, _) => format!("That would hit {victim}."),
        (Hazard::SideEffect, _) => format!("That would harm {victim}."),
        (Hazard::Burning, Who::Hero) => "You are on fire.".to_owned(),
        (Hazard::Burning, _) => format!("{victim} is on fire."),
        (Hazard::Hunger, _) => "You are starving.".to_owned(),
    };
    capitalized(&sentence)
}

fn blow_name(monster: Option<Id>, ability: Option<Id>, rules: &Rules) -> String {
    let Some(kind) = monster else {
        return "a blow".to_owned();
    };
    let monster = Noun::monster(&rules.monsters[&kind]).definite();
    match ability {
        // An ability without a name of its own goes by the id of its monster.
        Some(ability) if ability != kind => format!("{monster}'s {}", names::ability(ability)),
        _ => monster,
    }
}

/// Says why an action would do nothing.
pub fn futility_message(futility: Futility, rules: &Rules) -> String {
    let Futility::Immune { monster, effect } = futility else {
        return "That would do nothing for you now.".to_owned();
    };
    let monster = Noun::monster(&rules.monsters[&monster]).definite();
    let predicate = match effect {
        Some(Effect::Inflict { condition, .. }) => {
            format!("cannot be {}", names::condition(condition))
        }
        Some(Effect::Push { .. } | Effect::Pull | Effect::Swap) => "cannot be moved".to_owned(),
        Some(Effect::Damage {
            element: Some(element),
            ..
        }) => format!("cannot be harmed by {}", names::element(element)),
        Some(Effect::Damage { .. }) | None => "cannot be harmed".to_owned(),
        Some(_) => "is immune to that".to_owned(),
    };
    capitalized(&format!("{monster} {predicate}."))
}

/// Says what is worth knowing about an action aimed at `aim`: that it is useless or dangerous, and
/// whom it reaches, unless that is only the creature aimed at.
pub fn aim_preview(forecast: &Forecast, aim: Pos, view: View) -> Vec<String> {
    let rules = view.rules();
    let mut sentences = Vec::new();
    if let Some(futility) = forecast.futility {
        sentences.push(futility_message(futility, rules));
    }
    if let Some(danger) = view.danger_to_confirm(forecast) {
        sentences.push(danger_message(danger, rules));
    }
    let mut struck = view.monsters();
    struck.retain(|monster| !monster.is_ally && forecast.struck.contains(&monster.pos));
    if struck.iter().any(|monster| monster.pos != aim) {
        let name = |monster: &SeenMonster| Noun::monster(&rules.monsters[&monster.kind]).definite();
        let names: Vec<String> = struck.iter().map(name).collect();
        sentences.push(format!("It would hit {}.", listed(&names, "and")));
    }
    sentences
}

/// Says all that an aimed action would reach, for a player who cannot see its path on the map.
pub fn aim_in_full(forecast: &Forecast, view: View) -> Vec<String> {
    let rules = view.rules();
    let mut sentences = Vec::new();
    sentences.extend(
        forecast
            .futility
            .map(|futility| futility_message(futility, rules)),
    );
    sentences.extend(
        view.danger_to_confirm(forecast)
            .map(|danger| danger_message(danger, rules)),
    );

    let mut struck = view.monsters();
    struck.retain(|monster| forecast.struck.contains(&monster.pos));
    let names: Vec<String> = struck
        .iter()
        .map(|monster| Noun::monster(&rules.monsters[&monster.kind]).definite())
        .collect();
    match forecast.destination {
        Some(landing) if landing != view.pos() => {
            let offset = surroundings::offset(view.pos(), landing);
            sentences.push(format!("You would land {offset}."));
        }
        _ if names.is_empty() => sentences.push("It would hit nobody.".to_owned()),
        _ => {}
    }
    if !names.is_empty() {
        sentences.push(format!("It would hit {}.", listed(&names, "and")));
    }

    let mut terrain: Vec<&str> = Vec::new();
    for &pos in &forecast.cells {
        if let Some(kind) = surroundings::notable_ground(pos, view)
            && !terrain.contains(&kind.name.as_str())
        {
            terrain.push(&kind.name);
        }
    }
    if !terrain.is_empty() {
        sentences.push(format!("In its way: {}.", listed(&terrain, "and")));
    }
    sentences
}
