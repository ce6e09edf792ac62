//! Running: straight across rooms, and round the bends of corridors.

use super::task::Stop;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::rules::Role;

/// `dir` is the way that the hero asked to go, or went last.
pub fn next_step(view: View, dir: Dir, first: bool) -> Result<Dir, Stop> {
    let chart = view.chart();
    let pos = view.pos();
    let dir = match chart.tile(pos).role {
        _ if first => dir,
        Role::Corridor => follow_corridor(view, dir)?,
        Role::Floor if !passes_something(view, dir) => dir,
        _ => return Err(Stop::Fork),
    };
    let next = pos.step(dir);
    if view.is_safe_ground(next) {
        Ok(dir)
    } else {
        Err(Stop::Blocked)
    }
}

fn follow_corridor(view: View, dir: Dir) -> Result<Dir, Stop> {
    let onward = |next: &Dir| next.delta().0 * dir.delta().0 + next.delta().1 * dir.delta().1 >= 0;
    let mut ways = Dir::STRAIGHT
        .into_iter()
        .filter(onward)
        .filter(|&next| view.chart().tile(view.pos().step(next)).is_open());
    match (ways.next(), ways.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) => Err(Stop::Fork),
        (None, _) => Err(Stop::Blocked),
    }
}

/// Whether a door, stairs or loot is at the hero's side.
fn passes_something(view: View, dir: Dir) -> bool {
    let (dx, dy) = dir.delta();
    let is_notable = |pos: Pos| {
        let tile = view.chart().tile(pos);
        (tile.is_open() && tile.role != Role::Floor)
            || view.loot_where(move |at| at == pos).next().is_some()
    };
    is_notable(view.pos().offset(dy, -dx)) || is_notable(view.pos().offset(-dy, dx))
}
