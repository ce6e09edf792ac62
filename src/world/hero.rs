//! The state of the hero.

use serde::{Deserialize, Serialize};

use super::{Creature, Pack};
use crate::grid::Pos;
use crate::rules::{Hunger, Id, Rules};

/// The units of [`Hero::food`] that last for one turn.
pub const FOOD_PER_TURN: i32 = 100;

/// The player's character.
#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    pub body: Creature,
    pub level: i32,
    pub xp: u32,
    /// The hero's own strength, without rings or other bonuses.
    pub strength: i32,
    /// The highest strength reached. Restoring strength returns to it.
    pub peak_strength: i32,
    pub gold: u64,
    /// Food in the stomach, in hundredths of a turn, so that a ring can use a fraction of a turn's
    /// food.
    pub food: i32,
    pub pack: Pack,
    pub has_prize: bool,
    /// The number of items that the hero may now identify for free.
    pub free_identifications: u32,
    /// Turns since the last attack or heal.
    pub quiet_turns: u32,
    /// Turns spent frozen without a break.
    pub frozen_turns: u32,
    pub class: Option<Id>,
    pub perks: Vec<Id>,
    /// The number of perks that are earned but not yet chosen.
    pub perks_due: u32,
    /// The highest level reached. Regaining a drained level gives no second perk.
    pub peak_level: i32,
    pub keys: u32,
    /// Maximum HP lost to draining attacks. The `mend` effect gives it back.
    pub drained_max_hp: i32,
    pub stance: Stance,
    /// Whether the hero had full health when last able to act. `fairness.last_stand` depends on it.
    pub had_full_health: bool,
    /// The number of actions in a row that took no time.
    pub free_actions: u32,
    /// Newly seen cells that have not yet added up to a point of recharge.
    pub cells_seen: u32,
    /// The cell from which an unseen attacker last struck.
    pub unseen_attacker: Option<Pos>,
    /// The number of enchantments that the hero has gained but not yet placed.
    pub enchantments_due: u32,
    /// The name of a power, once for each enchantment on it.
    pub enchanted_powers: Vec<Id>,
}

/// What the hero's last action was, as far as stealth and perks care.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// The hero did something other than step or wait.
    #[default]
    Busy,
    /// The hero took a step.
    Moved,
    /// The hero waited.
    Still,
}

/// How hungry the hero is, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HungerLevel {
    Fed,
    Hungry,
    Weak,
    Fainting,
}

impl Hero {
    /// Returns a hero at the start of a run, still without a class or any items.
    pub fn new(body: Creature, rules: &Rules) -> Self {
        Self {
            body,
            level: 1,
            xp: 0,
            strength: rules.player.strength,
            peak_strength: rules.player.strength,
            gold: rules.player.gold.into(),
            food: rules.hunger.start * FOOD_PER_TURN,
            pack: Pack::default(),
            has_prize: false,
            free_identifications: 0,
            quiet_turns: 0,
            frozen_turns: 0,
            class: None,
            perks: Vec::new(),
            perks_due: 0,
            peak_level: 1,
            keys: 0,
            drained_max_hp: 0,
            stance: Stance::Busy,
            had_full_health: true,
            free_actions: 0,
            cells_seen: 0,
            unseen_attacker: None,
            enchantments_due: 0,
            enchanted_powers: Vec::new(),
        }
    }

    pub fn hunger_level(&self, hunger: &Hunger) -> HungerLevel {
        if !hunger.enabled {
            HungerLevel::Fed
        } else if self.food <= 0 {
            HungerLevel::Fainting
        } else if self.food < hunger.weak * FOOD_PER_TURN {
            HungerLevel::Weak
        } else if self.food < hunger.hungry * FOOD_PER_TURN {
            HungerLevel::Hungry
        } else {
            HungerLevel::Fed
        }
    }
}
