//! The settings for gold, the supply of items, the merchant and the score.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{EffectRoll, Id, ItemClass, MAX_STASH, percent_of};
use crate::rng::{Dice, Rng};

/// The number of chances that `gold.skew` gets to make a stash smaller.
const SKEW_ROLLS: u32 = 4;

/// Stashes of gold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gold {
    /// This percent of rooms hold a stash of gold.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub room_chance: u32,
    /// A stash holds at least this much gold, before any percent is applied.
    #[schemars(range(min = 0, max = MAX_STASH))]
    pub min: i32,
    /// A stash holds at most this much gold, before any percent is applied.
    #[schemars(range(min = 0, max = MAX_STASH))]
    pub max: i32,
    /// A stash grows by this percent for each floor below the first.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub bonus_per_depth: u32,
    /// A stash grows by this percent for each of the hero's levels above the first.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub bonus_per_level: u32,
    /// Every stash holds this percent of its usual gold.
    #[serde(
        default = "defaults::hundred",
        skip_serializing_if = "defaults::is_hundred"
    )]
    #[schemars(range(max = 100_000), extend("unit" = "percent"))]
    pub percent: u32,
    /// With 0, every size of stash is as likely. The higher this percent, the more common small
    /// ones are.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub skew: u32,
}

impl Gold {
    /// Rolls the gold in one stash, for a hero of this `level`, and takes `percent` of it.
    pub(super) fn roll(&self, depth: u32, level: i32, percent: u32, rng: &mut Rng) -> u64 {
        let mut amount = rng.between(self.min, self.max);
        for _ in 0..SKEW_ROLLS {
            if rng.percent(self.skew) {
                let second_roll = rng.between(self.min, self.max);
                amount = amount.min(second_roll);
            }
        }

        let depth_bonus = self.bonus_per_depth * (depth - 1);
        let level_bonus = self.bonus_per_level * (level as u32 - 1);
        amount = percent_of(amount, 100 + depth_bonus + level_bonus);
        amount = percent_of(amount, percent);
        (amount as u64).min(MAX_STASH.into())
    }
}

/// The number and quality of items.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LootRules {
    /// Each floor gets this many tries at placing an item.
    #[schemars(range(max = 1000))]
    pub tries: u32,
    /// Each try places an item with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub chance: u32,
    /// Every floor whose depth is a multiple of this is sure to have food. With 0, none is.
    #[schemars(range(max = 1000))]
    pub food_every: u32,
    /// If true, items must be identified. If false, all are known from the start.
    pub unknown: bool,
    /// A weapon or ring is identified after being worn for this many turns. With 0, it never is.
    #[schemars(range(max = 1_000_000))]
    pub familiar_turns: u32,
    /// A weapon is cursed with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub weapon_curse_chance: u32,
    /// An uncursed weapon is enchanted with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub weapon_enchant_chance: u32,
    /// Armour is cursed with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub armor_curse_chance: u32,
    /// Uncursed armour is enchanted with this percent chance.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub armor_enchant_chance: u32,
    /// An enchanted weapon or armour has this bonus, and a cursed one has it as a penalty.
    pub enchantment: Dice,
    /// A ring that can have an enchantment is cursed with this percent chance, and is then −1.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub ring_curse_chance: u32,
    /// An uncursed ring has this enchantment.
    pub ring_bonus: Dice,
    /// Each point of enchantment adds this much gold to an item's worth.
    #[schemars(range(max = 10_000))]
    pub worth_per_bonus: u32,
    /// Each charge adds this much gold to a wand's worth.
    #[schemars(range(max = 10_000))]
    pub worth_per_charge: u32,
    /// An item of an unidentified kind scores this percent of its worth.
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub unknown_worth_percent: u32,
    /// The higher the weight of a class, the more often a random item is of that class.
    pub weights: ClassWeights,
    /// An uncursed weapon or armour has a rune with this percent chance.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub rune_chance: u32,
    /// A fine weapon or armour is +1, and gains this much with each floor below the first.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 10))]
    pub fine_bonus_per_depth: f64,
    /// These items are sure to be found, whatever the luck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supplies: Vec<Supply>,
    /// If true, weapons, armour, rings and wands are known on sight, with their enchantments.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear_known: bool,
    /// If true, there is no food in the game while `hunger.enabled` is false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub food_needs_hunger: bool,
}

impl LootRules {
    /// Returns whether items of this class must be identified.
    pub fn hides(&self, class: ItemClass) -> bool {
        let is_gear = class.is_gear() || class == ItemClass::Wand;
        self.unknown && !(self.gear_known && is_gear)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClassWeights {
    /// This is the weight of weapons among random items.
    #[schemars(range(max = 10_000))]
    weapon: u32,
    /// This is the weight of armour among random items.
    #[schemars(range(max = 10_000))]
    armor: u32,
    /// This is the weight of rings among random items.
    #[schemars(range(max = 10_000))]
    ring: u32,
    /// This is the weight of wands among random items.
    #[schemars(range(max = 10_000))]
    wand: u32,
    /// This is the weight of potions among random items.
    #[schemars(range(max = 10_000))]
    potion: u32,
    /// This is the weight of scrolls among random items.
    #[schemars(range(max = 10_000))]
    scroll: u32,
    /// This is the weight of food among random items.
    #[schemars(range(max = 10_000))]
    food: u32,
}

impl ClassWeights {
    pub fn of(&self, class: ItemClass) -> u32 {
        match class {
            ItemClass::Weapon => self.weapon,
            ItemClass::Armor => self.armor,
            ItemClass::Ring => self.ring,
            ItemClass::Wand => self.wand,
            ItemClass::Potion => self.potion,
            ItemClass::Scroll => self.scroll,
            ItemClass::Food => self.food,
        }
    }
}

/// How unidentified items look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Appearances {
    /// An unidentified potion has one of these words before "potion".
    #[schemars(length(min = 1))]
    potion: Vec<Id>,
    /// An unidentified scroll has one of these titles.
    #[schemars(length(min = 1))]
    scroll: Vec<Id>,
    /// An unidentified wand has one of these words before "wand".
    #[schemars(length(min = 1))]
    wand: Vec<Id>,
    /// An unidentified ring has one of these words before "ring".
    #[schemars(length(min = 1))]
    ring: Vec<Id>,
}

impl Appearances {
    pub fn of(&self, class: ItemClass) -> &[Id] {
        match class {
            ItemClass::Potion => &self.potion,
            ItemClass::Scroll => &self.scroll,
            ItemClass::Wand => &self.wand,
            ItemClass::Ring => &self.ring,
            ItemClass::Weapon | ItemClass::Armor | ItemClass::Food => &[],
        }
    }
}

/// The merchant's stall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Merchant {
    /// Every floor whose depth is a multiple of this has a merchant. With 0, none has.
    #[schemars(range(max = 1000))]
    pub every: u32,
    /// The merchant sells this many random items.
    #[schemars(range(max = 20))]
    pub stock: u32,
    /// The merchant always sells the items with these ids.
    #[schemars(length(max = 20))]
    pub staples: Vec<Id>,
    /// An item costs this percent of its worth.
    #[schemars(range(max = 10_000), extend("unit" = "percent"))]
    pub price_percent: u32,
    /// An item costs at least this much gold.
    #[schemars(range(max = 1_000_000))]
    pub min_price: u32,
    /// Having one item identified costs this much gold.
    #[schemars(range(max = 1_000_000))]
    pub identify_fee: u32,
    /// If true, the merchant never adds a random item of a kind that is already for sale.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distinct: bool,
    /// The merchant also sells this many ordinary weapons and pieces of armour.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 20))]
    pub gear: u32,
    /// The merchant also sells this many fine weapons, pieces of armour, rings and wands.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 20))]
    pub rarities: u32,
    /// The merchant also sells these services.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 9))]
    pub services: Vec<Service>,
    /// If true, each stall sells each service only once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub services_once: bool,
}

/// Items that are sure to be found at regular depths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Supply {
    /// Each floor that is due gets the next of the items with these ids, in an order that the seed
    /// decides.
    #[schemars(length(min = 1))]
    pub items: Vec<Id>,
    /// This is the first floor that is due.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub min_depth: u32,
    /// No floor below this one is due.
    #[serde(default = "defaults::max_depth")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_depth: u32,
    /// A floor is due every this many floors.
    #[serde(default = "defaults::one::<u32>")]
    #[schemars(range(min = 1, max = 1000))]
    pub every: u32,
    /// If true, each item is a fine one: identified, and enchanted if it is a weapon or armour.
    #[serde(default)]
    pub fine: bool,
}

/// Effects that can be bought for gold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Service {
    /// The menu shows this name.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// It costs this much gold on floor 1.
    #[schemars(range(max = 1_000_000))]
    pub price: u32,
    /// It costs this much more with each floor below the first.
    #[serde(default)]
    #[schemars(range(max = 10_000))]
    pub price_per_depth: u32,
    /// It has these effects on the hero.
    pub effects: Vec<EffectRoll>,
    /// If true, only one of its effects happens, chosen at random.
    #[serde(default)]
    pub gamble: bool,
}

impl Service {
    pub fn price_at(&self, depth: u32) -> u64 {
        u64::from(self.price) + u64::from(self.price_per_depth) * u64::from(depth - 1)
    }
}

/// What the score counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Scoring {
    /// If true, all gold found counts. If false, the gold kept counts, and on a win the worth of
    /// the pack too.
    pub gold_found: bool,
    /// Each floor reached below the first scores this many points.
    #[schemars(range(max = 1_000_000))]
    pub per_floor: u32,
    /// Each guardian killed scores this many points.
    #[schemars(range(max = 1_000_000))]
    pub per_guardian: u32,
    /// Taking the prize scores this many points, even if the run is then lost.
    #[schemars(range(max = 1_000_000))]
    pub prize_taken: u32,
}
