//! Keeps the hero off harmful ground, and off the cells that are marked for an announced attack.

use super::foe::Foe;
use super::hero_state::can_walk;
use super::walker::step_or_attack;
use crate::autopilot::is_survivable;
use crate::game::{Action, View};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Element, TerrainFlags};

/// The search for a way out of a fire or a cloud gives up at this cost.
const MAX_ESCAPE_COST: i32 = 12;
/// What each harmful cell adds to that cost.
const HARMFUL_CELL_COST: u16 = 3;

/// Steps along the shortest way to safe ground, if the hero stands where it is dangerous to stay.
pub fn leave_harmful_ground(view: View) -> Option<Action> {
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

    let enemies = view.enemies();
    let reach = |pos: Pos| {
        if enemies.iter().any(|enemy| enemy.pos == pos) || !is_survivable(view, pos) {
            Reach::Blocked
        } else if view.is_safe_ground(pos) {
            Reach::Goal
        } else {
            Reach::Costly(HARMFUL_CELL_COST)
        }
    };
    let mut distances = DistanceMap::default();
    let refuge = distances.flood(
        view.known_map().bounds(),
        view.pos(),
        MAX_ESCAPE_COST,
        reach,
    )?;
    let next = distances.path_back(refuge).pop()?;
    step_or_attack(view, next)
}

/// What speaks against dodging to a cell. The fields are compared in order, and less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    is_still_marked: bool,
    conducts_lightning: bool,
    /// One adjacent foe is no worse than none, because the hero can then fight on.
    adjacent_foes: usize,
    distance_to_attacker: Option<i32>,
}

impl Drawbacks {
    fn of(view: View, pos: Pos, marked: &[Pos], foes: &[Foe]) -> Self {
        let is_lightning_announced = foes
            .iter()
            .filter_map(Foe::announced_attack)
            .any(|attack| attack.element() == Some(Element::Lightning));
        let adjacent_foes = foes.iter().filter(|foe| foe.pos().distance(pos) == 1);
        let attacker = foes.iter().find(|foe| foe.seen.intent.is_some());
        Self {
            is_still_marked: marked.contains(&pos),
            conducts_lightning: is_lightning_announced
                && view.terrain_flags(pos).contains(TerrainFlags::WET),
            adjacent_foes: adjacent_foes.count().max(1),
            distance_to_attacker: attacker.map(|foe| foe.pos().distance(pos)),
        }
    }
}

/// Steps off the `marked` cells, to where the fight can best go on.
pub fn dodge(view: View, marked: &[Pos], foes: &[Foe]) -> Option<Action> {
    let hero = view.pos();
    if !marked.contains(&hero) || !can_walk(view) {
        return None;
    }

    let enemies = view.enemies();
    let is_free =
        |pos: Pos| view.is_safe_ground(pos) && enemies.iter().all(|enemy| enemy.pos != pos);
    let is_refuge = |pos: Pos| is_free(pos) && !marked.contains(&pos);
    let leads_to_refuge = |pos: Pos| is_free(pos) && pos.neighbors().into_iter().any(is_refuge);
    let has_time_for_two_steps = foes
        .iter()
        .filter_map(|foe| foe.seen.intent)
        .all(|intent| intent.actions_left > 1);
    // With a weapon that has reach, a move towards a foe attacks instead of stepping.
    let is_a_real_step = |pos: Pos| hero.toward(pos).is_some_and(|dir| !view.strikes_ahead(dir));

    let best = hero
        .neighbors()
        .into_iter()
        .filter(|&pos| is_refuge(pos) || (has_time_for_two_steps && leads_to_refuge(pos)))
        .filter(|&pos| is_a_real_step(pos))
        .min_by_key(|&pos| Drawbacks::of(view, pos, marked, foes))?;
    step_or_attack(view, best)
}

/// Whether `action` would walk from an unmarked cell onto a marked one.
pub fn steps_onto_marked_cell(view: View, action: &Action, marked: &[Pos]) -> bool {
    let &Action::Move(dir) = action else {
        return false;
    };
    let to = view.pos().step(dir);
    if !marked.contains(&to) || marked.contains(&view.pos()) {
        return false;
    }
    let is_attack = view.strikes_ahead(dir) || view.targets().iter().any(|enemy| enemy.pos == to);
    !is_attack
}
