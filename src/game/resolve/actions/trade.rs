//! Spending gold at a stall or a shrine. None of this takes time.

use super::cost::{ActionCost, FREE};
use crate::game::query::items;
use crate::game::query::perception::item_view;
use crate::game::resolve::changes::report::Noticed;
use crate::game::resolve::changes::source::EffectSource;
use crate::game::resolve::changes::{identify, notes};
use crate::game::resolve::effects::{apply, terrain_change};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game, Refusal};
use crate::world::Slot;

fn check_can_afford(game: &Game, price: u64) -> Result<(), Refusal> {
    if game.hero.gold < price {
        return Err(Refusal::TooPoor { price });
    }
    Ok(())
}

fn check_at_stall(game: &Game) -> Result<(), Refusal> {
    if !items::is_at_stall(game) {
        return Err(Refusal::NoMerchant);
    }
    Ok(())
}

/// Identifies an item: for free if the hero has read a scroll for it, or else for the merchant's fee.
pub fn identify(game: &mut Game, slot: Slot) -> Result<ActionCost, Refusal> {
    let seen = item_view(game, &items::item_in(game, slot)?);
    if seen.is_fully_known() {
        return Err(Refusal::AlreadyKnown(seen));
    }
    if game.hero.free_identifications > 0 {
        game.hero.free_identifications -= 1;
    } else {
        let fee = game.rules.merchant.identify_fee.into();
        check_at_stall(game)?;
        check_can_afford(game, fee)?;
        game.hero.gold -= fee;
        game.report(Event::PaidFee(fee));
    }
    identify::fully(game, slot);
    Ok(FREE)
}

pub fn buy(game: &mut Game, index: usize) -> Result<ActionCost, Refusal> {
    check_at_stall(game)?;
    let item = *game.level.stock.get(index).ok_or(Refusal::NoSuchItem)?;
    let price = item.price(&game.rules);
    check_can_afford(game, price)?;
    let pack = &mut game.hero.pack;
    let slot = pack.add(item, &game.rules).ok_or(Refusal::PackFull)?;

    game.level.stock.remove(index);
    game.hero.gold -= price;
    game.knowledge.identified.insert(item.kind);
    game.report(Event::Bought(slot, item_view(game, &item), price));
    Ok(FREE)
}

pub fn pay_for_service(game: &mut Game, index: usize) -> Result<ActionCost, Refusal> {
    let rules = game.shared_rules();
    let seller = items::seller_underfoot(game, &rules).ok_or(Refusal::NoMerchant)?;
    let service = seller.services.get(index).ok_or(Refusal::NoSuchItem)?;
    if items::is_sold_out(game, index) {
        return Err(Refusal::SoldOut);
    }
    let price = service.price_at(game.level.depth);
    check_can_afford(game, price)?;

    game.hero.gold -= price;
    game.report(Event::Paid {
        service: service.name.clone(),
        price,
    });
    // A shrine serves once, whatever is chosen.
    let pos = game.hero.body.pos;
    if !items::is_at_stall(game) {
        let spent = rules.terrain[seller.terrain].used_to;
        terrain_change::convert(game, pos, seller.terrain, spent);
    } else if rules.merchant.services_once {
        game.level.services_sold.push(index as u32);
    }

    let mut effects = service.effects.as_slice();
    if service.gamble {
        notes::may_have_effect(game);
        // A gamble applies only one of its effects, picked at random.
        let drawn = game.rng.below(effects.len());
        effects = effects.get(drawn..=drawn).unwrap_or_default();
    }
    let source = EffectSource::at(pos, Cause::Terrain(rules.terrain.id_of(seller.terrain)));
    if apply::all(game, effects, source, HERO.into()) == Noticed::No {
        game.report(Event::NothingHappened);
    }
    Ok(FREE)
}
