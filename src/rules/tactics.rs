//! Stealth, fairness and the price of harmful ground. All of it is off until a ruleset sets it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Modifiers};
use crate::rng::Dice;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stealth {
    /// How many cells far the unaware notice the hero. With 0, `ai.notice_radius` holds and no blow is a sneak attack.
    #[schemars(range(min = 0, max = 60))]
    pub range: i32,
    /// Cells taken off in the dark.
    #[schemars(range(min = 0, max = 60))]
    pub dark: i32,
    /// Cells taken off after waiting.
    #[schemars(range(min = 0, max = 60))]
    pub still: i32,
    /// Cells added in the light of a flame.
    #[schemars(range(min = 0, max = 60))]
    pub glare: i32,
    /// Percent chance each turn that a roaming monster in range notices the hero.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub notice_chance: u32,
    /// Percent added to the damage of a blow on the unaware, which always hits.
    #[schemars(range(min = 0, max = 1000), extend("unit" = "percent"))]
    pub sneak_percent: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fairness {
    /// Whether a hero who last acted at full health is left at least 1 HP.
    pub last_stand: bool,
    /// Turns after being helpless in which one cannot be made so again. Above 0, frost does not pile up.
    #[schemars(range(max = 100))]
    pub steady_turns: u32,
    /// Whether a teleport lands out of sight of where it began.
    pub teleport_far: bool,
    /// Whether an item that is picked up again gets its old letter, if that is free.
    pub keep_letters: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tactics {
    /// Whether monsters spring traps.
    pub traps_catch_monsters: bool,
    /// Whether adjacent hunters follow the hero on stairs.
    pub hunters_follow: bool,
    /// Whether poison stops a monster's regeneration.
    pub poison_stops_regeneration: bool,
    /// Turns that a pack waits rather than follow the hero into a narrow place.
    #[schemars(range(max = 1000))]
    pub pack_patience: u32,
    /// Damage on each turn of being on fire.
    pub burn_damage: Dice,
    /// Damage from being pushed into something.
    pub collision_damage: Dice,
    /// Percent added to those two, and to the damage of terrain, with each floor below the first.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub harm_percent_per_depth: u32,
    /// What being `shielded` adds.
    pub shielded: Modifiers,
    /// What being `enraged` adds.
    pub enraged: Modifiers,
    /// What being `weakened` adds.
    pub weakened: Modifiers,
    /// What being `exposed` adds.
    pub exposed: Modifiers,
}

impl Tactics {
    pub fn modifiers(&self, condition: Condition) -> Option<&Modifiers> {
        match condition {
            Condition::Shielded => Some(&self.shielded),
            Condition::Enraged => Some(&self.enraged),
            Condition::Weakened => Some(&self.weakened),
            Condition::Exposed => Some(&self.exposed),
            _ => None,
        }
    }

    /// How hard the ground hits at `depth`, in percent.
    pub fn harm_percent(&self, depth: u32) -> u32 {
        100 + self.harm_percent_per_depth * (depth - 1)
    }
}
