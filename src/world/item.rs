//! Items, and the other things that can lie on the floor.

use super::{EquipSlot, Slot};
use crate::grid::Pos;
use crate::rules::{Id, ItemClass, Rules};

/// One item, or a stack of equal ones. What all of its kind share is in
/// [`ItemKind`](crate::rules::ItemKind).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub kind: Id,
    pub count: u32,
    /// The enchantment of armour or a ring, or a weapon's bonus to hit.
    pub bonus: i32,
    pub damage_bonus: i32,
    pub charges: u32,
    pub cursed: bool,
    pub rustproof: bool,
    /// Whether the hero knows its bonuses and charges.
    pub identified: bool,
    /// Whether the hero knows if it is cursed.
    pub curse_known: bool,
    /// Where it is equipped, if it is.
    pub equipped_in: Option<EquipSlot>,
    pub turns_worn: u32,
    pub rune: Option<Id>,
    /// Points of `bonus` lost to rust. The `mend` effect gives them back.
    pub rust: i32,
    /// Whether the hero can tell its kind without having identified that kind.
    pub kind_revealed: bool,
    /// The letter that it last had in the pack.
    pub last_slot: Option<Slot>,
    /// How many enchantments the player has placed on it. Its bonuses include them.
    pub enchantments: u32,
}

impl Item {
    /// Returns a single item with no enchantment, charges or curse.
    pub fn plain(kind: Id) -> Self {
        Self {
            kind,
            count: 1,
            bonus: 0,
            damage_bonus: 0,
            charges: 0,
            cursed: false,
            rustproof: false,
            identified: false,
            curse_known: false,
            equipped_in: None,
            turns_worn: 0,
            rune: None,
            rust: 0,
            kind_revealed: false,
            last_slot: None,
            enchantments: 0,
        }
    }

    /// Returns whether the two share a slot. Kinds that stack are never found with a hidden bonus,
    /// so stacking gives no secret away.
    pub fn stacks_with(&self, other: &Self, rules: &Rules) -> bool {
        self.kind == other.kind
            && self.bonus == other.bonus
            && self.damage_bonus == other.damage_bonus
            && rules.items[&self.kind].stacks()
    }

    /// Returns the value of the whole stack in gold.
    pub fn worth(&self, rules: &Rules) -> u64 {
        let kind = &rules.items[&self.kind];
        let mut worth = i64::from(kind.worth) * i64::from(self.count);
        worth += i64::from(self.bonus + self.damage_bonus) * i64::from(rules.loot.worth_per_bonus);
        if kind.class == ItemClass::Wand {
            worth += i64::from(self.charges) * i64::from(rules.loot.worth_per_charge);
        }
        if let Some(rune) = self.rune {
            worth += i64::from(rules.runes[&rune].worth);
        }
        worth.max(0) as u64
    }

    /// Returns the gold that a merchant asks for the whole stack.
    pub fn price(&self, rules: &Rules) -> u64 {
        let merchant = &rules.merchant;
        let price = self
            .worth(rules)
            .saturating_mul(merchant.price_percent.into())
            / 100;
        price.max(merchant.min_price.into())
    }
}

/// Anything that can lie on the floor or be carried by a monster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loot {
    /// Gold whose amount is rolled when it is picked up.
    Stash,
    /// A fixed amount of gold.
    Coins(u64),
    /// Gold that a monster took from the hero.
    Stolen(u64),
    Item(Item),
    Prize,
    /// A key, which opens any one lock.
    Key,
}

impl Loot {
    pub fn is_gold(&self) -> bool {
        matches!(self, Self::Stash | Self::Coins(_) | Self::Stolen(_))
    }
}

/// Loot that lies on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLoot {
    pub pos: Pos,
    pub loot: Loot,
    /// Whether the hero dropped it on purpose. Exploring does not fetch such loot.
    pub discarded: bool,
    /// Whether it is one of a vault's items of which only one can be taken. The others then vanish.
    pub lent: bool,
}

impl PlacedLoot {
    pub fn new(pos: Pos, loot: Loot) -> Self {
        Self {
            pos,
            loot,
            discarded: false,
            lent: false,
        }
    }
}
