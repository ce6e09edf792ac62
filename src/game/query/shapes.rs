//! The cells that an ability covers.

use crate::grid::{Pos, Ray, field_of_view};
use crate::rules::{Ability, Shape, TerrainFlags};
use crate::world::Map;

/// Lists the cells of `map` that the ability covers, without walls.
pub fn cells_on_map(map: &Map, ability: &Ability, from: Pos, aim: Pos) -> Vec<Pos> {
    let mut covered = cells(ability, from, aim, |pos| {
        map.has_any(pos, TerrainFlags::STOPS_SHOTS)
    });
    covered.retain(|&pos| !map.role(pos).is_wall());
    covered
}

/// Lists the cells that the ability covers. For a beam, a shot or a bolt, these are all the cells
/// that it would cross if nobody stood in its way.
///
/// The caller says which cells stop shots, so that this also works on the map as the hero knows it.
pub fn cells(
    ability: &Ability,
    from: Pos,
    aim: Pos,
    stops_shots: impl Fn(Pos) -> bool + Copy,
) -> Vec<Pos> {
    let ray = || Ray::aimed(from, aim, stops_shots);
    match ability.shape {
        Shape::Target | Shape::Friend => vec![aim],
        Shape::User => vec![from],
        Shape::Beam | Shape::Shot | Shape::Bolt | Shape::Line if aim == from => Vec::new(),
        Shape::Beam | Shape::Shot => ray().path(ability.range, stops_shots),
        Shape::Bolt => ray().bouncing_path(ability.range, stops_shots),
        Shape::Line => {
            // A line includes the cell that stops it, so that it can set a door on fire.
            let mut line = ray().path(ability.range, |_| false);
            if let Some(stop) = line.iter().position(|&pos| stops_shots(pos)) {
                line.truncate(stop + 1);
            }
            line
        }
        Shape::Cone => {
            let mut cone = disc(from, ability.range, stops_shots);
            cone.retain(|&pos| is_in_cone(from, aim, pos));
            cone
        }
        Shape::Burst => {
            let mut burst = disc(from, ability.radius, stops_shots);
            burst.retain(|&pos| pos != from);
            burst
        }
        Shape::Blast => {
            let mut blast = disc(aim, ability.radius, stops_shots);
            // An announced blast leaves out its corners, so that one diagonal step escapes it.
            if ability.windup > 0 {
                blast.retain(|pos| pos.distance_squared(aim) <= ability.radius.pow(2));
            }
            blast
        }
    }
}

/// Lists the cells within `radius` that have a clear line to `center`, nearest first. The cells
/// that block the line are included, so that a blast can set a door on fire.
pub fn disc(center: Pos, radius: i32, blocks: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let mut cells = Vec::new();
    field_of_view(center, radius, blocks, |pos| cells.push(pos));
    cells.sort_unstable_by_key(|&pos| (pos.distance_squared(center), pos));
    cells.dedup();
    cells
}

/// Whether `pos` lies within 45 degrees of the direction from `from` to `aim`.
fn is_in_cone(from: Pos, aim: Pos, pos: Pos) -> bool {
    let dot_product =
        i64::from((aim.x - from.x) * (pos.x - from.x) + (aim.y - from.y) * (pos.y - from.y));
    let lengths_squared =
        i64::from(aim.distance_squared(from)) * i64::from(pos.distance_squared(from));
    // The squared cosine of 45 degrees is one half.
    dot_product > 0 && 2 * dot_product * dot_product >= lengths_squared
}
