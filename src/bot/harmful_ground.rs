//! Finds the way out of a fire or a cloud.

use super::hero_state::can_walk;
use super::walker::step_or_attack;
use crate::autopilot::is_survivable;
use crate::game::{Action, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::TerrainFlags;

/// The search for a way out of a fire or a cloud gives up at this cost.
const MAX_ESCAPE_COST: i32 = 12;
/// What each harmful cell adds to that cost.
const HARMFUL_CELL_COST: u16 = 3;

/// Steps along the shortest way to safe ground, if the hero stands where it is dangerous to stay.
pub fn leave(view: View) -> Option<Action> {
    let hurts_each_turn = view
        .harm_at(view.pos())
        .is_some_and(|id| !view.rules().terrain[&id].each_turn.is_empty());
    let floats_over_harm = view.is_airborne()
        && view
            .terrain_flags(view.pos())
            .intersects(TerrainFlags::HARM);
    let must_leave = hurts_each_turn || floats_over_harm;
    if !must_leave || !can_walk(view) {
        return None;
    }

    let enemies = view.enemies();
    let reach = |pos: Pos| {
        if enemies.iter().any(|enemy| enemy.pos == pos) || !is_survivable(view, pos) {
            Reach::Blocked
        } else if view.is_safe_ground(pos) {
            Reach::Goal
        } else {
            Reach::Costly(HARMFUL_CELL_COST)
        }
    };
    let mut distances = DistanceMap::default();
    let refuge = distances.flood(
        view.known_map().bounds(),
        view.pos(),
        MAX_ESCAPE_COST,
        reach,
    )?;
    let next = distances.path_back(refuge).pop()?;
    step_or_attack(view, next)
}
