//! The `halls` generator: shaped rooms are packed wall to wall, and joined by tunnels.

use std::ops::RangeInclusive;

use super::groups::RoomGroups;
use super::tunnels::TunnelPlanner;
use super::{Layout, shapes, solid_rock};
use crate::grid::{Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{RoomShape, Rules, TerrainRole, percent_of};
use crate::world::Room;

/// There is one try at placing a room for this many cells of the map.
const CELLS_PER_TRY: i32 = 9;
const MIN_TRIES: i32 = 100;
/// The cells kept between a room's floor and a vault, so that a tunnel can pass.
const VAULT_MARGIN: i32 = 2;
/// There is one extra tunnel, which makes a loop, for this many rooms.
const ROOMS_PER_LOOP: usize = 3;
/// Two rooms get a direct tunnel only if their [`gap`] is below this.
const MAX_GAP: i32 = 40;
const SHAPES_WITHOUT_A_REGION: [RoomShape; 4] = [
    RoomShape::Plain,
    RoomShape::Round,
    RoomShape::Crossed,
    RoomShape::Pillared,
];

/// Lays out a floor, and leaves `vault_areas` as rock for the vaults to be built in.
pub fn generate(rules: &Rules, depth: u32, vault_areas: &[Rect], rng: &mut Rng) -> Layout {
    let region = rules
        .region_at(depth)
        .map(|floor_region| floor_region.region);
    let room_shapes = region.map_or(&SHAPES_WITHOUT_A_REGION[..], |region| &region.rooms);
    let room_percent = region.map_or(100, |region| region.room_percent);
    let winding = region.map_or(0, |region| region.winding);
    let dark_chance =
        rules.dungeon.dark_chance(depth) + region.map_or(0, |region| region.dark_chance);

    let mut tiles = solid_rock(rules);
    let inside = tiles.bounds().inner();
    let mut rooms: Vec<Room> = Vec::new();
    let tries = (inside.width * inside.height / CELLS_PER_TRY).max(MIN_TRIES);
    for attempt in 0..tries {
        let shape = room_shapes[rng.below(room_shapes.len())];
        // The size shrinks to a third over the tries: large rooms come first, and small ones fill the gaps.
        let size_percent = room_percent * (tries - attempt * 2 / 3) as u32 / tries as u32;
        let floor = random_area(shape, size_percent, inside, rng);

        let overlaps_room = rooms.iter().any(|room| room.area.overlaps(floor));
        let overlaps_vault = vault_areas
            .iter()
            .any(|vault| vault.grown(VAULT_MARGIN).overlaps(floor));
        if overlaps_room || overlaps_vault {
            continue;
        }
        for pos in shapes::room(shape, floor, rng) {
            tiles[pos] = TerrainRole::Floor;
        }
        rooms.push(Room {
            area: floor.grown(1),
            dark: rng.percent(dark_chance),
        });
    }

    let links = choose_links(&rooms, rng);
    let mut planner = TunnelPlanner::new(tiles.bounds(), winding, rng);
    for (a, b) in links {
        dig_tunnel(
            &mut tiles,
            &mut planner,
            rooms[a].area,
            rooms[b].area,
            vault_areas,
        );
    }
    Layout { tiles, rooms }
}

/// Rolls the size and position of a room's floor. `size_percent` scales the largest size.
fn random_area(shape: RoomShape, size_percent: u32, inside: Rect, rng: &mut Rng) -> Rect {
    let sizes = shapes::size_range(shape);
    let mut roll_side = |range: RangeInclusive<i32>| {
        rng.between(*range.start(), percent_of(*range.end(), size_percent))
    };
    // Even the smallest map must hold three rooms across and two down.
    let width = roll_side(sizes.width).min(inside.width / 3);
    let height = roll_side(sizes.height).min((inside.height - 1) / 2);

    let x = rng.between(inside.x, inside.right() + 1 - width);
    let y = rng.between(inside.y, inside.bottom() + 1 - height);
    Rect::new(x, y, width, height)
}

/// Returns the pairs of rooms that get a tunnel: a spanning tree of the nearest pairs, and a few
/// more near pairs that make loops.
fn choose_links(rooms: &[Room], rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut near_pairs = Vec::new();
    for a in 0..rooms.len() {
        for b in 0..a {
            if gap(rooms[a].area, rooms[b].area) < MAX_GAP {
                near_pairs.push((a, b));
            }
        }
    }
    near_pairs.sort_by_key(|&(a, b)| gap(rooms[a].area, rooms[b].area));

    let mut groups = RoomGroups::new(rooms.len());
    let mut links = Vec::new();
    let mut loops = Vec::new();
    for (a, b) in near_pairs {
        if groups.are_connected(a, b) {
            loops.push((a, b));
        } else {
            groups.connect(a, b);
            links.push((a, b));
        }
    }

    // Keep twice as many of the nearest pairs as there will be loops, and pick among those.
    loops.truncate(rooms.len() * 2 / ROOMS_PER_LOOP);
    rng.shuffle(&mut loops);
    loops.truncate(rooms.len().div_ceil(ROOMS_PER_LOOP));
    links.extend(loops);
    links
}

/// Measures how far apart two rooms look. Rows count double, since a cell on the screen is twice as
/// high as it is wide. Rooms that face each other count as a little nearer.
fn gap(a: Rect, b: Rect) -> i32 {
    const MAX_OVERLAP: i32 = 2;

    // Each is the distance between the rooms along one axis, and negative where they overlap on it.
    let columns = a.x.max(b.x) - a.right().min(b.right());
    let rows = a.y.max(b.y) - a.bottom().min(b.bottom());
    columns.max(-MAX_OVERLAP) + 2 * rows.max(-MAX_OVERLAP)
}

/// Digs from the centre of one room to the floor of another, around the vaults.
fn dig_tunnel(
    tiles: &mut Grid<TerrainRole>,
    planner: &mut TunnelPlanner,
    from: Rect,
    to: Rect,
    vault_areas: &[Rect],
) {
    let is_goal = |pos: Pos| to.inner().contains(pos) && tiles[pos] == TerrainRole::Floor;
    let is_open = |pos: Pos| !tiles[pos].is_wall();
    let is_in_vault = |pos: Pos| vault_areas.iter().any(|vault| vault.contains(pos));
    for pos in planner.route(from.center(), is_goal, is_open, is_in_vault) {
        if tiles[pos].is_wall() {
            tiles[pos] = TerrainRole::Corridor;
        }
    }
}
