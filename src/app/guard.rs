//! Checks the player's action against its forecast, before it is taken.
//!
//! Every action that a key, a click or a menu asks for comes through here. The autopilot asks the
//! forecast itself, before each of its steps.

use super::caution::Permission;
use super::mode::Next;
use super::screens::questions::ask_about_danger;
use super::state::State;
use crate::game::{Action, Danger, Hazard, Who};
use crate::text::{danger_message, futility_message};

/// Returns what happens in place of `action`, or `None` if the action may go ahead.
pub fn objection(action: &Action, state: &mut State) -> Option<Next> {
    let objection = find_objection(action, state)?;
    // The rest of a macro or a count was meant to follow this action.
    state.controls.queue = None;
    Some(objection)
}

fn find_objection(action: &Action, state: &mut State) -> Option<Next> {
    let view = state.view();
    if is_unattended(state)
        && let Some(danger) = view.danger_if_unattended(action)
    {
        state.warn(danger_message(danger, view.rules()));
        return Some(Next::Stay);
    }

    let forecast = view.forecast(action);
    if let Some(futility) = forecast.futility {
        state.say(futility_message(futility, view.rules()));
        return Some(Next::Stay);
    }

    let danger = view.danger_to_confirm(&forecast)?;
    if needs_question(action, danger) {
        return Some(ask_about_danger(danger, action.clone(), view));
    }
    let warning = danger_message(danger, view.rules());
    let step = state.run().step();
    match state.controls.cautions.ask_to_act(action, step, state.now) {
        Permission::Granted => None,
        Permission::Refused => {
            state.warn(format!("{warning} Pause, then press again to go on."));
            Some(Next::Stay)
        }
    }
}

/// Whether a macro or a count has taken a turn already, which the player has not had time to see.
fn is_unattended(state: &State) -> bool {
    let queue = state.controls.queue.as_ref();
    queue.is_some_and(|queue| queue.has_acted(state.run()))
}

/// Whether to ask with a yes and a no, instead of letting a second press insist.
///
/// A second press suits an action of one key. Harmful ground can kill at once, so it always asks.
fn needs_question(action: &Action, danger: Danger) -> bool {
    let is_one_key = matches!(
        action,
        Action::Move(_) | Action::Walk(..) | Action::Wait | Action::Search
    );
    let enters_harm = matches!(danger.hazard, Hazard::Terrain(_)) && !danger.needs_stumble;
    !is_one_key || enters_harm || danger.victim != Who::Hero
}
