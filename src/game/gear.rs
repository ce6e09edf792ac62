//! Putting things on, taking them off and putting them down.

use super::{Cost, Event, Game, ItemView, ONE_ACTION, Refusal};
use crate::rules::Boost;
use crate::world::{Gear, Item, Loot, Placed, Slot};

impl Game {
    pub(super) fn item_in(&self, slot: Slot) -> Result<Item, Refusal> {
        self.hero.pack.get(slot).copied().ok_or(Refusal::NoSuchItem)
    }

    /// The item in `slot`, unless a curse binds it to the hero.
    pub(super) fn loose_item_in(&self, slot: Slot) -> Result<Item, Refusal> {
        let item = self.item_in(slot)?;
        if item.cursed && item.gear.is_some() { Err(Refusal::Cursed(self.item_view(&item))) } else { Ok(item) }
    }

    pub(super) fn equip(&mut self, slot: Slot) -> Result<Cost, Refusal> {
        let rules = self.rules();
        let item = self.item_in(slot)?;
        let kind = &rules.items[&item.kind];
        let gear = Gear::for_kind(kind).ok_or_else(|| Refusal::CannotEquip(self.item_view(&item)))?;
        if item.gear.is_some() {
            return Err(Refusal::AlreadyEquipped(self.item_view(&item)));
        }
        let mut cost = self.cost_to_change(Some(gear));
        if gear == Gear::Ring {
            if self.hero.pack.equipped().filter(|(_, item)| item.gear == Some(gear)).count() >= rules.player.rings {
                return Err(Refusal::NoFreeFinger);
            }
        } else if let Some((old, _)) = self.hero.pack.worn(gear) {
            let extra = self.unequip(old)?;
            cost += if gear == Gear::Armor { extra } else { 0 };
        }
        self.alter_item(slot, Event::Equipped, |item| {
            (item.gear, item.tried) = (Some(gear), true);
            item.identified |= gear == Gear::Armor;
        });
        // The stats bar would give these away.
        if matches!(kind.boosts, Some(Boost::Armor | Boost::Strength)) {
            self.identify(slot);
        }
        if item.cursed {
            self.alter_item(slot, Event::CurseFelt, |_| ());
        }
        Ok(cost)
    }

    pub(super) fn unequip(&mut self, slot: Slot) -> Result<Cost, Refusal> {
        let item = self.loose_item_in(slot)?;
        if item.gear.is_none() {
            return Err(Refusal::NotEquipped(self.item_view(&item)));
        }
        self.alter_item(slot, Event::Unequipped, |item| item.gear = None);
        Ok(self.cost_to_change(item.gear))
    }

    pub(super) fn drop_item(&mut self, slot: Slot) -> Result<Cost, Refusal> {
        let held = self.loose_item_in(slot)?;
        // One is enough to scare, but keeping the rest back would give an unknown kind away.
        let scares = self.rules.items[&held.kind].scares && self.knowledge.knows(held.kind, &self.rules);
        let count = if scares { 1 } else { held.count };
        let item = self.hero.pack.take(slot, count).ok_or(Refusal::NoSuchItem)?;
        self.level.loot.push(Placed { pos: self.hero.body.pos, loot: Loot::Item(item), discarded: true });
        self.tell(Event::Dropped(self.item_view(&item)));
        Ok(self.cost_to_change(held.gear))
    }

    fn cost_to_change(&self, gear: Option<Gear>) -> Cost {
        if gear == Some(Gear::Armor) { self.rules.combat.armor_turns } else { ONE_ACTION }
    }

    /// Changes the item worn at `gear`, if there is one, and tells of the result.
    pub(super) fn alter_gear(
        &mut self,
        gear: Gear,
        event: fn(ItemView) -> Event,
        change: impl FnOnce(&mut Item),
    ) -> bool {
        let Some((slot, _)) = self.hero.pack.worn(gear) else { return false };
        self.alter_item(slot, event, change);
        true
    }

    fn alter_item(&mut self, slot: Slot, event: fn(ItemView) -> Event, change: impl FnOnce(&mut Item)) {
        if let Some(item) = self.hero.pack.get_mut(slot) {
            change(item);
            let item = *item;
            self.tell(event(self.item_view(&item)));
        }
    }
}
