//! Tells in words what the map shows: where things are, and where it is safe to stand.

mod lists;
mod steps;

pub use lists::{Listed, enemies, items, landmarks, monster, notable_ground, places};
pub use steps::{WayOut, harm_here, safe_steps, way_out};

use crate::grid::{Dir, Pos};

/// Says where `to` lies, seen from `from`: "3 north 1 east".
pub fn offset(from: Pos, to: Pos) -> String {
    let mut parts = Vec::new();
    for (distance, before, after) in [
        (to.y - from.y, "north", "south"),
        (to.x - from.x, "west", "east"),
    ] {
        if distance != 0 {
            let way = if distance < 0 { before } else { after };
            parts.push(format!("{} {way}", distance.abs()));
        }
    }
    if parts.is_empty() {
        return "here".to_owned();
    }
    parts.join(" ")
}

pub fn direction(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "north",
        Dir::Down => "south",
        Dir::Left => "west",
        Dir::Right => "east",
        Dir::UpLeft => "northwest",
        Dir::UpRight => "northeast",
        Dir::DownLeft => "southwest",
        Dir::DownRight => "southeast",
    }
}

/// Gives a monster's health roughly, or `None` if it is unhurt.
pub fn health(percent: u32) -> Option<&'static str> {
    // "Half" and "quarter" each cover about 12 points on both sides of 50 and 25 percent.
    match percent {
        100.. => None,
        63.. => Some("hurt"),
        38.. => Some("half health"),
        15.. => Some("quarter health"),
        _ => Some("nearly dead"),
    }
}
