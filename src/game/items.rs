//! Using, learning and buying items.

use super::effects::Source;
use super::{Actor, Cost, Event, FREE, Game, ONE_ACTION, Refusal};
use crate::grid::Pos;
use crate::rules::{Class, Condition, Delivery, Id};
use crate::world::{Item, Slot};

impl Game {
    pub(super) fn use_item(&mut self, slot: Slot) -> Result<Cost, Refusal> {
        let held = self.item_in(slot)?;
        let class = self.rules.items[&held.kind].class;
        match class {
            Class::Scroll if self.hero.body.is(Condition::Blind) => {
                return Err(Refusal::CannotRead);
            }
            Class::Potion | Class::Scroll | Class::Food => {}
            _ => return Err(Refusal::CannotUse(self.item_view(&held))),
        }
        let item = self.hero.pack.take(slot, 1).ok_or(Refusal::NoSuchItem)?;
        self.tell(Event::Used(self.item_view(&item)));
        self.release(item, self.hero.body.pos);
        // What is used up has nothing more to hide.
        self.learn_kind(item);
        Ok(ONE_ACTION)
    }

    pub(super) fn zap(&mut self, slot: Slot, target: Pos) -> Result<Cost, Refusal> {
        let wand = self.item_in(slot)?;
        let view = self.item_view(&wand);
        if view.class != Class::Wand {
            return Err(Refusal::CannotUse(view));
        } else if view.detail.is_some() && wand.charges == 0 {
            return Err(Refusal::NoCharges);
        } else if view.needs_target(&self.rules) {
            self.check_target(target)?;
        }
        self.tell(Event::Used(view));
        let Some(held) = self.hero.pack.get_mut(slot) else { return Ok(ONE_ACTION) };
        if held.charges == 0 {
            held.identified = true;
            self.tell(Event::Fizzled);
        } else {
            held.charges -= 1;
            if self.release(wand, target) {
                self.learn_kind(wand);
            }
        }
        Ok(ONE_ACTION)
    }

    /// Delivers an item's effects. Returns whether the hero noticed any.
    fn release(&mut self, item: Item, target: Pos) -> bool {
        let rules = self.rules();
        let (kind, source) = (&rules.items[&item.kind], Source::item(item.kind));
        let noticed = match kind.delivery {
            Delivery::User => self.cast(&kind.effects, source, Actor::Hero),
            Delivery::Nearby => {
                let victims = self.monsters_in_line(kind.range).into_iter();
                victims.fold(false, |noticed, index| self.cast(&kind.effects, source, Actor::Monster(index)) | noticed)
            }
            Delivery::Beam => {
                let target = self.aim(target);
                self.shoot_beam(&kind.effects, source, target, kind.range)
            }
            Delivery::Bolt => {
                let line = (self.hero.body.pos, self.aim(target));
                self.shoot_bolt(&kind.effects, source, line, kind.range)
            }
        };
        if !noticed && kind.class != Class::Food && self.outcome.is_none() {
            self.tell(Event::NothingHappened);
        }
        noticed
    }

    pub(super) fn learn_kind(&mut self, item: Item) {
        let item = Item { count: 1, ..item };
        let was = self.item_view(&item);
        if self.knowledge.known.insert(item.kind) && was.kind.is_none() && self.outcome.is_none() {
            self.tell(Event::Identified { was, is: self.item_view(&item) });
        }
    }

    /// Reveals all about one item of the pack.
    pub(super) fn identify(&mut self, slot: Slot) {
        let Ok(before) = self.item_in(slot) else { return };
        let was = self.item_view(&before);
        let after = Item { identified: true, tried: true, ..before };
        self.knowledge.known.insert(after.kind);
        if let Some(item) = self.hero.pack.get_mut(slot) {
            *item = after;
        }
        if !was.is_fully_known() {
            self.tell(Event::Identified { was, is: self.item_view(&after) });
        }
    }

    pub(super) fn ask_to_identify(&mut self, slot: Slot) -> Result<Cost, Refusal> {
        let view = self.item_view(&self.item_in(slot)?);
        if view.is_fully_known() {
            return Err(Refusal::AlreadyKnown(view));
        }
        if self.hero.insights > 0 {
            self.hero.insights -= 1;
        } else {
            let fee = self.rules.merchant.identify_fee.into();
            self.check_payment(fee)?;
            self.hero.gold -= fee;
            self.tell(Event::PaidFee(fee));
        }
        self.identify(slot);
        Ok(FREE)
    }

    pub(super) fn call(&mut self, slot: Slot, nickname: Option<Id>) -> Result<Cost, Refusal> {
        let item = self.item_in(slot)?;
        if self.knowledge.knows(item.kind, &self.rules) {
            return Err(Refusal::AlreadyKnown(self.item_view(&item)));
        }
        match nickname {
            Some(nickname) => self.knowledge.nicknames.insert(item.kind, nickname),
            None => self.knowledge.nicknames.remove(&item.kind),
        };
        self.tell(Event::Named(self.item_view(&item)));
        Ok(FREE)
    }

    pub(super) fn buy(&mut self, index: usize) -> Result<Cost, Refusal> {
        self.check_payment(0)?;
        let item = *self.level.stock.get(index).ok_or(Refusal::NoSuchItem)?;
        let price = item.price(&self.rules);
        self.check_payment(price)?;
        let slot = self.hero.pack.add(item, &self.rules).ok_or(Refusal::PackFull)?;
        self.level.stock.remove(index);
        self.hero.gold -= price;
        self.knowledge.known.insert(item.kind);
        self.tell(Event::Bought(slot, self.item_view(&item), price));
        Ok(FREE)
    }

    fn check_payment(&self, price: u64) -> Result<(), Refusal> {
        if !self.at_stall() {
            Err(Refusal::NoMerchant)
        } else if self.hero.gold < price {
            Err(Refusal::TooPoor { price })
        } else {
            Ok(())
        }
    }
}
