use super::{Gear, Slot};
use crate::grid::Pos;
use crate::rules::{Class, Id, Rules};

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
    /// The hero knows its bonuses and charges.
    pub identified: bool,
    /// The hero knows whether it is cursed.
    pub tried: bool,
    /// Where it is equipped.
    pub gear: Option<Gear>,
    pub turns_worn: u32,
    pub rune: Option<Id>,
    /// Points of `bonus` lost to rust, which mending gives back.
    pub rust: i32,
    /// Its kind can be told before the hero has learnt it.
    pub labelled: bool,
    /// The letter that it last had.
    pub letter: Option<Slot>,
}

impl Item {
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
            tried: false,
            gear: None,
            turns_worn: 0,
            rune: None,
            rust: 0,
            labelled: false,
            letter: None,
        }
    }

    /// What stacks is never found with a hidden bonus, so stacking gives nothing away.
    pub fn stacks_with(&self, other: &Self, rules: &Rules) -> bool {
        (self.kind, self.bonus, self.damage_bonus) == (other.kind, other.bonus, other.damage_bonus)
            && rules.items[&self.kind].stacks()
    }

    /// In gold, for all of the stack.
    pub fn worth(&self, rules: &Rules) -> u64 {
        let kind = &rules.items[&self.kind];
        let bonus =
            i64::from(self.bonus + self.damage_bonus) * i64::from(rules.loot.worth_per_bonus);
        let charges = if kind.class == Class::Wand {
            self.charges
        } else {
            0
        };
        let charges = i64::from(charges) * i64::from(rules.loot.worth_per_charge);
        let rune = self
            .rune
            .map_or(0, |rune| i64::from(rules.runes[&rune].worth));
        (i64::from(kind.worth) * i64::from(self.count) + bonus + charges + rune).max(0) as u64
    }

    /// What a merchant asks.
    pub fn price(&self, rules: &Rules) -> u64 {
        let merchant = &rules.merchant;
        (self
            .worth(rules)
            .saturating_mul(merchant.price_percent.into())
            / 100)
            .max(merchant.min_price.into())
    }
}

/// Anything that can lie on the floor or be carried by a monster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loot {
    /// Gold whose amount is rolled when it is picked up.
    Stash,
    Coins(u64),
    /// Gold that was the hero's.
    Stolen(u64),
    Item(Item),
    Prize,
    /// Opens any one lock.
    Key,
}

impl Loot {
    pub fn is_gold(&self) -> bool {
        matches!(self, Self::Stash | Self::Coins(_) | Self::Stolen(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub pos: Pos,
    pub loot: Loot,
    /// The hero put it here on purpose, so exploring does not fetch it.
    pub discarded: bool,
    /// Taking it makes the other lent items of its vault vanish.
    pub lent: bool,
}

impl Placed {
    pub fn new(pos: Pos, loot: Loot) -> Self {
        Self {
            pos,
            loot,
            discarded: false,
            lent: false,
        }
    }
}
