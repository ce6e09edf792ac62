//! Finds the way out of a fire or a cloud.

use super::hero_state::can_walk;
use crate::autopilot::{HazardTolerance, Leeway, Walker, is_survivable};
use crate::game::{Action, View};
use crate::grid::Rect;
use crate::rules::TerrainFlags;

/// Steps along the shortest way to safe ground, if the hero stands where it is dangerous to stay.
pub fn leave(view: View) -> Option<Action> {
    let hurts_each_turn = view
        .harm_at(view.pos())
        .is_some_and(|id| !view.rules().terrain[&id].each_turn.is_empty());
    let floats_over_harm = view.is_airborne()
        && view
            .terrain_flags(view.pos())
            .intersects(TerrainFlags::HARM);
    let must_leave = hurts_each_turn || floats_over_harm;
    if !must_leave || !can_walk(view) {
        return None;
    }

    let enemies = view.enemies().into_iter();
    let taken: Vec<Rect> = enemies.map(|enemy| Rect::around(enemy.pos, 0)).collect();
    // From the middle of a lake of lava, there is no way out but through it.
    let tolerances = [HazardTolerance::SurvivableHarm, HazardTolerance::Anything];
    let leeways = tolerances.map(|tolerance| Leeway {
        tolerance,
        avoided: &taken,
        may_end_at_lock: false,
    });
    let is_in_the_worst = !is_survivable(view, view.pos());
    let leeways = if is_in_the_worst {
        &leeways[..]
    } else {
        &leeways[..1]
    };
    let mut walker = Walker::default();
    walker.plan(view, leeways, |pos| view.is_safe_ground(pos))?;
    walker.step(view).map(Action::Move)
}
