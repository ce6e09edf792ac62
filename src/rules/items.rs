use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, Magic};
use crate::rng::Dice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ItemKind {
    /// Its name, without "potion of" and the like. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Decides how it is used.
    pub class: Class,
    /// Relative chance within its class; 0 is never.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Base value in gold, for the merchant and a winning score.
    #[schemars(range(max = 1_000_000))]
    pub worth: u32,
    /// What it does when used. Worn gear does this every turn; a weapon, to what it hits.
    pub effects: Vec<Magic>,
    /// Whom the effects of a scroll or wand reach.
    pub delivery: Delivery,
    /// Cells that they reach.
    #[schemars(range(min = 1, max = 60))]
    pub range: i32,
    /// Charges of a wand.
    pub charges: Dice,
    /// Damage of a weapon in the hand.
    pub damage: Dice,
    /// Damage when thrown or fired.
    pub thrown: Dice,
    /// How many are found together. A weapon found in bundles stacks.
    pub bundle: Dice,
    /// The id of the missile that this weapon fires. Such a weapon is readied beside the main one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Id")]
    pub fires: Option<Id>,
    /// Protection that armour gives; higher is better.
    #[schemars(range(min = -100, max = 100))]
    pub armor: i32,
    /// The number that a ring's enchantment is added to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Boost")]
    pub boosts: Option<Boost>,
    /// What it grants while equipped.
    pub powers: Vec<Power>,
    /// Extra food used while it is equipped, in percent of the usual.
    #[schemars(range(min = -100, max = 1000))]
    pub hunger: i32,
    /// Whether it is always cursed.
    pub cursed: bool,
    /// Whether monsters neither enter nor attack a cell where it lies. It crumbles if picked up twice.
    pub scares: bool,
    /// Shown in the pack, before its numbers.
    #[schemars(length(max = 300))]
    pub description: String,
}

impl ItemKind {
    pub fn stacks(&self) -> bool {
        match self.class {
            Class::Potion | Class::Scroll | Class::Food => true,
            Class::Weapon => self.bundle.max() > 1,
            Class::Wand | Class::Ring | Class::Armor => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Weapon,
    Armor,
    Ring,
    Wand,
    Potion,
    Scroll,
    Food,
}

impl Class {
    pub const ALL: [Self; 7] =
        [Self::Weapon, Self::Armor, Self::Ring, Self::Wand, Self::Potion, Self::Scroll, Self::Food];

    /// Whether its kinds hide behind an appearance.
    pub fn is_magic(self) -> bool {
        matches!(self, Self::Potion | Self::Scroll | Self::Wand | Self::Ring)
    }

    pub fn is_gear(self) -> bool {
        matches!(self, Self::Weapon | Self::Armor | Self::Ring)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// The hero.
    User,
    /// Every monster in sight within `range`.
    Nearby,
    /// The first monster in the direction aimed. Only for wands.
    Beam,
    /// Like a beam, but it bounces off walls, passes those who resist, and can hit the hero.
    Bolt,
}

impl Delivery {
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::Beam | Self::Bolt)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Boost {
    Armor,
    Strength,
    Hit,
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    /// Strength cannot be lowered.
    SustainStrength,
    /// Invisible monsters can be seen.
    SeeInvisible,
    /// Sleeping monsters stay asleep.
    Stealth,
    /// Worn armour does not rust.
    Rustproof,
}
