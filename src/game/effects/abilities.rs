//! Sets abilities off, and delivers their effects.

use super::{Origin, Target, cast, chained, shapes};
use crate::game::actors::{self, HERO};
use crate::game::fight::{flight, strike};
use crate::game::{Event, Game, Who, ground, mind, senses, stats};
use crate::grid::Pos;
use crate::rules::{Ability, Flags, Id, Shape, Talent, Trigger, Victims};
use crate::world::{ActorId, Creature};

/// Sets off all of `user`'s abilities that wait for this, are ready, and pass their chance.
pub fn trigger(game: &mut Game, user: ActorId, trigger: Trigger, target: Target) {
    let mut is_awaited = false;
    stats::each_boon(game, &game.rules, user, |boon| {
        is_awaited |= boon.abilities.iter().any(|it| it.trigger == trigger)
    });
    if !is_awaited {
        return;
    }
    let rules = game.rules();
    let mut waiting = Vec::new();
    stats::each_boon(game, &rules, user, |boon| {
        waiting.extend(
            boon.abilities
                .iter()
                .filter(|it| it.trigger == trigger)
                .map(|it| (it.key(boon.id), it)),
        );
    });
    for (key, ability) in waiting {
        let body = game.body(user);
        // The helpless cannot strike back, but they can still burst.
        let is_able = match trigger {
            Trigger::Death => true,
            Trigger::Struck | Trigger::Dodge => body.is_alive() && body.can_act(),
            _ => body.is_alive(),
        };
        let is_ready = is_able && game.outcome.is_none() && body.cooldown(key) == 0;
        if is_ready
            && stats::holds(game, user, target.actor(), ability.when)
            && game.rng.percent(ability.chance)
        {
            spend(game.body_mut(user), key, ability);
            announce(game, user, key, ability);
            perform(game, ability, origin(game, user, ability), target);
        }
    }
}

pub fn spend(user: &mut Creature, key: Id, ability: &Ability) {
    let cooldown = if ability.once {
        Creature::SPENT
    } else {
        ability.cooldown
    };
    if cooldown > 0 {
        user.cooldowns.push((key, cooldown));
    }
}

pub fn origin(game: &Game, user: ActorId, ability: &Ability) -> Origin {
    let percent = if user == HERO || ability.unscaled {
        100
    } else {
        game.rules.spawn.damage_percent
    };
    Origin {
        percent,
        passive: ability.trigger == Trigger::Turn && ability.shape == Shape::User,
        ..Origin::of(game, user)
    }
}

/// What is chosen is always told. What is set off is told only if it has a message.
pub fn announce(game: &mut Game, user: ActorId, name: Id, ability: &Ability) {
    let who = senses::who(game, user);
    let is_felt = who != Who::Unseen
        || (ability.shape.is_aimed() && game.vision.in_line(game.body(user).pos));
    match ability.trigger {
        Trigger::Gaze if ability.message.is_empty() => game.tell(Event::Gazed(who)),
        Trigger::Use if ability.unscaled => game.tell(Event::Breathed(who, ability.element())),
        trigger if is_felt && (trigger == Trigger::Use || !ability.message.is_empty()) => {
            game.tell(Event::Invoked {
                who,
                name,
                message: ability.message.clone(),
            });
        }
        _ => {}
    }
}

/// Returns whether the hero noticed any effect.
pub fn perform(game: &mut Game, ability: &Ability, origin: Origin, target: Target) -> bool {
    chained(game, |game| {
        let aim = target.pos(game);
        let noticed = match ability.shape {
            Shape::Target | Shape::Friend => reach(game, ability, origin, target),
            Shape::User => reach(
                game,
                ability,
                origin,
                origin
                    .actor
                    .map_or(Target::at(game, origin.pos), Target::Actor),
            ),
            Shape::Beam | Shape::Shot | Shape::Bolt if aim == origin.pos => false,
            Shape::Beam => flight::beam(game, &ability.effects, origin, aim, ability.range),
            Shape::Shot => shoot(game, ability, origin, aim),
            Shape::Bolt => flight::bolt(game, &ability.effects, origin, aim, ability.range),
            Shape::Line | Shape::Cone | Shape::Burst | Shape::Blast => {
                let cells = cells(game, ability, origin.pos, aim);
                sweep(game, ability, origin, &cells)
            }
        };
        noticed | follow_up(game, ability, origin)
    })
}

/// An announced blow falls on the cells that were marked, whoever stands there now.
pub fn land(game: &mut Game, ability: &Ability, origin: Origin, cells: &[Pos]) {
    chained(game, |game| {
        sweep(game, ability, origin, cells) | follow_up(game, ability, origin)
    });
}

pub fn cells(game: &Game, ability: &Ability, from: Pos, aim: Pos) -> Vec<Pos> {
    let map = &game.level.map;
    let mut cells = shapes::cells(ability, from, aim, |pos| map.has(pos, Flags::STOPS_SHOTS));
    cells.retain(|&pos| !map.role(pos).is_wall());
    cells
}

fn follow_up(game: &mut Game, ability: &Ability, origin: Origin) -> bool {
    game.chain.shocked.clear();
    let user = origin.actor.filter(|&user| game.body(user).is_alive());
    cast(
        game,
        &ability.then,
        origin,
        user.map_or(Target::Cell(origin.pos), Target::Actor),
    )
}

fn sweep(game: &mut Game, ability: &Ability, origin: Origin, cells: &[Pos]) -> bool {
    // Settled first, so that nobody is pushed into a second helping.
    let targets: Vec<Target> = cells.iter().map(|&pos| Target::at(game, pos)).collect();
    let mut noticed = flight::show(game, cells, ability.element());
    for target in targets {
        noticed |= reach(game, ability, origin, target);
    }
    noticed
}

fn reach(game: &mut Game, ability: &Ability, origin: Origin, target: Target) -> bool {
    let is_spared = |victim: ActorId| {
        let is_foe = origin
            .actor
            .is_none_or(|user| actors::are_foes(game, user, victim));
        let is_own_blast =
            origin.actor == Some(victim) && ability.shape == Shape::Blast && victim != HERO;
        match ability.only {
            Victims::All => is_own_blast,
            Victims::Foes => !is_foe,
            Victims::Friends => is_foe,
        }
    };
    // One who has just died leaves the cell for the effects that need nobody.
    let target = match target.actor() {
        Some(victim) if is_spared(victim) && ability.shape != Shape::User => return false,
        Some(victim) if !game.body(victim).is_alive() => Target::Cell(target.pos(game)),
        _ => target,
    };
    cast(game, &ability.effects, origin, target)
}

fn shoot(game: &mut Game, ability: &Ability, origin: Origin, aim: Pos) -> bool {
    let flight = flight::fly(game, origin, aim, ability.range);
    let seen = flight::show(game, &flight.path, ability.element());
    let Some(victim) = flight.victim else {
        return ground::elements::bump(game, flight.end, origin.pos)
            | reach(game, ability, origin, Target::Cell(flight.end));
    };
    let accuracy = origin
        .actor
        .map_or(game.level.depth as i32, |user| stats::level(game, user));
    let hits =
        !stats::has_knack(game, victim, Talent::Deflect) && strike::lands(game, accuracy, victim);
    mind::provoke(game, victim, origin);
    seen | if hits {
        reach(game, ability, origin, victim.into())
    } else {
        senses::tell_of(game, victim, Event::Dodged)
    }
}
