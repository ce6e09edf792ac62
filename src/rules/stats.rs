//! The numbers and knacks that gear, runes, classes, perks, conditions and ground can give.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::is_default;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Modifiers {
    /// Added to melee rolls to hit.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    hit: i32,
    /// Added to melee damage.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    damage: i32,
    /// Added to the damage of missiles.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    missile_damage: i32,
    /// Added to armour.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    armor: i32,
    /// Added to saving throws against magic.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    protection: i32,
    /// Percent taken off all damage suffered.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 90), extend("unit" = "percent"))]
    soak: i32,
    /// Added to strength.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 100))]
    strength: i32,
    /// Added to speed, of which the hero has 100.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -75, max = 100))]
    speed: i32,
    /// Cells added to how far away the hero is noticed.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -60, max = 60))]
    noise: i32,
    /// Percent added to the damage of a blow on the unaware.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    sneak: i32,
    /// Percent added to gold found.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    gold: i32,
    /// Percent added to all damage dealt.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -100, max = 1000), extend("unit" = "percent"))]
    might: i32,
}

impl Stat {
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
    /// Deep water does not slow.
    Swim,
    /// Webs, thorns and known traps do nothing.
    Nimble,
    /// Cannot be pushed.
    Sturdy,
    /// Missiles always miss.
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
    /// Sees in the dark.
    Darkvision,
}
