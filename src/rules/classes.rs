//! What makes one hero differ from another: classes, perks and runes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{Ability, CatalogEntry, Circumstance, Id, ItemClass, KitItem, Modifiers, Talent};

/// What one source gives its owner. A source is a piece of gear, a rune, a class, a perk or a kind
/// of monster.
#[derive(Clone, Copy, Debug)]
pub struct Bonuses<'a> {
    /// The id of the source.
    pub id: Id,
    pub stats: &'a Modifiers,
    /// The `stats` count only in this circumstance.
    pub when: Circumstance,
    pub talents: &'a [Talent],
    pub abilities: &'a [Ability],
}

impl<'a> Bonuses<'a> {
    pub fn new(
        id: Id,
        stats: &'a Modifiers,
        talents: &'a [Talent],
        abilities: &'a [Ability],
    ) -> Self {
        Self {
            id,
            stats,
            when: Circumstance::Always,
            talents,
            abilities,
        }
    }
}

/// A class of hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HeroClass {
    /// The game calls it by this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The hero starts with these items. If the list is empty, `player.kit` is used.
    #[serde(default)]
    pub kit: Vec<KitItem>,
    /// The monster with this id starts at the hero's side. If it is lost, it returns on the next
    /// new floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub companion: Option<Id>,
    /// These amounts are added to the hero's numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// It grants these special talents.
    #[serde(default)]
    pub powers: Vec<Talent>,
    /// It grants these abilities. Those with the trigger `use` are the hero's powers.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// The menu for choosing it shows this text before its numbers.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
}

/// A lasting benefit that the hero can choose on gaining a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PerkKind {
    /// The game calls it by this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The higher its weight, the more often it is offered. With 0, it never is.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// It is offered only to the classes with these ids. If the list is empty, it is offered to
    /// all.
    #[serde(default)]
    pub classes: Vec<Id>,
    /// It is offered from this level on.
    #[serde(default = "defaults::one::<i32>")]
    #[schemars(range(min = 1, max = 200))]
    pub min_level: i32,
    /// These amounts are added to the hero's numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// Its `stats` count only in this circumstance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Circumstance,
    /// It grants these special talents.
    #[serde(default)]
    pub powers: Vec<Talent>,
    /// It grants these abilities.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// The menu for choosing it shows this text before its numbers.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
}

/// A special property of a weapon or armour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RuneKind {
    /// This follows "of" in the item's name. By default, it is the rune's id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Items of this class can bear it. That is "weapon" or "armor".
    pub class: ItemClass,
    /// The higher its weight, the more often it is chosen within its class. With 0, it never is.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// It adds this much gold to the item's worth.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 1_000_000))]
    pub worth: u32,
    /// These amounts are added to the hero's numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// It grants these special talents.
    #[serde(default)]
    pub powers: Vec<Talent>,
    /// It grants these abilities.
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

impl HeroClass {
    /// Returns what this class, whose id is `id`, gives the hero.
    pub fn bonuses(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }
}

impl PerkKind {
    /// Returns what this perk, whose id is `id`, gives the hero.
    pub fn bonuses(&self, id: Id) -> Bonuses<'_> {
        Bonuses {
            when: self.when,
            ..Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
        }
    }
}

impl RuneKind {
    /// Returns what this rune, whose id is `id`, gives the hero.
    pub fn bonuses(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }
}

impl CatalogEntry for HeroClass {}
impl CatalogEntry for PerkKind {}
impl CatalogEntry for RuneKind {}

/// How the hero gains perks and recharges powers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Growth {
    /// A hero for whom no class is chosen gets the class with this id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_class: Option<Id>,
    /// The hero gains a perk at every level that is a multiple of this. With 0, there are none.
    #[schemars(range(max = 200))]
    pub perk_every: u32,
    /// The hero chooses each perk from this many.
    #[schemars(range(max = 9))]
    pub perk_choices: usize,
    /// Seeing this many new cells gives the hero's powers one point of recharge. With 0, exploring
    /// gives none.
    #[schemars(range(max = 10_000))]
    pub cells_per_recharge: u32,
    /// Each blow or missile that hits gives the hero's powers this many points of recharge.
    #[schemars(range(max = 100))]
    pub recharge_per_hit: u32,
    /// Each kill gives the hero's powers this many points of recharge.
    #[schemars(range(max = 100))]
    pub recharge_per_kill: u32,
    /// Allies grow stronger by this percent with each of the hero's levels.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub ally_percent_per_level: u32,
}
