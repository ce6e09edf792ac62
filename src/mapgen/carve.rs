//! Carves rooms, mazes and corridors for the `grid` and `bsp` generators.
//!
//! Both cut the map into rectangular plots, put one thing in each, and join neighbouring plots.

use super::groups::RoomGroups;
use crate::grid::{Dir, Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::TerrainRole;

/// The size of the smallest room, walls included.
const MIN_ROOM_WIDTH: i32 = 6;
const MIN_ROOM_HEIGHT: i32 = 4;
/// The size of the smallest plot that holds a room and the rock around it.
pub const MIN_PLOT_WIDTH: i32 = MIN_ROOM_WIDTH + 2;
pub const MIN_PLOT_HEIGHT: i32 = MIN_ROOM_HEIGHT + 2;

/// One part of the map, with what has been carved in it.
#[derive(Clone, Copy)]
pub struct Plot {
    pub area: Rect,
    pub content: PlotContent,
}

#[derive(Clone, Copy)]
pub enum PlotContent {
    Room(Rect),
    /// A maze, whose passages run along the odd offsets from its corner.
    Maze(Rect),
    /// A single cell where corridors meet.
    Junction(Pos),
}

/// Carves a room of random size and position in `plot`, and returns its area with its walls.
/// The plot's last column and row stay free, for corridors to bend in.
pub fn room(tiles: &mut Grid<TerrainRole>, plot: Rect, rng: &mut Rng) -> Rect {
    let max_width = plot.width - 2;
    let max_height = plot.height - 1;
    let width = larger_of_two_rolls(MIN_ROOM_WIDTH, max_width, rng);
    let height = larger_of_two_rolls(MIN_ROOM_HEIGHT, max_height, rng);
    let x = plot.x + rng.between(0, max_width - width);
    let y = plot.y + rng.between(0, max_height - height);
    let area = Rect::new(x, y, width, height);

    for pos in area.cells() {
        tiles[pos] = if area.inner().contains(pos) {
            TerrainRole::Floor
        } else {
            TerrainRole::Wall
        };
    }
    area
}

/// Rolls a size that leans towards the large.
fn larger_of_two_rolls(min: i32, max: i32, rng: &mut Rng) -> i32 {
    let first = rng.between(min, max);
    let second = rng.between(min, max);
    first.max(second)
}

/// Carves a maze by a random depth-first walk that moves two cells at a time.
pub fn maze(tiles: &mut Grid<TerrainRole>, area: Rect, rng: &mut Rng) {
    let start = Pos::new(area.x + 1, area.y + 1);
    tiles[start] = TerrainRole::Corridor;
    let mut trail = vec![start];
    while let Some(&pos) = trail.last() {
        let leads_to_rock = |&dir: &Dir| {
            let next = pos.step(dir).step(dir);
            area.inner().contains(next) && tiles[next] == TerrainRole::Rock
        };
        let choices: Vec<Dir> = Dir::STRAIGHT.into_iter().filter(leads_to_rock).collect();
        let Some(dir) = rng.pick(&choices) else {
            trail.pop();
            continue;
        };

        let next = pos.step(dir).step(dir);
        tiles[pos.step(dir)] = TerrainRole::Corridor;
        tiles[next] = TerrainRole::Corridor;
        trail.push(next);
    }
}

/// Joins all plots by a random spanning tree of corridors between neighbours, and then adds up to
/// `extra_links` more, which make loops.
pub fn connect(tiles: &mut Grid<TerrainRole>, plots: &[Plot], extra_links: i32, rng: &mut Rng) {
    let mut neighbors = Vec::new();
    for a in 0..plots.len() {
        for b in 0..plots.len() {
            if is_just_left_of_or_above(plots[a].area, plots[b].area) {
                neighbors.push((a, b));
            }
        }
    }
    rng.shuffle(&mut neighbors);

    let mut groups = RoomGroups::new(plots.len());
    let mut unused = Vec::new();
    for (a, b) in neighbors {
        if groups.are_connected(a, b) {
            unused.push((a, b));
        } else {
            groups.connect(a, b);
            corridor(tiles, plots[a], plots[b], rng);
        }
    }

    for (a, b) in unused.into_iter().rev().take(extra_links as usize) {
        corridor(tiles, plots[a], plots[b], rng);
    }
}

/// Returns whether the right or bottom side of `a` lies along `b`.
fn is_just_left_of_or_above(a: Rect, b: Rect) -> bool {
    let is_left = a.right() + 1 == b.x && a.y < b.bottom() && b.y < a.bottom();
    let is_above = a.bottom() + 1 == b.y && a.x < b.right() && b.x < a.right();
    is_left || is_above
}

/// Carves a corridor with two bends between neighbouring plots. `from` lies left of `to`, or above it.
fn corridor(tiles: &mut Grid<TerrainRole>, from: Plot, to: Plot, rng: &mut Rng) {
    let is_horizontal = from.area.right() < to.area.x;
    let forward = if is_horizontal { Dir::Right } else { Dir::Down };
    let backward = if is_horizontal { Dir::Left } else { Dir::Up };
    let start = make_exit(tiles, from.content, forward, rng);
    let end = make_exit(tiles, to.content, backward, rng);

    // The middle leg runs along the last column or row of `from`, where no room can be.
    let waypoints = if is_horizontal {
        let x = from.area.right();
        [Pos::new(x, start.y), Pos::new(x, end.y), end]
    } else {
        let y = from.area.bottom();
        [Pos::new(start.x, y), Pos::new(end.x, y), end]
    };

    let mut pos = start;
    for waypoint in waypoints {
        while let Some(dir) = pos.toward(waypoint) {
            pos = pos.step(dir);
            if tiles[pos] == TerrainRole::Rock {
                tiles[pos] = TerrainRole::Corridor;
            }
        }
    }
}

/// Returns the cell from which a corridor leaves `content` towards `side`. A room gets a doorway there.
fn make_exit(tiles: &mut Grid<TerrainRole>, content: PlotContent, side: Dir, rng: &mut Rng) -> Pos {
    match content {
        PlotContent::Junction(pos) => pos,
        PlotContent::Room(area) => make_doorway(tiles, area, side, rng),
        PlotContent::Maze(area) => maze_exit(area, side, rng),
    }
}

fn make_doorway(tiles: &mut Grid<TerrainRole>, room: Rect, side: Dir, rng: &mut Rng) -> Pos {
    let floor = room.inner();
    let wall: Vec<Pos> = floor
        .cells()
        .map(|pos| pos.step(side))
        .filter(|&pos| !floor.contains(pos))
        .collect();

    // A second corridor shares the doorway that is there, so that two never stand side by side.
    if let Some(&doorway) = wall.iter().find(|&&pos| tiles[pos] == TerrainRole::Doorway) {
        return doorway;
    }
    let doorway = wall[rng.below(wall.len())];
    tiles[doorway] = TerrainRole::Doorway;
    doorway
}

/// Picks a cell of the maze's outermost passage on this side.
fn maze_exit(maze: Rect, side: Dir, rng: &mut Rng) -> Pos {
    // Passages lie on every second cell, starting one cell in. These count passages, not cells.
    let last_column = (maze.width - 1) / 2 - 1;
    let last_row = (maze.height - 1) / 2 - 1;
    let column = match side {
        Dir::Left => 0,
        Dir::Right => last_column,
        _ => rng.between(0, last_column),
    };
    let row = match side {
        Dir::Up => 0,
        Dir::Down => last_row,
        _ => rng.between(0, last_row),
    };
    Pos::new(maze.x + 1 + 2 * column, maze.y + 1 + 2 * row)
}
