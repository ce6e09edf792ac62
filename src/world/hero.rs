use serde::{Deserialize, Serialize};

use super::{Creature, Gear, Item, Pack};
use crate::rules::{Boost, Hunger, Power, Rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stomach {
    Fed,
    Hungry,
    Weak,
    Fainting,
}

impl Hero {
    pub fn stomach(&self, hunger: &Hunger) -> Stomach {
        match self.food {
            _ if !hunger.enabled => Stomach::Fed,
            ..=0 => Stomach::Fainting,
            food if food < hunger.weak * 100 => Stomach::Weak,
            food if food < hunger.hungry * 100 => Stomach::Hungry,
            _ => Stomach::Fed,
        }
    }

    pub fn has_power(&self, power: Power, rules: &Rules) -> bool {
        self.pack.equipped().any(|(_, item)| rules.items[&item.kind].powers.contains(&power))
    }

    /// What the equipped items that pass `counts` add to one number.
    pub fn boost(&self, boost: Boost, rules: &Rules, counts: impl Fn(&Item) -> bool) -> i32 {
        let boosting = |item: &&Item| counts(item) && rules.items[&item.kind].boosts == Some(boost);
        self.pack
            .equipped()
            .map(|(_, item)| item)
            .filter(|item| item.gear == Some(Gear::Ring))
            .filter(boosting)
            .map(|item| item.bonus)
            .sum()
    }

    pub fn total_strength(&self, rules: &Rules) -> i32 {
        let player = &rules.player;
        (self.strength + self.boost(Boost::Strength, rules, |_| true)).max(player.strength_min).min(player.strength_max)
    }

    pub fn armor(&self, rules: &Rules) -> i32 {
        let worn = self.pack.worn(Gear::Armor).map_or(0, |(_, item)| rules.items[&item.kind].armor + item.bonus);
        worn + self.boost(Boost::Armor, rules, |_| true)
    }
}
