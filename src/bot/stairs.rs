//! Chooses between two ways down, by what their types of floor hold.

use crate::game::View;
use crate::grid::Pos;
use crate::rules::{FloorType, LegendEntry, TerrainRole};

// The points for what a floor may hold. A floor with the usual monsters and loot has 0.
const PER_EXTRA_LOOT: f64 = 1.5;
const PER_EXTRA_MONSTERS: f64 = -1.0;
const PER_ENCOUNTER: f64 = -0.4;
const PER_GUARD: f64 = -0.3;
const PER_ITEM: f64 = 0.5;
const PER_FINE_ITEM: f64 = 1.0;
const PER_SHRINE: f64 = 0.8;

/// Returns the known stairs down that promise most.
pub fn best_way_down(view: View) -> Option<Pos> {
    let promise = |floor_type| points(&view.rules().floor_types[&floor_type], view);
    let exits = view.known_exits().into_iter();
    let best = exits.max_by(|a, b| promise(a.floor_type).total_cmp(&promise(b.floor_type)));
    match best {
        Some(exit) => Some(exit.pos),
        None => view.known_map().find_landmark(TerrainRole::StairsDown),
    }
}

fn points(floor_type: &FloorType, view: View) -> f64 {
    let share_more = |percent: u32| f64::from(percent) / 100.0 - 1.0;
    let mut points = PER_EXTRA_LOOT * share_more(floor_type.loot_percent)
        + PER_EXTRA_MONSTERS * share_more(floor_type.count_percent)
        + PER_ENCOUNTER * f64::from(floor_type.extra_encounters);
    if floor_type.lair || !floor_type.vaults.is_empty() {
        points += PER_ITEM;
    }
    for entry in &floor_type.contents {
        points += points_for_entry(entry, view);
    }
    points
}

fn points_for_entry(entry: &LegendEntry, view: View) -> f64 {
    if entry.item.is_some() || !entry.loot.is_empty() {
        return if entry.fine { PER_FINE_ITEM } else { PER_ITEM };
    }
    if entry.monster.is_some() || entry.guard.is_some() {
        return PER_GUARD;
    }
    // A shrine is worth something only to a hero who can pay for it.
    let terrain = entry.terrain.iter();
    let mut offers = terrain.flat_map(|id| &view.rules().terrain[id].offers);
    if offers.any(|offer| offer.price_at(view.depth() + 1) <= view.hero().gold) {
        PER_SHRINE
    } else {
        0.0
    }
}
