//! The hero's inventory.

use serde::{Deserialize, Serialize};

use super::Item;
use crate::rules::{ItemClass, ItemKind, Rules};

/// An item's letter, which it keeps for as long as it is in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot(pub char);

impl Slot {
    /// Returns every letter, in the order in which they are given out.
    pub fn all() -> impl Iterator<Item = Self> {
        ('a'..='z').chain('A'..='Z').map(Self)
    }
}

/// The place where an item is equipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EquipSlot {
    Weapon,
    Bow,
    Armor,
    Ring,
}

impl EquipSlot {
    /// Returns where items of this kind are equipped, or `None` if they cannot be.
    pub fn for_kind(kind: &ItemKind) -> Option<Self> {
        match kind.class {
            ItemClass::Weapon if kind.fires.is_some() => Some(Self::Bow),
            ItemClass::Weapon => Some(Self::Weapon),
            ItemClass::Armor => Some(Self::Armor),
            ItemClass::Ring => Some(Self::Ring),
            ItemClass::Wand | ItemClass::Potion | ItemClass::Scroll | ItemClass::Food => None,
        }
    }
}

/// The items that the hero carries, sorted by letter: `a` to `z`, then `A` to `Z`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack(pub Vec<(Slot, Item)>);

impl Pack {
    /// Returns the items in the order of their letters.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Item)> {
        self.0.iter().map(|(slot, item)| (*slot, item))
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.0.iter_mut().map(|(_, item)| item)
    }

    pub fn get(&self, slot: Slot) -> Option<&Item> {
        self.iter()
            .find(|&(held, _)| held == slot)
            .map(|(_, item)| item)
    }

    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut Item> {
        self.0
            .iter_mut()
            .find(|(held, _)| *held == slot)
            .map(|(_, item)| item)
    }

    pub fn equipped(&self) -> impl Iterator<Item = (Slot, &Item)> {
        self.iter().filter(|(_, item)| item.equipped_in.is_some())
    }

    /// Returns the first item that is equipped in this place.
    pub fn worn(&self, gear: EquipSlot) -> Option<(Slot, &Item)> {
        self.iter().find(|(_, item)| item.equipped_in == Some(gear))
    }

    /// Returns the slot that `item` would go into, or `None` if the pack has no room for it.
    /// A matching stack comes first, then the item's old letter, and then the first free letter.
    pub fn slot_for(&self, item: &Item, rules: &Rules) -> Option<Slot> {
        if let Some((slot, _)) = self.iter().find(|(_, held)| held.stacks_with(item, rules)) {
            return Some(slot);
        }
        if !self.has_free_slot(rules) {
            return None;
        }
        if rules.fairness.keep_letters
            && let Some(old_slot) = item.last_slot
            && self.get(old_slot).is_none()
        {
            return Some(old_slot);
        }
        Slot::all().find(|&slot| self.get(slot).is_none())
    }

    pub fn has_free_slot(&self, rules: &Rules) -> bool {
        self.0.len() < rules.player.pack_slots
    }

    /// Adds an item and returns its slot, or returns `None` if the pack has no room for it.
    pub fn add(&mut self, item: Item, rules: &Rules) -> Option<Slot> {
        let slot = self.slot_for(&item, rules)?;
        if let Some(stack) = self.get_mut(slot) {
            stack.count = stack.count.saturating_add(item.count);
        } else {
            self.0.push((slot, item));
            // Lower case comes first, unlike in the order of `char`.
            self.0
                .sort_by_key(|&(Slot(letter), _)| (letter.is_uppercase(), letter));
        }
        Some(slot)
    }

    /// Removes up to `count` items from a stack, and returns them unequipped.
    pub fn take(&mut self, slot: Slot, count: u32) -> Option<Item> {
        let stack = self.get_mut(slot)?;
        let taken = Item {
            count: count.min(stack.count),
            equipped_in: None,
            last_slot: Some(slot),
            ..*stack
        };
        stack.count -= taken.count;
        self.0.retain(|(_, item)| item.count > 0);
        Some(taken)
    }
}
