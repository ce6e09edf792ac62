//! Gold, the supply of items, and the merchant.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{Class, EffectRoll, Id, MAX_STASH, scaled};
use crate::rng::{Dice, Rng};

const SKEW_ROLLS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gold {
    /// Percent of rooms that hold a stash.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub room_chance: u32,
    /// The least gold in a stash.
    #[schemars(range(min = 0, max = MAX_STASH))]
    pub min: i32,
    /// The most gold in a stash.
    #[schemars(range(min = 0, max = MAX_STASH))]
    pub max: i32,
    /// Percent added to a stash for each floor below the first.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub bonus_per_depth: u32,
    /// Percent added to a stash for each of the hero's levels above the first.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub bonus_per_level: u32,
    /// All gold at once, in percent.
    #[serde(
        default = "defaults::hundred",
        skip_serializing_if = "defaults::is_hundred"
    )]
    #[schemars(range(max = 100_000), extend("unit" = "percent"))]
    pub percent: u32,
    /// 0 makes every size of stash as likely, and higher favours small ones, in percent.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub skew: u32,
}

impl Gold {
    pub fn roll(&self, depth: u32, level: i32, rng: &mut Rng) -> u64 {
        let bonus = self.bonus_per_depth * (depth - 1) + self.bonus_per_level * (level as u32 - 1);
        let mut amount = rng.between(self.min, self.max);
        // Each chance at a second roll keeps the lower one.
        for _ in 0..SKEW_ROLLS {
            if rng.percent(self.skew) {
                amount = amount.min(rng.between(self.min, self.max));
            }
        }
        (scaled(scaled(amount, 100 + bonus), self.percent) as u64).min(MAX_STASH.into())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LootRules {
    /// Tries at placing an item on a floor.
    #[schemars(range(max = 1000))]
    pub tries: u32,
    /// Percent chance that a try places one.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub chance: u32,
    /// Every floor whose depth is a multiple of this has food; 0 is none.
    #[schemars(range(max = 1000))]
    pub food_every: u32,
    /// Whether items must be identified.
    pub unknown: bool,
    /// Turns of wearing a weapon or ring until it is identified; 0 is never.
    #[schemars(range(max = 1_000_000))]
    pub familiar_turns: u32,
    /// Percent chance that a weapon is cursed.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub weapon_curse_chance: u32,
    /// Percent chance that an uncursed weapon is enchanted.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub weapon_enchant_chance: u32,
    /// Percent chance that armour is cursed.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub armor_curse_chance: u32,
    /// Percent chance that uncursed armour is enchanted.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub armor_enchant_chance: u32,
    /// Size of such an enchantment or curse.
    pub enchantment: Dice,
    /// Percent chance that a ring with an enchantment is cursed, and so −1.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub ring_curse_chance: u32,
    /// Enchantment of an uncursed ring.
    pub ring_bonus: Dice,
    /// Gold that each point of enchantment adds to an item's worth.
    #[schemars(range(max = 10_000))]
    pub worth_per_bonus: u32,
    /// Gold that each charge adds to a wand's worth.
    #[schemars(range(max = 10_000))]
    pub worth_per_charge: u32,
    /// Percent of its worth that an item of unknown kind scores.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub unknown_worth_percent: u32,
    /// Relative chance of each class of item.
    pub weights: ClassWeights,
    /// Percent chance that an uncursed weapon or armour has a rune.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub rune_chance: u32,
    /// Enchantment that a good item gains with each floor below the first.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 10))]
    pub fine_bonus_per_depth: f64,
    /// Finds that do not depend on luck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supplies: Vec<Supply>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClassWeights {
    /// Weight of weapons.
    #[schemars(range(max = 10_000))]
    weapon: u32,
    /// Weight of armour.
    #[schemars(range(max = 10_000))]
    armor: u32,
    /// Weight of rings.
    #[schemars(range(max = 10_000))]
    ring: u32,
    /// Weight of wands.
    #[schemars(range(max = 10_000))]
    wand: u32,
    /// Weight of potions.
    #[schemars(range(max = 10_000))]
    potion: u32,
    /// Weight of scrolls.
    #[schemars(range(max = 10_000))]
    scroll: u32,
    /// Weight of food.
    #[schemars(range(max = 10_000))]
    food: u32,
}

impl ClassWeights {
    pub fn of(&self, class: Class) -> u32 {
        match class {
            Class::Weapon => self.weapon,
            Class::Armor => self.armor,
            Class::Ring => self.ring,
            Class::Wand => self.wand,
            Class::Potion => self.potion,
            Class::Scroll => self.scroll,
            Class::Food => self.food,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Appearances {
    /// Words that go before "potion".
    #[schemars(length(min = 1))]
    potion: Vec<Id>,
    /// Titles of scrolls.
    #[schemars(length(min = 1))]
    scroll: Vec<Id>,
    /// Words that go before "wand".
    #[schemars(length(min = 1))]
    wand: Vec<Id>,
    /// Words that go before "ring".
    #[schemars(length(min = 1))]
    ring: Vec<Id>,
}

impl Appearances {
    pub fn of(&self, class: Class) -> &[Id] {
        match class {
            Class::Potion => &self.potion,
            Class::Scroll => &self.scroll,
            Class::Wand => &self.wand,
            Class::Ring => &self.ring,
            Class::Weapon | Class::Armor | Class::Food => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Merchant {
    /// Every floor whose depth is a multiple of this has a merchant; 0 is none.
    #[schemars(range(max = 1000))]
    pub every: u32,
    /// Random items for sale.
    #[schemars(range(max = 20))]
    pub stock: u32,
    /// Ids of items that are always for sale.
    #[schemars(length(max = 20))]
    pub staples: Vec<Id>,
    /// Prices, in percent of an item's worth.
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub price_percent: u32,
    /// The lowest price, in gold.
    #[schemars(range(max = 1_000_000))]
    pub min_price: u32,
    /// Gold to have one item identified.
    #[schemars(range(max = 1_000_000))]
    pub identify_fee: u32,
    /// Whether the stall never has a kind twice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distinct: bool,
    /// Pieces of plain gear for sale.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 20))]
    pub gear: u32,
    /// Pieces of good gear for sale.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 20))]
    pub rarities: u32,
    /// What else gold buys.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 9))]
    pub services: Vec<Service>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Supply {
    /// Ids of items. A floor that is due gets the next of them, in an order that the seed gives.
    #[schemars(length(min = 1))]
    pub items: Vec<Id>,
    /// The first floor that is due.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// The last.
    #[serde(default = "defaults::deepest")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// Floors from one to the next.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub every: u32,
    /// Whether each is a good one.
    #[serde(default)]
    pub fine: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Service {
    /// What it is called.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Its price in gold.
    #[schemars(range(max = 1_000_000))]
    pub price: u32,
    /// Gold added to that with each floor below the first.
    #[serde(default)]
    #[schemars(range(max = 10_000))]
    pub price_per_depth: u32,
    /// What it does to the hero.
    pub effects: Vec<EffectRoll>,
    /// Whether only one of its effects happens, at random.
    #[serde(default)]
    pub gamble: bool,
}

impl Service {
    pub fn price_at(&self, depth: u32) -> u64 {
        u64::from(self.price) + u64::from(self.price_per_depth) * u64::from(depth - 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Scoring {
    /// Whether all gold found counts. If not, the gold kept does, and on a win the worth of the pack.
    pub gold_found: bool,
    /// Points for each floor reached below the first.
    #[schemars(range(max = 1_000_000))]
    pub per_floor: u32,
    /// Points for each guardian killed.
    #[schemars(range(max = 1_000_000))]
    pub per_guardian: u32,
    /// Points for taking the prize, won or not.
    #[schemars(range(max = 1_000_000))]
    pub prize_taken: u32,
}
