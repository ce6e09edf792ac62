//! The settings of floors, the prize, sight and traps.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CatalogEntry, EffectRoll, Glyph, MAX_MAP_SIDE, gain_at_depth};
use crate::rng::Dice;

/// The number, size and features of floors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dungeon {
    /// Number of floors in the dungeon. The prize lies on the last.
    #[schemars(range(min = 1, max = 1000))]
    pub floors: u32,
    /// A floor is this many cells wide.
    #[schemars(range(min = 24, max = MAX_MAP_SIDE))]
    pub width: i32,
    /// A floor is this many cells high.
    #[schemars(range(min = 12, max = MAX_MAP_SIDE))]
    pub height: i32,
    /// If true, a floor is kept while the hero is away. If false, each visit makes a new one.
    pub persistent: bool,
    /// This says when the up-stairs can be taken.
    pub ascend: Ascend,
    /// The percent chance that a room is dark rises by this much with each floor below the first.
    #[schemars(range(min = 0, max = 100), extend("unit" = "percent"))]
    pub dark_per_depth: f64,
    /// The percent chance that a room is dark rises no higher than this.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub dark_limit: u32,
    /// The percent chance that a door is secret rises by this much with each floor below the first.
    #[schemars(range(min = 0, max = 100), extend("unit" = "percent"))]
    pub secret_per_depth: f64,
    /// The percent chance that a door is secret rises no higher than this.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub secret_limit: u32,
    /// A floor below the first has a treasure room with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub treasure_room_chance: u32,
    /// A treasure room holds this many items.
    pub treasure_items: Dice,
    /// A treasure room has this many guards. They come from one floor deeper.
    pub treasure_guards: Dice,
}

impl Dungeon {
    /// Returns the percent chance that a room at this depth is dark.
    pub fn dark_chance(&self, depth: u32) -> u32 {
        (gain_at_depth(self.dark_per_depth, depth) as u32).min(self.dark_limit)
    }

    /// Returns the percent chance that a door at this depth is secret.
    pub fn secret_chance(&self, depth: u32) -> u32 {
        (gain_at_depth(self.secret_per_depth, depth) as u32).min(self.secret_limit)
    }
}

/// When the up-stairs can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ascend {
    Always,
    WithPrize,
    Never,
}

/// What the hero has come for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prize {
    /// The game calls the prize by this name. Leave out "the".
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The map shows the prize as this character.
    pub glyph: Glyph,
    /// The map uses this character instead where only ASCII can be shown.
    pub ascii_glyph: Glyph,
    /// The hero wins either on picking the prize up, or on carrying it up the stairs of floor 1.
    pub win: WinCondition,
    /// The prize adds this many points to a winning score.
    #[schemars(range(max = 1_000_000))]
    pub worth: u32,
    /// This goes before the prize's name, in place of "the".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
}

/// What the hero must do with the prize to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WinCondition {
    PickUp,
    CarryOut,
}

/// How far the hero sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sight {
    /// The hero sees this many cells far.
    #[schemars(range(min = 1, max = 60))]
    pub radius: i32,
    /// The hero sees this many cells far into a dark room.
    #[schemars(range(min = 1, max = 60))]
    pub dark_radius: i32,
}

/// The number of traps, and the odds of searching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hazards {
    /// The percent chance that a floor has traps is this number times its depth.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub trap_chance: u32,
    /// A floor with traps has at least 1, and at most 1 plus this many for each floor below the
    /// first.
    #[schemars(range(min = 0, max = 100))]
    pub traps_per_depth: f64,
    /// A floor has at most this many traps, apart from those of vaults.
    #[schemars(range(max = 1000))]
    pub trap_limit: u32,
    /// One search finds an adjacent trap with this percent chance.
    #[schemars(range(min = 1, max = 100), extend("unit" = "percent"))]
    pub find_trap_chance: u32,
    /// One search finds an adjacent secret door with this percent chance.
    #[schemars(range(min = 1, max = 100), extend("unit" = "percent"))]
    pub find_door_chance: u32,
    /// A blind or hallucinating hero has only this percent of the usual chance to find something.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub impaired_search_percent: u32,
}

/// A kind of trap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TrapKind {
    /// The game calls it by this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The higher its weight, the more often it is chosen among traps. With 0, it never is.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// If this is above 0, the trap must hit like a monster of this level to take effect.
    #[schemars(range(min = 0, max = 100))]
    pub attack_level: i32,
    /// Whoever springs it suffers these effects.
    pub effects: Vec<EffectRoll>,
    /// The log shows this text when it is sprung.
    #[schemars(length(max = 200))]
    pub message: String,
    /// This goes before its name, in place of "a" or "an".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
}

impl CatalogEntry for TrapKind {}
