//! Running: the hero goes straight across rooms, and follows the bends of corridors.

use super::task::Stop;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::rules::Role;

/// Starts a run in the direction that the player asked for.
pub fn first_step(view: View, dir: Dir) -> Result<Dir, Stop> {
    step_if_safe(view, dir)
}

/// Continues a run whose last step went in `last_dir`.
pub fn next_step(view: View, last_dir: Dir) -> Result<Dir, Stop> {
    let dir = match view.chart().tile(view.pos()).role {
        Role::Corridor => follow_corridor(view, last_dir)?,
        Role::Floor if !is_passing_something(view, last_dir) => last_dir,
        _ => return Err(Stop::Fork),
    };
    step_if_safe(view, dir)
}

fn step_if_safe(view: View, dir: Dir) -> Result<Dir, Stop> {
    if view.is_safe_ground(view.pos().step(dir)) {
        Ok(dir)
    } else {
        Err(Stop::Blocked)
    }
}

/// Returns the direction in which the corridor goes on, if there is exactly one.
fn follow_corridor(view: View, last_dir: Dir) -> Result<Dir, Stop> {
    let ways_on: Vec<Dir> = Dir::STRAIGHT
        .into_iter()
        .filter(|&dir| !turns_back(last_dir, dir))
        .filter(|&dir| view.chart().tile(view.pos().step(dir)).is_open())
        .collect();
    match ways_on[..] {
        [] => Err(Stop::Blocked),
        [only] => Ok(only),
        _ => Err(Stop::Fork),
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
        let tile = view.chart().tile(pos);
        let has_loot = view.loot_where(move |at| at == pos).next().is_some();
        has_loot || (tile.is_open() && tile.role != Role::Floor)
    };
    let (dx, dy) = dir.delta();
    let left = view.pos().offset(dy, -dx);
    let right = view.pos().offset(-dy, dx);
    is_notable(left) || is_notable(right)
}
