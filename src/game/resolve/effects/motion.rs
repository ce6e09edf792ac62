//! Moves creatures. Every step, push, leap and teleport ends in [`move_to`] or [`exchange`].

use super::damage::Damage;
use super::{abilities, damage, elements, terrain_contact};
use crate::game::query::{actors, movement, projectiles};
use crate::game::resolve::changes::loot::AutoPickUp;
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::EffectSource;
use crate::game::resolve::changes::{arrivals, awareness, notes, placement};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game, Means, Who};
use crate::grid::{Pos, Rect};
use crate::rules::{Condition, TerrainFlags, Trigger};
use crate::world::{ActorId, Map};

/// Puts an actor on a cell, and applies all that is there. `query::movement` says where it may go.
pub fn move_to(game: &mut Game, actor: ActorId, pos: Pos, pick_up: AutoPickUp) {
    placement::set_position(game, actor, pos);
    terrain_contact::arrive(game, actor, pick_up);
}

/// Like [`move_to`], for two actors who change places. `pick_up` is for the hero, if that is one.
pub fn exchange(game: &mut Game, mover: ActorId, other: ActorId, pick_up: AutoPickUp) {
    let mover_pos = game.pos_of(mover);
    let other_pos = game.pos_of(other);
    placement::set_position(game, other, mover_pos);
    placement::set_position(game, mover, other_pos);
    terrain_contact::arrive(game, other, pick_up);
    terrain_contact::arrive(game, mover, pick_up);
}

/// Moves the target to a random cell of the floor. An aquatic monster goes to other water.
pub fn teleport(game: &mut Game, target: ActorId) -> Noticed {
    let from = game.pos_of(target);
    let mut landing = None;
    if game.rules.fairness.teleport_far {
        landing = placement::random_landing_where(game, |game, pos| {
            let is_far =
                !game.vision.has_line_to(pos) && pos.distance(from) > game.rules.sight.radius;
            is_far && movement::suits(game, target, pos)
        });
    }
    if landing.is_none() {
        landing = random_landing_for(game, target);
    }
    match landing {
        Some(pos) => teleport_to(game, target, pos),
        None => Noticed::No,
    }
}

pub fn random_landing_for(game: &mut Game, actor: ActorId) -> Option<Pos> {
    placement::random_landing_where(game, |game, pos| movement::suits(game, actor, pos))
}

/// Moves the target to `pos`, which the dice have picked, without crossing the cells between.
pub fn teleport_to(game: &mut Game, target: ActorId, pos: Pos) -> Noticed {
    if target == HERO && game.rehearsal.is_some() {
        notes::hero_lands_at_random(game);
        return Noticed::Yes;
    }
    relocate(game, target, pos, Event::Teleported)
}

fn relocate(game: &mut Game, target: ActorId, pos: Pos, event: fn(Who) -> Event) -> Noticed {
    let noticed = report::if_seen(game, target, event);
    if target == HERO {
        game.hero.body.cure(Condition::Held);
    }
    awareness::unmask(game, target);
    move_to(game, target, pos, AutoPickUp::Nothing);
    game.paths.invalidate();
    noticed
}

/// Moves the target to a cell within `range`, as far from its enemies as possible.
pub fn blink(game: &mut Game, target: ActorId, range: i32) -> Noticed {
    let from = game.pos_of(target);
    let map = &game.level.map;
    let mut landings = Vec::new();
    for pos in Rect::around(from, range).cells() {
        let is_safe = game.is_vacant(pos)
            && game.level.is_walkable(pos)
            && !map.has_any(pos, TerrainFlags::HARM);
        if is_safe && has_clear_line(map, from, pos) {
            landings.push(pos);
        }
    }

    let monsters = game.living_monsters().map(|monster| monster.id);
    let enemies: Vec<Pos> = monsters
        .chain([HERO])
        .filter(|&other| actors::are_enemies(game, target, other))
        .map(|enemy| game.pos_of(enemy))
        .collect();
    // The best landing comes last: the farthest from any enemy, counted up to `range`, and of those
    // the farthest from here. Shuffling first breaks ties at random.
    game.rng.shuffle(&mut landings);
    landings.sort_by_cached_key(|&pos| {
        let nearest_enemy = enemies.iter().map(|enemy| enemy.distance(pos)).min();
        (nearest_enemy.unwrap_or(0).min(range), pos.distance(from))
    });

    let best = landings
        .into_iter()
        .rfind(|&pos| movement::can_land_on(game, target, pos));
    match best {
        Some(pos) => teleport_to(game, target, pos),
        None => Noticed::No,
    }
}

fn has_clear_line(map: &Map, from: Pos, to: Pos) -> bool {
    let path = projectiles::straight_path(map, from, to, from.distance(to));
    path.last() == Some(&to)
}

/// Brings the target next to the puller.
pub fn pull(game: &mut Game, puller: ActorId, target: ActorId) -> Noticed {
    if movement::resists_force(game, target) {
        return report::if_seen(game, target, Event::StoodFast);
    }
    match movement::pull_landing(game, puller, target) {
        Some(pos) => relocate(game, target, pos, Event::Pulled),
        None => report::if_seen(game, target, Event::StoodFast),
    }
}

/// Makes the user and the target change places, if both can go where the other is.
pub fn swap(game: &mut Game, user: ActorId, target: ActorId) -> Noticed {
    let is_unwilling = actors::are_enemies(game, user, target);
    if (is_unwilling && movement::resists_force(game, target))
        || !movement::can_exchange(game, user, target)
    {
        return report::if_seen(game, target, Event::StoodFast);
    }
    awareness::unmask(game, target);
    exchange(game, user, target, AutoPickUp::USUAL);
    Noticed::Yes
}

/// Drives the target up to `cells` cells away from the source.
pub fn push(game: &mut Game, target: ActorId, cells: i32, source: EffectSource) -> Noticed {
    let from = game.pos_of(target);
    let Some(dir) = source.pos.toward(from) else {
        return Noticed::No;
    };
    awareness::provoke(game, target, source);
    if movement::resists_force(game, target) {
        return report::if_seen(game, target, Event::StoodFast);
    }

    let noticed = report::if_seen(game, target, Event::Pushed);
    let path = movement::push_path(game, target, dir, cells);
    if path.end != from {
        move_to(game, target, path.end, AutoPickUp::USUAL);
        game.paths.invalidate();
    }
    if let Some(obstacle) = path.obstacle
        && game.is_alive(target)
    {
        collide(game, target, obstacle, source);
    }
    noticed
}

/// Hurts a creature that was pushed into `obstacle`, and whoever stands there.
fn collide(game: &mut Game, pushed: ActorId, obstacle: Pos, push: EffectSource) {
    let pos = game.pos_of(pushed);
    let bystander = game.actor_at(obstacle);
    let cause = if push.actor == Some(HERO) {
        Cause::Hero
    } else {
        push.cause
    };
    let mut source = EffectSource::terrain(game, pos, cause);
    source.actor = push.actor;
    source.culprit = push.culprit;
    source.means = Means::Collision;

    report::if_seen(game, pushed, Event::Collided);
    take_collision_damage(game, pushed, source);
    let Some(bystander) = bystander else {
        elements::bump(game, obstacle, source);
        return;
    };
    take_collision_damage(game, bystander, source);
    if let Some(pusher) = push.actor {
        abilities::trigger(game, pusher, Trigger::Collide, bystander.into());
    }
}

fn take_collision_damage(game: &mut Game, actor: ActorId, source: EffectSource) {
    let collision = Damage {
        points: game.rules.tactics.collision_damage.roll(&mut game.rng),
        percent: game.rules.tactics.collision_percent,
        element: None,
    };
    damage::deal(game, actor, collision, source);
}

/// Jumps to `aim` over whatever lies between. If that cell is taken, the jump ends just before it.
pub fn leap(game: &mut Game, actor: ActorId, aim: Pos) -> Noticed {
    if !game.is_alive(actor) {
        return Noticed::No;
    }
    let Some(pos) = movement::leap_landing(game, actor, aim) else {
        return Noticed::No;
    };
    if actor == HERO {
        game.hero.body.cure(Condition::Held);
    }
    move_to(game, actor, pos, AutoPickUp::USUAL);
    game.paths.invalidate();
    Noticed::Yes
}

/// Drops the target to the next floor, if there is one and the target is not airborne.
pub fn fall(game: &mut Game, target: ActorId, source: EffectSource) -> Noticed {
    let floor_below = game.level.depth + 1;
    let can_fall = floor_below <= game.rules.dungeon.floors && !actors::is_airborne(game, target);
    if target == HERO {
        // `floors::finish_fall` changes the floor, once that is safe.
        game.falling = can_fall;
        // A trap or an item has its own message.
        if can_fall && matches!(source.cause, Cause::Terrain(_)) {
            game.report(Event::Fell(Who::Hero));
        }
        return Noticed::when(can_fall);
    }

    // Only terrain and traps can open the ground under a monster.
    if !can_fall || !matches!(source.cause, Cause::Terrain(_) | Cause::Trap(_)) {
        return Noticed::No;
    }
    let noticed = report::if_seen(game, target, Event::Fell);
    let monster = game.level.monsters.remove(target);
    // The pursuer does not wait on the floor below. It comes back here after its usual delay.
    if game.rules.climb.pursuer == Some(monster.kind) {
        arrivals::schedule_pursuer(game);
    } else {
        game.fallen.push((floor_below, monster));
    }
    noticed
}
