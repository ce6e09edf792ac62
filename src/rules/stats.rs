//! The numeric bonuses and special talents that gear, runes, classes, perks, conditions and terrain
//! can give.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Element;
use super::defaults::is_default;

/// One of a creature's numbers. Each matches a field of [`Modifiers`], which explains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Hit,
    Damage,
    MissileDamage,
    Armor,
    Protection,
    Soak,
    Strength,
    Speed,
    Noise,
    Sneak,
    Gold,
    Might,
}

/// Amounts that are added to a creature's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Modifiers {
    /// This is added to rolls to hit in melee.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    hit: i32,
    /// This is added to melee damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    damage: i32,
    /// This is added to the damage of missiles.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    missile_damage: i32,
    /// This is added to armour.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    armor: i32,
    /// This is added to saving throws against magic.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    protection: i32,
    /// This percent is taken off all damage suffered.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 90), extend("unit" = "percent"))]
    soak: i32,
    /// This is added to strength.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    strength: i32,
    /// This is added to speed. The hero's usual speed is 100.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -75, max = 100))]
    speed: i32,
    /// Monsters notice the hero from this many cells farther away.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -60, max = 60))]
    noise: i32,
    /// This percent is added to the damage of a sneak attack, which is a blow on an unaware target.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    sneak: i32,
    /// This percent is added to gold found.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    gold: i32,
    /// This percent is added to all damage dealt.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    might: i32,
}

impl Stat {
    /// The stats that a ring's `boosts` can name.
    pub const BOOSTED_BY_RINGS: [Self; 4] = [Self::Armor, Self::Strength, Self::Hit, Self::Damage];

    pub const ALL: [Self; 12] = [
        Self::Hit,
        Self::Damage,
        Self::MissileDamage,
        Self::Armor,
        Self::Protection,
        Self::Soak,
        Self::Strength,
        Self::Speed,
        Self::Noise,
        Self::Sneak,
        Self::Gold,
        Self::Might,
    ];
}

impl Modifiers {
    /// Returns the amount that is added to `stat`.
    pub fn of(&self, stat: Stat) -> i32 {
        match stat {
            Stat::Hit => self.hit,
            Stat::Damage => self.damage,
            Stat::MissileDamage => self.missile_damage,
            Stat::Armor => self.armor,
            Stat::Protection => self.protection,
            Stat::Soak => self.soak,
            Stat::Strength => self.strength,
            Stat::Speed => self.speed,
            Stat::Noise => self.noise,
            Stat::Sneak => self.sneak,
            Stat::Gold => self.gold,
            Stat::Might => self.might,
        }
    }
}

/// A special talent that a creature either has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Talent {
    /// Strength cannot be lowered.
    SustainStrength,
    /// Invisible monsters can be seen.
    SeeInvisible,
    /// Sleeping monsters stay asleep.
    Stealth,
    /// Worn armour does not rust.
    Rustproof,
    /// A blow also strikes whoever stands behind its target.
    Pierce,
    /// A blow strikes every adjacent foe.
    Cleave,
    /// A step towards a foe two cells away is a blow that cannot miss and does double damage.
    Lunge,
    /// A step towards a foe up to three cells away in a line is a blow instead.
    Reach,
    /// Deep water does not slow its owner.
    Swim,
    /// Webs, thorns and known traps do nothing to its owner.
    Nimble,
    /// Its owner cannot be pushed.
    Sturdy,
    /// Missiles miss its owner.
    Deflect,
    /// Fire does no harm.
    Fireproof,
    /// Fire heals a little, and does no harm.
    FireEater,
    /// Cold does no harm.
    Coldproof,
    /// Lightning does no harm.
    Grounded,
    /// Gas and poison do no harm.
    Breathless,
    /// The hero sees into dark rooms as into lit ones.
    Darkvision,
}

impl Talent {
    /// Lists the talents that keep this element from doing harm.
    pub fn proof_against(element: Element) -> &'static [Self] {
        match element {
            Element::Fire => &[Self::Fireproof, Self::FireEater],
            Element::Cold => &[Self::Coldproof],
            Element::Lightning => &[Self::Grounded],
            Element::Poison => &[Self::Breathless],
        }
    }
}
