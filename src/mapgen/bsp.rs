//! Recursive splits, with a room in each leaf.

use super::Layout;
use super::carve::{self, Node};
use crate::grid::{Grid, Rect};
use crate::rng::Rng;
use crate::rules::{Role, Rules};
use crate::world::Room;

pub fn generate(rules: &Rules, depth: u32, rng: &mut Rng) -> Layout {
    let plan = &rules.generators.bsp;
    let mut tiles = Grid::new(rules.dungeon.width, rules.dungeon.height, Role::Rock);
    // However large a leaf is meant to be, the map must split once each way.
    let smallest = (
        plan.leaf_width.min(tiles.width() / 2),
        plan.leaf_height.min(tiles.height() / 2),
    );
    let mut leaves = Vec::new();
    split(tiles.bounds(), smallest, &mut leaves, rng);

    let mut rooms = Vec::new();
    let mut nodes = Vec::new();
    for leaf in leaves {
        let area = carve::room_in(leaf, rng);
        carve::room(&mut tiles, area);
        rooms.push(Room {
            area,
            dark: rng.percent(rules.dungeon.dark_chance(depth)),
        });
        nodes.push((leaf, Node::Room(area)));
    }
    carve::connect(&mut tiles, &nodes, plan.extra_links.roll(rng), rng);
    Layout { tiles, rooms }
}

fn split(area: Rect, smallest: (i32, i32), leaves: &mut Vec<Rect>, rng: &mut Rng) {
    let Rect {
        x,
        y,
        width,
        height,
    } = area;
    let (min_width, min_height) = smallest;
    let sideways = match (width >= 2 * min_width, height >= 2 * min_height) {
        (false, false) => return leaves.push(area),
        (true, true) => width * min_height >= height * min_width,
        (wide_enough, _) => wide_enough,
    };
    let halves = if sideways {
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
    for half in halves {
        split(half, smallest, leaves, rng);
    }
}
