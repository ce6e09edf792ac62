//! Describes one cell of the map, as look mode does.

use super::effect::effects_sentence;
use super::{item, monster, terrain};
use crate::game::{LootView, SeenLoot, View};
use crate::grid::Pos;
use crate::rules::{Id, Rules, TerrainRole};
use crate::text::{capitalized, listed, names, refusal_message};

/// What the hero knows about one cell.
pub struct PlaceDescription {
    pub title: String,
    pub lines: Vec<String>,
    /// Whether there is more to the cell than bare ground or wall.
    pub is_notable: bool,
}

/// The name of something, with the sentences about it.
struct Described {
    name: String,
    lines: Vec<String>,
}

/// Describes the topmost thing on the cell, or its terrain if nothing is there.
pub fn place(view: View, pos: Pos) -> PlaceDescription {
    let mut lines = Vec::new();
    if view.marked_cells().contains(&pos) {
        lines.push("A blow is about to fall here.".to_owned());
    }

    let ground = ground_at(view, pos);
    let occupant = monster_at(view, pos)
        .or_else(|| loot_at(view, pos))
        .or_else(|| trap_at(view, pos));
    if let Some(occupant) = occupant {
        lines.extend(occupant.lines);
        if !ground.lines.is_empty() {
            lines.push(format!("The ground here: {}.", ground.name));
        }
        return PlaceDescription {
            title: capitalized(&occupant.name),
            lines,
            is_notable: true,
        };
    }

    let title = if pos == view.pos() {
        format!("{} (you), {}", view.setup().name, ground.name)
    } else {
        capitalized(&ground.name)
    };
    lines.extend(ground.lines);
    let tile = view.known_map().tile(pos);
    let is_notable = !lines.is_empty() && (tile.role.is_landmark() || !tile.is_safe());
    PlaceDescription {
        title,
        lines,
        is_notable,
    }
}

fn monster_at(view: View, pos: Pos) -> Option<Described> {
    let seen = view.monsters().into_iter().find(|seen| seen.pos == pos)?;
    let kind = &view.rules().monsters[&seen.kind].name;
    let state = names::monster_state(&seen);
    Some(Described {
        name: format!("{kind}, {state}, {}% health", seen.health_percent),
        lines: monster(view, &seen),
    })
}

fn loot_at(view: View, pos: Pos) -> Option<Described> {
    let name_of = |seen: &SeenLoot| names::loot(&seen.loot, view.rules());
    let pile: Vec<SeenLoot> = view.loot_where(move |at| at == pos).collect();
    let (top, under) = pile.split_last()?;

    let mut lines = loot(view, top);
    if !under.is_empty() {
        let under: Vec<String> = under.iter().map(name_of).collect();
        lines.push(format!("Under it: {}.", listed(&under, "and")));
    }
    Some(Described {
        name: name_of(top),
        lines,
    })
}

fn loot(view: View, seen: &SeenLoot) -> Vec<String> {
    let line = match &seen.loot {
        LootView::Item(seen_item) => {
            let mut lines = item(view, seen_item);
            if seen.needs_pick_up {
                lines.insert(0, "Take it, and the others in this room vanish.".to_owned());
            }
            return lines;
        }
        // These rules have no merchants.
        LootView::Gold if view.rules().merchant.every == 0 => "Gold adds to your score.",
        LootView::Gold => "Gold adds to your score, and merchants take it.",
        LootView::Prize if seen.needs_pick_up => {
            "This is what you came for. Take it, and something will come for you."
        }
        LootView::Prize => "This is what you came for.",
        LootView::Key => "It opens any one lock, on any floor.",
        LootView::Illusion(_) => "It will not hold still.",
    };
    vec![line.to_owned()]
}

fn trap_at(view: View, pos: Pos) -> Option<Described> {
    let (_, id) = view.traps().into_iter().find(|&(at, _)| at == pos)?;
    Some(Described {
        name: view.rules().traps[&id].name.clone(),
        lines: trap(id, view.rules()),
    })
}

/// Says what a kind of trap does.
pub fn trap(id: Id, rules: &Rules) -> Vec<String> {
    match effects_sentence("It", &rules.traps[&id].effects, rules) {
        Some(sentence) => vec![sentence],
        None => vec!["It does no harm.".to_owned()],
    }
}

/// Names the cell's layers of terrain from the top down, and says what they do.
fn ground_at(view: View, pos: Pos) -> Described {
    let rules = view.rules();
    let tile = view.known_map().tile(pos);
    if !tile.is_known() {
        return Described {
            name: "unexplored".to_owned(),
            lines: Vec::new(),
        };
    }

    let top_down = tile.cell.layers().rev();
    let mut layers: Vec<Id> = top_down.map(|layer| rules.terrain.id_of(layer)).collect();
    // Plain floor is not worth naming when something lies on it.
    if let [_, .., bottom] = layers[..]
        && !rules.terrain[&bottom].role.is_landmark()
        && terrain(bottom, view.depth(), rules).is_empty()
    {
        layers.pop();
    }

    let mut names = Vec::new();
    let mut lines = Vec::new();
    lines.extend(landmark_purpose(view, tile.role));
    if let Some(exit) = view.known_exits().iter().find(|exit| exit.pos == pos) {
        lines.push(floor_type(exit.floor_type, rules));
    }
    for id in layers {
        names.push(rules.terrain[&id].name.as_str());
        lines.extend(terrain(id, view.depth(), rules));
    }
    Described {
        name: names.join(" over "),
        lines,
    }
}

/// Gives the name of a type of floor, and what its sign says.
pub fn floor_type(id: Id, rules: &Rules) -> String {
    let floor_type = &rules.floor_types[&id];
    let name = capitalized(&floor_type.name);
    if floor_type.description.is_empty() {
        format!("{name}.")
    } else {
        format!("{name}: {}", floor_type.description)
    }
}

/// Says where stairs lead, or what a stall is for.
fn landmark_purpose(view: View, role: TerrainRole) -> Option<String> {
    match role {
        TerrainRole::StairsDown => Some(format!("They lead to floor {}.", view.depth() + 1)),
        TerrainRole::StairsUp => Some(where_stairs_up_lead(view)),
        TerrainRole::Stall => {
            Some("Step up to the stall to buy, or to have an item identified.".to_owned())
        }
        TerrainRole::Rock
        | TerrainRole::CaveWall
        | TerrainRole::Wall
        | TerrainRole::Floor
        | TerrainRole::Corridor
        | TerrainRole::Doorway
        | TerrainRole::Landmark => None,
    }
}

fn where_stairs_up_lead(view: View) -> String {
    if let Err(reason) = view.check_way_up() {
        return refusal_message(&reason, view.rules());
    }
    match view.floor_above() {
        0 => "They lead out.".to_owned(),
        depth => format!("They lead to floor {depth}."),
    }
}
