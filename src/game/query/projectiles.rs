//! The paths of missiles, beams and bolts.

use super::actors;
use crate::game::state::Game;
use crate::grid::{Pos, Ray};
use crate::rules::TerrainFlags;
use crate::world::{ActorId, Map};

/// Where a missile or a beam flies, and what stops it.
pub struct Flight {
    pub path: Vec<Pos>,
    pub victim: Option<ActorId>,
    /// The last cell of the path, or the door or wall that was aimed at, if the flight reached it.
    pub end: Pos,
}

/// Lists up to `range` cells from `from` towards `aim`, ending before the first that stops shots.
pub fn straight_path(map: &Map, from: Pos, aim: Pos, range: i32) -> Vec<Pos> {
    let stops_shots = |pos: Pos| map.has_any(pos, TerrainFlags::STOPS_SHOTS);
    Ray::aimed(from, aim, stops_shots).path(range, stops_shots)
}

/// Like [`straight_path`], but bounces off what stops shots.
pub fn bouncing_path(map: &Map, from: Pos, aim: Pos, range: i32) -> Vec<Pos> {
    let stops_shots = |pos: Pos| map.has_any(pos, TerrainFlags::STOPS_SHOTS);
    Ray::aimed(from, aim, stops_shots).bouncing_path(range, stops_shots)
}

/// Whether no terrain stops a shot from `from` towards `aim` within its first `cells` cells.
pub fn is_clear_for(map: &Map, from: Pos, aim: Pos, cells: i32) -> bool {
    straight_path(map, from, aim, cells).len() as i32 == cells
}

/// Follows a shot until it meets a wall, breakable terrain or an enemy of `shooter`. It passes the
/// shooter's friends. With no shooter, it stops at anybody.
pub fn flight(game: &Game, shooter: Option<ActorId>, from: Pos, aim: Pos, range: i32) -> Flight {
    let map = &game.level.map;
    let is_target =
        |actor: ActorId| shooter.is_none_or(|shooter| actors::are_enemies(game, shooter, actor));

    let mut path = Vec::new();
    let mut victim = None;
    for pos in straight_path(map, from, aim, range) {
        path.push(pos);
        victim = game.actor_at(pos).filter(|&actor| is_target(actor));
        if victim.is_some() || map.has_any(pos, TerrainFlags::FRAGILE) {
            break;
        }
    }

    let last = path.last().copied().unwrap_or(from);
    let strikes_aimed_obstacle =
        victim.is_none() && last.distance(aim) == 1 && map.has_any(aim, TerrainFlags::STOPS_SHOTS);
    let end = if strikes_aimed_obstacle { aim } else { last };
    Flight { path, victim, end }
}
