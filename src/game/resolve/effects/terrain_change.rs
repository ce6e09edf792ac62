//! Lays terrain and turns it into other terrain, without ever cutting the floor in two.

use super::elements;
use crate::game::query::{shapes, terrain};
use crate::game::resolve::changes::placement;
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::EffectSource;
use crate::game::{Event, Game};
use crate::grid::Pos;
use crate::rules::{Id, TerrainFlags, TerrainId, TerrainLayer};
use crate::world::{Cell, Level, PlacedLoot};

/// Puts terrain on a cell, if it can go there.
pub fn lay(game: &mut Game, pos: Pos, kind: Id) -> Noticed {
    if !terrain::can_lay(game, pos, kind) {
        return Noticed::No;
    }
    put_over(game, pos, game.level.map.cell(pos), kind)
}

/// Lays terrain on the cells within `radius` that gas could reach from `center`.
pub fn lay_around(game: &mut Game, center: Pos, kind: Id, radius: i32) -> Noticed {
    let map = &game.level.map;
    let cells = shapes::disc(center, radius, |pos| {
        map.has_any(pos, TerrainFlags::STOPS_GAS)
    });
    let mut noticed = Noticed::No;
    for pos in cells {
        noticed |= lay(game, pos, kind);
    }
    noticed
}

/// Replaces the terrain `old` on a cell by `new`, or removes it if there is nothing that fits.
/// Ground is never removed: it stays unless other ground takes its place.
pub fn convert(game: &mut Game, pos: Pos, old: TerrainId, new: Option<Id>) -> Noticed {
    let rules = game.shared_rules();
    let old_layer = rules.terrain[old].layer;
    let mut remainder = game.level.map.cell(pos);
    if old_layer != TerrainLayer::Ground {
        remainder = remainder.with(old_layer, TerrainId::NONE);
    }

    if let Some(new) = new {
        let kind = &rules.terrain[&new];
        if old_layer == TerrainLayer::Ground && kind.layer == TerrainLayer::Ground {
            if is_permanent(&game.level, pos) || !terrain::keeps_floor_passable(game, pos, kind) {
                return Noticed::No;
            }
            return put_over(game, pos, remainder, new);
        }
        if terrain::can_lay_over(game, pos, remainder, kind) {
            return put_over(game, pos, remainder, new);
        }
    }
    game.level.map.set(pos, remainder, &rules.terrain);
    report::is_cell_seen(game, pos)
}

/// The ground of the stairs and of the outer wall never changes.
fn is_permanent(level: &Level, pos: Pos) -> bool {
    level.has_stairs_at(pos) || !level.bounds().inner().contains(pos)
}

/// Sets `pos` to `cell` with the terrain `new` added in its layer.
fn put_over(game: &mut Game, pos: Pos, cell: Cell, new: Id) -> Noticed {
    let catalog = &game.rules.terrain;
    let map = &mut game.level.map;
    let kind = &catalog[&new];
    let index = catalog.index_of(new);

    let mut changed = cell.with(kind.layer, index);
    // More of the same gas renews a cloud, and never shortens it.
    if kind.layer == TerrainLayer::Gas {
        let left_over = if cell.gas == index {
            map.gas_left[pos]
        } else {
            0
        };
        map.gas_left[pos] = left_over.max(kind.lasts as u8);
    }
    // Nothing stays lying on a new lake, chasm or wall.
    if kind.layer == TerrainLayer::Ground
        && kind
            .flags
            .intersects(TerrainFlags::BARE | TerrainFlags::SOLID)
    {
        changed.surface = TerrainId::NONE;
    }
    map.set(pos, changed, catalog);
    // Harmless smoke over a fire does not change who lit it.
    if kind.flags.intersects(TerrainFlags::HARM) || !map.has_any(pos, TerrainFlags::HARM) {
        game.blame.cells.set(pos, game.chain.culprit);
    }

    if kind.flags.contains(TerrainFlags::OBSTACLE) {
        move_loot_off(&mut game.level, pos);
    }
    // Water has a chance to "burn" too, into steam, but only flames set that off.
    if kind.burn_chance > 0 && !kind.flags.contains(TerrainFlags::WET) {
        elements::ignite_if_beside_lava(game, pos);
    }
    report::is_cell_seen(game, pos)
}

/// Drops the cell's loot anew, so that it moves aside if it can no longer lie there.
fn move_loot_off(level: &mut Level, pos: Pos) {
    let loot = &mut level.loot;
    let here: Vec<PlacedLoot> = loot.extract_if(.., |placed| placed.pos == pos).collect();
    for placed in here {
        placement::drop_loot(level, placed);
    }
}

/// The `transform` effect: converts all of one terrain on the floor.
pub fn transform_all(game: &mut Game, from: Id, into: Id, source: EffectSource) -> Noticed {
    let map = &game.level.map;
    let old = game.rules.terrain.index_of(from);
    let has_old_terrain = |pos: &Pos| map.cell(*pos).layers().any(|layer| layer == old);
    let cells: Vec<Pos> = map.bounds().cells().filter(has_old_terrain).collect();
    if cells.is_empty() {
        return Noticed::No;
    }
    for pos in cells {
        convert(game, pos, old, Some(into));
        // The hero hears it happen, and knows what that means for the cells already seen.
        if game.level.known_map.tile(pos).is_known() {
            game.level.known_map.learn(pos, game.level.map.tile(pos));
        }
    }
    report::unless_passive(game, source, Event::Transformed(from))
}
