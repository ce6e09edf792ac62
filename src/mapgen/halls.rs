//! Shaped rooms, packed wall to wall and joined by tunnels.

use super::{Layout, shapes, tunnels};
use crate::grid::{DistanceMap, Grid, Rect};
use crate::rng::Rng;
use crate::rules::{Role, RoomShape, Rules, scaled};
use crate::world::Room;

/// One try at placing a room for this many cells of the map.
const CELLS_PER_TRY: i32 = 9;
/// One link in this many is a spare that makes a loop.
const ROOMS_PER_LOOP: usize = 3;
const SHAPES_WITHOUT_A_REGION: [RoomShape; 4] = [
    RoomShape::Plain,
    RoomShape::Round,
    RoomShape::Crossed,
    RoomShape::Pillared,
];

/// `plots` are kept clear for vaults.
pub fn generate(rules: &Rules, depth: u32, plots: &[Rect], rng: &mut Rng) -> Layout {
    let region = rules.region_at(depth).map(|stretch| stretch.region);
    let mut tiles = Grid::new(rules.dungeon.width, rules.dungeon.height, Role::Rock);
    let inside = tiles.bounds().inner();
    let choices = region.map_or(&SHAPES_WITHOUT_A_REGION[..], |region| &region.rooms);
    let dark_chance =
        rules.dungeon.dark_chance(depth) + region.map_or(0, |region| region.dark_chance);

    let mut rooms: Vec<Room> = Vec::new();
    let tries = (inside.width * inside.height / CELLS_PER_TRY).max(100);
    for attempt in 0..tries {
        let shape = choices[rng.below(choices.len())];
        let [least, most] = shapes::sizes(shape);
        // Large rooms come first, and small ones fill the gaps.
        let percent = region.map_or(100, |region| region.room_percent)
            * (tries - attempt * 2 / 3) as u32
            / tries as u32;
        let mut side = |least: i32, most: i32, limit: i32| {
            rng.between(least, scaled(most, percent)).min(limit)
        };
        let width = side(least.0, most.0, inside.width / 3);
        let height = side(least.1, most.1, (inside.height - 1) / 2);
        let x = rng.between(inside.x, inside.right() + 1 - width);
        let area = Rect::new(
            x,
            rng.between(inside.y, inside.bottom() + 1 - height),
            width,
            height,
        );
        let is_taken = rooms.iter().any(|room| room.area.overlaps(area));
        if !is_taken && !plots.iter().any(|plot| plot.grown(2).overlaps(area)) {
            for pos in shapes::room(shape, area, rng) {
                tiles[pos] = Role::Floor;
            }
            rooms.push(Room {
                area: area.grown(1),
                dark: rng.percent(dark_chance),
            });
        }
    }
    link(
        &mut tiles,
        &rooms,
        plots,
        region.map_or(0, |region| region.winding),
        rng,
    );
    Layout { tiles, rooms }
}

/// Joins near rooms until all are one, and then some that lie close but far apart by foot.
fn link(tiles: &mut Grid<Role>, rooms: &[Room], plots: &[Rect], winding: u32, rng: &mut Rng) {
    let gap = |(a, b): (usize, usize)| {
        let a = rooms[a].area;
        let b = rooms[b].area;
        (a.x.max(b.x) - a.right().min(b.right())).max(-2)
            + 2 * (a.y.max(b.y) - a.bottom().min(b.bottom())).max(-2)
    };
    let all_pairs = (0..rooms.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut pairs: Vec<(usize, usize)> = all_pairs.filter(|&pair| gap(pair) < 40).collect();
    pairs.sort_by_key(|&pair| gap(pair));
    let mut group: Vec<usize> = (0..rooms.len()).collect();
    let mut links = Vec::new();
    let mut spare = Vec::new();
    for (a, b) in pairs {
        let kept = group[a];
        let merged = group[b];
        if kept != merged {
            group = group
                .into_iter()
                .map(|member| if member == merged { kept } else { member })
                .collect();
            links.push((a, b));
        } else if spare.len() < rooms.len() * 2 / ROOMS_PER_LOOP {
            spare.push((a, b));
        }
    }
    rng.shuffle(&mut spare);
    links.extend(spare.into_iter().take(rooms.len().div_ceil(ROOMS_PER_LOOP)));

    let hard = tiles.map(|_| rng.percent(winding));
    let mut map = DistanceMap::straight();
    for (a, b) in links {
        let from = rooms[a].area.center();
        let to = rooms[b].area.inner();
        let path = tunnels::plan(
            &mut map,
            tiles.bounds(),
            from,
            |pos| to.contains(pos) && tiles[pos] == Role::Floor,
            |pos| {
                let is_allowed = !plots.iter().any(|plot| plot.contains(pos));
                is_allowed.then(|| tunnels::cost(pos, hard[pos], |pos| !tiles[pos].is_wall()))
            },
        );
        for pos in path {
            if tiles[pos].is_wall() {
                tiles[pos] = Role::Corridor;
            }
        }
    }
}
