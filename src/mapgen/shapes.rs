//! The outlines of shaped rooms, and the irregular blobs of caverns, lakes and patches.

use std::ops::RangeInclusive;

use crate::grid::{Dir, Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::RoomShape;

/// The percent chance of rubble in a ruined room, from its corners inwards.
const RUBBLE_CHANCES: [u32; 4] = [70, 45, 25, 6];
/// A cavern grows until it fills this much of its area.
const CAVERN_FILL_PERCENT: i32 = 60;
/// A cell beside a blob is a hole in it if this many of its neighbours belong to the blob.
const NEIGHBORS_OF_A_HOLE: usize = 5;

/// The usual sizes of a room, without its walls.
pub struct SizeRange {
    pub width: RangeInclusive<i32>,
    pub height: RangeInclusive<i32>,
}

pub fn size_range(shape: RoomShape) -> SizeRange {
    let (width, height) = match shape {
        RoomShape::Plain => (4..=12, 3..=6),
        RoomShape::Round => (7..=15, 5..=8),
        RoomShape::Crossed => (7..=15, 5..=9),
        RoomShape::Pillared => (9..=19, 5..=9),
        RoomShape::Ruined => (7..=16, 4..=8),
        RoomShape::Cavern => (9..=22, 5..=11),
        RoomShape::Gallery => (11..=23, 5..=5),
    };
    SizeRange { width, height }
}

/// Returns the open cells of a room of this shape that fills `area`. The centre is always among
/// them, because tunnels start there.
pub fn room(shape: RoomShape, area: Rect, rng: &mut Rng) -> Vec<Pos> {
    let mut cells = if shape == RoomShape::Cavern {
        let size = area.width * area.height * CAVERN_FILL_PERCENT / 100;
        blob(area, area.center(), size as usize, rng)
    } else {
        area.cells()
            .filter(|&pos| is_open(shape, area, pos, rng))
            .collect()
    };
    cells.push(area.center());
    cells
}

/// Decides whether one cell of a room is floor.
fn is_open(shape: RoomShape, area: Rect, pos: Pos, rng: &mut Rng) -> bool {
    let Rect { width, height, .. } = area;
    // Measuring from the nearest sides makes each shape symmetric.
    let from_side = (pos.x - area.x).min(area.right() - pos.x);
    let from_top_or_bottom = (pos.y - area.y).min(area.bottom() - pos.y);

    match shape {
        RoomShape::Plain | RoomShape::Cavern => true,
        RoomShape::Round => {
            // This is the equation of an ellipse, with x and y in half cells from the centre.
            let x = width - 1 - 2 * from_side;
            let y = height - 1 - 2 * from_top_or_bottom;
            (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
        }
        RoomShape::Crossed => {
            // A quarter of the width and of the height is cut from each corner.
            let is_corner = from_side < width / 4 && from_top_or_bottom < (height + 1) / 4;
            !is_corner
        }
        RoomShape::Pillared => {
            // Every third cell of the second row is a pillar, except beside the room's middle.
            let is_pillar =
                from_top_or_bottom == 1 && from_side % 3 == 1 && from_side + 1 != width / 2;
            !is_pillar
        }
        RoomShape::Ruined => {
            // A row counts as two columns, since a cell is twice as high as it is wide.
            let from_corner = (from_side + 2 * from_top_or_bottom) as usize;
            let rubble_chance = RUBBLE_CHANCES[from_corner.min(RUBBLE_CHANCES.len() - 1)];
            !rng.percent(rubble_chance)
        }
        RoomShape::Gallery => {
            // The top and bottom rows are wall, with a niche in every second cell.
            let is_niche = from_side % 2 == 1;
            from_top_or_bottom > 0 || is_niche
        }
    }
}

/// Grows a connected blob of about `size` cells inside `bounds`, from `center` outwards.
pub fn blob(bounds: Rect, center: Pos, size: usize, rng: &mut Rng) -> Vec<Pos> {
    // Left and right come twice, so that the blob grows twice as fast sideways. A cell on the
    // screen is twice as high as it is wide, so the blob then looks round.
    const GROWTH: [Dir; 6] = [
        Dir::Left,
        Dir::Right,
        Dir::Left,
        Dir::Right,
        Dir::Up,
        Dir::Down,
    ];

    let local = |pos: Pos| pos.offset(-bounds.x, -bounds.y);
    let mut is_in_blob = Grid::new(bounds.width, bounds.height, false);
    let mut cells = Vec::new();
    let mut candidates = vec![center];
    while cells.len() < size
        && let Some(pos) = rng.take(&mut candidates)
    {
        if bounds.contains(pos) && !is_in_blob[local(pos)] {
            is_in_blob[local(pos)] = true;
            cells.push(pos);
            candidates.extend(GROWTH.map(|dir| pos.step(dir)));
        }
    }

    // Random growth leaves pinholes and notches, so fill them.
    for pos in candidates {
        let is_member = |&cell: &Pos| bounds.contains(cell) && is_in_blob[local(cell)];
        let is_hole = pos
            .neighbors_clockwise()
            .into_iter()
            .filter(is_member)
            .count()
            >= NEIGHBORS_OF_A_HOLE;
        if is_hole && bounds.contains(pos) && !is_member(&pos) {
            is_in_blob[local(pos)] = true;
            cells.push(pos);
        }
    }
    cells
}
