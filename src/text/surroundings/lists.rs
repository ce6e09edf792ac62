//! Lists the monsters, items and places that the hero knows of, nearest first.

use std::collections::BTreeSet;

use super::{health, offset};
use crate::autopilot::{is_frontier, steps_to};
use crate::game::{SeenMonster, View};
use crate::grid::Pos;
use crate::rules::{TerrainKind, TerrainRole};
use crate::text::names;

/// Of doors, traps and unexplored ways, only this many of each are listed.
const MAX_OF_A_SORT: usize = 3;

/// Something on the map, named with its offset from the hero: "gold, 3 north".
pub struct Listed {
    pub pos: Pos,
    pub name: String,
    /// The name with the place, and all else that is worth telling.
    pub text: String,
}

impl Listed {
    fn new(name: &str, pos: Pos, view: View) -> Self {
        let text = format!("{name}, {}", offset(view.pos(), pos));
        let name = name.to_owned();
        Self { pos, name, text }
    }
}

/// A key that sorts by steps from the hero, and among equals by the straight distance.
fn nearness(pos: Pos, view: View) -> (i32, i32) {
    (pos.distance(view.pos()), pos.distance_squared(view.pos()))
}

fn nearest_first(mut list: Vec<Listed>, view: View) -> Vec<Listed> {
    list.sort_by_key(|listed| nearness(listed.pos, view));
    list
}

/// "goblin, 3 north 1 east, hunting, half health".
pub fn monster(seen: &SeenMonster, view: View) -> Listed {
    let mut name = view.rules().monsters[&seen.kind].name.clone();
    if view.rules().is_guardian(seen.kind) {
        name += ", a guardian";
    }
    let mut listed = Listed::new(&name, seen.pos, view);
    let state = match seen.intent {
        Some(_) => "about to strike".to_owned(),
        None => names::monster_state(seen),
    };
    listed.text += &format!(", {state}");
    if let Some(health) = health(seen.health_percent) {
        listed.text += &format!(", {health}");
    }
    if !seen.in_sight {
        listed.text += ", out of sight";
    }
    listed
}

/// Lists the enemies, and after them the allies and captives.
pub fn enemies(view: View) -> Vec<Listed> {
    let mut monsters = view.monsters();
    monsters.sort_by_key(|seen| seen.is_ally);
    let unseen = view.unseen_attacker();
    let unseen = unseen.map(|pos| Listed::new("something unseen", pos, view));
    let seen = monsters.iter().map(|seen| monster(seen, view));
    unseen.into_iter().chain(seen).collect()
}

pub fn items(view: View) -> Vec<Listed> {
    let loot = view.loot();
    let list = loot.map(|seen| Listed::new(&names::loot(&seen.loot, view.rules()), seen.pos, view));
    nearest_first(list.collect(), view)
}

/// Lists the stairs, stalls, shrines and levers.
pub fn landmarks(view: View) -> Vec<Listed> {
    let exits = view.known_exits();
    let mut list = Vec::new();
    for &pos in view.known_map().landmarks() {
        if let Some(exit) = exits.iter().find(|exit| exit.pos == pos) {
            let floor_type = &view.rules().floor_types[&exit.floor_type].name;
            list.push(Listed::new(
                &format!("stairs down, {floor_type}"),
                pos,
                view,
            ));
        } else if let Some(kind) = terrain_at(pos, view).rfind(|kind| kind.role.is_landmark()) {
            list.push(Listed::new(&kind.name, pos, view));
        }
    }
    nearest_first(list, view)
}

/// Lists the landmarks and locks, the nearest doors, traps and unexplored ways, and the nearest cell
/// of each notable terrain in sight.
pub fn places(view: View) -> Vec<Listed> {
    let known_map = view.known_map();
    let mut cells: Vec<Pos> = known_map.bounds().cells().collect();
    cells.retain(|&pos| known_map.tile(pos).is_known());
    cells.sort_by_key(|&pos| nearness(pos, view));

    let mut list = landmarks(view);
    let ways = unexplored_ways(&cells, view);
    let mut doors = doors(&cells, view);
    doors.retain(|door| ways.iter().all(|way| way.pos != door.pos));
    list.extend(doors);
    list.extend(traps(view));
    list.extend(notable_terrain(&cells, view));
    list.extend(ways);
    nearest_first(list, view)
}

/// Returns the known layers of terrain at `pos`, from the ground up.
fn terrain_at(pos: Pos, view: View<'_>) -> impl DoubleEndedIterator<Item = &TerrainKind> {
    let layers = view.known_map().tile(pos).cell.layers();
    layers.map(move |layer| &view.rules().terrain[layer])
}

/// Returns the topmost terrain at `pos` that is more than plain ground or wall.
pub fn notable_ground(pos: Pos, view: View<'_>) -> Option<&TerrainKind> {
    terrain_at(pos, view).rfind(|kind| {
        let is_described = !kind.description.is_empty() && !kind.role.is_wall();
        is_described || kind.role.is_landmark() || kind.role == TerrainRole::Doorway
    })
}

fn doors(cells: &[Pos], view: View) -> Vec<Listed> {
    let locks = view.known_locks();
    let mut list = Vec::new();
    for &pos in cells {
        if let Some(door) = terrain_at(pos, view).rfind(|kind| kind.role == TerrainRole::Doorway)
            && (list.len() < MAX_OF_A_SORT || locks.contains(&pos))
        {
            list.push(Listed::new(&door.name, pos, view));
        }
    }
    list
}

fn traps(view: View) -> Vec<Listed> {
    let traps = view.traps().into_iter();
    let list = traps.map(|(pos, id)| Listed::new(&view.rules().traps[&id].name, pos, view));
    let mut list = nearest_first(list.collect(), view);
    list.truncate(MAX_OF_A_SORT);
    list
}

fn notable_terrain(cells: &[Pos], view: View) -> Vec<Listed> {
    let mut listed_names = BTreeSet::new();
    let mut list = Vec::new();
    for &pos in cells {
        if view.known_map().is_in_sight(pos)
            && let Some(kind) = notable_ground(pos, view)
            && !kind.role.is_landmark()
            && kind.role != TerrainRole::Doorway
            && listed_names.insert(&kind.name)
        {
            list.push(Listed::new(&kind.name, pos, view));
        }
    }
    list
}

/// Each stretch of cells that borders on the unknown counts as one way, at its nearest cell.
fn unexplored_ways(cells: &[Pos], view: View) -> Vec<Listed> {
    let known_map = view.known_map();
    let is_edge = |pos: Pos| view.is_safe_ground(pos) && is_frontier(known_map, pos);
    let mut unlisted: BTreeSet<Pos> = cells.iter().copied().filter(|&pos| is_edge(pos)).collect();

    let mut list = Vec::new();
    for &pos in cells {
        if list.len() == MAX_OF_A_SORT || !unlisted.remove(&pos) {
            continue;
        }
        let mut stretch = vec![pos];
        while let Some(cell) = stretch.pop() {
            let neighbors = cell.neighbors().into_iter();
            stretch.extend(neighbors.filter(|neighbor| unlisted.remove(neighbor)));
        }
        if steps_to(view, pos).is_some() {
            let is_door = known_map.tile(pos).role == TerrainRole::Doorway;
            let name = if is_door {
                "unexplored door"
            } else {
                "unexplored way"
            };
            list.push(Listed::new(name, pos, view));
        }
    }
    list
}
