//! What the hero knows of items: on the floor, in the pack and for sale.

use super::View;
use crate::game::action::EnchantTarget;
use crate::game::perceived::{ItemView, LootView, SeenLoot};
use crate::game::query::enchanting;
use crate::game::query::items;
use crate::game::query::perception::{item_view, loot_view};
use crate::grid::Pos;
use crate::rules::{Id, Service};
use crate::world::{EquipSlot, Item, PlacedLoot, Slot};

/// A service of a stall or a shrine, with its price on this floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer<'a> {
    pub service: &'a Service,
    pub price: u64,
    /// Whether the stall has sold it, and will not do so again.
    pub is_sold: bool,
}

impl<'a> View<'a> {
    /// Lists the loot in sight or remembered, in reading order. The last on a cell lies on top.
    pub fn loot(self) -> impl Iterator<Item = SeenLoot> + 'a {
        self.loot_where(|_| true)
    }

    /// Like [`View::loot`], but only for some cells. It is cheaper than filtering the whole list.
    pub fn loot_where(
        self,
        is_wanted: impl Fn(Pos) -> bool + 'a,
    ) -> impl Iterator<Item = SeenLoot> + 'a {
        let remembered = self.game.level.remembered_loot.iter();
        remembered
            .filter(move |placed| is_wanted(placed.pos))
            .map(move |placed| self.describe_loot(placed))
    }

    fn describe_loot(self, placed: &PlacedLoot) -> SeenLoot {
        let game = self.game;
        let loot = loot_view(game, &placed.loot, placed.pos);
        // Gold always fits, so the true answer would tell a hallucinating hero which loot is gold.
        let fits = if let LootView::Illusion(_) = loot {
            game.hero.pack.has_free_slot(&game.rules)
        } else {
            items::fits_in_pack(game, &placed.loot)
        };
        SeenLoot {
            pos: placed.pos,
            loot,
            discarded: placed.discarded,
            fits,
            needs_pick_up: items::needs_pick_up(&game.rules, placed),
            is_plainly_worse: matches!(loot, LootView::Item(item) if self.is_plainly_worse(&item)),
        }
    }

    /// The length of [`View::loot`].
    pub fn loot_count(self) -> usize {
        self.game.level.remembered_loot.len()
    }

    pub fn pack(self) -> impl Iterator<Item = (Slot, ItemView)> + 'a {
        let pack = self.game.hero.pack.iter();
        pack.map(move |(slot, item)| (slot, item_view(self.game, item)))
    }

    /// Lists the pack with everything identified. It is empty until the run is over.
    pub fn pack_revealed(self) -> Vec<(Slot, ItemView)> {
        if !self.game.is_over() {
            return Vec::new();
        }
        let mut revealed = Vec::new();
        for (slot, item) in self.game.hero.pack.iter() {
            let identified = Item {
                kind_revealed: true,
                identified: true,
                curse_known: true,
                ..*item
            };
            revealed.push((slot, item_view(self.game, &identified)));
        }
        revealed
    }

    pub fn item(self, slot: Slot) -> Option<ItemView> {
        let item = self.game.hero.pack.get(slot)?;
        Some(item_view(self.game, item))
    }

    pub fn equipped(self) -> impl Iterator<Item = (Slot, ItemView)> + 'a {
        let equipped = self.game.hero.pack.equipped();
        equipped.map(move |(slot, item)| (slot, item_view(self.game, item)))
    }

    pub fn worn(self, gear: EquipSlot) -> Option<(Slot, ItemView)> {
        let (slot, item) = self.game.hero.pack.worn(gear)?;
        Some((slot, item_view(self.game, item)))
    }

    /// Lists all that `Action::Enchant` can take.
    pub fn enchant_targets(self) -> Vec<EnchantTarget> {
        enchanting::targets(self.game)
    }

    /// The slot of what the readied bow would fire.
    pub fn ammunition(self) -> Option<Slot> {
        let pack = &self.game.hero.pack;
        let (_, bow) = pack.worn(EquipSlot::Bow)?;
        let fired = self.rules().items[&bow.kind].fires?;
        let (slot, _) = pack.iter().find(|(_, item)| item.kind == fired)?;
        Some(slot)
    }

    /// Lists the merchant's goods with their prices, or returns `None` away from the stall.
    pub fn stock(self) -> Option<Vec<(ItemView, u64)>> {
        if !items::is_at_stall(self.game) {
            return None;
        }
        let mut goods = Vec::new();
        for item in &self.game.level.stock {
            let labelled = Item {
                kind_revealed: true,
                ..*item
            };
            goods.push((item_view(self.game, &labelled), item.price(self.rules())));
        }
        Some(goods)
    }

    /// Lists the services of the stall or shrine underfoot. `Action::Pay` takes an index into this.
    pub fn offers(self) -> Vec<Offer<'a>> {
        let Some(seller) = items::seller_underfoot(self.game, self.rules()) else {
            return Vec::new();
        };
        let priced = |(index, service): (usize, &'a Service)| Offer {
            service,
            price: service.price_at(self.depth()),
            is_sold: items::is_sold_out(self.game, index),
        };
        seller.services.iter().enumerate().map(priced).collect()
    }

    /// Lists the magic kinds that the hero has identified or nicknamed, each with its appearance.
    /// They are sorted by class and then by appearance.
    pub fn discoveries(self) -> Vec<(ItemView, Id)> {
        let rules = self.rules();
        let mut discoveries = Vec::new();
        for (&kind, &appearance) in &self.game.knowledge.appearances {
            let item = item_view(self.game, &Item::plain(kind));
            // Where every kind is known from the start, those that are never generated are left out.
            let is_worth_listing = rules.loot.hides(item.class) || rules.items[&kind].weight > 0;
            if (item.kind.is_some() && is_worth_listing) || item.nickname.is_some() {
                discoveries.push((item, appearance));
            }
        }
        discoveries.sort_by_key(|(item, appearance)| (item.class, *appearance));
        discoveries
    }
}
