//! What an enchantment gives, wherever the player puts it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::percent_of;

/// What one use of the `enchant` effect adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Enchanting {
    /// A weapon or a bow gains this much to its rolls to hit.
    #[schemars(range(min = 0, max = 100))]
    pub weapon_hit: i32,
    /// A weapon or a bow gains this much damage.
    #[schemars(range(min = 0, max = 100))]
    pub weapon_damage: i32,
    /// Armour gains this much protection.
    #[schemars(range(min = 0, max = 100))]
    pub armor: i32,
    /// Armour also takes this percent off all damage.
    #[schemars(range(min = 0, max = 90), extend("unit" = "percent"))]
    pub armor_soak: i32,
    /// A wand gains this many charges at once, and again on each new floor.
    #[schemars(range(max = 100))]
    pub wand_charges: u32,
    /// A wand or a power does this percent more damage.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub damage_percent: u32,
    /// A power recharges this percent faster.
    #[schemars(range(max = 1000), extend("unit" = "percent"))]
    pub recharge_percent: u32,
}

impl Default for Enchanting {
    fn default() -> Self {
        Self {
            weapon_hit: 1,
            weapon_damage: 2,
            armor: 1,
            armor_soak: 3,
            wand_charges: 1,
            damage_percent: 25,
            recharge_percent: 30,
        }
    }
}

impl Enchanting {
    /// The most enchantments that one thing can hold.
    pub const LIMIT: u32 = 1000;

    /// Returns the damage of a wand or a power with this many enchantments, in percent of the usual.
    pub fn damage_percent_with(&self, enchantments: u32) -> u32 {
        100 + self.damage_percent * enchantments
    }

    /// Returns the points of recharge that a power with this many enchantments needs.
    pub fn cooldown_with(&self, cooldown: u32, enchantments: u32) -> u32 {
        if cooldown == 0 {
            return 0;
        }
        let percent = 100 * 100 / (100 + self.recharge_percent * enchantments);
        percent_of(cooldown as i32, percent).max(1) as u32
    }
}
