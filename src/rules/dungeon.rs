//! Floors, the prize and traps.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EffectRoll, Glyph, Kind, MAX_MAP_SIDE, growth};
use crate::rng::Dice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dungeon {
    /// Number of floors. The prize lies on the last.
    #[schemars(range(min = 1, max = 1000))]
    pub floors: u32,
    /// Width of a floor in cells.
    #[schemars(range(min = 24, max = MAX_MAP_SIDE))]
    pub width: i32,
    /// Height of a floor in cells.
    #[schemars(range(min = 12, max = MAX_MAP_SIDE))]
    pub height: i32,
    /// Whether a floor is kept while the hero is away. If not, each visit makes a new one.
    pub persistent: bool,
    /// When the up-stairs can be taken.
    pub ascend: Ascend,
    /// Percent chance that a room is dark, gained with each floor below the first.
    #[schemars(range(min = 0, max = 100), extend("unit" = "percent"))]
    pub dark_per_depth: f64,
    /// The most that this chance reaches, in percent.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub dark_limit: u32,
    /// Percent chance that a door is secret, gained with each floor below the first.
    #[schemars(range(min = 0, max = 100), extend("unit" = "percent"))]
    pub secret_per_depth: f64,
    /// The most that this chance reaches, in percent.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub secret_limit: u32,
    /// Percent chance that a floor below the first has a treasure room.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub treasure_room_chance: u32,
    /// Items in a treasure room.
    pub treasure_items: Dice,
    /// Guards in a treasure room. They come from one floor deeper.
    pub treasure_guards: Dice,
}

impl Dungeon {
    pub fn dark_chance(&self, depth: u32) -> u32 {
        (growth(self.dark_per_depth, depth) as u32).min(self.dark_limit)
    }

    pub fn secret_chance(&self, depth: u32) -> u32 {
        (growth(self.secret_per_depth, depth) as u32).min(self.secret_limit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ascend {
    Always,
    WithPrize,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Generator {
    Grid,
    Bsp,
    Cave,
    /// Shaped rooms joined by tunnels, as the floor's region has them.
    Halls,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Generators {
    /// Generators to use in turn, floor by floor. If empty, the weights choose.
    pub order: Vec<Generator>,
    /// Up to 3 × 3 rooms, joined by corridors.
    pub grid: GridPlan,
    /// Recursive splits, with a room in each part.
    pub bsp: BspPlan,
    /// Caves grown from noise.
    pub cave: CavePlan,
}

impl Generators {
    pub fn weights(&self, depth: u32) -> [(Generator, u32); 3] {
        let at_depth = |weight: u32, per_depth: f64| {
            if weight == 0 {
                0
            } else {
                weight.saturating_add_signed(growth(per_depth, depth))
            }
        };
        [
            (
                Generator::Grid,
                at_depth(self.grid.weight, self.grid.weight_per_depth),
            ),
            (
                Generator::Bsp,
                at_depth(self.bsp.weight, self.bsp.weight_per_depth),
            ),
            (
                Generator::Cave,
                at_depth(self.cave.weight, self.cave.weight_per_depth),
            ),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GridPlan {
    /// Relative chance on floor 1. With 0 this generator is never chosen by weight.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Weight gained with each floor below the first.
    #[schemars(range(min = -1000, max = 1000))]
    pub weight_per_depth: f64,
    /// Rooms replaced by a bare junction. At least three rooms always remain.
    pub missing_rooms: Dice,
    /// Corridors beyond those needed to join the rooms.
    pub extra_links: Dice,
    /// Percent chance that a dark room is a maze instead.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub maze_chance: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BspPlan {
    /// Relative chance on floor 1. With 0 this generator is never chosen by weight.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Weight gained with each floor below the first.
    #[schemars(range(min = -1000, max = 1000))]
    pub weight_per_depth: f64,
    /// Width of the narrowest part in cells.
    #[schemars(range(min = 8, max = 125))]
    pub leaf_width: i32,
    /// Height of the lowest part in cells.
    #[schemars(range(min = 6, max = 125))]
    pub leaf_height: i32,
    /// Corridors beyond those needed to join the rooms.
    pub extra_links: Dice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CavePlan {
    /// Relative chance on floor 1. With 0 this generator is never chosen by weight.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Weight gained with each floor below the first.
    #[schemars(range(min = -1000, max = 1000))]
    pub weight_per_depth: f64,
    /// Percent of cells that start as rock.
    #[schemars(range(max = 60), extend("unit" = "percent"))]
    pub rock_percent: u32,
    /// Number of smoothing passes.
    #[schemars(range(max = 20))]
    pub smoothing_passes: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prize {
    /// Its name, without "the".
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Its glyph.
    pub glyph: Glyph,
    /// Its glyph where only ASCII can be shown.
    pub ascii_glyph: Glyph,
    /// Whether it wins when picked up, or when carried up the stairs of floor 1.
    pub win: Win,
    /// Points that it adds to a winning score.
    #[schemars(range(max = 1_000_000))]
    pub worth: u32,
    /// What goes before its name, where that is not "the".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Win {
    PickUp,
    CarryOut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sight {
    /// Radius of the pool of light in cells.
    #[schemars(range(min = 1, max = 60))]
    pub radius: i32,
    /// How many cells far the hero sees into a dark room.
    #[schemars(range(min = 1, max = 60))]
    pub dark_radius: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hazards {
    /// Percent chance that a floor has traps, multiplied by its depth.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub trap_chance: u32,
    /// Such a floor has from 1 trap up to 1 plus this many for each floor below the first.
    #[schemars(range(min = 0, max = 100))]
    pub traps_per_depth: f64,
    /// The most traps on one floor.
    #[schemars(range(max = 1000))]
    pub trap_limit: u32,
    /// Percent chance that one search finds an adjacent trap.
    #[schemars(range(min = 1, max = 100), extend("unit" = "percent"))]
    pub find_trap_chance: u32,
    /// Percent chance that one search finds an adjacent secret door.
    #[schemars(range(min = 1, max = 100), extend("unit" = "percent"))]
    pub find_door_chance: u32,
    /// Percent of those chances left to a blind or hallucinating hero.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub impaired_search_percent: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TrapKind {
    /// Its name. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Relative chance among traps; 0 is never.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Above 0, it must hit like a monster of this level to take effect.
    #[schemars(range(min = 0, max = 100))]
    pub attack_level: i32,
    /// What it does to the hero.
    pub effects: Vec<EffectRoll>,
    /// What the log says when it is sprung.
    #[schemars(length(max = 200))]
    pub message: String,
    /// What goes before its name, where that is not "a" or "an" as English suggests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
}

impl Kind for TrapKind {}
