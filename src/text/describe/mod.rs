//! Descriptions of places, items and monsters. Every number comes from the rules, so tuning keeps them true.

mod boon;
mod effect;
mod hero;
mod item;
mod monster;
mod terrain;

pub use hero::{class, passives, perk, power, recharging, service};
pub use item::item;
pub use monster::{monster, shot};
pub use terrain::terrain;

use super::{capitalized, listed, names};
use crate::game::{LootView, SeenLoot, View};
use crate::grid::Pos;
use crate::rules::{Circumstance, Id, Role, Rules};

/// What the hero knows of one cell.
pub struct Description {
    pub title: String,
    pub lines: Vec<String>,
    /// There is more than bare ground or wall.
    pub is_notable: bool,
}

pub fn place(view: View, pos: Pos) -> Description {
    let rules = view.rules();
    let (ground, about_ground) = ground(view, pos);
    let loot: Vec<SeenLoot> = view.loot_where(move |at| at == pos).collect();
    let warning = view
        .marked_cells()
        .contains(&pos)
        .then(|| "A blow is about to fall here.".to_owned());
    let (title, mut lines) =
        if let Some(seen) = view.monsters().iter().find(|monster| monster.pos == pos) {
            let title = format!(
                "{}, {}, {}% health",
                rules.monsters[&seen.kind].name,
                names::state(seen),
                seen.health_percent
            );
            (title, monster(view, seen))
        } else if let Some((top, under)) = loot.split_last() {
            let under: Vec<String> = under
                .iter()
                .map(|seen| names::loot(&seen.loot, rules))
                .collect();
            let more = (!under.is_empty()).then(|| format!("Under it: {}.", listed(&under, "and")));
            (
                names::loot(&top.loot, rules),
                treasure(view, top).into_iter().chain(more).collect(),
            )
        } else if let Some(&(_, id)) = view.traps().iter().find(|(at, _)| *at == pos) {
            (rules.traps[&id].name.clone(), trap(id, rules))
        } else {
            let title = if pos == view.pos() {
                format!("{} (you), {ground}", view.setup().name)
            } else {
                capitalized(&ground)
            };
            let lines: Vec<String> = warning.into_iter().chain(about_ground).collect();
            let tile = view.chart().tile(pos);
            return Description {
                title,
                is_notable: !lines.is_empty() && (tile.role.is_landmark() || !tile.is_safe()),
                lines,
            };
        };
    lines.splice(..0, warning);
    lines.extend((!about_ground.is_empty()).then(|| format!("Here: {ground}.")));
    Description {
        title: capitalized(&title),
        lines,
        is_notable: true,
    }
}

/// The names of a cell's layers from the top down, and what they do.
fn ground(view: View, pos: Pos) -> (String, Vec<String>) {
    let rules = view.rules();
    let tile = view.chart().tile(pos);
    if !tile.is_known() {
        return ("unexplored".to_owned(), Vec::new());
    }
    let mut layers: Vec<Id> = tile
        .cell
        .layers()
        .rev()
        .map(|layer| rules.terrain.id_of(layer))
        .collect();
    let is_plain = |id: &Id| {
        !rules.terrain[id].role.is_landmark() && terrain(*id, view.depth(), rules).is_empty()
    };
    if layers.len() > 1 {
        layers.pop_if(|bottom| is_plain(bottom));
    }
    let purpose = match tile.role {
        Role::StairsDown => Some(format!("They lead to floor {}.", view.depth() + 1)),
        Role::StairsUp => Some(match (view.way_up(), view.floor_above()) {
            (Err(barred), _) => super::refusal(&barred, rules),
            (Ok(()), 0) => "They lead out.".to_owned(),
            (Ok(()), above) => format!("They lead to floor {above}."),
        }),
        Role::Stall => {
            Some("Step up to the stall to buy, or to have an item identified.".to_owned())
        }
        Role::Rock
        | Role::CaveWall
        | Role::Wall
        | Role::Floor
        | Role::Corridor
        | Role::Doorway
        | Role::Landmark => None,
    };
    let names: Vec<&str> = layers
        .iter()
        .map(|id| rules.terrain[id].name.as_str())
        .collect();
    (
        names.join(" over "),
        purpose
            .into_iter()
            .chain(
                layers
                    .iter()
                    .flat_map(|&id| terrain(id, view.depth(), rules)),
            )
            .collect(),
    )
}

fn treasure(view: View, seen: &SeenLoot) -> Vec<String> {
    let line = match &seen.loot {
        LootView::Item(seen_item) => {
            let choice = seen
                .is_weighty
                .then(|| "Take it, and the others in this room vanish.".to_owned());
            return choice.into_iter().chain(item(view, seen_item)).collect();
        }
        LootView::Gold if view.rules().merchant.every == 0 => "Gold is your score.",
        LootView::Gold => "Gold is your score, and merchants take it.",
        LootView::Prize if seen.is_weighty => {
            "This is what you came for. Take it, and something will come for you."
        }
        LootView::Prize => "This is what you came for.",
        LootView::Key => "It opens any one lock, on any floor.",
        LootView::Illusion(_) => "It will not hold still.",
    };
    vec![line.to_owned()]
}

pub fn trap(id: Id, rules: &Rules) -> Vec<String> {
    vec![
        effect::effects("It", &rules.traps[&id].effects, rules)
            .unwrap_or_else(|| "It does no harm.".to_owned()),
    ]
}

/// "in water", "against the burning".
pub fn circumstance(when: Circumstance) -> &'static str {
    boon::circumstance(when, boon::Bearer::Hero).unwrap_or("at any time")
}
