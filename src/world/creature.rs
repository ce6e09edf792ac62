use crate::grid::Pos;
use crate::rules::{Condition, Id};

/// What the hero and monsters have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    /// Gained each turn by speed, and spent on actions.
    pub energy: i32,
    /// Each with its turns left.
    pub conditions: Vec<(Condition, u32)>,
    /// Abilities that are not ready, each with what it still needs. [`Creature::SPENT`] never counts down.
    pub cooldowns: Vec<(Id, u32)>,
}

impl Creature {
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

    /// More of a condition adds to its turns.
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

    /// Gives it at least `turns`.
    pub fn top_up(&mut self, condition: Condition, turns: u32) {
        let left = self
            .conditions
            .iter()
            .find(|(held, _)| *held == condition)
            .map_or(0, |&(_, left)| left);
        self.inflict(condition, turns.saturating_sub(left));
    }

    /// Keeps a helpful condition from running out. A harmful one must, or it might never end.
    pub fn renew_boon(&mut self, condition: Condition, turns: u32) {
        for (_, left) in self
            .conditions
            .iter_mut()
            .filter(|(held, _)| *held == condition && !held.is_harmful())
        {
            *left = turns.max(*left);
        }
    }

    /// Whether there was anything to cure.
    pub fn cure(&mut self, condition: Condition) -> bool {
        let had = self.is(condition);
        self.conditions.retain(|&(held, _)| held != condition);
        had
    }

    /// Counts down one turn, and returns the conditions that ran out.
    pub fn age_conditions(&mut self) -> Vec<Condition> {
        if self.conditions.is_empty() {
            return Vec::new();
        }
        let run_out = |(_, left): &mut (Condition, u32)| {
            *left = left.saturating_sub(1);
            *left == 0
        };
        self.conditions
            .extract_if(.., run_out)
            .map(|(condition, _)| condition)
            .collect()
    }

    /// What `ability` still needs to be ready.
    pub fn cooldown(&self, ability: Id) -> u32 {
        self.cooldowns
            .iter()
            .find(|(held, _)| *held == ability)
            .map_or(0, |&(_, left)| left)
    }

    /// Returns the abilities that have become ready.
    pub fn recharge(&mut self, points: u32) -> Vec<Id> {
        let is_ready = |(_, left): &mut (Id, u32)| {
            *left = if *left == Self::SPENT {
                Self::SPENT
            } else {
                left.saturating_sub(points)
            };
            *left == 0
        };
        self.cooldowns
            .extract_if(.., is_ready)
            .map(|(ability, _)| ability)
            .collect()
    }

    /// Returns the hit points gained.
    pub fn heal(&mut self, amount: i32) -> i32 {
        let gained = amount.min(self.max_hp - self.hp);
        self.hp += gained;
        gained
    }

    pub fn grow(&mut self, amount: i32) {
        self.max_hp = self.max_hp.saturating_add(amount);
        self.heal(amount);
    }

    /// Rounded up, so that the living never show 0.
    pub fn health_percent(&self) -> u32 {
        (self.hp.max(0) as u64 * 100).div_ceil(self.max_hp.max(1) as u64) as u32
    }

    pub fn speed(&self, base: i32) -> i32 {
        if self.is(Condition::Hasted) {
            base * 2
        } else if self.is(Condition::Slowed) {
            (base + 1) / 2
        } else {
            base
        }
    }
}
