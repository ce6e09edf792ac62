//! The types of the game's rules: every setting, and every kind of monster, item and terrain.
//! Their values live in `config/`.
//!
//! Doc comments and ranges here become the JSON Schema, which in turn drives the config's
//! diagnostics and the reference in `docs/`. Saves hold their own rules, so a field added after a
//! release needs a `#[serde(default)]` that keeps the old behaviour.

mod ability;
mod catalog;
pub mod check;
mod classes;
mod climb;
mod color;
mod combat;
mod condition;
mod defaults;
mod delivery;
mod dungeon;
mod effect;
mod enchanting;
mod floor_types;
mod generators;
mod glyph;
mod id;
mod items;
mod monsters;
mod phases;
mod player;
mod regions;
mod scaling;
pub mod sections;
mod stats;
pub mod suggest;
mod tactics;
mod terrain;
mod terrain_flags;
mod treasure;
mod vaults;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use ability::{Ability, Circumstance, Shape, TargetFilter, Trigger};
pub use catalog::Catalog;
use catalog::CatalogEntry;
pub use classes::{Bonuses, Growth, HeroClass, PerkKind, RuneKind};
pub use climb::{Climb, ClimbStage, Post};
pub use color::{Hue, KindColor};
pub use combat::Combat;
pub use condition::Condition;
use defaults::is_default;
pub use dungeon::{Ascend, Dungeon, Hazards, Prize, Sight, TrapKind, WinCondition};
pub use effect::{Detectable, Effect, EffectRoll, Element, SavingThrow};
pub use enchanting::Enchanting;
pub use floor_types::FloorType;
pub use generators::{Generator, Generators};
pub use glyph::{Glyph, is_printable};
pub use id::Id;
pub use items::{ItemClass, ItemKind};
pub use monsters::{Ai, Faction, MonsterKind, MonsterTrait, PackKind, Spawn};
pub use phases::Phase;
pub use player::{Healing, Hunger, KitItem, Player};
pub use regions::{Feature, FeatureForm, FloorRegion, Region, RoomShape};
pub use stats::{Modifiers, Stat, Talent};
pub use tactics::{Fairness, Stealth, Tactics};
pub use terrain::{
    MAX_TERRAIN_KINDS, TerrainCatalog, TerrainId, TerrainKind, TerrainLayer, TerrainRole,
    TerrainTrait,
};
pub use terrain_flags::TerrainFlags;
pub use treasure::{Appearances, Gold, LootRules, Merchant, Scoring, Service, Supply};
pub use vaults::{BUILT_IN_GLYPHS, LegendEntry, Vault};

/// The greatest width or height of a floor, in cells.
pub const MAX_MAP_SIDE: i32 = 250;
/// The most monsters on one floor.
pub const MAX_MONSTERS: usize = 1000;
/// The most gold in one stash.
pub const MAX_STASH: u32 = 1_000_000;

/// All the rules of a run. Each field is a table of the config, and has an entry in
/// `sections::SECTIONS`.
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
        default = "TerrainCatalog::plain",
        skip_serializing_if = "TerrainCatalog::is_plain"
    )]
    pub terrain: TerrainCatalog,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub enchanting: Enchanting,
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor_types: Catalog<FloorType>,
}

impl Rules {
    /// Reads rules from a JSON tree. All loading goes through here, because each other type of
    /// deserializer would add another copy of the rules' code to the binary.
    pub fn from_tree(tree: &Value) -> Result<Self, serde_path_to_error::Error<serde_json::Error>> {
        serde_path_to_error::deserialize(tree)
    }

    /// Returns these rules, plus the kinds that only `old` has. Those are never generated again,
    /// but the ones that already exist in a run keep their meaning.
    pub fn keeping_kinds_of(mut self, old: &Self) -> Self {
        self.monsters
            .keep_from(&old.monsters, |kind| kind.weight = 0);
        self.items.keep_from(&old.items, |kind| kind.weight = 0);
        self.traps.keep_from(&old.traps, |kind| kind.weight = 0);
        self.perks.keep_from(&old.perks, |kind| kind.weight = 0);
        self.runes.keep_from(&old.runes, |kind| kind.weight = 0);
        // A sign may still lead to such a type, but what the type names may be gone.
        self.floor_types.keep_from(&old.floor_types, |kind| {
            kind.weight = 0;
            kind.regions.clear();
            kind.vaults.clear();
        });
        self.classes.keep_from(&old.classes, |_| ());
        self.terrain.keep_from(&old.terrain, |_| ());
        self
    }

    /// Returns the region of a floor, or `None` if the rules have no regions.
    pub fn region_at(&self, depth: u32) -> Option<FloorRegion<'_>> {
        self.regions.at(depth, self.dungeon.floors)
    }

    /// Returns a floor's depth as the regions count it, before they are fitted to `dungeon.floors`.
    pub fn nominal_depth(&self, depth: u32) -> u32 {
        self.region_at(depth)
            .map_or(depth, |span| span.nominal_depth)
    }

    /// Returns whether `spawn.only` lets this kind be generated.
    pub fn allows_monster(&self, monster: Id) -> bool {
        self.spawn.only.is_empty() || self.spawn.only.contains(&monster)
    }

    /// Returns whether items of this class are left out of the game, as food can be when nobody eats.
    pub fn leaves_out(&self, class: ItemClass) -> bool {
        class == ItemClass::Food && self.loot.food_needs_hunger && !self.hunger.enabled
    }

    /// Returns whether this kind guards the last floor of a region.
    pub fn is_guardian(&self, monster: Id) -> bool {
        self.regions
            .values()
            .any(|region| region.guardian == Some(monster))
    }
}

/// Returns what `per_floor` adds up to over the floors below the first, rounded down.
pub fn gain_at_depth(per_floor: f64, depth: u32) -> i32 {
    round_down(per_floor * f64::from(depth.saturating_sub(1)))
}

/// Rounds down, but forgives a float's error: 0.29 × 100 gives 29, though it falls just short.
fn round_down(value: f64) -> i32 {
    (value + 1e-9).floor() as i32
}

/// Returns `percent` of `value`, rounded to the nearest whole number.
pub fn percent_of(value: i32, percent: u32) -> i32 {
    /// This leaves room to add to the result without overflow.
    const MAX: i64 = 1_000_000_000;

    let hundredths = i64::from(value) * i64::from(percent);
    ((hundredths + 50) / 100).min(MAX) as i32
}

/// Returns the entry at `position`, counted from 1. Past the end of `table`, its last entry repeats.
fn entry_or_last<T: Copy + Default>(table: &[T], position: i32) -> T {
    let index = (position - 1).max(0) as usize;
    table
        .get(index)
        .or(table.last())
        .copied()
        .unwrap_or_default()
}
