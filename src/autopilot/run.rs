//! Running: the hero goes straight across rooms, and follows the bends of corridors.

use super::task::StopReason;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::rules::TerrainRole;

/// Starts a run in the direction that the player asked for.
pub fn first_step(view: View, dir: Dir) -> Result<Dir, StopReason> {
    step_if_safe(view, dir)
}

/// Continues a run whose last step went in `last_dir`.
pub fn next_step(view: View, last_dir: Dir) -> Result<Dir, StopReason> {
    let dir = match view.known_map().tile(view.pos()).role {
        TerrainRole::Corridor => follow_corridor(view, last_dir)?,
        TerrainRole::Floor if !is_passing_something(view, last_dir) => last_dir,
        _ => return Err(StopReason::Fork),
    };
    step_if_safe(view, dir)
}

fn step_if_safe(view: View, dir: Dir) -> Result<Dir, StopReason> {
    if view.is_safe_ground(view.pos().step(dir)) {
        Ok(dir)
    } else {
        Err(StopReason::Blocked)
    }
}

/// Returns the direction in which the corridor goes on, if there is exactly one.
fn follow_corridor(view: View, last_dir: Dir) -> Result<Dir, StopReason> {
    let ways_on: Vec<Dir> = Dir::STRAIGHT
        .into_iter()
        .filter(|&dir| !turns_back(last_dir, dir))
        .filter(|&dir| view.known_map().tile(view.pos().step(dir)).is_open())
        .collect();
    match ways_on[..] {
        [] => Err(StopReason::Blocked),
        [only] => Ok(only),
        _ => Err(StopReason::Fork),
    }
}

/// Whether the two directions are more than a right angle apart.
fn turns_back(from: Dir, to: Dir) -> bool {
    let (from_x, from_y) = from.delta();
    let (to_x, to_y) = to.delta();
    from_x * to_x + from_y * to_y < 0
}

/// Whether a door, stairs or loot is on the left or right of a hero who runs in `dir`.
fn is_passing_something(view: View, dir: Dir) -> bool {
    let is_notable = |pos: Pos| {
        let tile = view.known_map().tile(pos);
        let has_loot = view.loot_where(move |at| at == pos).next().is_some();
        has_loot || (tile.is_open() && tile.role != TerrainRole::Floor)
    };
    let (dx, dy) = dir.delta();
    let left = view.pos().offset(dy, -dx);
    let right = view.pos().offset(-dy, dx);
    is_notable(left) || is_notable(right)
}
