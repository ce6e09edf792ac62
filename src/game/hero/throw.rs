//! Throwing and firing what is in the pack.

use super::{gear, growth, items};
use crate::game::actors::{self, HERO};
use crate::game::effects::{self, Origin, Target, abilities};
use crate::game::fight::flight::{self, Flight};
use crate::game::fight::harm;
use crate::game::fight::strike::Strike;
use crate::game::senses::{self, item_view};
use crate::game::{Cost, Event, Game, ONE_ACTION, Refusal, Who, ground, mind, stats};
use crate::grid::Pos;
use crate::rules::{Class, Condition, Talent, Trigger};
use crate::world::{ActorId, Gear, Item, Loot, Placed, Slot};

pub fn check_target(game: &Game, target: Pos) -> Result<(), Refusal> {
    if target == game.hero.body.pos || !game.level.bounds().contains(target) {
        Err(Refusal::NoTarget)
    } else {
        Ok(())
    }
}

/// Where the hero really aims.
pub fn aim(game: &mut Game, target: Pos) -> Pos {
    let astray = game.hero.body.is(Condition::Confused)
        && game.rng.percent(game.rules.combat.confused_aim_chance);
    if astray {
        game.hero.body.pos.step(actors::random_dir(&mut game.rng))
    } else {
        target
    }
}

pub fn throw(game: &mut Game, slot: Slot, target: Pos) -> Result<Cost, Refusal> {
    let held = gear::loose_item_in(game, slot)?;
    check_target(game, target)?;
    if held.gear == Some(Gear::Armor) {
        return Err(Refusal::AlreadyEquipped(item_view(game, &held)));
    }
    let rules = game.rules();
    let from = game.hero.body.pos;
    let missile = game.hero.pack.take(slot, 1).ok_or(Refusal::NoSuchItem)?;
    let kind = &rules.items[&missile.kind];
    let aim = aim(game, target);
    // What leaves a cloud is lobbed at its spot, and everything else flies on.
    let range = if kind.splash.is_empty() {
        i32::MAX
    } else {
        from.distance(aim)
    }
    .min(rules.combat.throw_range);
    let flight = flight::fly(game, Origin::of(game, HERO), aim, range);
    flight::show(game, &flight.path, None);
    let told = game.events.len();
    if kind.class == Class::Potion {
        shatter(game, missile, &flight);
        return Ok(ONE_ACTION);
    }
    let hit = flight
        .victim
        .is_some_and(|victim| strike(game, missile, victim));
    if flight.victim.is_none() {
        ground::elements::bump(game, flight.end, from);
    }
    if game.events.len() == told {
        game.tell(Event::Landed(item_view(game, &missile)));
    }
    if !(hit && kind.class == Class::Weapon && kind.stacks()) {
        let placed = Placed::new(
            flight.path.last().copied().unwrap_or(from),
            Loot::Item(missile),
        );
        // Only a weapon is thrown to be used again. Throwing anything else is a way to drop it.
        ground::drop_loot(
            game,
            Placed {
                discarded: kind.class != Class::Weapon,
                ..placed
            },
        );
    }
    Ok(ONE_ACTION)
}

fn shatter(game: &mut Game, potion: Item, flight: &Flight) {
    let rules = game.rules();
    let origin = Origin::item(game, potion.kind);
    let kind = &rules.items[&potion.kind];
    game.tell(Event::Shattered(item_view(game, &potion)));
    let mut noticed = flight.victim.is_some_and(|victim| {
        mind::provoke(game, victim, origin);
        effects::cast(game, &kind.effects, origin, victim.into())
    });
    noticed |= effects::cast(
        game,
        &kind.splash,
        origin,
        Target::Cell(flight.path.last().copied().unwrap_or(origin.pos)),
    );
    if noticed {
        items::learn_kind(game, potion);
    }
}

/// Returns whether it hit.
fn strike(game: &mut Game, missile: Item, victim: ActorId) -> bool {
    let rules = game.rules();
    let origin = Origin::of(game, HERO);
    let strike = Strike::missile(game, &rules, &missile, Some(victim), stats::ALL);
    let is_deflected = !strike.is_sure && stats::has_knack(game, victim, Talent::Deflect);
    let damage = Strike {
        dice: if is_deflected { &[] } else { strike.dice },
        ..strike
    }
    .roll(game, victim);
    let target = senses::who(game, victim);
    // Beyond the hero's sight, a miss cannot be told from an empty cell.
    if damage.is_some() || target != Who::Unseen {
        game.tell(Event::MissileHit {
            missile: item_view(game, &missile),
            target,
            damage,
        });
    }
    let Some(damage) = damage else { return false };
    harm::wound(game, victim, damage, origin);
    let kind = &rules.items[&missile.kind];
    if kind.class == Class::Weapon {
        effects::cast(
            game,
            &kind.effects,
            Origin::item(game, missile.kind),
            victim.into(),
        );
    }
    growth::recharge(game, rules.growth.recharge_per_hit);
    abilities::trigger(game, HERO, Trigger::Shot, victim.into());
    true
}
