//! A searchable list of what the hero has seen on any floor, and the way there.

use super::items::offer;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::autopilot::AutoTask;
use crate::grid::Pos;
use crate::rules::Role;
use crate::scene::Symbol;
use crate::text::{counted, names};
use crate::ui::overlays::MenuRow;

pub fn find(state: &mut State) -> Next {
    let view = state.view();
    let rules = state.view().rules();
    let mut places: Vec<(u32, Pos, MenuRow)> = Vec::new();
    for floor in view.floors() {
        let loot = floor.loot.iter().map(|(pos, loot)| {
            (
                *pos,
                MenuRow::new(names::loot(loot, rules)).symbol(Symbol::of(loot, rules)),
            )
        });
        // The stairs up of another floor are nothing to go back for.
        let is_listed = |pos: &&Pos| {
            floor.depth == view.depth() || floor.chart.tile(**pos).role != Role::StairsUp
        };
        let landmarks = floor
            .chart
            .landmarks()
            .iter()
            .filter(is_listed)
            .filter_map(|&pos| {
                let kinds = floor
                    .chart
                    .tile(pos)
                    .cell
                    .layers()
                    .rev()
                    .map(|layer| &rules.terrain[layer]);
                kinds
                    .into_iter()
                    .find(|kind| kind.role.is_landmark())
                    .map(|kind| (pos, MenuRow::new(&kind.name)))
            });
        places.extend(
            loot.chain(landmarks)
                .map(|(pos, row)| (floor.depth, pos, row)),
        );
    }
    places.sort_by_key(|(depth, pos, _)| (depth.abs_diff(view.depth()), pos.distance(view.pos())));
    let mut menu = Menu::new("Find what?").searchable();
    for (depth, pos, row) in places {
        let note = if depth == view.depth() {
            counted(pos.distance(view.pos()), "step")
        } else {
            format!("floor {depth}")
        };
        let is_barred = depth < view.depth() && view.way_up().is_err();
        let row = if is_barred {
            row.detail("The way up is barred.")
        } else {
            row
        };
        menu.add(row.note(note), move |_| {
            Next::AutoTask(AutoTask::Visit { depth, pos }).at_home()
        });
    }
    offer(menu, "You have seen nothing to go back for.", state)
}
