//! The typed constants. Their values live in `config/`.
//!
//! Doc comments and ranges here become the JSON Schema, which in turn drives the config's
//! diagnostics and the reference in `docs/`. Saves hold their own rules, so a field added after a
//! release needs a `#[serde(default)]` that keeps the old behaviour.

mod ability;
mod catalog;
pub mod check;
mod defaults;
mod dungeon;
mod effect;
mod hero;
mod heroes;
mod id;
mod items;
mod look;
mod monsters;
mod regions;
pub mod sections;
mod stats;
pub mod suggest;
mod tactics;
mod terrain;
mod treasure;
mod vaults;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use ability::{Ability, Circumstance, Shape, Trigger, Victims};
pub use catalog::Catalog;
use catalog::Kind;
use defaults::is_default;
pub use dungeon::{Ascend, Dungeon, Generator, Generators, Hazards, Prize, Sight, TrapKind, Win};
pub use effect::{Condition, Detectable, Effect, EffectRoll, Element, SavingThrow};
pub use hero::{Combat, Healing, Hunger, KitItem, Player};
pub use heroes::{Bonuses, Growth, HeroClass, PerkKind, RuneKind};
pub use id::Id;
pub use items::{Boost, Class, Delivery, ItemKind};
pub use look::{Glyph, Hue, Paint, is_printable};
pub use monsters::{Ai, Faction, MonsterKind, PackKind, Spawn, Trait};
pub use regions::{Climb, Feature, Form, Region, RoomShape, Stretch};
pub use stats::{Modifiers, Stat, Talent};
pub use tactics::{Fairness, Stealth, Tactics};
pub use terrain::{
    Flags, Layer, MAX_TERRAIN_KINDS, Role, TerrainId, TerrainKind, TerrainTrait, Terrains,
};
pub use treasure::{Appearances, Gold, LootRules, Merchant, Scoring, Service};
pub use vaults::{BUILT_IN_GLYPHS, Stamp, Vault};

pub const MAX_MAP_SIDE: i32 = 250;
pub const MAX_MONSTERS: usize = 1000;
pub const MAX_STASH: u32 = 1_000_000;

/// Each field is a table of the config, and has an entry in `sections::SECTIONS`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub dungeon: Dungeon,
    pub generators: Generators,
    pub prize: Prize,
    pub sight: Sight,
    pub player: Player,
    pub healing: Healing,
    pub hunger: Hunger,
    pub combat: Combat,
    pub gold: Gold,
    pub spawn: Spawn,
    pub ai: Ai,
    pub loot: LootRules,
    pub appearances: Appearances,
    pub hazards: Hazards,
    pub merchant: Merchant,
    pub monsters: Catalog<MonsterKind>,
    pub items: Catalog<ItemKind>,
    pub traps: Catalog<TrapKind>,
    #[serde(
        default = "Terrains::plain",
        skip_serializing_if = "Terrains::is_plain"
    )]
    pub terrain: Terrains,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stealth: Stealth,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fairness: Fairness,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactics: Tactics,
    #[serde(default, skip_serializing_if = "is_default")]
    pub growth: Growth,
    #[serde(default, skip_serializing_if = "is_default")]
    pub climb: Climb,
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: Scoring,
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: Catalog<Region>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vaults: Catalog<Vault>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub packs: Catalog<PackKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Catalog<HeroClass>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub perks: Catalog<PerkKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub runes: Catalog<RuneKind>,
}

impl Rules {
    /// Each kind of deserializer compiles all the rules' types anew, so every tree goes through this one.
    pub fn from_tree(tree: &Value) -> Result<Self, serde_path_to_error::Error<serde_json::Error>> {
        serde_path_to_error::deserialize(tree)
    }

    /// These rules, plus the kinds that only `old` has. Those never appear again, but the ones
    /// that already exist in a run keep their meaning.
    pub fn keeping_kinds_of(mut self, old: &Self) -> Self {
        self.monsters
            .keep_from(&old.monsters, |kind| kind.weight = 0);
        self.items.keep_from(&old.items, |kind| kind.weight = 0);
        self.traps.keep_from(&old.traps, |kind| kind.weight = 0);
        self.perks.keep_from(&old.perks, |kind| kind.weight = 0);
        self.runes.keep_from(&old.runes, |kind| kind.weight = 0);
        self.classes.keep_from(&old.classes, |_| ());
        self.terrain.keep_from(&old.terrain, |_| ());
        self
    }

    /// `None` where the rules have no regions.
    pub fn region_at(&self, depth: u32) -> Option<Stretch<'_>> {
        self.regions.at(depth, self.dungeon.floors)
    }

    /// Whether `spawn.only` lets this kind be generated.
    pub fn admits(&self, monster: Id) -> bool {
        self.spawn.only.is_empty() || self.spawn.only.contains(&monster)
    }

    pub fn is_guardian(&self, monster: Id) -> bool {
        self.regions
            .values()
            .any(|region| region.guardian == Some(monster))
    }
}

/// What `per_floor` has added up to at `depth`: nothing on floor 1, rounded down after.
pub fn growth(per_floor: f64, depth: u32) -> i32 {
    // The nudge keeps 0.29 × 100 from falling just short of 29.
    (per_floor * f64::from(depth.saturating_sub(1)) + 1e-9).floor() as i32
}

/// `percent` of `value`, rounded to the nearest whole number.
pub fn scaled(value: i32, percent: u32) -> i32 {
    ((i64::from(value) * i64::from(percent) + 50) / 100).min(1_000_000_000) as i32
}

/// Entry `position` of a table that counts from 1 and repeats its last entry.
fn look_up<T: Copy + Default>(table: &[T], position: i32) -> T {
    table
        .get((position - 1).max(0) as usize)
        .or(table.last())
        .copied()
        .unwrap_or_default()
}
