//! Using items, and learning what they are.

use super::gear::item_in;
use super::throw;
use crate::game::actors::HERO;
use crate::game::effects::{self, Origin, abilities};
use crate::game::fight::flight;
use crate::game::senses::{self, item_view};
use crate::game::{Cost, Event, FREE, Game, ONE_ACTION, Refusal};
use crate::grid::Pos;
use crate::rules::{Class, Condition, Delivery, Id, Trigger};
use crate::world::{Item, Slot};

/// Drinks, reads or eats.
pub fn consume(game: &mut Game, slot: Slot) -> Result<Cost, Refusal> {
    let held = item_in(game, slot)?;
    match game.rules.items[&held.kind].class {
        Class::Scroll if game.hero.body.is(Condition::Blind) => return Err(Refusal::CannotRead),
        Class::Potion | Class::Scroll | Class::Food => {}
        Class::Weapon | Class::Armor | Class::Ring | Class::Wand => {
            return Err(Refusal::CannotUse(item_view(game, &held)));
        }
    }
    let item = game.hero.pack.take(slot, 1).ok_or(Refusal::NoSuchItem)?;
    game.tell(Event::Used(item_view(game, &item)));
    release(game, item, game.hero.body.pos);
    // What is used up has nothing more to hide.
    learn_kind(game, item);
    abilities::trigger(game, HERO, Trigger::Consume, HERO.into());
    Ok(ONE_ACTION)
}

pub fn zap(game: &mut Game, slot: Slot, target: Pos) -> Result<Cost, Refusal> {
    let wand = item_in(game, slot)?;
    let view = item_view(game, &wand);
    if view.class != Class::Wand {
        return Err(Refusal::CannotUse(view));
    } else if view.detail.is_some() && wand.charges == 0 {
        return Err(Refusal::NoCharges);
    } else if view.needs_target(&game.rules) {
        throw::check_target(game, target)?;
    }
    game.tell(Event::Used(view));
    let Some(held) = game.hero.pack.get_mut(slot) else {
        return Ok(ONE_ACTION);
    };
    if held.charges == 0 {
        held.identified = true;
        game.tell(Event::Fizzled);
    } else {
        held.charges -= 1;
        if release(game, wand, target) {
            learn_kind(game, wand);
        }
    }
    Ok(ONE_ACTION)
}

/// Delivers an item's effects. Returns whether the hero noticed any.
fn release(game: &mut Game, item: Item, target: Pos) -> bool {
    let rules = game.rules();
    let origin = Origin::item(game, item.kind);
    let kind = &rules.items[&item.kind];
    let noticed = match kind.delivery {
        Delivery::User => effects::cast(game, &kind.effects, origin, HERO.into()),
        Delivery::Nearby => {
            let victims = senses::foes_in_line(game, kind.range).into_iter();
            victims.fold(false, |noticed, victim| {
                effects::cast(game, &kind.effects, origin, victim.into()) | noticed
            })
        }
        Delivery::Beam | Delivery::Bolt => {
            let aim = throw::aim(game, target);
            let send = if kind.delivery == Delivery::Beam {
                flight::beam
            } else {
                flight::bolt
            };
            send(game, &kind.effects, origin, aim, kind.range)
        }
    };
    if !noticed && kind.class != Class::Food && game.outcome.is_none() {
        game.tell(Event::NothingHappened);
    }
    noticed
}

pub fn learn_kind(game: &mut Game, item: Item) {
    let item = Item { count: 1, ..item };
    let was = item_view(game, &item);
    if game.knowledge.known.insert(item.kind) && was.kind.is_none() && game.outcome.is_none() {
        game.tell(Event::Identified {
            was,
            is: item_view(game, &item),
        });
    }
}

/// Tells all about one item of the pack.
pub fn reveal(game: &mut Game, slot: Slot) {
    let Ok(before) = item_in(game, slot) else {
        return;
    };
    let was = item_view(game, &before);
    let after = Item {
        identified: true,
        tried: true,
        ..before
    };
    game.knowledge.known.insert(after.kind);
    if let Some(item) = game.hero.pack.get_mut(slot) {
        *item = after;
    }
    if !was.is_fully_known() {
        game.tell(Event::Identified {
            was,
            is: item_view(game, &after),
        });
    }
}

pub fn call(game: &mut Game, slot: Slot, nickname: Option<Id>) -> Result<Cost, Refusal> {
    let item = item_in(game, slot)?;
    if game.knowledge.knows(item.kind, &game.rules) {
        return Err(Refusal::AlreadyKnown(item_view(game, &item)));
    }
    match nickname {
        Some(nickname) => game.knowledge.nicknames.insert(item.kind, nickname),
        None => game.knowledge.nicknames.remove(&item.kind),
    };
    game.tell(Event::Named(item_view(game, &item)));
    Ok(FREE)
}
