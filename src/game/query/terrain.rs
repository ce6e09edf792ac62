//! What terrain does to whom, and where new terrain may be put.

use super::{actors, stats};
use crate::game::state::Game;
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Element, Id, MonsterTrait, Talent, TerrainFlags, TerrainKind, TerrainLayer};
use crate::world::{ActorId, Cell, Map};

/// How many steps lightning runs through water.
const CONDUCTION_RANGE: i32 = 5;

/// Whether this terrain's effects apply to this actor.
pub fn affects(game: &Game, actor: ActorId, terrain: &TerrainKind) -> bool {
    match terrain.layer {
        TerrainLayer::Gas => {
            let is_poisonous = terrain.flags.contains(TerrainFlags::FUMES);
            !(is_poisonous && stats::is_immune(game, actor, Element::Poison))
        }
        TerrainLayer::Ground | TerrainLayer::Surface => {
            let slips_through = terrain.flags.contains(TerrainFlags::SNARE)
                && stats::has_talent(game, actor, Talent::Nimble);
            !slips_through && !actors::is_airborne(game, actor)
        }
    }
}

/// Whether the actor is in deep water without being able to swim, so that a step takes twice as long.
pub fn is_wading(game: &Game, actor: ActorId) -> bool {
    game.level
        .map
        .has_any(game.pos_of(actor), TerrainFlags::DEEP)
        && !actors::is_airborne(game, actor)
        && !swims(game, actor)
}

pub fn swims(game: &Game, actor: ActorId) -> bool {
    stats::has_talent(game, actor, Talent::Swim)
        || actors::has_trait(game, actor, MonsterTrait::Aquatic)
}

/// Whether fire, cold or lightning could do anything to this cell.
pub fn reacts_to_elements(map: &Map, pos: Pos) -> bool {
    map.has_any(pos, TerrainFlags::REACTS | TerrainFlags::WET)
}

/// Lists `start` and the cells within `max_steps` of it that are joined to it by cells for
/// which `belongs` is true.
pub fn connected_cells(
    map: &Map,
    start: Pos,
    max_steps: i32,
    belongs: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let mut flood = DistanceMap::default();
    flood.flood(map.bounds(), start, max_steps, |pos| {
        Reach::open_if(belongs(pos))
    });
    flood.reached().to_vec()
}

/// Lists the cells that lightning reaches when it strikes the water at `start`. `is_wet` says where
/// there is water, since the hero may know less than the map.
pub fn conducting_cells(map: &Map, start: Pos, is_wet: impl Fn(Pos) -> bool) -> Vec<Pos> {
    connected_cells(map, start, CONDUCTION_RANGE, is_wet)
}

/// Whether terrain of this kind can be put on the cell as it is now.
pub fn can_lay(game: &Game, pos: Pos, terrain: Id) -> bool {
    let cell = game.level.map.cell(pos);
    can_lay_over(game, pos, cell, &game.rules.terrain[&terrain])
}

/// Whether `new` can be put at `pos`, supposing that `pos` holds `cell`.
pub fn can_lay_over(game: &Game, pos: Pos, cell: Cell, new: &TerrainKind) -> bool {
    if !game.level.bounds().inner().contains(pos) {
        return false;
    }
    let catalog = &game.rules.terrain;
    let existing = cell.flags(catalog);
    let is_changeable = !existing.intersects(TerrainFlags::FIXED | TerrainFlags::SOLID);
    let has_a_place = match new.layer {
        TerrainLayer::Gas => !existing.contains(TerrainFlags::STOPS_GAS),
        TerrainLayer::Ground => is_changeable,
        TerrainLayer::Surface => {
            // Only a bridge or ice can lie on water or over a chasm.
            let is_unsupported = catalog[cell.ground].flags.contains(TerrainFlags::BARE)
                && !new.flags.contains(TerrainFlags::COVERS);
            is_changeable && !is_unsupported
        }
    };
    has_a_place && keeps_floor_passable(game, pos, new)
}

/// Whether `new` at `pos` would neither cut the floor in two, block its stairs, nor bury somebody.
pub fn keeps_floor_passable(game: &Game, pos: Pos, new: &TerrainKind) -> bool {
    let level = &game.level;
    let is_needed = level.has_stairs_at(pos) || !level.map.can_be_walked_round(pos);
    let blocks_the_way =
        new.flags.contains(TerrainFlags::OBSTACLE) && level.is_walkable(pos) && is_needed;
    let buries_somebody = new.flags.contains(TerrainFlags::SOLID) && game.actor_at(pos).is_some();
    !blocks_the_way && !buries_somebody
}
