//! Floor types. Each pairs a danger with a reward, and the hero chooses between two of them by
//! taking one staircase or the other.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{CatalogEntry, Feature, Id, LegendEntry, Rules};

/// What a floor has beyond what its region gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FloorType {
    /// The stairs and the map's border show this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The stairs that lead to it show this text. Name both the danger and the reward.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
    /// The higher its weight, the more often stairs lead to it. With 0, none do.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// It appears from this floor on.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// It appears down to this floor.
    #[serde(default = "defaults::max_depth")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// It appears only in the regions with these ids. If the list is empty, it appears in all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: Vec<Id>,
    /// Each room that would be lit is dark with this percent chance.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub dark_chance: u32,
    /// It has this percent of the usual number of monsters.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub count_percent: u32,
    /// It has this many more encounters than `spawn.encounters`, as far as its monsters allow.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 20))]
    pub extra_encounters: u32,
    /// It has this percent of the usual random items and stashes of gold.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub loot_percent: u32,
    /// These features are placed after the region's own.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 40))]
    pub features: Vec<Feature>,
    /// One of the vaults with these ids stands on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vaults: Vec<Id>,
    /// Each of these is put where the hero can walk to. They are written as in a vault's legend.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 20))]
    pub contents: Vec<LegendEntry>,
    /// If true, a unique monster lives there that the run would otherwise lack. The type then
    /// appears only on the floors that have such a monster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lair: bool,
}

impl CatalogEntry for FloorType {}

impl Rules {
    /// Returns whether the floor at `depth` can have a type. The first and the last floor cannot,
    /// nor a guardian's floor, nor one that is drawn whole as a vault.
    pub fn can_have_floor_type(&self, depth: u32) -> bool {
        let has_guardian = self
            .region_at(depth)
            .is_some_and(|span| span.is_last_floor && span.region.guardian.is_some());
        let mut vaults = self.vaults.values();
        let is_drawn = vaults.any(|vault| vault.floor == Some(depth) && vault.is_whole_floor());
        depth > 1 && depth < self.dungeon.floors && !has_guardian && !is_drawn
    }
}
