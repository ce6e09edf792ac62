//! The settings of the hero's body: its start, its healing and its hunger.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::{Id, entry_or_last};
use crate::rng::Dice;

/// How the hero starts, and grows with experience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    /// The hero starts with this many hit points.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub hp: i32,
    /// The hero gains this many hit points with each experience level.
    pub hp_per_level: Dice,
    /// The hero starts with this much strength.
    #[schemars(range(min = 1, max = 100))]
    pub strength: i32,
    /// Strength cannot fall below this.
    #[schemars(range(min = 1, max = 100))]
    pub strength_min: i32,
    /// Strength cannot rise above this.
    #[schemars(range(min = 1, max = 100))]
    pub strength_max: i32,
    /// The hero does this much damage without a weapon.
    pub fists: Dice,
    /// The pack has this many slots. A stack fills one.
    #[schemars(range(min = 1, max = 52))]
    pub pack_slots: usize,
    /// The hero can wear this many rings at once.
    #[schemars(range(max = 10))]
    pub rings: usize,
    /// The hero needs these experience points for level 2, level 3 and so on.
    #[schemars(inner(range(min = 1, max = 1_000_000_000)))]
    pub xp_levels: Vec<u32>,
    /// The hero starts with these items. The first weapon, bow and armour are equipped.
    pub kit: Vec<KitItem>,
    /// The hero starts with this much gold.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 1_000_000))]
    pub gold: u32,
}

impl Player {
    /// Returns the experience points at which `level` begins, or `None` above the highest level.
    pub fn xp_for_level(&self, level: i32) -> Option<u32> {
        if level <= 1 {
            Some(0)
        } else {
            self.xp_levels.get(level as usize - 2).copied()
        }
    }
}

/// An item that the hero starts with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct KitItem {
    /// This is the id of the item.
    pub item: Id,
    /// The hero gets this many, or one if it is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Dice")]
    pub count: Option<Dice>,
    /// The item has this enchantment.
    #[serde(default)]
    #[schemars(range(min = -100, max = 100))]
    pub bonus: i32,
}

/// How creatures heal over time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Healing {
    /// The hero heals after this many turns without an attack, at level 1, level 2 and so on. The
    /// last entry repeats, and 0 means never.
    #[schemars(length(min = 1), inner(range(max = 10_000)))]
    pub interval: Vec<u32>,
    /// A heal gives 1 HP, and up to 1 more for each of the hero's levels above this one.
    #[schemars(range(min = 0, max = 100))]
    pub faster_above_level: i32,
    /// A regenerating monster regains this many hit points each turn.
    #[schemars(range(min = 0, max = 1000))]
    pub regeneration: i32,
}

impl Healing {
    /// Returns the quiet turns between heals for a hero of this level.
    pub fn interval_at(&self, level: i32) -> u32 {
        entry_or_last(&self.interval, level)
    }
}

/// The hero's need to eat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hunger {
    /// Turns the need for food on or off.
    pub enabled: bool,
    /// The hero starts with food for this many turns in the stomach.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub start: i32,
    /// The stomach holds food for at most this many turns.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max: i32,
    /// With fewer turns of food than this, the hero is hungry.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub hungry: i32,
    /// With fewer turns of food than this, the hero is weak.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub weak: i32,
    /// The hero survives this many turns on an empty stomach.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub starve_after: i32,
    /// A hero with an empty stomach has this percent chance to faint on each turn.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub faint_chance: u32,
    /// A faint lasts this many turns.
    pub faint_turns: Dice,
    /// If true, a hero who carries the prize uses no food, except what gear uses.
    pub prize_feeds: bool,
}
