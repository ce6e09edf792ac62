//! Standing in the right place: off harmful ground, and off the cells that a blow is about to fall on.

use super::foe::Foe;
use super::walker::step_at;
use crate::game::{Action, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Condition, Element, Flags};

/// The longest walk out of a fire or a cloud.
const ESCAPE_RANGE: i32 = 12;
/// What each harmful cell on that walk counts for, in steps.
const ESCAPE_COST: u16 = 3;

/// Known ground that can be crossed at a price. Pits and lava cannot.
pub fn is_bearable(view: View, pos: Pos) -> bool {
    let ground = view.ground(pos);
    view.chart().tile(pos).is_open()
        && !ground.contains(Flags::PIT)
        && !ground.contains(Flags::HOT | Flags::OBSTACLE)
}

pub fn can_walk(view: View) -> bool {
    ![Condition::Held, Condition::Stuck]
        .into_iter()
        .any(|condition| view.is(condition))
}

/// The first step of the shortest way out of what hurts on every turn.
pub fn leave_harm(view: View) -> Option<Action> {
    let hurts = |pos: Pos| {
        view.harm_at(pos)
            .is_some_and(|id| !view.rules().terrain[&id].each_turn.is_empty())
    };
    let is_over_harm = view.is_aloft() && view.ground(view.pos()).intersects(Flags::HARM);
    if !(hurts(view.pos()) || is_over_harm) || !can_walk(view) {
        return None;
    }
    let enemies = view.enemies();
    let mut map = DistanceMap::default();
    let refuge = map.flood(
        view.chart().bounds(),
        view.pos(),
        ESCAPE_RANGE,
        |pos| match pos {
            _ if enemies.iter().any(|it| it.pos == pos) || !is_bearable(view, pos) => {
                Reach::Blocked
            }
            _ if view.is_safe_ground(pos) => Reach::Goal,
            _ => Reach::Costly(ESCAPE_COST),
        },
    )?;
    step_at(view, map.path_back(refuge).pop()?)
}

/// A step off the marked cells, to where the fight goes on best.
pub fn dodge(view: View, marked: &[Pos], foes: &[Foe]) -> Option<Action> {
    if !marked.contains(&view.pos()) || !can_walk(view) {
        return None;
    }
    let enemies = view.enemies();
    let is_free = |pos: &Pos| view.is_safe_ground(*pos) && enemies.iter().all(|it| it.pos != *pos);
    let is_clear = |pos: &Pos| is_free(pos) && !marked.contains(pos);
    let leads_clear = |pos: &Pos| is_free(pos) && pos.neighbors().iter().any(is_clear);
    let has_time = foes
        .iter()
        .filter_map(|foe| foe.seen.intent)
        .all(|intent| intent.actions_left > 1);
    let striker = foes
        .iter()
        .find(|foe| foe.seen.intent.is_some())
        .map(|foe| foe.seen.pos);
    let is_water_live = foes
        .iter()
        .filter_map(Foe::announced)
        .any(|it| it.element() == Some(Element::Lightning));
    let drawback = |pos: &Pos| {
        let conducts = is_water_live && view.ground(*pos).contains(Flags::WET);
        let exposure = foes
            .iter()
            .filter(|foe| foe.seen.pos.distance(*pos) == 1)
            .count()
            .max(1);
        (
            !is_clear(pos),
            conducts,
            exposure,
            striker.map(|striker| striker.distance(*pos)),
        )
    };
    // With a whip, a step towards a foe is a blow.
    let is_a_step = |pos: &Pos| {
        view.pos()
            .toward(*pos)
            .is_some_and(|dir| !view.strikes_ahead(dir))
    };
    let steps = view
        .pos()
        .neighbors()
        .into_iter()
        .filter(|pos| is_clear(pos) || (has_time && leads_clear(pos)));
    step_at(view, steps.filter(is_a_step).min_by_key(drawback)?)
}

/// Whether `action` would walk from a safe cell onto a marked one.
pub fn walks_into(view: View, action: &Action, marked: &[Pos]) -> bool {
    let &Action::Move(dir) = action else {
        return false;
    };
    let to = view.pos().step(dir);
    let is_a_blow = || view.strikes_ahead(dir) || view.targets().iter().any(|it| it.pos == to);
    marked.contains(&to) && !marked.contains(&view.pos()) && !is_a_blow()
}
