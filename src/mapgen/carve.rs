//! Rooms and corridors, for the generators that build with them.

use crate::grid::{Dir, Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::Role;

/// The smallest room, walls included.
const MIN_WIDTH: i32 = 6;
const MIN_HEIGHT: i32 = 4;
/// The smallest plot that holds a room and the rock around it.
pub const PLOT_WIDTH: i32 = MIN_WIDTH + 2;
pub const PLOT_HEIGHT: i32 = MIN_HEIGHT + 2;

/// One end of a corridor.
#[derive(Clone, Copy)]
pub enum Node {
    Room(Rect),
    /// Its passages run along the odd offsets from its corner.
    Maze(Rect),
    Junction(Pos),
}

/// A room that leaves the plot's last column and row free, for corridors to bend in.
pub fn room_in(plot: Rect, rng: &mut Rng) -> Rect {
    let mut size = |min: i32, max: i32| rng.between(min, max).max(rng.between(min, max));
    let width = size(MIN_WIDTH, plot.width - 2);
    let height = size(MIN_HEIGHT, plot.height - 1);
    Rect::new(
        plot.x + rng.between(0, plot.width - 2 - width),
        plot.y + rng.between(0, plot.height - 1 - height),
        width,
        height,
    )
}

pub fn room(tiles: &mut Grid<Role>, area: Rect) {
    for pos in area.cells() {
        tiles[pos] = if area.inner().contains(pos) {
            Role::Floor
        } else {
            Role::Wall
        };
    }
}

pub fn maze(tiles: &mut Grid<Role>, area: Rect, rng: &mut Rng) {
    let mut trail = vec![Pos::new(area.x + 1, area.y + 1)];
    tiles[trail[0]] = Role::Corridor;
    while let Some(&pos) = trail.last() {
        let fresh = |dir: &Dir| {
            let beyond = pos.step(*dir).step(*dir);
            area.inner().contains(beyond) && tiles[beyond] == Role::Rock
        };
        let Some(dir) = rng.pick(&Dir::STRAIGHT.into_iter().filter(fresh).collect::<Vec<_>>())
        else {
            trail.pop();
            continue;
        };
        let next = pos.step(dir).step(dir);
        tiles[pos.step(dir)] = Role::Corridor;
        tiles[next] = Role::Corridor;
        trail.push(next);
    }
}

/// Joins the nodes of two touching plots. `from` lies left of `to`, or above it.
pub fn link(tiles: &mut Grid<Role>, from: (Rect, Node), to: (Rect, Node), rng: &mut Rng) {
    let sideways = from.0.right() < to.0.x;
    let (out, back) = if sideways {
        (Dir::Right, Dir::Left)
    } else {
        (Dir::Down, Dir::Up)
    };
    let start = open_side(tiles, from.1, out, rng);
    let end = open_side(tiles, to.1, back, rng);
    // The bend runs along the free edge of the plots on the near side, where no room can be.
    let bends = if sideways {
        [
            Pos::new(from.0.right(), start.y),
            Pos::new(from.0.right(), end.y),
        ]
    } else {
        [
            Pos::new(start.x, from.0.bottom()),
            Pos::new(end.x, from.0.bottom()),
        ]
    };
    let mut pos = start;
    for goal in [bends[0], bends[1], end] {
        while let Some(dir) = pos.toward(goal) {
            pos = pos.step(dir);
            if tiles[pos] == Role::Rock {
                tiles[pos] = Role::Corridor;
            }
        }
    }
}

/// The cell from which a corridor leaves `node` towards `side`.
fn open_side(tiles: &mut Grid<Role>, node: Node, side: Dir, rng: &mut Rng) -> Pos {
    match node {
        Node::Junction(pos) => pos,
        Node::Room(area) => {
            let wall: Vec<Pos> = area
                .inner()
                .cells()
                .map(|pos| pos.step(side))
                .filter(|&pos| !area.inner().contains(pos))
                .collect();
            // A second corridor shares the door that is there, so that doors never stand side by side.
            let door = wall
                .iter()
                .copied()
                .find(|&pos| tiles[pos] == Role::Doorway);
            let door = door.unwrap_or_else(|| wall[rng.below(wall.len())]);
            tiles[door] = Role::Doorway;
            door
        }
        Node::Maze(area) => {
            let columns = (area.width - 1) / 2;
            let rows = (area.height - 1) / 2;
            let (column, row) = match side {
                Dir::Left => (0, rng.between(0, rows - 1)),
                Dir::Right => (columns - 1, rng.between(0, rows - 1)),
                Dir::Up => (rng.between(0, columns - 1), 0),
                _ => (rng.between(0, columns - 1), rows - 1),
            };
            Pos::new(area.x + 1 + 2 * column, area.y + 1 + 2 * row)
        }
    }
}

/// Joins all plots by a random spanning tree of neighbours, plus `extra` links that make loops.
pub fn connect(tiles: &mut Grid<Role>, plots: &[(Rect, Node)], mut extra: i32, rng: &mut Rng) {
    let touch = |a: Rect, b: Rect| {
        let beside = a.right() + 1 == b.x && a.y < b.bottom() && b.y < a.bottom();
        let above = a.bottom() + 1 == b.y && a.x < b.right() && b.x < a.right();
        beside || above
    };
    let all_pairs = (0..plots.len()).flat_map(|a| (0..plots.len()).map(move |b| (a, b)));
    let mut pairs: Vec<(usize, usize)> = all_pairs
        .filter(|&(a, b)| touch(plots[a].0, plots[b].0))
        .collect();
    rng.shuffle(&mut pairs);
    let mut group: Vec<usize> = (0..plots.len()).collect();
    let mut spare = Vec::new();
    for (a, b) in pairs {
        let kept = group[a];
        let merged = group[b];
        if kept == merged {
            spare.push((a, b));
            continue;
        }
        group
            .iter_mut()
            .filter(|member| **member == merged)
            .for_each(|member| *member = kept);
        link(tiles, plots[a], plots[b], rng);
    }
    while extra > 0
        && let Some((a, b)) = spare.pop()
    {
        link(tiles, plots[a], plots[b], rng);
        extra -= 1;
    }
}
