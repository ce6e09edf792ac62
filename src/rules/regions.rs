//! Regions, which are runs of floors with their own look and terrain.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{Catalog, CatalogEntry, ClimbStage, Id, KindColor};
use crate::rng::Dice;

/// A run of floors with its own look and terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Region {
    /// The map's border shows this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// It ends on this floor, and begins after the region before it. All regions are stretched or
    /// squeezed to fit `dungeon.floors`.
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// Its walls are the terrain with this id.
    pub wall: Id,
    /// The ground of its rooms is the terrain with this id.
    pub floor: Id,
    /// The ground of its corridors is the terrain with this id.
    pub corridor: Id,
    /// Its doors are the terrain with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<Id>,
    /// This percent of its doorways have a door.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub door_chance: u32,
    /// The hero's light has this colour here. Choose it for a dark screen; other themes adapt it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub light: Option<KindColor>,
    /// This is added to the percent chance that a room is dark.
    #[serde(default)]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub dark_chance: u32,
    /// Its rooms have these shapes. Name one twice to make it twice as common.
    #[schemars(length(min = 1, max = 40))]
    pub rooms: Vec<RoomShape>,
    /// Its largest rooms have this percent of the usual size.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(min = 50, max = 300), extend("unit" = "percent"))]
    pub room_percent: u32,
    /// This percent of its rock is hard to dig, which makes tunnels wind.
    #[serde(default)]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub winding: u32,
    /// These features are placed on each floor, in this order, but lakes first.
    #[serde(default)]
    #[schemars(length(max = 40))]
    pub features: Vec<Feature>,
    /// Each floor gets up to this many random vaults.
    #[serde(default)]
    pub vaults: Dice,
    /// One of the vaults with these ids stands on its last floor.
    #[serde(default)]
    pub halls: Vec<Id>,
    /// The monster with this id guards its last floor. Unless a hall places it, it stands by the
    /// way down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guardian: Option<Id>,
    /// Monsters have this percent of their hit points here, on top of `spawn.hp_percent`.
    #[serde(
        default = "defaults::hundred",
        skip_serializing_if = "defaults::is_hundred"
    )]
    #[schemars(range(min = 1, max = 10_000), extend("unit" = "percent"))]
    pub hp_percent: u32,
    /// Monsters do this percent of their damage here, on top of `spawn.damage_percent`.
    #[serde(
        default = "defaults::hundred",
        skip_serializing_if = "defaults::is_hundred"
    )]
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub damage_percent: u32,
    /// Its floors have this percent of the monsters that `spawn.count` gives them.
    #[serde(
        default = "defaults::hundred",
        skip_serializing_if = "defaults::is_hundred"
    )]
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub count_percent: u32,
    /// Stashes hold this percent of their gold here, on top of `gold.percent`.
    #[serde(
        default = "defaults::hundred",
        skip_serializing_if = "defaults::is_hundred"
    )]
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub gold_percent: u32,
    /// The log shows this text when the hero first comes here.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
    /// The first of these stages that suits a floor changes it when the hero brings the prize.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 40))]
    pub climb: Vec<ClimbStage>,
}

impl CatalogEntry for Region {}

/// The outline of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomShape {
    Plain,
    Round,
    Crossed,
    Pillared,
    Ruined,
    Cavern,
    /// The room is long, with niches down both sides.
    Gallery,
}

/// Terrain that is scattered over a region's floors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Feature {
    /// It is made of the terrain with this id.
    pub terrain: Id,
    /// This decides where and how it is placed.
    #[serde(default)]
    pub form: FeatureForm,
    /// A floor of 78 × 24 cells has this many. Other floors get more or fewer for their size.
    pub count: Dice,
    /// Each one covers about this many cells.
    #[serde(default)]
    pub size: Dice,
    /// The terrain with this id lies around each one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rim: Option<Id>,
    /// A bridge of the terrain with this id crosses a lake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bridge: Option<Id>,
}

/// Where and how a feature is placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FeatureForm {
    /// It spreads over open ground.
    #[default]
    Patch,
    /// It replaces both ground and walls, but never cuts the floor in two.
    Lake,
    /// It stands in a room, against a wall.
    Prop,
    /// It replaces a piece of wall that faces a room.
    Sconce,
}

/// The region that a floor belongs to, and the floor's place in it.
#[derive(Clone, Copy, Debug)]
pub struct FloorRegion<'a> {
    pub id: Id,
    pub region: &'a Region,
    /// The depth that this floor stands for in the regions' own numbering, before they are
    /// stretched to fit `dungeon.floors`.
    pub nominal_depth: u32,
    /// Whether this is the region's last floor.
    pub is_last_floor: bool,
}

impl<'a> FloorRegion<'a> {
    /// Returns how this floor changes when the hero brings the prize, if it does.
    pub fn climb_stage(&self) -> Option<&'a ClimbStage> {
        let mut stages = self.region.climb.iter();
        stages.find(|stage| self.nominal_depth <= stage.max_depth)
    }
}

impl Catalog<Region> {
    /// Returns the region at `depth` in a dungeon of `floors` floors, or `None` if there are no regions.
    pub fn at(&self, depth: u32, floors: u32) -> Option<FloorRegion<'_>> {
        let nominal_depth = self.nominal_depth(depth, floors)?;
        let (id, region) = self.at_nominal_depth(nominal_depth)?;
        let (id_below, _) = self.at_nominal_depth(self.nominal_depth(depth + 1, floors)?)?;
        Some(FloorRegion {
            id,
            region,
            nominal_depth,
            is_last_floor: depth >= floors || id_below != id,
        })
    }

    /// Converts a real depth to the regions' own numbering. The last floor stays the last, and the
    /// others are spread evenly over the rest.
    fn nominal_depth(&self, depth: u32, floors: u32) -> Option<u32> {
        let nominal_floors = self.values().map(|region| region.max_depth).max()?;
        if depth >= floors {
            return Some(nominal_floors);
        }
        Some((depth * (nominal_floors - 1)).div_ceil(floors - 1))
    }

    fn at_nominal_depth(&self, depth: u32) -> Option<(Id, &Region)> {
        let (&id, region) = self
            .iter()
            .filter(|(_, region)| region.max_depth >= depth)
            .min_by_key(|(_, region)| region.max_depth)?;
        Some((id, region))
    }
}
