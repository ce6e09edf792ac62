//! Drinking, reading, eating, zapping, and giving an unknown item a nickname.

use super::cost::{ActionCost, FREE, ONE_ACTION};
use crate::game::query::perception::{self, item_view};
use crate::game::query::{items, powers};
use crate::game::resolve::changes::report::Noticed;
use crate::game::resolve::changes::source::EffectSource;
use crate::game::resolve::changes::{identify, notes, rolls};
use crate::game::resolve::effects::{abilities, apply, projectiles};
use crate::game::state::HERO;
use crate::game::{Event, Game, Refusal};
use crate::grid::Pos;
use crate::rules::{Condition, Id, ItemClass, Shape, Trigger};
use crate::world::{Item, Slot};

/// Drinks a potion, reads a scroll or eats food.
pub fn consume(game: &mut Game, slot: Slot) -> Result<ActionCost, Refusal> {
    let held = items::item_in(game, slot)?;
    let class = game.rules.items[&held.kind].class;
    if !matches!(
        class,
        ItemClass::Potion | ItemClass::Scroll | ItemClass::Food
    ) {
        return Err(Refusal::CannotUse(item_view(game, &held)));
    }
    if class == ItemClass::Scroll && game.hero.body.is(Condition::Blind) {
        return Err(Refusal::CannotRead);
    }

    let item = game.hero.pack.take(slot, 1).ok_or(Refusal::NoSuchItem)?;
    game.report(Event::Used(item_view(game, &item)));
    deliver_effects(game, &item, game.hero.body.pos);
    // An item that is used up always becomes known, even if it did nothing.
    identify::kind_of(game, item);
    abilities::trigger(game, HERO, Trigger::Consume, HERO.into());
    Ok(ONE_ACTION)
}

pub fn zap(game: &mut Game, slot: Slot, aim: Pos) -> Result<ActionCost, Refusal> {
    let wand = items::item_in(game, slot)?;
    let seen = item_view(game, &wand);
    if seen.class != ItemClass::Wand {
        return Err(Refusal::CannotUse(seen));
    }
    let knows_charges = seen.detail.is_some();
    if knows_charges && wand.charges == 0 {
        return Err(Refusal::NoCharges);
    }
    if seen.needs_target(&game.rules) {
        powers::check_aim(game, aim)?;
    }

    game.report(Event::Used(seen));
    let held = game.hero.pack.get_mut(slot).ok_or(Refusal::NoSuchItem)?;
    if held.charges == 0 {
        held.identified = true;
        game.report(Event::Fizzled);
    } else {
        held.charges -= 1;
        if deliver_effects(game, &wand, aim) == Noticed::Yes {
            identify::kind_of(game, wand);
        }
    }
    Ok(ONE_ACTION)
}

/// Applies the effects of an item to those whom it reaches.
fn deliver_effects(game: &mut Game, item: &Item, aim: Pos) -> Noticed {
    let rules = game.shared_rules();
    let kind = &rules.items[&item.kind];
    let mut source = EffectSource::item(game, item.kind);
    source.damage_percent = rules.enchanting.damage_percent_with(item.enchantments);
    let earlier_events = game.events.len();
    let noticed = match kind.delivery {
        Shape::Burst => {
            let mut noticed = Noticed::No;
            // There may be enemies in range that the hero cannot see.
            notes::may_have_effect(game);
            for victim in perception::enemies_in_line(game, kind.range) {
                notes::struck(game, victim);
                noticed |= apply::all(game, &kind.effects, source, victim.into());
            }
            noticed
        }
        Shape::Beam => {
            let aim = rolls::actual_aim(game, aim);
            projectiles::beam(game, &kind.effects, source, aim, kind.range)
        }
        Shape::Bolt => {
            let aim = rolls::actual_aim(game, aim);
            projectiles::bolt(game, &kind.effects, source, aim, kind.range)
        }
        // The only other shape that an item can have is `User`.
        _ => apply::all(game, &kind.effects, source, HERO.into()),
    };
    // The hero is told of a kill even out of sight, though that does not identify the item.
    let has_killed = game.events[earlier_events..]
        .iter()
        .any(|event| matches!(event, Event::Killed(..)));
    if noticed == Noticed::No && !has_killed && kind.class != ItemClass::Food && !game.is_over() {
        game.report(Event::NothingHappened);
    }
    noticed
}

/// Sets the nickname of an unidentified kind, or clears it with `None`.
pub fn set_nickname(
    game: &mut Game,
    slot: Slot,
    nickname: Option<Id>,
) -> Result<ActionCost, Refusal> {
    let item = items::item_in(game, slot)?;
    if game.knowledge.knows(item.kind, &game.rules) {
        return Err(Refusal::AlreadyKnown(item_view(game, &item)));
    }
    match nickname {
        Some(nickname) => game.knowledge.nicknames.insert(item.kind, nickname),
        None => game.knowledge.nicknames.remove(&item.kind),
    };
    game.report(Event::Named(item_view(game, &item)));
    Ok(FREE)
}
