//! Describes places, items, monsters and the hero's abilities. Every number comes from the rules,
//! so the descriptions stay true when the rules are tuned.
//!
//! Each function is called after what it describes, so a call reads as `describe::item(..)`.
//! Those that return a `Vec<String>` give one or a few sentences in each element.

mod ability;
mod bonuses;
mod effect;
mod enchantment;
mod hero;
mod item;
mod monster;
mod place;
mod stats;
mod terrain;

pub use enchantment::enchantment;
pub use hero::{circumstance, hero_class, passives, perk_effects, power, recharging, service};
pub use item::item;
pub use monster::{monster, shot_odds};
pub use place::{floor_type, place, trap};
pub use terrain::terrain;

/// Adds the description that the rules give a kind, unless it is empty.
fn push_flavor_text(lines: &mut Vec<String>, text: &str) {
    if !text.is_empty() {
        lines.push(text.to_owned());
    }
}
