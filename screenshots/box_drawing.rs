//! Draws block, shade and box characters pixel by pixel, since a font's own leave gaps between cells.

pub const CELL_WIDTH: usize = 12;
pub const CELL_HEIGHT: usize = 24;
const THIN: f32 = 2.0;
const THICK: f32 = 4.0;

// The arms of a box character, each of which runs from the centre of the cell to an edge.
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;

/// For each of the characters `▖` to `▟`, the quarters that it fills. From the lowest bit, they are top left, top right, bottom left and bottom right.
const FILLED_QUARTERS: [u8; 10] = [
    0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110,
];

/// Returns how much of the pixel at `x` and `y` in a cell the character covers, from 0 to 1. Returns `None` for a character that the font should draw.
pub fn coverage(character: char, x: usize, y: usize) -> Option<f32> {
    // These are the distances from the centre of the cell to the centre of the pixel.
    let dx = x as f32 + 0.5 - CELL_WIDTH as f32 / 2.0;
    let dy = y as f32 + 0.5 - CELL_HEIGHT as f32 / 2.0;
    let thin = |arms: u8| is_on_arms(arms, THIN, dx, dy);
    let distance_from = |first: char| character as usize - first as usize;

    let is_covered = match character {
        '░' => return Some(0.25),
        '▒' => return Some(0.5),
        '▓' => return Some(0.75),
        '╭' => return Some(rounded_corner(dx, dy)),
        '╮' => return Some(rounded_corner(-dx, dy)),
        '╯' => return Some(rounded_corner(-dx, -dy)),
        '╰' => return Some(rounded_corner(dx, -dy)),
        '▀' => dy < 0.0,
        '▐' => dx > 0.0,
        '▁'..='█' => {
            let eighths_high = 1 + distance_from('▁');
            (CELL_HEIGHT - y) * 8 <= eighths_high * CELL_HEIGHT
        }
        '▉'..='▏' => {
            let eighths_wide = 7 - distance_from('▉');
            x * 8 < eighths_wide * CELL_WIDTH
        }
        '▖'..='▟' => {
            let quarter = match (dx > 0.0, dy > 0.0) {
                (false, false) => 0b0001,
                (true, false) => 0b0010,
                (false, true) => 0b0100,
                (true, true) => 0b1000,
            };
            FILLED_QUARTERS[distance_from('▖')] & quarter != 0
        }
        '━' => is_on_arms(LEFT | RIGHT, THICK, dx, dy),
        '┃' => is_on_arms(UP | DOWN, THICK, dx, dy),
        '─' => thin(LEFT | RIGHT),
        '│' => thin(UP | DOWN),
        '┌' => thin(RIGHT | DOWN),
        '┐' => thin(LEFT | DOWN),
        '└' => thin(RIGHT | UP),
        '┘' => thin(LEFT | UP),
        '├' => thin(RIGHT | UP | DOWN),
        '┤' => thin(LEFT | UP | DOWN),
        '┬' => thin(LEFT | RIGHT | DOWN),
        '┴' => thin(LEFT | RIGHT | UP),
        '┼' => thin(LEFT | RIGHT | UP | DOWN),
        _ => return None,
    };
    Some(if is_covered { 1.0 } else { 0.0 })
}

fn is_on_arms(arms: u8, thickness: f32, dx: f32, dy: f32) -> bool {
    let half = thickness / 2.0;
    let is_on =
        |arm: u8, along: f32, across: f32| arms & arm != 0 && along > -half && across.abs() < half;
    is_on(LEFT, -dx, dy) || is_on(RIGHT, dx, dy) || is_on(UP, -dy, dx) || is_on(DOWN, dy, dx)
}

/// Returns the coverage of `╭`: a quarter circle from the right edge, and then a line down to the bottom.
fn rounded_corner(dx: f32, dy: f32) -> f32 {
    let radius = CELL_WIDTH as f32 / 2.0;
    let distance_from_line = if dy > radius {
        dx.abs()
    } else {
        ((dx - radius).hypot(dy - radius) - radius).abs()
    };
    (THIN / 2.0 + 0.5 - distance_from_line).clamp(0.0, 1.0)
}
