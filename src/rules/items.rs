//! The kinds of item.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::{
    Ability, Bonuses, CatalogEntry, EffectRoll, Id, Modifiers, Shape, Stat, Talent, delivery,
};
use crate::rng::Dice;

/// A kind of item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ItemKind {
    /// The game calls it by this name, after "potion of" or the like. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Its class decides how it is used.
    pub class: ItemClass,
    /// The higher its weight, the more often it is chosen within its class. With 0, it never is.
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// It is worth this much gold, to the merchant and in a winning score.
    #[schemars(range(max = 1_000_000))]
    pub worth: u32,
    /// It has these effects when used. Worn gear has them every turn, and a weapon has them on what
    /// it hits.
    pub effects: Vec<EffectRoll>,
    /// This decides whom the effects of a scroll or wand reach.
    #[serde(
        serialize_with = "delivery::serialize",
        deserialize_with = "delivery::deserialize"
    )]
    #[schemars(schema_with = "delivery::schema")]
    pub delivery: Shape,
    /// The effects of a scroll or wand reach this many cells far.
    #[schemars(range(min = 1, max = 60))]
    pub range: i32,
    /// A wand is found with this many charges.
    pub charges: Dice,
    /// A weapon does this much damage in melee.
    pub damage: Dice,
    /// It does this much damage when thrown or fired.
    pub thrown: Dice,
    /// This many are found together. A weapon that is found in bundles stacks.
    pub bundle: Dice,
    /// This weapon fires the missile with this id, and is readied beside the main weapon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Id")]
    pub fires: Option<Id>,
    /// Armour gives this much protection. Higher is better.
    #[schemars(range(min = -100, max = 100))]
    pub armor: i32,
    /// A ring adds its enchantment to this number. With "armor", it also adds it to saving throws
    /// against magic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String", extend("enum" = Stat::BOOSTED_BY_RINGS))]
    pub boosts: Option<Stat>,
    /// It grants these special talents while equipped.
    pub powers: Vec<Talent>,
    /// The hero uses this percent more food while it is equipped.
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    pub hunger: i32,
    /// If true, it is always cursed.
    pub cursed: bool,
    /// If true, monsters neither enter nor attack a cell where it lies. It crumbles if picked up
    /// twice.
    pub scares: bool,
    /// The pack shows this text before its numbers.
    #[schemars(length(max = 300))]
    pub description: String,
    /// These amounts are added to the hero's numbers while it is equipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// It grants these abilities while equipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// A thrown potion has these effects on the cell where it breaks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub splash: Vec<EffectRoll>,
    /// It is found from this floor on, or from the first if this is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: Option<u32>,
    /// It is found down to this floor, or to the last if this is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: Option<u32>,
    /// This goes before its name, in place of "a" or "an".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 20))]
    pub article: Option<String>,
    /// This is its name for more than one, if the usual English plural is wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 60))]
    pub plural: Option<String>,
}

impl CatalogEntry for ItemKind {}

impl ItemKind {
    /// Returns what this kind, whose id is `id`, gives the hero while equipped.
    pub fn bonuses(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }

    /// Returns its weight on a floor, which is 0 outside its range of depths.
    pub fn weight_at(&self, depth: u32) -> u32 {
        let is_found = self.min_depth.is_none_or(|min| depth >= min)
            && self.max_depth.is_none_or(|max| depth <= max);
        if is_found { self.weight } else { 0 }
    }

    /// Returns whether several share one slot of the pack.
    pub fn stacks(&self) -> bool {
        match self.class {
            ItemClass::Potion | ItemClass::Scroll | ItemClass::Food => true,
            ItemClass::Weapon => self.bundle.max() > 1,
            ItemClass::Wand | ItemClass::Ring | ItemClass::Armor => false,
        }
    }
}

/// The class of an item, which decides how it is used.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum ItemClass {
    Weapon,
    Armor,
    Ring,
    Wand,
    Potion,
    Scroll,
    Food,
}

impl ItemClass {
    pub const ALL: [Self; 7] = [
        Self::Weapon,
        Self::Armor,
        Self::Ring,
        Self::Wand,
        Self::Potion,
        Self::Scroll,
        Self::Food,
    ];

    /// Returns whether its kinds show only an appearance until they are identified.
    pub fn is_magic(self) -> bool {
        matches!(self, Self::Potion | Self::Scroll | Self::Wand | Self::Ring)
    }

    /// Returns whether its items can be equipped.
    pub fn is_gear(self) -> bool {
        matches!(self, Self::Weapon | Self::Armor | Self::Ring)
    }
}
