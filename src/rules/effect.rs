//! The effects that items, traps, terrain and abilities are made of.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{Condition, Id};
use crate::rng::Dice;

/// An effect with the odds that it takes hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EffectRoll {
    #[serde(flatten)]
    pub effect: Effect,
    /// The effect happens with this percent chance, or always if this is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u32", range(max = 100), extend("unit" = "percent"))]
    pub chance: Option<u32>,
    /// The target avoids the effect by passing this saving throw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "SavingThrow")]
    pub save: Option<SavingThrow>,
}

impl EffectRoll {
    /// Returns the element of the damage that it does, if it has one.
    pub fn element(&self) -> Option<Element> {
        if let Effect::Damage { element, .. } = self.effect {
            element
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Effect {
    /// Takes `amount` HP, plus `per_level` for each level of whoever causes it, plus `percent` of the
    /// target's maximum HP. An `element` also acts on the terrain.
    Damage {
        #[serde(default)]
        #[schemars(!default, extend("optional_with" = "percent"))]
        amount: Dice,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Element")]
        element: Option<Element>,
        #[serde(default, skip_serializing_if = "is_default")]
        per_level: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(max = 100), extend("unit" = "percent"))]
        percent: u32,
    },
    /// Restores `amount` HP, plus `per_level` for each level. Any excess raises the maximum by `overflow`.
    Heal {
        amount: Dice,
        #[serde(default)]
        per_level: Dice,
        #[serde(default)]
        overflow: Dice,
    },
    /// Gives a condition for some turns.
    Inflict { condition: Condition, turns: Dice },
    /// Ends a condition.
    Cure { condition: Condition },
    /// Raises the hero's strength.
    GainStrength { amount: Dice },
    /// Lowers the hero's strength.
    LoseStrength { amount: Dice },
    /// Brings the hero's strength back to its peak.
    RestoreStrength,
    /// Gives the hero experience points.
    GainXp { amount: Dice },
    /// Raises the hero one level.
    GainLevel,
    /// Takes a level from the hero, and the HP that a level gives.
    DrainLevel,
    /// Lowers HP and maximum HP.
    DrainMaxHp { amount: Dice },
    /// Feeds the hero for `amount` turns.
    Nourish { amount: Dice },
    /// Shows where items of one sort lie on this floor.
    Detect { what: Detectable },
    /// Shows this floor's layout, secret doors and traps.
    MapFloor,
    /// Searches the cells around the hero.
    Search,
    /// Lights the room that the hero is in.
    Light,
    /// Lets the hero identify one item.
    Identify,
    /// Lets the hero enchant a weapon, armour, wand or power of the player's choice, by `[enchanting]`.
    Enchant,
    /// Takes what `enchant` has put on the weapons and armour that are not in use, to be placed again.
    ReclaimEnchantments,
    /// Adds 1 to the wielded weapon's hit or damage, and lifts its curse.
    EnchantWeapon,
    /// Adds 1 to the worn armour, and lifts its curse.
    EnchantArmor,
    /// Makes the worn armour rustproof.
    ProtectArmor,
    /// Lifts the curses on all that the hero has equipped.
    RemoveCurse,
    /// Takes 1 from the worn armour, unless it is rustproof.
    Rust,
    /// Moves the target to a random place on the floor.
    Teleport,
    /// Brings the target next to whoever caused the effect.
    Pull,
    /// Drops the target one floor.
    Fall,
    /// Makes a monster beside the target.
    CreateMonster,
    /// Sets every monster on the floor hunting.
    Aggravate,
    /// Turns a monster into another kind.
    Polymorph,
    /// Ends a monster's abilities, invisibility and disguise.
    Cancel,
    /// Takes half the hero's HP. The monsters in sight share that much damage.
    DrainLife,
    /// The attacker holds the hero fast. Its nth hit does n times `amount` in damage.
    Grab { amount: Dice },
    /// The attacker takes some stashes' worth of gold and vanishes.
    StealGold {
        #[schemars(range(min = 1, max = 100))]
        stashes: u32,
    },
    /// The attacker takes a magic item that is not equipped, and vanishes.
    StealItem,
    /// Puts terrain on the cell, and on those within `radius`.
    Lay {
        terrain: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(min = 0, max = 8))]
        radius: i32,
    },
    /// Turns all of one terrain on this floor into another.
    Transform { from: Id, into: Id },
    /// Drives the target `cells` away. Hitting something on the way hurts.
    Push {
        #[serde(default = "defaults::one::<i32>")]
        #[schemars(range(min = 1, max = 20))]
        cells: i32,
    },
    /// Whoever causes it jumps to the target's cell, or to just before whoever stands there.
    Leap,
    /// Whoever causes it changes places with the target.
    Swap,
    /// Moves the target to a random cell within `range`, as far from its foes as possible.
    Blink {
        #[schemars(range(min = 1, max = 20))]
        range: i32,
    },
    /// Whoever causes it attacks the target in melee, for this percent of the usual damage.
    Strike {
        #[serde(default = "defaults::hundred")]
        #[schemars(range(max = 1000))]
        percent: u32,
    },
    /// Calls monsters to the side of whoever causes it. With `turns`, they vanish after that many.
    Summon {
        monster: Id,
        count: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(max = 10_000))]
        turns: u32,
    },
    /// A monster shares its HP with a copy of itself.
    Split,
    /// A monster forgets the hero.
    Distract,
    /// A monster wakes and hunts.
    Rouse,
    /// A monster vanishes, and gives no experience.
    Expire,
    /// The target's next action takes no time.
    Quicken,
    /// Takes `amount` points off the cooldowns of the target's abilities.
    Recharge { amount: Dice },
    /// Undoes the hero's rust, lost strength and drained HP.
    Mend,
    /// Adds charges to each of the hero's wands.
    Refill { amount: Dice },
    /// Raises the target's HP and maximum HP.
    GainMaxHp { amount: Dice },
    /// Lets the hero choose a perk.
    GainPerk,
    /// Gives the hero some stashes' worth of gold.
    GainGold {
        #[schemars(range(min = 1, max = 100))]
        stashes: u32,
    },
    /// Puts a random rune on the wielded weapon.
    InscribeWeapon,
    /// Puts a random rune on the worn armour.
    InscribeArmor,
}

impl Effect {
    /// Returns the ids of the terrain that it names.
    pub fn named_terrain(self) -> Vec<Id> {
        match self {
            Self::Lay { terrain, .. } => vec![terrain],
            Self::Transform { from, into } => vec![from, into],
            _ => Vec::new(),
        }
    }

    /// Returns the id of the monster that it summons, if it does.
    pub fn summoned_monster(self) -> Option<Id> {
        match self {
            Self::Summon { monster, .. } => Some(monster),
            _ => None,
        }
    }

    /// Returns whether it does anything on a cell where nobody stands.
    pub fn affects_empty_cells(self) -> bool {
        match self {
            Self::Damage { element, .. } => element.is_some(),
            Self::Lay { .. } | Self::Transform { .. } | Self::Leap | Self::Summon { .. } => true,
            _ => false,
        }
    }

    /// Returns whether it only mends or improves something, and so is wasted where there is no such thing.
    pub fn is_restorative(self) -> bool {
        use Effect::*;
        matches!(
            self,
            Heal { .. }
                | Cure { .. }
                | RestoreStrength
                | Mend
                | Refill { .. }
                | RemoveCurse
                | ReclaimEnchantments
                | EnchantWeapon
                | EnchantArmor
                | InscribeWeapon
                | InscribeArmor
                | ProtectArmor
                | Nourish { .. }
                | Recharge { .. }
        )
    }

    /// Returns whether its target is better off without it.
    pub fn is_harmful(self) -> bool {
        use Effect::*;
        match self {
            Inflict { condition, .. } => condition.is_harmful(),
            Damage { .. }
            | LoseStrength { .. }
            | DrainLevel
            | DrainMaxHp { .. }
            | DrainLife
            | Rust
            | Expire
            | Grab { .. }
            | StealGold { .. }
            | StealItem
            | Strike { .. }
            | Push { .. }
            | Pull
            | Fall
            | CreateMonster
            | Aggravate
            | Polymorph
            | Cancel
            | Distract => true,
            Heal { .. }
            | Cure { .. }
            | GainStrength { .. }
            | RestoreStrength
            | GainXp { .. }
            | GainLevel
            | Nourish { .. }
            | Detect { .. }
            | MapFloor
            | Search
            | Light
            | Identify
            | RemoveCurse
            | Teleport
            | Enchant
            | ReclaimEnchantments
            | EnchantWeapon
            | EnchantArmor
            | ProtectArmor
            | InscribeWeapon
            | InscribeArmor
            | Mend
            | Refill { .. }
            | Lay { .. }
            | Transform { .. }
            | Leap
            | Swap
            | Blink { .. }
            | Summon { .. }
            | Split
            | Rouse
            | Quicken
            | Recharge { .. }
            | GainMaxHp { .. }
            | GainPerk
            | GainGold { .. } => false,
        }
    }
}

/// The nature of some damage. Creatures can be immune to it, and terrain can react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    Fire,
    Cold,
    Lightning,
    Poison,
}

/// A roll by which a target can avoid an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SavingThrow {
    Poison,
    Magic,
}

/// A sort of item that can be detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Detectable {
    Magic,
    Food,
}
