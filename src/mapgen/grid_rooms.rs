//! The `grid` generator, as in Rogue: three by three plots, each with a room, a maze or a junction.

use super::carve::{self, MIN_PLOT_HEIGHT, MIN_PLOT_WIDTH, Plot, PlotContent};
use super::{Layout, MIN_ROOMS, solid_rock};
use crate::grid::{Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Rules, TerrainRole};
use crate::world::Room;

const MAX_PLOTS_PER_SIDE: i32 = 3;

pub fn generate(rules: &Rules, depth: u32, rng: &mut Rng) -> Layout {
    let settings = &rules.generators.grid;
    let mut tiles = solid_rock(rules);
    let mut sectors = cut_into_sectors(tiles.bounds());
    rng.shuffle(&mut sectors);
    // The first plots of the shuffled list get a mere junction in place of a room.
    let junction_count = (settings.missing_rooms.roll(rng) as usize).min(sectors.len() - MIN_ROOMS);

    let mut rooms = Vec::new();
    let mut plots = Vec::new();
    for (index, sector) in sectors.into_iter().enumerate() {
        let dark = rng.percent(rules.dungeon.dark_chance(depth));
        let content = if index < junction_count {
            // A junction keeps off the plot's border, where corridors bend.
            let x = rng.between(sector.x + 1, sector.right() - 2);
            let y = rng.between(sector.y + 1, sector.bottom() - 2);
            let pos = Pos::new(x, y);
            tiles[pos] = TerrainRole::Corridor;
            PlotContent::Junction(pos)
        } else if dark && rng.percent(settings.maze_chance) {
            let area = Rect::new(sector.x, sector.y, sector.width - 1, sector.height - 1);
            carve::maze(&mut tiles, area, rng);
            rooms.push(Room { area, dark });
            PlotContent::Maze(area)
        } else {
            let area = carve::room(&mut tiles, sector, rng);
            rooms.push(Room { area, dark });
            PlotContent::Room(area)
        };
        plots.push(Plot {
            area: sector,
            content,
        });
    }
    carve::connect(&mut tiles, &plots, settings.extra_links.roll(rng), rng);
    Layout { tiles, rooms }
}

/// Cuts the map into three by three sectors, or fewer if those would be too small for a room.
fn cut_into_sectors(bounds: Rect) -> Vec<Rect> {
    let columns = (bounds.width / MIN_PLOT_WIDTH).min(MAX_PLOTS_PER_SIDE);
    let rows = (bounds.height / MIN_PLOT_HEIGHT).min(MAX_PLOTS_PER_SIDE);
    let mut sectors = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            sectors.push(bounds.sector(column, row, columns, rows));
        }
    }
    sectors
}
