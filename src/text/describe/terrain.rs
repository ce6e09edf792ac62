//! Describes a kind of terrain.

use super::ability::{Owner, ability_sentence};
use super::effect::{DamageScale, effects_phrase};
use super::stats::modifiers_phrase;
use super::{push_flavor_text, service};
use crate::rules::{Id, Rules, TerrainFlags, TerrainKind};
use crate::text::{capitalized, listed};

/// The flags that block something, each with what it blocks.
const BLOCKING_FLAGS: [(TerrainFlags, &str); 5] = [
    (TerrainFlags::SOLID, "walking"),
    (TerrainFlags::OPAQUE, "sight"),
    (TerrainFlags::STOPS_SHOTS, "shots"),
    (TerrainFlags::STOPS_GAS, "gas"),
    (TerrainFlags::STOPS_BEASTS, "beasts"),
];

const FLAG_PHRASES: [(TerrainFlags, &str); 5] = [
    (TerrainFlags::DEEP, "slows all but swimmers"),
    (TerrainFlags::WET, "puts out flames, conducts lightning"),
    (TerrainFlags::HOT, "sets things alight"),
    (TerrainFlags::GLOWS, "gives light"),
    (TerrainFlags::LOCKED, "needs a key"),
];

/// Describes the terrain, with the damage and prices that it has at `depth`.
pub fn terrain(id: Id, depth: u32, rules: &Rules) -> Vec<String> {
    let kind = &rules.terrain[&id];
    let scale = DamageScale {
        level: None,
        percent: rules.tactics.harm_percent(depth),
    };

    let mut lines = Vec::new();
    push_flavor_text(&mut lines, &kind.description);
    for (when, rolls) in [
        ("When entered", &kind.on_enter),
        ("Each turn", &kind.each_turn),
    ] {
        if !rolls.is_empty() {
            let effects = effects_phrase(rolls, scale, rules);
            lines.push(format!("{when}, it {effects}."));
        }
    }
    let properties = properties(kind, rules);
    if !properties.is_empty() {
        lines.push(format!("It {}.", listed(&properties, "and")));
    }
    if let Some(modifiers) = modifiers_phrase(&kind.stats) {
        lines.push(format!("While you stand in it: {modifiers}."));
    }
    for ability in &kind.abilities {
        lines.push(ability_sentence(ability, id, Owner::Other, scale, rules));
    }
    for offer in &kind.offers {
        let name = capitalized(&offer.name);
        let price = offer.price_at(depth);
        lines.push(format!("{name}, {price} gold. {}", service(offer, rules)));
    }
    lines
}

/// Lists what the terrain blocks, does and turns into, as phrases that follow "It".
fn properties(kind: &TerrainKind, rules: &Rules) -> Vec<String> {
    let name = |id: Id| &rules.terrain[&id].name;
    let mut phrases = Vec::new();

    // That a wall blocks things goes without saying.
    let blocked = words_for_flags(kind.flags, &BLOCKING_FLAGS);
    if !blocked.is_empty() && !kind.role.is_wall() {
        phrases.push(format!("blocks {}", listed(&blocked, "and")));
    }
    phrases.extend(words_for_flags(kind.flags, &FLAG_PHRASES));

    if let Some(burnt) = kind.burns_to {
        let burns = if kind.flags.contains(TerrainFlags::FLARES) {
            "burns all at once"
        } else {
            "can burn"
        };
        // That what burns turns to fire goes without saying.
        if rules.terrain[&burnt].flags.contains(TerrainFlags::HOT) {
            phrases.push(burns.to_owned());
        } else {
            phrases.push(format!("is turned to {} by fire", name(burnt)));
        }
    }
    if let Some(frozen) = kind.freezes_to {
        phrases.push(format!("freezes to {}", name(frozen)));
    }
    if let Some(trodden) = kind.trodden_to {
        phrases.push(format!("turns to {} when stepped on", name(trodden)));
    }
    if kind.closes_to.is_some() {
        phrases.push("can be shut".to_owned());
    }
    if kind.flags.contains(TerrainFlags::RESTLESS) {
        phrases.push("does not last".to_owned());
    }
    phrases
}

/// Picks from `table` the words for the flags that are set.
fn words_for_flags(flags: TerrainFlags, table: &[(TerrainFlags, &str)]) -> Vec<String> {
    table
        .iter()
        .filter(|&&(flag, _)| flags.contains(flag))
        .map(|&(_, words)| words.to_owned())
        .collect()
}
