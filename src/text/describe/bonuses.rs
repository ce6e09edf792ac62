//! Describes the bonuses that a class, perk, item, rune or monster
//! has: stats, talents and abilities.

use super::ability::{Owner, ability_sentence, circumstance_phrase};
use super::effect::DamageScale;
use super::stats::modifiers_phrase;
use crate::rules::{Bonuses, Rules, Talent};
use crate::text::capitalized;

/// Gives a sentence for the stats, and one for each talent and ability.
pub fn bonus_sentences(bonuses: Bonuses, owner: Owner, rules: &Rules) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(modifiers) = modifiers_phrase(bonuses.stats) {
        let sentence = match circumstance_phrase(bonuses.when, owner) {
            Some(when) => format!("{when}: {modifiers}."),
            None => format!("{modifiers}."),
        };
        lines.push(capitalized(&sentence));
    }
    for &talent in bonuses.talents {
        lines.push(talent_sentence(talent, owner).to_owned());
    }
    for ability in bonuses.abilities {
        let scale = DamageScale::UNSCALED;
        lines.push(ability_sentence(ability, bonuses.id, owner, scale, rules));
    }
    lines
}

fn talent_sentence(talent: Talent, owner: Owner) -> &'static str {
    let (for_hero, for_other) = match talent {
        Talent::SustainStrength => (
            "Your strength cannot be lowered.",
            "Its strength cannot be lowered.",
        ),
        Talent::SeeInvisible => ("You see invisible monsters.", "It sees the invisible."),
        Talent::Stealth => ("Sleeping monsters stay asleep.", "It treads softly."),
        Talent::Rustproof => ("Your armor does not rust.", "It does not rust."),
        Talent::Pierce => (
            "Your blow also strikes whoever stands behind.",
            "Its blow also strikes whoever stands behind.",
        ),
        Talent::Cleave => (
            "Your blow strikes every adjacent enemy.",
            "Its blow strikes every adjacent enemy.",
        ),
        Talent::Lunge => (
            "Step towards an enemy two cells away to lunge: it cannot miss, and does double damage.",
            "It lunges.",
        ),
        Talent::Reach => (
            "Step towards an enemy up to three cells away in a line to strike it from there.",
            "It strikes from up to three cells away.",
        ),
        Talent::Swim => (
            "Deep water does not slow you.",
            "It swims, unseen in deep water.",
        ),
        Talent::Nimble => (
            "Webs, thorns and known traps do nothing to you.",
            "Webs and thorns do nothing to it.",
        ),
        Talent::Sturdy => ("You cannot be pushed.", "It cannot be pushed."),
        Talent::Deflect => (
            "Missiles always miss you.",
            "Missiles miss it, unless it is unaware.",
        ),
        Talent::Fireproof => ("Fire does you no harm.", "Fire does it no harm."),
        Talent::FireEater => ("Fire heals you.", "Fire heals it."),
        Talent::Coldproof => ("Cold does you no harm.", "Cold does it no harm."),
        Talent::Grounded => ("Lightning does you no harm.", "Lightning does it no harm."),
        Talent::Breathless => (
            "Gas and poison do you no harm.",
            "Gas and poison do it no harm.",
        ),
        Talent::Darkvision => ("You see in the dark.", "It sees in the dark."),
    };
    match owner {
        Owner::Hero => for_hero,
        Owner::Other => for_other,
    }
}
