//! A searchable list of what the hero has seen lying about, and the way there.

use super::items::offer;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::autopilot::Errand;
use crate::grid::Pos;
use crate::rules::Role;
use crate::text::counted;
use crate::ui::overlays::MenuRow;

pub fn find(state: &mut State) -> Next {
    let (view, scene) = (state.view(), state.run().scene());
    let terrain = &view.rules().terrain;
    let landmarks = [Role::StairsDown, Role::Stall, Role::StairsUp]
        .into_iter()
        .filter_map(|tile| Some((view.chart().find(tile)?, MenuRow::new(&terrain[terrain.for_role(tile)].name))));
    let things = scene.things.iter().filter(|thing| !view.knows_trap_at(thing.pos));
    let mut places: Vec<(Pos, MenuRow)> =
        things.map(|thing| (thing.pos, MenuRow::new(&thing.name).symbol(thing.symbol))).chain(landmarks).collect();
    places.sort_by_key(|(pos, _)| pos.distance(view.pos()));
    let mut menu = Menu::new("Find what?").searchable();
    for (pos, row) in places {
        menu.add(row.note(counted(pos.distance(view.pos()), "step")), move |_| {
            Next::Errand(Errand::Travel(pos)).at_home()
        });
    }
    offer(menu, "You have seen nothing to go back for.", state)
}
