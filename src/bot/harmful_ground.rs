//! Finds the way out of a fire or a cloud.

use super::hero_state::can_walk;
use crate::autopilot::{HazardTolerance, Leeway, Walker};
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
    let leeway = Leeway {
        tolerance: HazardTolerance::SurvivableHarm,
        avoided: &taken,
        may_end_at_lock: false,
    };
    let mut walker = Walker::default();
    walker.plan(view, &[leeway], |pos| view.is_safe_ground(pos))?;
    walker.step(view).map(Action::Move)
}
