//! The hero's body, and fighting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::{Id, SavingThrow, look_up};
use crate::rng::Dice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    /// Hit points at the start.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub hp: i32,
    /// Hit points gained with each experience level.
    pub hp_per_level: Dice,
    /// Strength at the start.
    #[schemars(range(min = 1, max = 100))]
    pub strength: i32,
    /// The lowest that strength can fall.
    #[schemars(range(min = 1, max = 100))]
    pub strength_min: i32,
    /// The highest that strength can rise.
    #[schemars(range(min = 1, max = 100))]
    pub strength_max: i32,
    /// Damage without a weapon.
    pub fists: Dice,
    /// Slots in the pack. A stack fills one.
    #[schemars(range(min = 1, max = 52))]
    pub pack_slots: usize,
    /// Rings that can be worn at once.
    #[schemars(range(max = 10))]
    pub rings: usize,
    /// Experience points needed for level 2, level 3 and so on.
    #[schemars(inner(range(min = 1, max = 1_000_000_000)))]
    pub xp_levels: Vec<u32>,
    /// The pack at the start. The first weapon, bow and armour are equipped.
    pub kit: Vec<KitItem>,
    /// Gold at the start.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 1_000_000))]
    pub gold: u32,
}

impl Player {
    /// Experience points at which `level` begins.
    pub fn xp_for(&self, level: i32) -> Option<u32> {
        if level <= 1 {
            Some(0)
        } else {
            self.xp_levels.get(level as usize - 2).copied()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct KitItem {
    /// The id of an item.
    pub item: Id,
    /// How many; one if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Dice")]
    pub count: Option<Dice>,
    /// Its enchantment.
    #[serde(default)]
    #[schemars(range(min = -100, max = 100))]
    pub bonus: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Healing {
    /// Quiet turns between heals at level 1, level 2 and so on. The last entry repeats; 0 is never.
    #[schemars(length(min = 1), inner(range(max = 10_000)))]
    pub interval: Vec<u32>,
    /// A heal gives 1 HP, and up to 1 more for each level above this one.
    #[schemars(range(min = 0, max = 100))]
    pub faster_above_level: i32,
    /// Hit points that a regenerating monster regains each turn.
    #[schemars(range(min = 0, max = 1000))]
    pub regeneration: i32,
}

impl Healing {
    pub fn interval_at(&self, level: i32) -> u32 {
        look_up(&self.interval, level)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hunger {
    /// Whether the hero needs food.
    pub enabled: bool,
    /// Turns of food in the stomach at the start.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub start: i32,
    /// Turns of food that the stomach holds.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max: i32,
    /// With fewer turns of food than this, the hero is hungry.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub hungry: i32,
    /// With fewer turns of food than this, the hero is weak.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub weak: i32,
    /// Turns that the hero survives on an empty stomach.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub starve_after: i32,
    /// Percent chance to faint on each such turn.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub faint_chance: u32,
    /// Turns that a faint lasts.
    pub faint_turns: Dice,
    /// Whether carrying the prize spares the hero the usual turn of food.
    pub prize_feeds: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Combat {
    /// Sides of the die for attacks and saving throws.
    #[schemars(range(min = 2, max = 1000))]
    pub die: i32,
    /// An attack hits if die + level + bonuses reaches this number plus the defender's armour.
    #[schemars(range(min = -100, max = 1000))]
    pub to_hit: i32,
    /// Bonus to hit a defender who is asleep, held or frozen.
    #[schemars(range(min = 0, max = 100))]
    pub helpless_bonus: i32,
    /// Bonus to hit at strength 1, 2 and so on. The last entry repeats.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub strength_hit: Vec<i32>,
    /// Bonus to damage at strength 1, 2 and so on. The last entry repeats.
    #[schemars(inner(range(min = -100, max = 100)))]
    pub strength_damage: Vec<i32>,
    /// Poison is resisted if die + half the level reaches this number.
    #[schemars(range(min = 0, max = 1000))]
    pub poison_save: i32,
    /// Magic is resisted if die + half the level + rings of protection reaches this number.
    #[schemars(range(min = 0, max = 1000))]
    pub magic_save: i32,
    /// Percent chance that a confused creature steps at random.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub confused_step_chance: u32,
    /// Percent chance that a confused hero aims at random.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub confused_aim_chance: u32,
    /// Turns of confusion that a confusing touch passes on.
    pub touch_turns: Dice,
    /// Being frozen for more turns than this on end is death.
    #[schemars(range(min = 1, max = 1000))]
    pub freeze_limit: u32,
    /// Cells that a thrown or fired item flies.
    #[schemars(range(min = 1, max = 60))]
    pub throw_range: i32,
    /// Turns to put armour on or take it off.
    #[schemars(range(min = 1, max = 20))]
    pub armor_turns: u32,
    /// Extra experience for a kill, in percent of its maximum HP, by its level. The last entry repeats.
    #[schemars(inner(range(max = 10_000)))]
    pub xp_percent_of_hp: Vec<u32>,
}

impl Combat {
    /// The lowest roll that hits. `accuracy` is the attacker's level plus bonuses.
    pub fn roll_to_hit(&self, accuracy: i32, armor: i32, helpless: bool) -> i32 {
        self.to_hit + armor - accuracy - if helpless { self.helpless_bonus } else { 0 }
    }

    /// The lowest roll that resists.
    pub fn roll_to_resist(&self, save: SavingThrow, level: i32, protection: i32) -> i32 {
        match save {
            SavingThrow::Poison => self.poison_save - level / 2,
            SavingThrow::Magic => self.magic_save - level / 2 - protection,
        }
    }

    /// The chance, from 0 to 1, that the die shows `roll` or more.
    pub fn chance_of(&self, roll: i32) -> f64 {
        f64::from((self.die + 1 - roll).clamp(0, self.die)) / f64::from(self.die)
    }

    /// The bonuses to hit and to damage.
    pub fn strength_bonus(&self, strength: i32) -> (i32, i32) {
        (
            look_up(&self.strength_hit, strength),
            look_up(&self.strength_damage, strength),
        )
    }

    pub fn extra_xp_percent(&self, level: i32) -> u32 {
        look_up(&self.xp_percent_of_hp, level)
    }
}
