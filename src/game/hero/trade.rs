//! Spending gold, at a stall or a shrine.

use super::{gear, items};
use crate::game::actors::HERO;
use crate::game::effects::{self, Origin};
use crate::game::senses::item_view;
use crate::game::{Cause, Cost, Event, FREE, Game, Refusal, ground};
use crate::rules::{Role, Rules, Service, TerrainId};
use crate::world::Slot;

pub fn is_at_stall(game: &Game) -> bool {
    game.level.map.role(game.hero.body.pos) == Role::Stall
}

/// The services for sale underfoot, and the terrain that sells them.
pub fn offers<'a>(game: &Game, rules: &'a Rules) -> Option<(TerrainId, &'a [Service])> {
    let cell = game.level.map.cell(game.hero.body.pos);
    if is_at_stall(game) {
        return Some((cell.ground, &rules.merchant.services));
    }
    let shrine = cell
        .exposed(&rules.terrain)
        .find(|(_, kind)| !kind.offers.is_empty());
    shrine.map(|(terrain, kind)| (terrain, kind.offers.as_slice()))
}

fn check_price(game: &Game, price: u64) -> Result<(), Refusal> {
    if game.hero.gold < price {
        Err(Refusal::TooPoor { price })
    } else {
        Ok(())
    }
}

fn check_stall(game: &Game) -> Result<(), Refusal> {
    if is_at_stall(game) {
        Ok(())
    } else {
        Err(Refusal::NoMerchant)
    }
}

pub fn identify(game: &mut Game, slot: Slot) -> Result<Cost, Refusal> {
    let view = item_view(game, &gear::item_in(game, slot)?);
    if view.is_fully_known() {
        return Err(Refusal::AlreadyKnown(view));
    }
    if game.hero.insights > 0 {
        game.hero.insights -= 1;
    } else {
        let fee = game.rules.merchant.identify_fee.into();
        check_stall(game)?;
        check_price(game, fee)?;
        game.hero.gold -= fee;
        game.tell(Event::PaidFee(fee));
    }
    items::reveal(game, slot);
    Ok(FREE)
}

pub fn buy(game: &mut Game, index: usize) -> Result<Cost, Refusal> {
    check_stall(game)?;
    let item = *game.level.stock.get(index).ok_or(Refusal::NoSuchItem)?;
    let price = item.price(&game.rules);
    check_price(game, price)?;
    let slot = game
        .hero
        .pack
        .add(item, &game.rules)
        .ok_or(Refusal::PackFull)?;
    game.level.stock.remove(index);
    game.hero.gold -= price;
    game.knowledge.known.insert(item.kind);
    game.tell(Event::Bought(slot, item_view(game, &item), price));
    Ok(FREE)
}

pub fn pay(game: &mut Game, index: usize) -> Result<Cost, Refusal> {
    let rules = game.rules();
    let pos = game.hero.body.pos;
    let (seller, services) = offers(game, &rules).ok_or(Refusal::NoMerchant)?;
    let service = services.get(index).ok_or(Refusal::NoSuchItem)?;
    let price = service.price_at(game.level.depth);
    check_price(game, price)?;
    game.hero.gold -= price;
    game.tell(Event::Paid {
        service: service.name.clone(),
        price,
    });
    if !is_at_stall(game) {
        ground::change::convert(game, pos, seller, rules.terrain[seller].used_to);
    }
    let drawn = service
        .gamble
        .then(|| game.rng.below(service.effects.len()));
    let rolls = drawn.map_or(&service.effects[..], |drawn| {
        service.effects.get(drawn..=drawn).unwrap_or_default()
    });
    if !effects::cast(
        game,
        rolls,
        Origin::at(pos, Cause::Terrain(rules.terrain.id_of(seller))),
        HERO.into(),
    ) {
        game.tell(Event::NothingHappened);
    }
    Ok(FREE)
}
