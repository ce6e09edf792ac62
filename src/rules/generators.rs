//! The settings of the generators that lay out floors.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::gain_at_depth;
use crate::rng::Dice;

/// A way of laying out a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Generator {
    Grid,
    Bsp,
    Cave,
    /// It joins shaped rooms by tunnels, as the floor's region describes them.
    Halls,
}

/// How floors are laid out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Generators {
    /// These generators take turns, floor by floor. If the list is empty, rules with regions use
    /// "halls", and others choose by weight.
    pub order: Vec<Generator>,
    /// This generator makes up to 3 × 3 rooms, joined by corridors.
    pub grid: GridSettings,
    /// This generator splits the map again and again, and puts a room in each part.
    pub bsp: BspSettings,
    /// This generator grows caves from random noise.
    pub cave: CaveSettings,
}

impl Generators {
    /// Returns each generator that can be chosen by weight, with its weight at `depth`.
    pub fn weights(&self, depth: u32) -> [(Generator, u32); 3] {
        let grid = weight_at(self.grid.weight, self.grid.weight_per_depth, depth);
        let bsp = weight_at(self.bsp.weight, self.bsp.weight_per_depth, depth);
        let cave = weight_at(self.cave.weight, self.cave.weight_per_depth, depth);
        [
            (Generator::Grid, grid),
            (Generator::Bsp, bsp),
            (Generator::Cave, cave),
        ]
    }
}

/// Returns a generator's weight at `depth`. One that starts at 0 stays switched off.
fn weight_at(first_weight: u32, per_depth: f64, depth: u32) -> u32 {
    if first_weight == 0 {
        return 0;
    }
    first_weight.saturating_add_signed(gain_at_depth(per_depth, depth))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GridSettings {
    /// This is its weight among the generators on floor 1. With 0, it is never chosen by weight.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Its weight changes by this much with each floor below the first.
    #[schemars(range(min = -1000, max = 1000))]
    pub weight_per_depth: f64,
    /// This many rooms are replaced by a bare junction. At least three rooms always remain.
    pub missing_rooms: Dice,
    /// A floor gets this many corridors beyond those needed to join its rooms.
    pub extra_links: Dice,
    /// A dark room is a maze instead with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub maze_chance: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BspSettings {
    /// This is its weight among the generators on floor 1. With 0, it is never chosen by weight.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Its weight changes by this much with each floor below the first.
    #[schemars(range(min = -1000, max = 1000))]
    pub weight_per_depth: f64,
    /// No part of the map is split to fewer cells wide than this.
    #[schemars(range(min = 8, max = 125))]
    pub leaf_width: i32,
    /// No part of the map is split to fewer cells high than this.
    #[schemars(range(min = 6, max = 125))]
    pub leaf_height: i32,
    /// A floor gets this many corridors beyond those needed to join its rooms.
    pub extra_links: Dice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaveSettings {
    /// This is its weight among the generators on floor 1. With 0, it is never chosen by weight.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Its weight changes by this much with each floor below the first.
    #[schemars(range(min = -1000, max = 1000))]
    pub weight_per_depth: f64,
    /// This percent of the cells start as rock.
    #[schemars(range(max = 60), extend("unit" = "percent"))]
    pub rock_percent: u32,
    /// The noise is smoothed this many times. More passes give rounder caves.
    #[schemars(range(max = 20))]
    pub smoothing_passes: u32,
}
