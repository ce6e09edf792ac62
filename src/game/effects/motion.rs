//! Effects that move an actor.

use super::{Origin, abilities};
use crate::game::actors::{self, HERO};
use crate::game::fight::{flight, harm};
use crate::game::time::ACTION_ENERGY;
use crate::game::{Cause, Event, Game, Who, floors, ground, mind, senses, stats};
use crate::grid::{DistanceMap, Pos, Rect};
use crate::rules::{Condition, Flags, Talent, Trait, Trigger};
use crate::world::ActorId;

/// Whatever perks say, the world gets a turn after this many free actions.
const MAX_FREE_ACTIONS: u32 = 3;

pub fn teleport(game: &mut Game, target: ActorId) -> bool {
    let from = game.body(target).pos;
    let radius = game.rules.sight.radius;
    let is_far = |game: &Game, pos: Pos| !game.vision.in_line(pos) && pos.distance(from) > radius;
    let far = game
        .rules
        .fairness
        .teleport_far
        .then(|| floors::landing_spot(game, is_far))
        .flatten();
    far.or_else(|| floors::landing_spot(game, |_, _| true))
        .is_some_and(|pos| whisk(game, target, pos))
}

/// To `pos` without crossing the ground between.
pub fn whisk(game: &mut Game, target: ActorId, pos: Pos) -> bool {
    let is_near = target != HERO && pos.distance(game.hero.body.pos) == 1;
    carry(
        game,
        target,
        pos,
        if is_near {
            Event::Pulled
        } else {
            Event::Teleported
        },
    )
}

fn carry(game: &mut Game, target: ActorId, pos: Pos, event: fn(Who) -> Event) -> bool {
    let noticed = senses::tell_of(game, target, event);
    if target == HERO {
        game.hero.body.cure(Condition::Held);
    }
    mind::unmask(game, target);
    ground::put(game, target, pos);
    ground::meet(game, target);
    game.paths.invalidate();
    noticed
}

/// A hero who landed where there is no walking to would be shut in for good.
fn would_cage(game: &Game, actor: ActorId, pos: Pos) -> bool {
    let level = &game.level;
    actor == HERO
        && !DistanceMap::connects(level.bounds(), game.hero.body.pos, pos, |pos| {
            level.is_open(pos)
        })
}

pub fn blink(game: &mut Game, target: ActorId, range: i32) -> bool {
    let from = game.body(target).pos;
    let is_free = |&pos: &Pos| {
        game.is_vacant(pos) && game.level.is_firm(pos) && !game.level.map.has(pos, Flags::HARM)
    };
    let is_in_line = |&pos: &Pos| {
        flight::trace(&game.level.map, from, pos, from.distance(pos), false).last() == Some(&pos)
    };
    let mut spots: Vec<Pos> = Rect::around(from, range)
        .cells()
        .filter(is_free)
        .filter(is_in_line)
        .collect();
    let everyone = game
        .level
        .monsters
        .iter()
        .filter(|it| it.body.is_alive())
        .map(|it| it.id)
        .chain([HERO]);
    let foes: Vec<Pos> = everyone
        .filter(|&it| actors::are_foes(game, target, it))
        .map(|it| game.body(it).pos)
        .collect();
    game.rng.shuffle(&mut spots);
    let gap = |pos: &Pos| {
        foes.iter()
            .map(|foe| foe.distance(*pos))
            .min()
            .unwrap_or(0)
            .min(range)
    };
    spots.sort_by_cached_key(|pos| (gap(pos), pos.distance(from)));
    spots
        .into_iter()
        .rfind(|&pos| !would_cage(game, target, pos))
        .is_some_and(|pos| whisk(game, target, pos))
}

/// To the vacant cell beside `puller` that is closest to the target.
pub fn pull(game: &mut Game, puller: ActorId, target: ActorId) -> bool {
    let vacant = game
        .body(puller)
        .pos
        .neighbors()
        .into_iter()
        .filter(|&pos| game.is_vacant(pos));
    let closest = vacant.min_by_key(|pos| pos.distance_squared(game.body(target).pos));
    let Some(pos) = closest.filter(|&pos| !would_cage(game, target, pos)) else {
        return false;
    };
    if target == HERO {
        carry(game, HERO, pos, Event::Pulled)
    } else {
        whisk(game, target, pos)
    }
}

pub fn swap(game: &mut Game, one: ActorId, other: ActorId) -> bool {
    let here = game.body(one).pos;
    let there = game.body(other).pos;
    if would_cage(game, one, there) || would_cage(game, other, here) {
        return false;
    }
    mind::unmask(game, other);
    ground::put(game, other, here);
    ground::put(game, one, there);
    ground::arrive(game, other);
    ground::arrive(game, one);
    true
}

pub fn push(game: &mut Game, target: ActorId, cells: i32, origin: Origin) -> bool {
    let from = game.body(target).pos;
    let Some(dir) = origin.pos.toward(from) else {
        return false;
    };
    let is_rooted = actors::kind(game, target).is_some_and(|kind| kind.has(Trait::Stationary));
    mind::provoke(game, target, origin);
    if is_rooted || stats::has_knack(game, target, Talent::Sturdy) {
        return senses::tell_of(game, target, Event::StoodFast);
    }
    let noticed = senses::tell_of(game, target, Event::Pushed);
    let is_aloft = actors::is_aloft(game, target);
    let mut pos = from;
    let mut struck = None;
    for _ in 0..cells {
        if !game.is_vacant(pos.step(dir)) {
            struck = Some(pos.step(dir));
            break;
        }
        pos = pos.step(dir);
        if !is_aloft && game.level.map.has(pos, Flags::PIT | Flags::DEEP) {
            break;
        }
    }
    if pos != from {
        ground::enter_cell(game, target, pos);
        game.paths.invalidate();
    }
    if let Some(struck) = struck.filter(|_| game.body(target).is_alive()) {
        collide(game, target, struck, origin);
    }
    noticed
}

fn collide(game: &mut Game, target: ActorId, struck: Pos, by: Origin) {
    let from = game.body(target).pos;
    let other = game.actor_at(struck);
    let cause = if by.actor == Some(HERO) {
        Cause::Hero
    } else {
        by.cause
    };
    let origin = Origin {
        actor: by.actor,
        ..Origin::ground(game, from, cause)
    };
    senses::tell_of(game, target, Event::Collided);
    for victim in [target].into_iter().chain(other) {
        let damage = game.rules.tactics.collision_damage.roll(&mut game.rng);
        harm::hurt(game, victim, damage, None, origin);
    }
    match (other, by.actor) {
        (Some(other), Some(pusher)) => {
            abilities::trigger(game, pusher, Trigger::Collide, other.into())
        }
        (None, _) => _ = ground::elements::bump(game, struck, from),
        (Some(_), None) => {}
    }
}

/// Over whatever lies between. Short of a cell that is taken, it lands on the last that is not.
pub fn leap(game: &mut Game, actor: ActorId, to: Pos) -> bool {
    let from = game.body(actor).pos;
    let path = flight::trace(&game.level.map, from, to, from.distance(to), false);
    let landing = path
        .into_iter()
        .rfind(|&pos| game.is_vacant(pos) && !would_cage(game, actor, pos));
    let Some(pos) = landing.filter(|_| game.body(actor).is_alive()) else {
        return false;
    };
    if actor == HERO {
        game.hero.body.cure(Condition::Held);
    }
    ground::enter_cell(game, actor, pos);
    game.paths.invalidate();
    true
}

/// Only the ground can give way under a monster.
pub fn fall(game: &mut Game, target: ActorId, origin: Origin) -> bool {
    let below = game.level.depth + 1;
    let falls = below <= game.rules.dungeon.floors && !actors::is_aloft(game, target);
    if target == HERO {
        game.falling = falls;
        if falls && matches!(origin.cause, Cause::Terrain(_)) {
            senses::tell_of(game, HERO, Event::Fell);
        }
        return falls;
    }
    if !falls || !matches!(origin.cause, Cause::Terrain(_) | Cause::Trap(_)) {
        return false;
    }
    let noticed = senses::tell_of(game, target, Event::Fell);
    let monster = game.level.monsters.dismiss(target);
    if game.rules.climb.pursuer == Some(monster.kind) {
        game.turns_to_pursuer = game.rules.climb.pursuer_delay + 1;
    } else {
        game.fallen.push((below, monster));
    }
    noticed
}

pub fn quicken(game: &mut Game, target: ActorId) -> bool {
    if target != HERO {
        // It comes with the next turn, so that no monster acts for ever.
        game.level.monsters[target].is_quickened = true;
        return false;
    }
    let is_allowed =
        game.hero.free_actions < MAX_FREE_ACTIONS && game.hero.body.energy < 2 * ACTION_ENERGY;
    if is_allowed {
        game.hero.free_actions += 1;
        game.hero.body.energy += ACTION_ENERGY;
        game.tell(Event::Quickened);
    }
    is_allowed
}
