use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::{Ability, Bonuses, EffectRoll, Id, Kind, Modifiers, Talent};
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
    pub effects: Vec<EffectRoll>,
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
    /// The knacks that it grants while equipped.
    pub powers: Vec<Talent>,
    /// Extra food used while it is equipped, in percent of the usual.
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    pub hunger: i32,
    /// Whether it is always cursed.
    pub cursed: bool,
    /// Whether monsters neither enter nor attack a cell where it lies. It crumbles if picked up twice.
    pub scares: bool,
    /// Shown in the pack, before its numbers.
    #[schemars(length(max = 300))]
    pub description: String,
    /// What it adds to the hero's numbers while equipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// Its abilities while equipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// What a thrown potion does to the cell where it breaks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub splash: Vec<EffectRoll>,
    /// The first floor that it is found on; any if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: Option<u32>,
    /// The last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: Option<u32>,
    /// What goes before its name, where that is not "a" or "an" as English suggests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
    /// Its name for more than one, where English cannot be guessed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 60))]
    pub plural: Option<String>,
}

impl Kind for ItemKind {}

impl ItemKind {
    pub fn boon(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }

    pub fn weight_at(&self, depth: u32) -> u32 {
        let is_found = self.min_depth.is_none_or(|min| depth >= min)
            && self.max_depth.is_none_or(|max| depth <= max);
        if is_found { self.weight } else { 0 }
    }

    pub fn stacks(&self) -> bool {
        match self.class {
            Class::Potion | Class::Scroll | Class::Food => true,
            Class::Weapon => self.bundle.max() > 1,
            Class::Wand | Class::Ring | Class::Armor => false,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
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
    pub const ALL: [Self; 7] = [
        Self::Weapon,
        Self::Armor,
        Self::Ring,
        Self::Wand,
        Self::Potion,
        Self::Scroll,
        Self::Food,
    ];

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
