//! The typed constants. Their values live in `config/`.
//!
//! Doc comments and ranges here become the JSON Schema, which in turn drives the config's
//! diagnostics and the reference in `docs/`. Saves hold their own rules, so a field added after a
//! release needs a `#[serde(default)]` that keeps the old behaviour.

pub mod check;
mod dungeon;
mod effect;
mod hero;
mod id;
mod items;
mod look;
mod monsters;
pub mod sections;
pub mod suggest;
mod treasure;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use dungeon::{Ascend, Dungeon, Generator, Generators, Hazards, Prize, Sight, TrapKind, Win};
pub use effect::{Condition, Effect, Element, Magic, Save, Sought};
pub use hero::{Combat, Healing, Hunger, Player};
pub use id::Id;
pub use items::{Boost, Class, Delivery, ItemKind, Power};
pub use look::{Glyph, Hue, Paint, is_printable};
pub use monsters::{Ai, MonsterKind, Spawn, Trait};
pub use treasure::{Appearances, Gold, LootRules, Merchant};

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
    pub monsters: BTreeMap<Id, MonsterKind>,
    pub items: BTreeMap<Id, ItemKind>,
    pub traps: BTreeMap<Id, TrapKind>,
}

impl Rules {
    /// These rules, plus the kinds that only `old` has. Those never appear again, but the ones
    /// that already exist in a run keep their meaning.
    pub fn keeping_kinds_of(mut self, old: &Self) -> Self {
        for (&id, kind) in &old.monsters {
            self.monsters.entry(id).or_insert_with(|| MonsterKind { weight: 0, ..kind.clone() });
        }
        for (&id, kind) in &old.items {
            self.items.entry(id).or_insert_with(|| ItemKind { weight: 0, ..kind.clone() });
        }
        for (&id, kind) in &old.traps {
            self.traps.entry(id).or_insert_with(|| TrapKind { weight: 0, ..kind.clone() });
        }
        self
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
    table.get((position - 1).max(0) as usize).or(table.last()).copied().unwrap_or_default()
}
