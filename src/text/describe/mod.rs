//! Descriptions of places, items and monsters. Every number comes from the rules, so tuning keeps them true.

mod effect;
mod item;
mod monster;

use effect::effects;
pub use item::item;
pub use monster::{monster, shot};

use super::{capitalized, listed, names};
use crate::game::{LootView, View};
use crate::grid::Pos;
use crate::rules::{Id, Rules};
use crate::world::Tile;

/// What the hero knows of one cell.
pub struct Place {
    pub title: String,
    pub lines: Vec<String>,
    /// There is more than bare ground or wall.
    pub is_notable: bool,
}

pub fn place(view: View, pos: Pos) -> Place {
    let (rules, tile) = (view.rules(), view.chart().tile(pos));
    let notable = |title: &str, lines: Vec<String>| Place { title: capitalized(title), lines, is_notable: true };
    let loot: Vec<LootView> = view.loot_where(move |at| at == pos).map(|seen| seen.loot).collect();
    if let Some(seen) = view.monsters().iter().find(|monster| monster.pos == pos) {
        let title =
            format!("{}, {}, {}% health", rules.monsters[&seen.kind].name, names::state(seen), seen.health_percent);
        notable(&title, monster(view, seen))
    } else if let Some((top, under)) = loot.split_last() {
        let under: Vec<String> = under.iter().map(|loot| names::loot(loot, rules)).collect();
        let more = (!under.is_empty()).then(|| format!("Under it: {}.", listed(&under, "and")));
        notable(&names::loot(top, rules), treasure(view, top).into_iter().chain(more).collect())
    } else if let Some(&(_, id)) = view.traps().iter().find(|(at, _)| *at == pos) {
        notable(&rules.traps[&id].name, trap(id, rules))
    } else {
        let line = match tile {
            Tile::StairsDown => Some(format!("They lead to floor {}.", view.depth() + 1)),
            Tile::StairsUp => Some(
                view.way_up()
                    .map_or_else(|barred| super::refusal(&barred, rules), |()| "The way up is open.".to_owned()),
            ),
            Tile::Stall => Some("Step up to the stall to buy, or to have an item identified.".to_owned()),
            _ => None,
        };
        let title = if pos == view.pos() {
            format!("{} (you), {}", view.setup().name, names::tile(tile))
        } else {
            capitalized(names::tile(tile))
        };
        Place { title, is_notable: line.is_some(), lines: line.into_iter().collect() }
    }
}

fn treasure(view: View, loot: &LootView) -> Vec<String> {
    match loot {
        LootView::Item(seen) => item(view, seen),
        LootView::Gold if view.rules().merchant.every == 0 => vec!["Gold is your score.".to_owned()],
        LootView::Gold => vec!["Gold is your score, and merchants take it.".to_owned()],
        LootView::Prize => vec!["This is what you came for.".to_owned()],
        LootView::Illusion(_) => vec!["It will not hold still.".to_owned()],
    }
}

pub fn trap(id: Id, rules: &Rules) -> Vec<String> {
    vec![effects("It", &rules.traps[&id].effects).unwrap_or_else(|| "It does no harm.".to_owned())]
}
