//! A searchable list of what the hero has seen on any floor. Choosing a row travels there.

use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::autopilot::{self, AutoTask};
use crate::game::View;
use crate::grid::Pos;
use crate::rules::{TerrainFlags, TerrainRole};
use crate::scene::ObjectSymbol;
use crate::screen::MenuRow;
use crate::text::{counted, names};

/// An item or a landmark that the hero can go back to.
struct Destination {
    depth: u32,
    pos: Pos,
    /// The length of the way there, if it is on this floor and a safe way is known.
    steps: Option<usize>,
    row: MenuRow,
}

pub fn find(state: &mut State) -> Next {
    let view = state.view();
    let mut destinations = known_destinations(view);
    destinations.sort_by_key(|destination| {
        let floors_away = destination.depth.abs_diff(view.depth());
        (floors_away, destination.steps.unwrap_or(usize::MAX))
    });

    let mut menu = Menu::new("Find what?").searchable();
    for Destination {
        depth,
        pos,
        steps,
        row,
    } in destinations
    {
        let mut row = match steps {
            Some(steps) => row.note(counted(steps, "step")),
            None if depth == view.depth() => row.note("no safe way"),
            None => row.note(format!("floor {depth}")),
        };
        if depth < view.depth() && view.check_way_up().is_err() {
            row = row.detail("The way up is barred.");
        }
        menu.add(row, move |_| {
            Next::AutoTask(AutoTask::Visit { depth, pos }).after_closing_all()
        });
    }
    menu.open_unless_empty("You have seen nothing to go back for.", state)
}

fn known_destinations(view: View) -> Vec<Destination> {
    let rules = view.rules();
    let mut destinations = Vec::new();
    for floor in view.floors() {
        let depth = floor.depth;
        let mut add = |pos: Pos, row: MenuRow| {
            let steps = if depth == view.depth() {
                autopilot::steps_to(view, pos)
            } else {
                None
            };
            destinations.push(Destination {
                depth,
                pos,
                steps,
                row,
            });
        };
        for pos in floor.known_map.bounds().cells() {
            let layers = floor.known_map.tile(pos).cell.layers();
            let mut kinds = layers.map(|layer| &rules.terrain[layer]);
            if let Some(lock) = kinds.find(|kind| kind.flags.contains(TerrainFlags::LOCKED)) {
                add(pos, MenuRow::new(&lock.name));
            }
        }
        for &(pos, ref loot) in &floor.loot {
            let row = MenuRow::new(names::loot(loot, rules)).symbol(ObjectSymbol::of(loot, rules));
            add(pos, row);
        }

        for &pos in floor.known_map.landmarks() {
            let tile = floor.known_map.tile(pos);
            // The stairs up of another floor are nothing to go back for.
            if tile.role == TerrainRole::StairsUp && depth != view.depth() {
                continue;
            }
            let mut kinds = tile.cell.layers().map(|layer| &rules.terrain[layer]);
            if let Some(landmark) = kinds.rfind(|kind| kind.role.is_landmark()) {
                let row = MenuRow::new(&landmark.name);
                add(pos, row);
            }
        }
    }
    destinations
}
