//! The effects that move a creature.

use super::{abilities, damage, elements, terrain_contact};
use crate::game::query::{actors, movement, projectiles, stats};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::EffectSource;
use crate::game::resolve::changes::{arrivals, awareness, placement};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game, Who};
use crate::grid::{Pos, Rect};
use crate::rules::{Condition, MonsterTrait, Talent, TerrainFlags, Trigger};
use crate::world::ActorId;

/// Moves the target to a random cell of the floor.
pub fn teleport(game: &mut Game, target: ActorId) -> Noticed {
    let from = game.pos_of(target);
    let mut landing = None;
    if game.rules.fairness.teleport_far {
        landing = placement::random_landing_where(game, |game, pos| {
            !game.vision.has_line_to(pos) && pos.distance(from) > game.rules.sight.radius
        });
    }
    match landing.or_else(|| placement::random_landing(game)) {
        Some(pos) => teleport_to(game, target, pos),
        None => Noticed::No,
    }
}

/// Moves the target to `pos`, without crossing the cells between.
pub fn teleport_to(game: &mut Game, target: ActorId, pos: Pos) -> Noticed {
    // To the hero, a monster that turns up alongside looks as if it had been pulled there.
    if target != HERO && pos.distance(game.hero.body.pos) == 1 {
        relocate(game, target, pos, Event::Pulled)
    } else {
        relocate(game, target, pos, Event::Teleported)
    }
}

fn relocate(game: &mut Game, target: ActorId, pos: Pos, event: fn(Who) -> Event) -> Noticed {
    let noticed = report::if_seen(game, target, event);
    if target == HERO {
        game.hero.body.cure(Condition::Held);
    }
    awareness::unmask(game, target);
    placement::set_position(game, target, pos);
    terrain_contact::touch_terrain(game, target);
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
        if is_safe
            && projectiles::straight_path(map, from, pos, from.distance(pos)).last() == Some(&pos)
        {
            landings.push(pos);
        }
    }

    let monsters = game.living_monsters().map(|monster| monster.id);
    let enemies: Vec<Pos> = monsters
        .chain([HERO])
        .filter(|&other| actors::are_enemies(game, target, other))
        .map(|enemy| game.pos_of(enemy))
        .collect();
    // The best landing comes last. Shuffling first breaks ties at random.
    game.rng.shuffle(&mut landings);
    landings.sort_by_cached_key(|&pos| {
        let nearest_enemy = enemies.iter().map(|enemy| enemy.distance(pos)).min();
        (nearest_enemy.unwrap_or(0).min(range), pos.distance(from))
    });

    let best = landings
        .into_iter()
        .rfind(|&pos| !movement::would_strand_hero(game, target, pos));
    match best {
        Some(pos) => teleport_to(game, target, pos),
        None => Noticed::No,
    }
}

/// Brings the target next to the puller.
pub fn pull(game: &mut Game, puller: ActorId, target: ActorId) -> Noticed {
    let Some(pos) = movement::pull_landing(game, puller, target) else {
        return Noticed::No;
    };
    if target == HERO {
        relocate(game, HERO, pos, Event::Pulled)
    } else {
        teleport_to(game, target, pos)
    }
}

pub fn swap(game: &mut Game, user: ActorId, target: ActorId) -> Noticed {
    let user_pos = game.pos_of(user);
    let target_pos = game.pos_of(target);
    if movement::would_strand_hero(game, user, target_pos)
        || movement::would_strand_hero(game, target, user_pos)
    {
        return Noticed::No;
    }
    awareness::unmask(game, target);
    placement::set_position(game, target, user_pos);
    placement::set_position(game, user, target_pos);
    terrain_contact::arrive(game, target);
    terrain_contact::arrive(game, user);
    Noticed::Yes
}

/// Drives the target up to `cells` cells away from the source.
pub fn push(game: &mut Game, target: ActorId, cells: i32, source: EffectSource) -> Noticed {
    let from = game.pos_of(target);
    let Some(dir) = source.pos.toward(from) else {
        return Noticed::No;
    };
    awareness::provoke(game, target, source);
    if actors::has_trait(game, target, MonsterTrait::Stationary)
        || stats::has_talent(game, target, Talent::Sturdy)
    {
        return report::if_seen(game, target, Event::StoodFast);
    }

    let noticed = report::if_seen(game, target, Event::Pushed);
    let path = movement::push_path(game, target, dir, cells);
    if path.end != from {
        terrain_contact::enter_cell(game, target, path.end);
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

    report::if_seen(game, pushed, Event::Collided);
    take_collision_damage(game, pushed, source);
    let Some(bystander) = bystander else {
        elements::bump(game, obstacle, pos);
        return;
    };
    take_collision_damage(game, bystander, source);
    if let Some(pusher) = push.actor {
        abilities::trigger(game, pusher, Trigger::Collide, bystander.into());
    }
}

fn take_collision_damage(game: &mut Game, victim: ActorId, source: EffectSource) {
    let amount = game.rules.tactics.collision_damage.roll(&mut game.rng);
    damage::deal(game, victim, amount, None, source);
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
    terrain_contact::enter_cell(game, actor, pos);
    game.paths.invalidate();
    Noticed::Yes
}

/// Drops the target to the next floor, if there is one and the target is not airborne.
pub fn fall(game: &mut Game, target: ActorId, source: EffectSource) -> Noticed {
    let floor_below = game.level.depth + 1;
    let can_fall = floor_below <= game.rules.dungeon.floors && !actors::is_airborne(game, target);
    if target == HERO {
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
    if game.rules.climb.pursuer == Some(monster.kind) {
        arrivals::schedule_pursuer(game);
    } else {
        game.fallen.push((floor_below, monster));
    }
    noticed
}
