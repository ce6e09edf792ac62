//! Stretches of floors with a look and a ground of their own, and the way back through them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Catalog, Id, Kind, Paint, defaults};
use crate::rng::Dice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Region {
    /// Its name on the map's border. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Its last floor. It begins after the region before. All are stretched to fit `dungeon.floors`.
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// The id of its walls' terrain.
    pub wall: Id,
    /// The id of its rooms' ground.
    pub floor: Id,
    /// The id of its passages' ground.
    pub corridor: Id,
    /// The id of the terrain in its doorways.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<Id>,
    /// Percent of doorways that have it.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub door_chance: u32,
    /// The colour of the hero's pool of light, as on a dark screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub light: Option<Paint>,
    /// Percent of its rooms that are dark, beyond `dungeon.dark_per_depth`.
    #[serde(default)]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub dark_chance: u32,
    /// The shapes of its rooms. Name one twice to make it twice as common.
    #[schemars(length(min = 1, max = 40))]
    pub rooms: Vec<RoomShape>,
    /// Size of its rooms, in percent of the usual.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(min = 50, max = 300), extend("unit" = "percent"))]
    pub room_percent: u32,
    /// Percent of rock that its tunnels wind around.
    #[serde(default)]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub winding: u32,
    /// What is laid on each floor, in this order.
    #[serde(default)]
    #[schemars(length(max = 40))]
    pub features: Vec<Feature>,
    /// Random vaults on each floor.
    #[serde(default)]
    pub vaults: Dice,
    /// Ids of vaults, of which one stands on its last floor.
    #[serde(default)]
    pub halls: Vec<Id>,
    /// The id of the monster that closes it. If no hall fits, it stands by the way on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guardian: Option<Id>,
    /// What the log says on first coming to it.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
}

impl Kind for Region {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomShape {
    Plain,
    Round,
    Crossed,
    Pillared,
    Ruined,
    Cavern,
    /// Long, with niches down both sides.
    Gallery,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Feature {
    /// The id of its terrain.
    pub terrain: Id,
    /// How it is laid.
    #[serde(default)]
    pub form: Form,
    /// How many a floor of 78 × 24 has.
    pub count: Dice,
    /// Cells in each.
    #[serde(default)]
    pub size: Dice,
    /// The id of the terrain around each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rim: Option<Id>,
    /// The id of the terrain that spans a lake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bridge: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Spreads over open ground.
    #[default]
    Patch,
    /// Eats through walls, and never cuts the floor in two.
    Lake,
    /// Stands in a room, against a wall.
    Prop,
    /// Takes the place of a wall that faces a room.
    Sconce,
}

/// Where a floor lies among the regions.
#[derive(Clone, Copy, Debug)]
pub struct Stretch<'a> {
    pub id: Id,
    pub region: &'a Region,
    /// The floor that this one stands for, by the regions' own numbering.
    pub nominal_depth: u32,
    pub is_last: bool,
}

impl Catalog<Region> {
    /// `None` where the rules have no regions.
    pub fn at(&self, depth: u32, floors: u32) -> Option<Stretch<'_>> {
        let nominal_floors = self.values().map(|region| region.max_depth).max()?;
        // The last floor stays the last, and the others share out the rest.
        let nominal = |depth: u32| match depth {
            _ if depth >= floors => nominal_floors,
            _ => (depth * (nominal_floors - 1)).div_ceil(floors - 1),
        };
        let region_of = |depth: u32| {
            self.iter()
                .filter(|(_, region)| region.max_depth >= nominal(depth))
                .min_by_key(|(_, it)| it.max_depth)
        };
        let (&id, region) = region_of(depth)?;
        let is_last = depth >= floors || region_of(depth + 1).is_none_or(|(&next, _)| next != id);
        Some(Stretch {
            id,
            region,
            nominal_depth: nominal(depth),
            is_last,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Climb {
    /// Whether the way up with the prize leads only through the guardians' floors to floor 1.
    pub short: bool,
    /// The id of a monster that follows the prize from floor to floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pursuer: Option<Id>,
    /// Turns that it is behind.
    #[schemars(range(max = 10_000))]
    pub pursuer_delay: u32,
    /// Monsters of the last floor that lie in wait on each floor of the way up.
    pub ambush: Dice,
    /// Percent by which a guardian that was spared has grown.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub guardian_percent: u32,
}
