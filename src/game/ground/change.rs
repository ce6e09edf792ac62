//! Laying terrain and turning it into other terrain, without ever cutting the floor in two.

use super::{drop_loot, elements};
use crate::game::effects::shapes;
use crate::game::{Event, Game};
use crate::grid::{Dir, Pos};
use crate::rules::{Flags, Id, Layer, TerrainId, TerrainKind};
use crate::world::{Cell, Placed};

pub fn can_lay(game: &Game, pos: Pos, id: Id) -> bool {
    fits(
        game,
        pos,
        game.level.map.cell(pos),
        &game.rules.terrain[&id],
    )
}

/// Whether `kind` can go on `cell`, which is what `pos` holds or is about to.
fn fits(game: &Game, pos: Pos, cell: Cell, kind: &TerrainKind) -> bool {
    let map = &game.level.map;
    let terrain = &game.rules.terrain;
    if !map.bounds().inner().contains(pos) {
        return false;
    }
    let flags = cell.flags(terrain);
    let ground = terrain[cell.ground].flags;
    let has_a_place = match kind.layer {
        Layer::Gas => !flags.contains(Flags::STOPS_GAS),
        Layer::Surface if ground.contains(Flags::BARE) && !kind.flags.contains(Flags::COVERS) => {
            false
        }
        Layer::Surface | Layer::Ground => !flags.intersects(Flags::FIXED | Flags::SOLID),
    };
    has_a_place && leaves_a_way(game, pos, kind)
}

fn leaves_a_way(game: &Game, pos: Pos, kind: &TerrainKind) -> bool {
    let level = &game.level;
    let parts_the_floor = kind.flags.contains(Flags::OBSTACLE)
        && level.is_firm(pos)
        && (!level.map.can_be_walked_round(pos) || pos == level.exit || pos == level.entrance);
    let buries_someone = kind.flags.contains(Flags::SOLID) && game.actor_at(pos).is_some();
    !parts_the_floor && !buries_someone
}

/// Returns whether the hero saw it happen.
pub fn lay(game: &mut Game, pos: Pos, id: Id) -> bool {
    can_lay(game, pos, id) && set(game, pos, game.level.map.cell(pos), id)
}

pub fn lay_around(game: &mut Game, center: Pos, id: Id, radius: i32) -> bool {
    let map = &game.level.map;
    let cells = shapes::disc(
        center,
        radius,
        |pos| map.has(pos, Flags::STOPS_GAS),
        |_| true,
    );
    cells
        .into_iter()
        .fold(false, |seen, pos| lay(game, pos, id) | seen)
}

/// `from` gives way to `into`, or to nothing. Ground stays unless other ground takes its place.
pub fn convert(game: &mut Game, pos: Pos, from: TerrainId, into: Option<Id>) -> bool {
    let rules = game.rules();
    let before = game.level.map.cell(pos);
    let layer = rules.terrain[from].layer;
    let without = if layer == Layer::Ground {
        before
    } else {
        before.with(layer, TerrainId::NONE)
    };
    let is_in_place = |kind: &TerrainKind| kind.layer == Layer::Ground && layer == Layer::Ground;
    let is_fixture = pos == game.level.entrance
        || pos == game.level.exit
        || !game.level.bounds().inner().contains(pos);
    match into.map(|id| (id, &rules.terrain[&id])) {
        Some((id, kind)) if is_in_place(kind) => {
            !is_fixture && leaves_a_way(game, pos, kind) && set(game, pos, before, id)
        }
        Some((id, kind)) if fits(game, pos, without, kind) => set(game, pos, without, id),
        _ => {
            game.level.map.set(pos, without, &rules.terrain);
            game.level.chart.is_lit(pos)
        }
    }
}

fn set(game: &mut Game, pos: Pos, cell: Cell, id: Id) -> bool {
    let terrain = &game.rules.terrain;
    let map = &mut game.level.map;
    let kind = &terrain[&id];
    let index = terrain.index_of(id);
    let mut after = cell.with(kind.layer, index);
    match kind.layer {
        Layer::Gas => {
            map.gas_left[pos] = (kind.lasts as u8).max(if cell.gas == index {
                map.gas_left[pos]
            } else {
                0
            })
        }
        Layer::Ground if kind.flags.intersects(Flags::BARE | Flags::SOLID) => {
            after.surface = TerrainId::NONE
        }
        Layer::Ground | Layer::Surface => {}
    }
    map.set(pos, after, terrain);
    let is_obstacle = kind.flags.contains(Flags::OBSTACLE);
    let can_burn = kind.burn_chance > 0 && !kind.flags.contains(Flags::WET);
    if is_obstacle {
        for placed in game
            .level
            .loot
            .extract_if(.., |placed| placed.pos == pos)
            .collect::<Vec<Placed>>()
        {
            drop_loot(game, placed);
        }
    }
    if can_burn {
        catch_from_beside(game, pos);
    }
    game.level.chart.is_lit(pos)
}

/// Lava does not spread, so what comes to lie beside it has to look for itself.
pub fn catch_from_beside(game: &mut Game, pos: Pos) {
    let is_smouldering = |pos: Pos| {
        game.level
            .map
            .flags(pos)
            .contains(Flags::HOT | Flags::OBSTACLE)
    };
    if is_smouldering(pos)
        || Dir::STRAIGHT
            .into_iter()
            .any(|dir| is_smouldering(pos.step(dir)))
    {
        elements::kindle(game, pos);
    }
}

pub fn transform(game: &mut Game, from: Id, into: Id) -> bool {
    let map = &game.level.map;
    let terrain = game.rules.terrain.index_of(from);
    let cells: Vec<Pos> = map
        .bounds()
        .cells()
        .filter(|&pos| map.cell(pos).layers().any(|it| it == terrain))
        .collect();
    for &pos in &cells {
        convert(game, pos, terrain, Some(into));
        // The hero hears it, and knows what that means for the ground already seen.
        if game.level.chart.tile(pos).is_known() {
            game.level.chart.learn(pos, game.level.map.tile(pos));
        }
    }
    if !cells.is_empty() {
        game.tell(Event::Transformed(from));
    }
    !cells.is_empty()
}
