//! Keeps an announced blow from covering every cell that the hero could get to in time.

use super::terrain;
use crate::game::state::Game;
use crate::grid::Pos;
use crate::rules::Ability;

/// Removes from `cells` what it takes to leave the hero a way out of this blow and all others, as
/// in a corridor. It removes nothing if there is a way already, or if the hero has nowhere to step.
pub fn spare_a_cell(game: &Game, ability: &Ability, attacker: Pos, cells: &mut Vec<Pos>) {
    let hero = game.hero.body.pos;
    let mut marked_by_others = Vec::new();
    // For each blow that marks the hero's cell, the actions that the hero has before it lands.
    let mut deadlines = Vec::new();
    if cells.contains(&hero) {
        deadlines.push(ability.windup);
    }
    for windup in game.living_monsters().filter_map(|it| it.windup.as_ref()) {
        marked_by_others.extend(&windup.cells);
        if windup.cells.contains(&hero) {
            deadlines.push(windup.actions_left);
        }
    }
    let Some(actions_left) = deadlines.into_iter().min() else {
        return;
    };

    let map = &game.level.map;
    let can_step_on = |pos: Pos| game.is_vacant(pos) && map.tile(pos).is_safe();
    let mut refuges = terrain::connected_cells(map, hero, actions_left as i32, can_step_on);
    refuges.retain(|pos| *pos != hero && !marked_by_others.contains(pos));
    if refuges.iter().any(|pos| !cells.contains(pos)) {
        return;
    }

    // The way out leads away from the attacker, so that taking it gives up ground.
    let from_attacker = |pos: &Pos| pos.distance_squared(attacker);
    let Some(refuge) = refuges.into_iter().max_by_key(from_attacker) else {
        return;
    };
    // A blow that travels, such as a line or a cone, cannot skip a cell. If the refuge is behind
    // the hero, the blow stops short of it.
    let stops_short =
        ability.shape.takes_direction() && from_attacker(&refuge) > from_attacker(&hero);
    if stops_short {
        cells.retain(|pos| from_attacker(pos) < from_attacker(&refuge));
    } else {
        cells.retain(|&pos| pos != refuge);
    }
}
