//! Rogue's plan: three by three plots, each with a room, a maze or just a junction.

use super::carve::{self, Node, PLOT_HEIGHT, PLOT_WIDTH};
use super::{Layout, MIN_ROOMS};
use crate::grid::{Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Role, Rules};
use crate::world::Room;

pub fn generate(rules: &Rules, depth: u32, rng: &mut Rng) -> Layout {
    let plan = &rules.generators.grid;
    let mut tiles = Grid::new(rules.dungeon.width, rules.dungeon.height, Role::Rock);
    let columns = (tiles.width() / PLOT_WIDTH).min(3);
    let rows = (tiles.height() / PLOT_HEIGHT).min(3);
    let mut plots: Vec<Rect> = (0..columns * rows)
        .map(|index| {
            tiles
                .bounds()
                .sector(index % columns, index / columns, columns, rows)
        })
        .collect();
    rng.shuffle(&mut plots);
    let missing = (plan.missing_rooms.roll(rng) as usize).min(plots.len() - MIN_ROOMS);

    let mut rooms = Vec::new();
    let mut nodes = Vec::new();
    for (index, plot) in plots.into_iter().enumerate() {
        let dark = rng.percent(rules.dungeon.dark_chance(depth));
        let node = if index < missing {
            let pos = Pos::new(
                rng.between(plot.x + 1, plot.right() - 2),
                rng.between(plot.y + 1, plot.bottom() - 2),
            );
            tiles[pos] = Role::Corridor;
            Node::Junction(pos)
        } else if dark && rng.percent(plan.maze_chance) {
            let area = Rect::new(plot.x, plot.y, plot.width - 1, plot.height - 1);
            carve::maze(&mut tiles, area, rng);
            rooms.push(Room { area, dark });
            Node::Maze(area)
        } else {
            let area = carve::room_in(plot, rng);
            carve::room(&mut tiles, area);
            rooms.push(Room { area, dark });
            Node::Room(area)
        };
        nodes.push((plot, node));
    }
    carve::connect(&mut tiles, &nodes, plan.extra_links.roll(rng), rng);
    Layout { tiles, rooms }
}
