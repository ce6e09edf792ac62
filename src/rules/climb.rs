//! The way back up with the prize, and how it changes the floors.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{EffectRoll, Id};
use crate::rng::Dice;

/// The way back up with the prize.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Climb {
    /// If true, the way up with the prize skips all floors but the guardians' and floor 1.
    pub short: bool,
    /// The monster with this id follows the prize from floor to floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pursuer: Option<Id>,
    /// The pursuer arrives on a floor this many turns after the hero.
    #[schemars(range(max = 10_000))]
    pub pursuer_delay: u32,
    /// This many monsters of the deepest floor lie in wait on each floor of the way up.
    pub ambush: Dice,
    /// A guardian that was left alive is this percent stronger on the way up.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub guardian_percent: u32,
    /// A shut door holds the pursuer up for this many turns.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub pursuer_door_turns: u32,
}

/// How a floor changes when the hero first has the prize on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClimbStage {
    /// It is for the region's floors down to this one, counted as the region's own `max_depth` is.
    #[serde(default = "defaults::max_depth")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// The log shows this text.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 300))]
    pub description: String,
    /// These are placed along the shortest way from the hero to the up-stairs, in this order.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 20))]
    pub posts: Vec<Post>,
    /// These effects then happen to the hero. `transform` changes the whole floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectRoll>,
}

/// Terrain and monsters that wait on the way up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Post {
    /// It stands this percent of the way from the hero to the up-stairs.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub percent: u32,
    /// It stands at least this many cells off that way.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 20))]
    pub aside: i32,
    /// The terrain with this id is laid there, wherever it would not cut the floor in two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Id>,
    /// That terrain also covers the cells within this radius.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 8))]
    pub radius: i32,
    /// The monsters with these ids sleep lightly there.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 20))]
    pub monsters: Vec<Id>,
    /// They have this percent of their hit points, level and damage.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(min = 1, max = 1000), extend("unit" = "percent"))]
    pub strength_percent: u32,
}
