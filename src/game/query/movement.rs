//! Where a monster is willing to step, and where a moved creature can land.

use super::{actors, projectiles, stats, terrain};
use crate::game::state::{Game, HERO, MovementProfile};
use crate::grid::{Dir, DistanceMap, Pos};
use crate::rules::{Element, Id, MonsterTrait, Talent, TerrainFlags, TerrainRole};
use crate::world::{ActorId, Loot};

/// Works out which terrain this monster enters and which it avoids.
pub fn profile(game: &Game, id: ActorId) -> MovementProfile {
    let mut profile = MovementProfile::PLAIN;
    // Under rules with only floors and walls, all monsters move alike and can share their paths.
    if game.rules.terrain.len() <= TerrainRole::BUILT_IN.len() {
        return profile;
    }

    profile.needs_water = actors::has_trait(game, id, MonsterTrait::Aquatic);
    if actors::has_trait(game, id, MonsterTrait::Beast) && !game.level.monsters[id].is_ally() {
        profile.forbidden |= TerrainFlags::STOPS_BEASTS;
    }
    if !stats::is_immune(game, id, Element::Poison) {
        profile.avoided |= TerrainFlags::FUMES;
    }
    if actors::is_airborne(game, id) {
        return profile;
    }

    profile.forbidden |= TerrainFlags::PIT;
    if !stats::is_immune(game, id, Element::Fire) {
        profile.forbidden |= TerrainFlags::HOT;
    }
    if !stats::has_talent(game, id, Talent::Nimble) {
        profile.avoided |= TerrainFlags::SNARE;
    }
    if !terrain::swims(game, id) {
        profile.avoided |= TerrainFlags::DEEP;
    }
    profile
}

/// Whether an item that scares monsters lies here. They neither enter nor attack such a cell.
pub fn is_warded(game: &Game, pos: Pos) -> bool {
    game.level.loot_at(pos).any(|placed| match placed.loot {
        Loot::Item(item) => game.rules.items[&item.kind].scares,
        _ => false,
    })
}

/// Whether a monster that moves by `profile` would step onto `pos` now.
pub fn can_enter(game: &Game, profile: MovementProfile, pos: Pos) -> bool {
    profile.allows(game.level.map.flags(pos))
        && game.actor_at(pos).is_none()
        && !is_warded(game, pos)
}

/// Returns the step that takes the monster farthest from `threat`, if any takes it farther at all.
pub fn step_away_from(game: &Game, id: ActorId, threat: Pos) -> Option<Dir> {
    let pos = game.pos_of(id);
    let profile = profile(game, id);
    let distance_after = |dir: Dir| pos.step(dir).distance_squared(threat);
    Dir::ALL
        .into_iter()
        .filter(|&dir| distance_after(dir) > pos.distance_squared(threat))
        .filter(|&dir| can_enter(game, profile, pos.step(dir)))
        .max_by_key(|&dir| distance_after(dir))
}

/// Whether the actor cannot be pushed, pulled or swapped against its will.
pub fn resists_force(game: &Game, actor: ActorId) -> bool {
    actors::has_trait(game, actor, MonsterTrait::Stationary)
        || stats::has_talent(game, actor, Talent::Sturdy)
}

/// Whether a monster of this kind can be on `pos`. An aquatic one needs water.
pub fn suits_kind(game: &Game, kind: Id, pos: Pos) -> bool {
    !game.rules.monsters[&kind].has(MonsterTrait::Aquatic)
        || game.level.map.has_any(pos, TerrainFlags::WET)
}

/// Whether the actor can be on `pos`, by [`suits_kind`].
pub fn suits(game: &Game, actor: ActorId, pos: Pos) -> bool {
    let monster = game.monster(actor);
    monster.is_none_or(|monster| suits_kind(game, monster.kind, pos))
}

/// Whether the actor may be moved to `pos` by something other than its own step.
pub fn can_land_on(game: &Game, actor: ActorId, pos: Pos) -> bool {
    suits(game, actor, pos) && !would_strand_hero(game, actor, pos)
}

/// Whether `mover` can change places with `other`, who does not resist it.
pub fn can_exchange(game: &Game, mover: ActorId, other: ActorId) -> bool {
    !actors::has_trait(game, other, MonsterTrait::Stationary)
        && can_land_on(game, mover, game.pos_of(other))
        && can_land_on(game, other, game.pos_of(mover))
}

/// Finds a vacant cell for a new monster of this kind, at most `max_steps` from `center`.
pub fn free_cell_for(game: &Game, kind: Id, center: Pos, max_steps: i32) -> Option<Pos> {
    if !game.rules.monsters[&kind].has(MonsterTrait::Aquatic) {
        return actors::free_cell_near(game, center, max_steps);
    }
    let level = &game.level;
    let nearby = terrain::connected_cells(&level.map, center, max_steps, |pos| level.is_open(pos));
    let is_free_water = |pos: &Pos| game.is_vacant(*pos) && suits_kind(game, kind, *pos);
    nearby.into_iter().find(is_free_water)
}

/// Whether moving the actor to `pos` would shut the hero in for good, behind bars for example.
fn would_strand_hero(game: &Game, actor: ActorId, pos: Pos) -> bool {
    let level = &game.level;
    let is_open = |cell: Pos| level.is_open(cell);
    actor == HERO && !DistanceMap::connects(level.bounds(), game.hero.body.pos, pos, is_open)
}

/// Returns where a leap at `aim` lands: there, or on the last free cell before it.
pub fn leap_landing(game: &Game, actor: ActorId, aim: Pos) -> Option<Pos> {
    let from = game.pos_of(actor);
    projectiles::straight_path(&game.level.map, from, aim, from.distance(aim))
        .into_iter()
        .rfind(|&pos| game.is_vacant(pos) && can_land_on(game, actor, pos))
}

/// Returns where a pull lands its target: on the nearest vacant cell beside the puller.
pub fn pull_landing(game: &Game, puller: ActorId, target: ActorId) -> Option<Pos> {
    let target_pos = game.pos_of(target);
    let neighbors = game.pos_of(puller).neighbors().into_iter();
    let nearest = neighbors
        .filter(|&pos| game.is_vacant(pos) && suits(game, target, pos))
        .min_by_key(|pos| pos.distance_squared(target_pos))?;
    if !can_land_on(game, target, nearest) {
        return None;
    }
    Some(nearest)
}

/// How a push ends.
pub struct PushPath {
    /// The cell where the pushed creature comes to rest.
    pub end: Pos,
    /// The wall or creature that stopped it early, if any.
    pub obstacle: Option<Pos>,
}

/// Follows a push of up to `cells` cells. A chasm or deep water ends it for those on foot, and
/// the shore for an aquatic monster.
pub fn push_path(game: &Game, target: ActorId, dir: Dir, cells: i32) -> PushPath {
    let is_airborne = actors::is_airborne(game, target);
    let mut end = game.pos_of(target);
    for _ in 0..cells {
        let next = end.step(dir);
        if !game.is_vacant(next) {
            let obstacle = Some(next);
            return PushPath { end, obstacle };
        }
        if !suits(game, target, next) {
            break;
        }
        end = next;
        if !is_airborne
            && game
                .level
                .map
                .has_any(end, TerrainFlags::PIT | TerrainFlags::DEEP)
        {
            break;
        }
    }
    PushPath {
        end,
        obstacle: None,
    }
}
