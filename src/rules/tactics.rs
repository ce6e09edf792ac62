//! The settings for stealth, fairness and tactics. All of them are off until a ruleset sets them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::{Condition, Modifiers};
use crate::rng::Dice;

/// How the hero goes unnoticed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stealth {
    /// An unaware monster notices the hero from this many cells away. With 0, `ai.notice_radius` is
    /// used, and there are no sneak attacks.
    #[schemars(range(min = 0, max = 60))]
    pub range: i32,
    /// The range is this many cells shorter while the hero is in the dark.
    #[schemars(range(min = 0, max = 60))]
    pub dark: i32,
    /// The range is this many cells shorter after the hero has waited.
    #[schemars(range(min = 0, max = 60))]
    pub still: i32,
    /// The range is this many cells longer while the hero is in the light of a flame.
    #[schemars(range(min = 0, max = 60))]
    pub glare: i32,
    /// A roaming monster in range notices the hero with this percent chance each turn.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub notice_chance: u32,
    /// A blow on an unaware monster always hits, and does this percent more damage.
    #[schemars(range(min = 0, max = 1000), extend("unit" = "percent"))]
    pub sneak_percent: i32,
}

/// Limits on bad luck.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fairness {
    /// If true, a hero who last acted at full health keeps at least 1 HP until able to act again.
    pub last_stand: bool,
    /// After being helpless, a creature cannot be made so again for this many turns. If this is
    /// above 0, frost does not add up.
    #[schemars(range(max = 100))]
    pub steady_turns: u32,
    /// If true, a teleport lands out of sight of where it began.
    pub teleport_far: bool,
    /// If true, an item that is picked up again gets its old letter, if that is free.
    pub keep_letters: bool,
    /// If true, announced blows leave the hero a cell to step to, even in a corridor.
    #[serde(skip_serializing_if = "is_default")]
    pub way_out: bool,
}

/// What monsters may do, and how much fire, collisions and conditions matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tactics {
    /// If true, monsters spring traps too.
    pub traps_catch_monsters: bool,
    /// If true, adjacent monsters that are hunting follow the hero on the stairs.
    pub hunters_follow: bool,
    /// If true, a poisoned monster does not regenerate.
    pub poison_stops_regeneration: bool,
    /// A pack waits this many turns before it follows the hero into a narrow place.
    #[schemars(range(max = 1000))]
    pub pack_patience: u32,
    /// A burning creature takes this much damage each turn.
    pub burn_damage: Dice,
    /// A creature that is pushed into something takes this much damage.
    pub collision_damage: Dice,
    /// Damage from burning, collisions and terrain rises by this percent with each floor below the
    /// first.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub harm_percent_per_depth: u32,
    /// These amounts are added to the numbers of a `shielded` creature.
    pub shielded: Modifiers,
    /// These amounts are added to the numbers of an `enraged` creature.
    pub enraged: Modifiers,
    /// These amounts are added to the numbers of a `weakened` creature.
    pub weakened: Modifiers,
    /// These amounts are added to the numbers of an `exposed` creature.
    pub exposed: Modifiers,
    /// If true, attacking one member of a pack alerts the others.
    #[serde(skip_serializing_if = "is_default")]
    pub packs_stand_together: bool,
    /// A burning creature also loses this percent of its maximum HP each turn.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub burn_percent: u32,
    /// A creature that is pushed into something also loses this percent of its maximum HP.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub collision_percent: u32,
    /// A guardian is spared this percent of all damage that goes by its maximum HP.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub guardian_resistance: u32,
}

impl Tactics {
    /// Returns what a condition adds to a creature's numbers, if it adds anything.
    pub fn modifiers(&self, condition: Condition) -> Option<&Modifiers> {
        match condition {
            Condition::Shielded => Some(&self.shielded),
            Condition::Enraged => Some(&self.enraged),
            Condition::Weakened => Some(&self.weakened),
            Condition::Exposed => Some(&self.exposed),
            _ => None,
        }
    }

    /// Returns the damage of burning, collisions and terrain at `depth`, in percent of that on
    /// floor 1.
    pub fn harm_percent(&self, depth: u32) -> u32 {
        100 + self.harm_percent_per_depth * (depth - 1)
    }
}
