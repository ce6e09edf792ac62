//! The state that the hero and monsters share: position, health, conditions and cooldowns.

use crate::grid::Pos;
use crate::rules::{Condition, Id};

/// The body of the hero or of a monster.
#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    /// Each turn adds the creature's speed to this, and each action spends some.
    pub energy: i32,
    /// Its conditions, each with the turns that it has left.
    pub conditions: Vec<(Condition, u32)>,
    /// The abilities that are not ready, each with the points of recharge that it still needs.
    pub cooldowns: Vec<(Id, u32)>,
}

impl Creature {
    /// The cooldown of a once-only ability that has been used. It never counts down.
    pub const SPENT: u32 = u32::MAX;

    pub fn new(pos: Pos, hp: i32) -> Self {
        Self {
            pos,
            hp,
            max_hp: hp,
            energy: 0,
            conditions: Vec::new(),
            cooldowns: Vec::new(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    /// Returns whether the creature has this condition.
    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.iter().any(|&(held, _)| held == condition)
    }

    pub fn can_act(&self) -> bool {
        !self
            .conditions
            .iter()
            .any(|(condition, _)| condition.stops_acting())
    }

    pub fn is_helpless(&self) -> bool {
        self.conditions
            .iter()
            .any(|(condition, _)| condition.makes_helpless())
    }

    /// Gives the creature a condition, or adds `turns` to it if it has that already.
    pub fn inflict(&mut self, condition: Condition, turns: u32) {
        match self
            .conditions
            .iter_mut()
            .find(|(held, _)| *held == condition)
        {
            Some((_, left)) => *left = left.saturating_add(turns),
            None => self.conditions.push((condition, turns)),
        }
    }

    /// Gives the creature a condition, or extends it, so that it lasts at least `turns`.
    pub fn inflict_at_least(&mut self, condition: Condition, turns: u32) {
        let current = self.conditions.iter().find(|(held, _)| *held == condition);
        let turns_left = current.map_or(0, |&(_, turns_left)| turns_left);
        self.inflict(condition, turns.saturating_sub(turns_left));
    }

    /// Extends a helpful condition that the creature already has to at least `turns`. A harmful
    /// one is left to run out, since it might otherwise never end.
    pub fn renew_if_helpful(&mut self, condition: Condition, turns: u32) {
        if self.is(condition) && !condition.is_harmful() {
            self.inflict_at_least(condition, turns);
        }
    }

    /// Ends a condition, and returns whether the creature had it.
    pub fn cure(&mut self, condition: Condition) -> bool {
        let had = self.is(condition);
        self.conditions.retain(|&(held, _)| held != condition);
        had
    }

    /// Counts down one turn, and removes and returns the conditions that ran out.
    pub fn tick_conditions(&mut self) -> Vec<Condition> {
        let mut ended = Vec::new();
        for (condition, turns_left) in &mut self.conditions {
            *turns_left = turns_left.saturating_sub(1);
            if *turns_left == 0 {
                ended.push(*condition);
            }
        }
        self.conditions.retain(|&(_, turns_left)| turns_left > 0);
        ended
    }

    /// Returns the points of recharge that `ability` still needs, which is 0 if it is ready.
    pub fn cooldown(&self, ability: Id) -> u32 {
        self.cooldowns
            .iter()
            .find(|(held, _)| *held == ability)
            .map_or(0, |&(_, left)| left)
    }

    /// Takes `points` off every cooldown, and returns the abilities that have become ready.
    pub fn recharge(&mut self, points: u32) -> Vec<Id> {
        let mut ready = Vec::new();
        for (ability, points_left) in &mut self.cooldowns {
            if *points_left != Self::SPENT {
                *points_left = points_left.saturating_sub(points);
            }
            if *points_left == 0 {
                ready.push(*ability);
            }
        }
        self.cooldowns.retain(|&(_, points_left)| points_left > 0);
        ready
    }

    /// Heals by `amount`, up to the maximum, and returns the hit points gained.
    pub fn heal(&mut self, amount: i32) -> i32 {
        let gained = amount.min(self.max_hp - self.hp);
        self.hp += gained;
        gained
    }

    /// Raises both hit points and their maximum.
    pub fn gain_max_hp(&mut self, amount: i32) {
        self.max_hp = self.max_hp.saturating_add(amount);
        self.heal(amount);
    }

    /// Returns hit points in percent of the maximum. It rounds up, so that the living never show 0.
    pub fn health_percent(&self) -> u32 {
        (self.hp.max(0) as u64 * 100).div_ceil(self.max_hp.max(1) as u64) as u32
    }

    /// Returns the `base` speed as changed by being hasted or slowed.
    pub fn speed(&self, base: i32) -> i32 {
        if self.is(Condition::Hasted) {
            base * 2
        } else if self.is(Condition::Slowed) {
            // Rounding up keeps a speed of 1 from becoming 0.
            (base + 1) / 2
        } else {
            base
        }
    }
}
