//! Finds places for creatures and loot, and puts them there.

use super::sight;
use crate::game::Game;
use crate::game::state::HERO;
use crate::grid::{ANY_DISTANCE, DistanceMap, Pos, Reach};
use crate::rules::{Condition, TerrainFlags, TerrainRole};
use crate::world::{ActorId, Level, PlacedLoot};

/// Changes an actor's position, without applying the terrain there. That frees the actor from webs
/// and grips, and breaks off a blow that it has announced.
pub fn set_position(game: &mut Game, actor: ActorId, pos: Pos) {
    game.body_mut(actor).cure(Condition::Stuck);
    let is_harmful = game.level.map.has_any(pos, TerrainFlags::HARM);
    let moved_by = if is_harmful { game.chain.culprit } else { None };
    game.blame.moved.set(actor, moved_by);
    if actor == HERO {
        game.hero.body.pos = pos;
        for monster in game.level.monsters.iter_mut() {
            monster.grab_hits = 0;
        }
        sight::update(game);
    } else if game.is_alive(actor) {
        game.level.monsters.move_to(actor, pos);
        let monster = &mut game.level.monsters[actor];
        monster.grab_hits = 0;
        monster.windup = None;
    }
}

/// Picks a random empty, harmless cell from which the stairs can be reached without finding a
/// secret door.
pub fn random_landing(game: &mut Game) -> Option<Pos> {
    random_landing_where(game, |_, _| true)
}

/// Like [`random_landing`], but among the cells that the caller finds suitable.
pub fn random_landing_where(
    game: &mut Game,
    is_suitable: impl Fn(&Game, Pos) -> bool,
) -> Option<Pos> {
    let mut cells = game.level.distances_from_entrance().reached().to_vec();
    while let Some(pos) = game.rng.take(&mut cells) {
        let level = &game.level;
        let is_empty = level.trap_at(pos).is_none() && level.loot_at(pos).next().is_none();
        let is_plain = level.map.role(pos) != TerrainRole::Stall
            && !level.map.has_any(pos, TerrainFlags::HARM);
        if is_empty && is_plain && game.is_vacant(pos) && is_suitable(game, pos) {
            return Some(pos);
        }
    }
    None
}

/// Puts loot on the floor. Nothing is ever lost: what would land in a wall, a lake or a chasm
/// comes to rest on the nearest cell that the hero can walk to.
pub fn drop_loot(level: &mut Level, mut placed: PlacedLoot) {
    let flags = level.map.flags(placed.pos);
    let is_lake_or_chasm = flags.contains(TerrainFlags::BARE | TerrainFlags::OBSTACLE);
    if flags.contains(TerrainFlags::SOLID) || is_lake_or_chasm {
        placed.pos = nearest_walkable_cell(level, placed.pos);
    }
    level.loot.push(placed);
}

fn nearest_walkable_cell(level: &Level, from: Pos) -> Pos {
    let walkable = level.distances_from_entrance();
    let found = DistanceMap::default().flood(level.bounds(), from, ANY_DISTANCE, |pos| {
        if walkable.get(pos).is_some() {
            Reach::Goal
        } else {
            Reach::Open
        }
    });
    found.unwrap_or(level.entrance)
}
