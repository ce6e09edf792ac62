//! What the map cursor is for, which cells it cycles through, and what its aim would reach.

use crate::game::{Action, PowerView, View};
use crate::grid::Pos;
use crate::rules::{Effect, Id, Shape, TerrainRole};
use crate::world::{Mood, Slot};

/// What the player is choosing a cell for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CursorPurpose {
    Look,
    Travel,
    Throw(Slot),
    Zap(Slot),
    Power(Id),
    CloseDoor,
    /// A wizard places this kind of terrain.
    PlaceTerrain(Id),
    /// A wizard places this kind of monster.
    PlaceMonster(Id),
}

/// Returns the cells that the cursor cycles through. It starts on the first.
pub fn stops(purpose: CursorPurpose, view: View) -> Vec<Pos> {
    match purpose {
        CursorPurpose::Look => look_stops(view),
        CursorPurpose::Travel => {
            let mut stops = landmark_cells(view);
            stops.extend(loot_cells(view));
            stops.retain(|&pos| pos != view.pos());
            stops
        }
        CursorPurpose::Throw(_) | CursorPurpose::Zap(_) => {
            let mut targets = view.targets();
            targets.sort_by_key(|monster| (monster.is_ally, !monster.in_sight));
            targets.iter().map(|monster| monster.pos).collect()
        }
        CursorPurpose::Power(name) => match find_power(name, view) {
            Some(power) => power_stops(power, view),
            None => Vec::new(),
        },
        CursorPurpose::CloseDoor => {
            let directions = view.closable_doors().into_iter();
            directions.map(|dir| view.pos().step(dir)).collect()
        }
        CursorPurpose::PlaceTerrain(_) | CursorPurpose::PlaceMonster(_) => Vec::new(),
    }
}

/// Returns everything that is worth a look, with the nearest threat first.
fn look_stops(view: View) -> Vec<Pos> {
    let mut monsters = view.monsters();
    monsters.sort_by_key(|monster| {
        let is_asleep = monster.mood == Mood::Asleep;
        (monster.is_ally, !monster.in_sight, is_asleep)
    });

    let mut stops: Vec<Pos> = monsters.iter().map(|monster| monster.pos).collect();
    stops.extend(loot_cells(view));
    stops.extend(landmark_cells(view));
    stops.extend(view.traps().into_iter().map(|(pos, _)| pos));
    stops
}

fn loot_cells(view: View) -> Vec<Pos> {
    nearest_first(view.loot().map(|seen| seen.pos).collect(), view.pos())
}

/// Sorts cells by their distance from the hero, and drops duplicates.
pub fn nearest_first(mut cells: Vec<Pos>, hero: Pos) -> Vec<Pos> {
    cells.sort_by_key(|&pos| (pos.distance(hero), pos));
    cells.dedup();
    cells
}

fn landmark_cells(view: View) -> Vec<Pos> {
    [
        TerrainRole::StairsDown,
        TerrainRole::Stall,
        TerrainRole::StairsUp,
    ]
    .into_iter()
    .filter_map(|role| view.known_map().find_landmark(role))
    .collect()
}

/// Returns the allies for a power that helps and the enemies for any other, those in reach first.
fn power_stops(power: PowerView, view: View) -> Vec<Pos> {
    let is_allowed = |pos: Pos| view.check_power(power, pos).is_ok();
    let is_for_allies = power.ability.shape == Shape::Friend;
    let mut stops: Vec<Pos> = view
        .monsters()
        .iter()
        .filter(|monster| monster.in_sight && monster.is_ally == is_for_allies)
        .map(|monster| monster.pos)
        .collect();
    stops.sort_by_key(|&pos| !is_allowed(pos));

    let effects = &power.ability.effects;
    // A leap is mostly used to escape, so its cursor starts away from the enemies.
    if effects.iter().any(|entry| entry.effect == Effect::Leap) {
        stops.retain(|&pos| is_allowed(pos));
        if let Some(landing) = safest_landing(power, view) {
            stops.insert(0, landing);
        }
    }
    stops
}

/// Returns the cell furthest from the enemies in view that a leap can reach, if there are enemies.
fn safest_landing(leap: PowerView, view: View) -> Option<Pos> {
    let enemies = view.enemies();
    if enemies.is_empty() {
        return None;
    }
    let known_map = view.known_map();
    let can_land_on = |pos: Pos| {
        known_map.is_in_sight(pos)
            && view.is_safe_ground(pos)
            && view.check_power(leap, pos).is_ok()
    };
    let distance_to_enemies = |pos: Pos| enemies.iter().map(|enemy| enemy.pos.distance(pos)).min();

    let cells = known_map.bounds().cells();
    cells
        .filter(|&pos| can_land_on(pos))
        .max_by_key(|&pos| distance_to_enemies(pos))
}

/// Returns the action that aiming at `target` stands for, if the cursor is aiming.
pub fn aimed_action(purpose: CursorPurpose, target: Pos) -> Option<Action> {
    match purpose {
        CursorPurpose::Throw(slot) => Some(Action::Throw(slot, target)),
        CursorPurpose::Zap(slot) => Some(Action::Zap(slot, target)),
        CursorPurpose::Power(name) => Some(Action::Power(name, target)),
        CursorPurpose::Look
        | CursorPurpose::Travel
        | CursorPurpose::CloseDoor
        | CursorPurpose::PlaceTerrain(_)
        | CursorPurpose::PlaceMonster(_) => None,
    }
}

pub fn find_power(name: Id, view: View) -> Option<PowerView> {
    view.powers().into_iter().find(|power| power.name == name)
}
