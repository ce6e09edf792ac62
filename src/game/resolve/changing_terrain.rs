//! Terrain that changes by itself: fire spreads and dies down, gas drifts and thins, vents blow.

use std::collections::BTreeSet;

use super::changes::report;
use super::changes::source::blaming;
use super::effects::{elements, terrain_change};
use crate::game::{Culprit, Game};
use crate::grid::{Dir, Pos};
use crate::rules::{TerrainFlags, TerrainId, TerrainLayer, Trigger};
use crate::world::Cell;

/// A gas lasts this many turns less with each cell that it spreads, so every cloud ends.
const GAS_LOST_PER_CELL: u8 = 3;

/// A changing cell as it was when the turn began.
struct CellAtStart {
    pos: Pos,
    cell: Cell,
    gas_left: u8,
    culprit: Option<Culprit>,
}

pub fn pass_turn(game: &mut Game) {
    if !game
        .level
        .map
        .may_have(TerrainFlags::RESTLESS | TerrainFlags::VENTS)
    {
        return;
    }
    // Each cell acts on its state at the start of the turn. Otherwise fire and gas would race
    // across the floor in the order in which the cells are visited.
    let map = &mut game.level.map;
    let mut changing = Vec::new();
    for pos in map.changing_cells() {
        changing.push(CellAtStart {
            pos,
            cell: map.cell(pos),
            gas_left: map.gas_left[pos],
            culprit: game.blame.cells.get(pos),
        });
    }

    for start in &changing {
        blaming(game, start.culprit, |game| {
            spread_fire(game, start);
            fade(game, start);
        });
    }
    for start in &changing {
        blaming(game, start.culprit, |game| spread_gas(game, start));
    }
    trigger_vents(game);
}

fn spread_fire(game: &mut Game, start: &CellAtStart) {
    let is_in_flames = start.cell.exposed(&game.rules.terrain).any(|(_, kind)| {
        kind.flags
            .contains(TerrainFlags::HOT | TerrainFlags::RESTLESS)
    });
    if !is_in_flames {
        return;
    }
    for dir in Dir::STRAIGHT {
        elements::maybe_ignite(game, start.pos.step(dir));
    }
    elements::maybe_ignite(game, start.pos);
}

/// Thins the cell's gas, and lets each of its short-lived layers, such as fire, vanish by chance.
fn fade(game: &mut Game, start: &CellAtStart) {
    let rules = game.shared_rules();
    let pos = start.pos;
    for (terrain, kind) in start.cell.exposed(&rules.terrain) {
        if !kind.flags.contains(TerrainFlags::RESTLESS) {
            continue;
        }
        let map = &mut game.level.map;
        let mut has_run_out = false;
        if kind.layer == TerrainLayer::Gas {
            map.gas_left[pos] = map.gas_left[pos].saturating_sub(1);
            has_run_out = map.gas_left[pos] == 0;
        }
        let is_still_there = map.cell(pos).layers().any(|layer| layer == terrain);
        if is_still_there && (has_run_out || game.rng.percent(kind.fade_chance)) {
            terrain_change::convert(game, pos, terrain, kind.fades_to);
        }
    }
}

fn spread_gas(game: &mut Game, start: &CellAtStart) {
    let gas = start.cell.gas;
    let can_spread = gas != TerrainId::NONE
        && start.gas_left > GAS_LOST_PER_CELL
        && game.rules.terrain[gas]
            .flags
            .contains(TerrainFlags::RESTLESS)
        && game.level.map.cell(start.pos).gas == gas;
    if !can_spread {
        return;
    }

    let turns = start.gas_left - GAS_LOST_PER_CELL;
    for dir in Dir::STRAIGHT {
        let pos = start.pos.step(dir);
        let map = &mut game.level.map;
        let cell = map.cell(pos);
        let has_denser_gas = cell.gas != TerrainId::NONE && map.gas_left[pos] >= turns;
        if map.has_any(pos, TerrainFlags::STOPS_GAS) || has_denser_gas {
            continue;
        }
        map.gas_left[pos] = turns;
        if cell.gas != gas {
            map.set(pos, cell.with(TerrainLayer::Gas, gas), &game.rules.terrain);
            game.blame.cells.set(pos, start.culprit);
            elements::ignite_if_beside_lava(game, pos);
        }
    }
}

/// Sets off the `turn` abilities of the terrain that has a clear line to the hero.
fn trigger_vents(game: &mut Game) {
    if !game.level.map.may_have(TerrainFlags::VENTS) {
        return;
    }
    let rules = game.shared_rules();
    let in_line = game.vision.cells().iter().copied();
    let vents: BTreeSet<Pos> = in_line
        .filter(|&pos| game.level.map.has_any(pos, TerrainFlags::VENTS))
        .collect();
    for pos in vents {
        for (terrain, _) in game.level.map.cell(pos).exposed(&rules.terrain) {
            let hero = game.hero.body.pos;
            let seen = report::is_cell_seen(game, pos);
            elements::trigger_terrain(game, terrain, Trigger::Turn, pos, hero, seen);
        }
    }
}
