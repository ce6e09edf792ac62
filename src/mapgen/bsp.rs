//! The `bsp` generator (binary space partition): the map is split in two again and again, and each
//! part that is left gets a room.

use super::carve::{self, Plot, PlotContent};
use super::{Layout, solid_rock};
use crate::grid::Rect;
use crate::rng::Rng;
use crate::rules::Rules;
use crate::world::Room;

pub fn generate(rules: &Rules, depth: u32, rng: &mut Rng) -> Layout {
    let settings = &rules.generators.bsp;
    let mut tiles = solid_rock(rules);
    // However large the settings want a part to be, the map must split at least once each way.
    let min_width = settings.leaf_width.min(tiles.width() / 2);
    let min_height = settings.leaf_height.min(tiles.height() / 2);

    let mut rooms = Vec::new();
    let mut plots = Vec::new();
    for part in split(tiles.bounds(), min_width, min_height, rng) {
        let area = carve::room(&mut tiles, part, rng);
        let dark = rng.percent(rules.dungeon.dark_chance(depth));
        rooms.push(Room { area, dark });
        plots.push(Plot {
            area: part,
            content: PlotContent::Room(area),
        });
    }
    carve::connect(&mut tiles, &plots, settings.extra_links.roll(rng), rng);
    Layout { tiles, rooms }
}

/// Splits `area` at random until no part can be split without going below the minimum size.
fn split(area: Rect, min_width: i32, min_height: i32, rng: &mut Rng) -> Vec<Rect> {
    let Rect {
        x,
        y,
        width,
        height,
    } = area;
    let can_split_width = width >= 2 * min_width;
    let can_split_height = height >= 2 * min_height;
    if !can_split_width && !can_split_height {
        return vec![area];
    }

    // Where there is a choice, the side that is longer in relation to its minimum is split.
    let is_wide = width * min_height >= height * min_width;
    let halves = if can_split_width && (is_wide || !can_split_height) {
        let cut = rng.between(min_width, width - min_width);
        [
            Rect::new(x, y, cut, height),
            Rect::new(x + cut, y, width - cut, height),
        ]
    } else {
        let cut = rng.between(min_height, height - min_height);
        [
            Rect::new(x, y, width, cut),
            Rect::new(x, y + cut, width, height - cut),
        ]
    };

    let mut parts = Vec::new();
    for half in halves {
        parts.extend(split(half, min_width, min_height, rng));
    }
    parts
}
