//! What changes by itself: fire spreads and dies, gas drifts and thins, vents blow.

use std::collections::BTreeSet;

use super::{change, elements};
use crate::game::Game;
use crate::grid::{Dir, Pos};
use crate::rules::{Flags, Layer, TerrainId, Trigger};
use crate::world::Cell;

/// A gas loses this many turns for each cell that it spreads, and one each turn. So it must end.
const THINNING: u8 = 3;

pub fn pass_turn(game: &mut Game) {
    let rules = game.rules();
    let terrain = &rules.terrain;
    let map = &mut game.level.map;
    // Each cell acts as it was when the turn began, or all would drift one way.
    let restless: Vec<(Pos, Cell, u8)> = map
        .restless()
        .into_iter()
        .map(|pos| (pos, map.cell(pos), map.gas_left[pos]))
        .collect();
    for &(pos, cell, _) in &restless {
        if cell
            .exposed(terrain)
            .any(|(_, kind)| kind.flags.contains(Flags::HOT | Flags::RESTLESS))
        {
            for beside in Dir::STRAIGHT
                .map(|dir| pos.step(dir))
                .into_iter()
                .chain([pos])
            {
                elements::kindle(game, beside);
            }
        }
        for (layer, kind) in cell
            .exposed(terrain)
            .filter(|(_, kind)| kind.flags.contains(Flags::RESTLESS))
        {
            let is_still_there = game.level.map.cell(pos).layers().any(|it| it == layer);
            let has_thinned = kind.layer == Layer::Gas && thin(game, pos);
            if is_still_there && (has_thinned || game.rng.percent(kind.fade_chance)) {
                change::convert(game, pos, layer, kind.fades_to);
            }
        }
    }
    for &(pos, cell, left) in restless
        .iter()
        .filter(|(_, cell, left)| cell.gas != TerrainId::NONE && *left > THINNING)
    {
        if terrain[cell.gas].flags.contains(Flags::RESTLESS)
            && game.level.map.cell(pos).gas == cell.gas
        {
            drift(game, pos, cell.gas, left - THINNING);
        }
    }
    if game.level.map.may_have(Flags::VENTS) {
        let vents = game
            .vision
            .cells()
            .iter()
            .copied()
            .filter(|&pos| game.level.map.has(pos, Flags::VENTS));
        for pos in vents.collect::<BTreeSet<Pos>>() {
            for (layer, _) in game.level.map.cell(pos).exposed(terrain) {
                elements::set_off(
                    game,
                    layer,
                    Trigger::Turn,
                    pos,
                    game.hero.body.pos,
                    game.level.chart.is_lit(pos),
                );
            }
        }
    }
}

/// Returns whether nothing is left.
fn thin(game: &mut Game, pos: Pos) -> bool {
    let left = &mut game.level.map.gas_left[pos];
    *left = left.saturating_sub(1);
    *left == 0
}

fn drift(game: &mut Game, from: Pos, gas: TerrainId, left: u8) {
    for pos in Dir::STRAIGHT.map(|dir| from.step(dir)) {
        let map = &mut game.level.map;
        let terrain = &game.rules.terrain;
        let cell = map.cell(pos);
        if map.has(pos, Flags::STOPS_GAS)
            || (cell.gas != TerrainId::NONE && map.gas_left[pos] >= left)
        {
            continue;
        }
        map.gas_left[pos] = left;
        if cell.gas != gas {
            map.set(pos, cell.with(Layer::Gas, gas), terrain);
            change::catch_from_beside(game, pos);
        }
    }
}
