//! Questions about the pack, the loot underfoot and what is for sale.

use super::perception;
use crate::game::action::Refusal;
use crate::game::state::Game;
use crate::rules::{Id, Rules, Service, TerrainId, TerrainRole};
use crate::world::{Item, Loot, PlacedLoot, Slot};

pub fn item_in(game: &Game, slot: Slot) -> Result<Item, Refusal> {
    let item = game.hero.pack.get(slot).ok_or(Refusal::NoSuchItem)?;
    Ok(*item)
}

/// Returns the item in `slot`, unless it is equipped and a curse keeps it on.
pub fn removable_item_in(game: &Game, slot: Slot) -> Result<Item, Refusal> {
    let item = item_in(game, slot)?;
    if item.cursed && item.equipped_in.is_some() {
        return Err(Refusal::Cursed(perception::item_view(game, &item)));
    }
    Ok(item)
}

/// Whether some kind of bow fires this kind of item.
pub fn is_ammunition(rules: &Rules, kind: Id) -> bool {
    rules.items.values().any(|bow| bow.fires == Some(kind))
}

/// Whether the hero has room for this loot. Only items need a place in the pack.
pub fn fits_in_pack(game: &Game, loot: &Loot) -> bool {
    match loot {
        Loot::Item(item) => game.hero.pack.slot_for(item, &game.rules).is_some(),
        Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) | Loot::Prize | Loot::Key => true,
    }
}

/// Whether taking this loot has a price, so that only the pick-up action takes it.
pub fn needs_pick_up(rules: &Rules, placed: &PlacedLoot) -> bool {
    let wakes_pursuer = placed.loot == Loot::Prize && rules.climb.pursuer.is_some();
    placed.lent || wakes_pursuer
}

pub fn is_at_stall(game: &Game) -> bool {
    game.level.map.role(game.hero.body.pos) == TerrainRole::Stall
}

/// Whether the hero stands at a stall that has sold this one of its services for good.
pub fn is_sold_out(game: &Game, service_index: usize) -> bool {
    is_at_stall(game) && game.level.services_sold.contains(&(service_index as u32))
}

/// A stall or a shrine, with the services that it sells.
pub struct Seller<'a> {
    pub terrain: TerrainId,
    pub services: &'a [Service],
}

/// Returns the stall or shrine that the hero stands on. `rules` are the game's own.
pub fn seller_underfoot<'a>(game: &Game, rules: &'a Rules) -> Option<Seller<'a>> {
    let cell = game.level.map.cell(game.hero.body.pos);
    if is_at_stall(game) {
        return Some(Seller {
            terrain: cell.ground,
            services: &rules.merchant.services,
        });
    }
    let (terrain, shrine) = cell
        .exposed(&rules.terrain)
        .find(|(_, kind)| !kind.offers.is_empty())?;
    Some(Seller {
        terrain,
        services: &shrine.offers,
    })
}
