use serde::{Deserialize, Serialize};

use super::{Creature, Pack};
use crate::grid::Pos;
use crate::rules::{Hunger, Id, Rules};

#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    pub body: Creature,
    pub level: i32,
    pub xp: u32,
    /// Without rings.
    pub strength: i32,
    pub peak_strength: i32,
    pub gold: u64,
    /// Hundredths of a turn of food, so that rings can use fractions.
    pub food: i32,
    pub pack: Pack,
    pub has_prize: bool,
    /// Items that the hero may identify for free.
    pub insights: u32,
    /// Turns since the last attack or heal.
    pub quiet_turns: u32,
    /// Turns frozen without a break.
    pub frozen_turns: u32,
    pub class: Option<Id>,
    pub perks: Vec<Id>,
    /// Perks that are still to be chosen.
    pub perks_due: u32,
    /// The highest level reached, so that winning one back gives no second perk.
    pub peak_level: i32,
    pub keys: u32,
    /// Maximum HP lost to drains, which mending gives back.
    pub drained: i32,
    pub stance: Stance,
    /// At full health on last being able to act.
    pub was_whole: bool,
    /// Actions in a row that were made free.
    pub free_actions: u32,
    /// Newly seen cells that have not yet added up to a point of recharge.
    pub cells_seen: u32,
    /// Where something unseen last struck from.
    pub felt: Option<Pos>,
}

/// What the hero's last action was, as far as stealth and perks care.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Busy,
    Moved,
    Still,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HungerLevel {
    Fed,
    Hungry,
    Weak,
    Fainting,
}

impl Hero {
    /// As a run begins, but for the class and the kit.
    pub fn new(body: Creature, rules: &Rules) -> Self {
        Self {
            body,
            level: 1,
            xp: 0,
            strength: rules.player.strength,
            peak_strength: rules.player.strength,
            gold: rules.player.gold.into(),
            food: rules.hunger.start * 100,
            pack: Pack::default(),
            has_prize: false,
            insights: 0,
            quiet_turns: 0,
            frozen_turns: 0,
            class: None,
            perks: Vec::new(),
            perks_due: 0,
            peak_level: 1,
            keys: 0,
            drained: 0,
            stance: Stance::Busy,
            was_whole: true,
            free_actions: 0,
            cells_seen: 0,
            felt: None,
        }
    }

    pub fn stomach(&self, hunger: &Hunger) -> HungerLevel {
        match self.food {
            _ if !hunger.enabled => HungerLevel::Fed,
            ..=0 => HungerLevel::Fainting,
            food if food < hunger.weak * 100 => HungerLevel::Weak,
            food if food < hunger.hungry * 100 => HungerLevel::Hungry,
            _ => HungerLevel::Fed,
        }
    }
}
