//! The cells that an ability covers. The view uses these too, over the ground that the hero knows.

use crate::grid::{Pos, Ray, field_of_view};
use crate::rules::{Ability, Shape};

/// For a beam, a shot or a bolt, all that it would cross if nobody stood in its way.
pub fn cells(
    ability: &Ability,
    from: Pos,
    aim: Pos,
    stops_shots: impl Fn(Pos) -> bool + Copy,
) -> Vec<Pos> {
    let line = |bounces: bool| {
        if aim == from {
            Vec::new()
        } else {
            Ray::aimed(from, aim, stops_shots).path(ability.range, bounces, stops_shots)
        }
    };
    match ability.shape {
        Shape::Target | Shape::Friend => vec![aim],
        Shape::User => vec![from],
        Shape::Line if aim != from => {
            // It takes in what stops it, so that a door can burn.
            let mut cells =
                Ray::aimed(from, aim, stops_shots).path(ability.range, false, |_| false);
            cells.truncate(
                cells
                    .iter()
                    .position(|&pos| stops_shots(pos))
                    .map_or(cells.len(), |stop| stop + 1),
            );
            cells
        }
        Shape::Beam | Shape::Shot | Shape::Line => line(false),
        Shape::Bolt => line(true),
        Shape::Cone => disc(from, ability.range, stops_shots, |pos| {
            is_in_cone(from, aim, pos)
        }),
        Shape::Burst => disc(from, ability.radius, stops_shots, |pos| pos != from),
        // Without its corners, so that one step can leave it.
        Shape::Blast if ability.windup > 0 => disc(aim, ability.radius, stops_shots, |pos| {
            pos.distance_squared(aim) <= ability.radius.pow(2)
        }),
        Shape::Blast => disc(aim, ability.radius, stops_shots, |_| true),
    }
}

/// The `wanted` cells in line with `center`, nearest first. Walls are among them, so that a door can burn.
pub fn disc(
    center: Pos,
    radius: i32,
    stops: impl Fn(Pos) -> bool,
    wanted: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let mut cells = Vec::new();
    field_of_view(center, radius, stops, |pos| {
        cells.extend(Some(pos).filter(|&pos| wanted(pos)))
    });
    cells.sort_unstable_by_key(|&pos| (pos.distance_squared(center), pos));
    cells.dedup();
    cells
}

/// Within 45 degrees of the aim.
fn is_in_cone(from: Pos, aim: Pos, pos: Pos) -> bool {
    let along =
        i64::from((aim.x - from.x) * (pos.x - from.x) + (aim.y - from.y) * (pos.y - from.y));
    along > 0
        && 2 * along * along
            >= i64::from(aim.distance_squared(from)) * i64::from(pos.distance_squared(from))
}
