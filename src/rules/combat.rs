//! The settings and arithmetic of attacks and saving throws.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SavingThrow, entry_or_last};
use crate::rng::Dice;

/// How attacks and saving throws are rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Combat {
    /// Attacks and saving throws roll a die with this many sides.
    #[schemars(range(min = 2, max = 1000))]
    pub die: i32,
    /// An attack hits if die + level + bonuses reaches this number plus the defender's armour.
    #[schemars(range(min = -100, max = 1000))]
    pub to_hit: i32,
    /// This is added to rolls to hit a defender who cannot act or is held.
    #[schemars(range(min = 0, max = 100))]
    pub helpless_bonus: i32,
    /// These are the bonuses to hit at strength 1, 2 and so on. The last entry repeats.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub strength_hit: Vec<i32>,
    /// These are the bonuses to damage at strength 1, 2 and so on. The last entry repeats.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub strength_damage: Vec<i32>,
    /// Poison is resisted if die + half the level reaches this number.
    #[schemars(range(min = 0, max = 1000))]
    pub poison_save: i32,
    /// Magic is resisted if die + half the level + rings of protection reaches this number.
    #[schemars(range(min = 0, max = 1000))]
    pub magic_save: i32,
    /// A confused creature steps at random with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub confused_step_chance: u32,
    /// A confused hero aims at random with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub confused_aim_chance: u32,
    /// A confusing touch confuses its victim for this many turns.
    pub touch_turns: Dice,
    /// A hero who is frozen for more turns in a row than this dies.
    #[schemars(range(min = 1, max = 1000))]
    pub freeze_limit: u32,
    /// A thrown or fired item flies this many cells.
    #[schemars(range(min = 1, max = 60))]
    pub throw_range: i32,
    /// Putting armour on or taking it off takes this many turns.
    #[schemars(range(min = 1, max = 20))]
    pub armor_turns: u32,
    /// Killing a monster of level 1, 2 and so on gives this percent of its maximum HP as extra
    /// experience. The last entry repeats.
    #[schemars(inner(range(max = 10_000)))]
    pub xp_percent_of_hp: Vec<u32>,
}

impl Combat {
    /// Returns the lowest roll that hits. `accuracy` is the attacker's level plus bonuses.
    pub fn roll_needed_to_hit(&self, accuracy: i32, armor: i32, is_helpless: bool) -> i32 {
        let bonus = if is_helpless { self.helpless_bonus } else { 0 };
        self.to_hit + armor - accuracy - bonus
    }

    /// Returns the lowest roll that passes a saving throw.
    pub fn roll_needed_to_resist(&self, save: SavingThrow, level: i32, protection: i32) -> i32 {
        match save {
            SavingThrow::Poison => self.poison_save - level / 2,
            SavingThrow::Magic => self.magic_save - level / 2 - protection,
        }
    }

    /// Returns the chance, from 0 to 1, that the die shows `roll` or more.
    pub fn chance_of_at_least(&self, roll: i32) -> f64 {
        f64::from((self.die + 1 - roll).clamp(0, self.die)) / f64::from(self.die)
    }

    /// Returns the bonus to hit, and then the bonus to damage.
    pub fn strength_bonus(&self, strength: i32) -> (i32, i32) {
        (
            entry_or_last(&self.strength_hit, strength),
            entry_or_last(&self.strength_damage, strength),
        )
    }

    /// Returns the percent of its maximum HP that a monster of this level adds to its experience.
    pub fn extra_xp_percent(&self, level: i32) -> u32 {
        entry_or_last(&self.xp_percent_of_hp, level)
    }
}
