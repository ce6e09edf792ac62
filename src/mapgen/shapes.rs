//! The floor plans of rooms, and the blobs of lakes and caverns.

use crate::grid::{Dir, Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::RoomShape;

/// The least and the most room that a shape takes, without its walls.
pub fn sizes(shape: RoomShape) -> [(i32, i32); 2] {
    match shape {
        RoomShape::Plain => [(4, 3), (12, 6)],
        RoomShape::Round => [(7, 5), (15, 8)],
        RoomShape::Crossed => [(7, 5), (15, 9)],
        RoomShape::Pillared => [(9, 5), (19, 9)],
        RoomShape::Ruined => [(7, 4), (16, 8)],
        RoomShape::Cavern => [(9, 5), (22, 11)],
        RoomShape::Gallery => [(11, 5), (23, 5)],
    }
}

/// The open cells of a room of this shape that fills `area`. Its centre is always among them.
pub fn room(shape: RoomShape, area: Rect, rng: &mut Rng) -> Vec<Pos> {
    let Rect { width, height, .. } = area;
    // Cells from the nearest side wall, and from the top or bottom.
    let inset = |pos: Pos| {
        (
            (pos.x - area.x).min(area.right() - pos.x),
            (pos.y - area.y).min(area.bottom() - pos.y),
        )
    };
    let mut is_open = |pos: Pos| {
        let (across, down) = inset(pos);
        match shape {
            RoomShape::Plain | RoomShape::Cavern => true,
            RoomShape::Round => {
                let x = width - 1 - 2 * across;
                let y = height - 1 - 2 * down;
                (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
            }
            RoomShape::Crossed => across >= width / 4 || down >= (height + 1) / 4,
            RoomShape::Pillared => down != 1 || across % 3 != 1 || across + 1 == width / 2,
            RoomShape::Ruined => !rng.percent([70, 45, 25, 6][(across + 2 * down).min(3) as usize]),
            RoomShape::Gallery => down > 0 || across % 2 == 1,
        }
    };
    let mut cells: Vec<Pos> = match shape {
        RoomShape::Cavern => blob(area, area.center(), (width * height * 3 / 5) as usize, rng),
        _ => area.cells().filter(|&pos| is_open(pos)).collect(),
    };
    cells.push(area.center());
    cells
}

/// Up to `size` joined cells inside `bounds`, from `center` outwards. It grows twice as fast
/// sideways, since a cell on the screen is twice as high as it is wide.
pub fn blob(bounds: Rect, center: Pos, size: usize, rng: &mut Rng) -> Vec<Pos> {
    let local = |pos: Pos| pos.offset(-bounds.x, -bounds.y);
    let mut is_in = Grid::new(bounds.width, bounds.height, false);
    let mut cells = Vec::new();
    let mut edge = vec![center];
    while cells.len() < size
        && let Some(pos) = rng.take(&mut edge)
    {
        if is_in.get(local(pos)) == Some(false) {
            is_in[local(pos)] = true;
            cells.push(pos);
            edge.extend(
                [Dir::Left, Dir::Right]
                    .into_iter()
                    .chain(Dir::STRAIGHT)
                    .map(|dir| pos.step(dir)),
            );
        }
    }
    // Fills the pinholes and notches that such growth leaves.
    for pos in edge {
        let around = pos
            .ring()
            .into_iter()
            .filter(|&beside| is_in.get(local(beside)) == Some(true))
            .count();
        if around >= 5 && is_in.get(local(pos)) == Some(false) {
            is_in[local(pos)] = true;
            cells.push(pos);
        }
    }
    cells
}
