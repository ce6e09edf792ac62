//! What makes one hero differ from another: classes, perks and runes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::hero::KitItem;
use super::{Ability, Circumstance, Class, Id, Kind, Modifiers, Talent};

/// What one piece of gear, rune, class, perk or kind of monster gives its owner.
#[derive(Clone, Copy, Debug)]
pub struct Bonuses<'a> {
    pub id: Id,
    pub stats: &'a Modifiers,
    /// The stats count only while this holds.
    pub when: Circumstance,
    pub knacks: &'a [Talent],
    pub abilities: &'a [Ability],
}

impl<'a> Bonuses<'a> {
    pub fn new(
        id: Id,
        stats: &'a Modifiers,
        knacks: &'a [Talent],
        abilities: &'a [Ability],
    ) -> Self {
        Self {
            id,
            stats,
            when: Circumstance::Always,
            knacks,
            abilities,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HeroClass {
    /// Its name. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The pack at the start. If empty, `player.kit`.
    #[serde(default)]
    pub kit: Vec<KitItem>,
    /// The id of a monster that starts at the hero's side, and returns on a new floor if lost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub companion: Option<Id>,
    /// What it adds to the hero's numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// The knacks that it grants.
    #[serde(default)]
    pub powers: Vec<Talent>,
    /// Its abilities. Those with the trigger `use` are the hero's powers.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// Shown when choosing, before its numbers.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PerkKind {
    /// Its name. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Relative chance of being offered; 0 is never.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Ids of the classes that are offered it. If empty, all.
    #[serde(default)]
    pub classes: Vec<Id>,
    /// The lowest level at which it is offered.
    #[serde(default = "defaults::one::<i32>")]
    #[schemars(range(min = 1, max = 200))]
    pub min_level: i32,
    /// What it adds to the hero's numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// When its `stats` count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Circumstance,
    /// The knacks that it grants.
    #[serde(default)]
    pub powers: Vec<Talent>,
    /// Its abilities.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// Shown when choosing, before its numbers.
    #[serde(default)]
    #[schemars(length(max = 300))]
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RuneKind {
    /// What follows "of" in the item's name. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// The class of item that can bear it: "weapon" or "armor".
    pub class: Class,
    /// Relative chance within its class; 0 is never.
    #[serde(default = "defaults::ten")]
    #[schemars(range(max = 10_000))]
    pub weight: u32,
    /// Gold that it adds to the item's worth.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(max = 1_000_000))]
    pub worth: u32,
    /// What it adds to the hero's numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// The knacks that it grants.
    #[serde(default)]
    pub powers: Vec<Talent>,
    /// Its abilities.
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

impl HeroClass {
    pub fn boon(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }
}

impl PerkKind {
    pub fn boon(&self, id: Id) -> Bonuses<'_> {
        Bonuses {
            when: self.when,
            ..Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
        }
    }
}

impl RuneKind {
    pub fn boon(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }
}

impl Kind for HeroClass {}
impl Kind for PerkKind {}
impl Kind for RuneKind {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Growth {
    /// The id of the class of a hero for whom none is chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_class: Option<Id>,
    /// A perk comes with every level that is a multiple of this; 0 is never.
    #[schemars(range(max = 200))]
    pub perk_every: u32,
    /// Perks to choose from each time.
    #[schemars(range(max = 9))]
    pub perk_choices: usize,
    /// Newly seen cells that give the hero's powers one point of recharge; 0 is never.
    #[schemars(range(max = 10_000))]
    pub cells_per_recharge: u32,
    /// Points of recharge for each melee blow or missile that hits.
    #[schemars(range(max = 100))]
    pub recharge_per_hit: u32,
    /// Points of recharge for each kill.
    #[schemars(range(max = 100))]
    pub recharge_per_kill: u32,
    /// Percent by which allies grow with each of the hero's levels.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub ally_percent_per_level: u32,
}
