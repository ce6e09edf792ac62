//! Steps, stairs and rest.

use crate::app::mode::Next;
use crate::app::modes::{Cursor, Purpose};
use crate::app::screens;
use crate::app::state::State;
use crate::autopilot::{self, AutoTask, Stop};
use crate::game::{Action, View};
use crate::grid::{Dir, Pos};
use crate::input::GameCommand;
use crate::rules::Role;
use crate::rules::{Condition, Talent};
use crate::text;
use crate::world::HungerLevel;

pub fn step(dir: Dir, state: &mut State) -> Next {
    let (view, memory) = state.pilot();
    let to = view.pos().step(dir);
    let action = memory.step(view, dir);
    let is_blow = view.targets().iter().any(|enemy| enemy.pos == to)
        || (view.strikes_ahead(dir) && view.has_knack(Talent::Reach));
    // Who stands in gas must be free to wade out of it.
    if let Some(harm) = view
        .harm_at(to)
        .filter(|&harm| !is_blow && view.harm_at(view.pos()) != Some(harm))
    {
        return screens::ask_to_enter(harm, action, view);
    }
    let may_stumble = view.is(Condition::Confused)
        && view
            .pos()
            .neighbors()
            .into_iter()
            .any(|pos| view.harm_at(pos).is_some());
    let risk = match view.knows_trap_at(to) && !is_blow && !view.is_aloft() {
        true => "That is a trap.",
        false if may_stumble => "You are confused, and may stumble into harm.",
        false => return Next::Act(action),
    };
    if state
        .cautions
        .overridden_after_pause(GameCommand::Move(dir), state.now)
    {
        return Next::Act(action);
    }
    state.warn(format!("{risk} Pause, then step again to go on."));
    Next::Stay
}

pub fn close(state: &mut State) -> Next {
    match state.view().closable()[..] {
        // The game has the words for the refusal.
        [] => Next::Act(Action::Close(Dir::Up)),
        [only] => Next::Act(Action::Close(only)),
        _ => Cursor::open(Purpose::Close, state),
    }
}

pub fn rest(state: &mut State) -> Next {
    let stomach = state.view().hero().stomach;
    if !matches!(stomach, HungerLevel::Fed | HungerLevel::Hungry)
        && !state.cautions.overridden(GameCommand::Rest, state.now)
    {
        let again = state.again(GameCommand::Rest);
        state.warn(format!(
            "You are {} from hunger. Eat, or {again} to rest anyway.",
            text::names::stomach(stomach)
        ));
        return Next::Stay;
    }
    Next::AutoTask(AutoTask::Rest)
}

pub fn pick_up(state: &mut State) -> Next {
    let view = state.view();
    if let Some(weighty) = view
        .loot()
        .find(|seen| seen.pos == view.pos() && seen.is_weighty)
    {
        screens::ask_to_take(&weighty, view)
    } else if has_trade_underfoot(view) && !has_loot_underfoot(state) {
        screens::shop(state)
    } else {
        Next::Act(Action::PickUp)
    }
}

fn has_trade_underfoot(view: View) -> bool {
    view.stock().is_some() || !view.offers().is_empty()
}

pub fn attempt(action: Result<Action, Stop>, state: &mut State) -> Next {
    match action {
        Ok(action) => Next::Act(action),
        Err(stop) => {
            state.say(text::stop(stop, state.view().rules()));
            Next::Stay
        }
    }
}

fn has_loot_underfoot(state: &State) -> bool {
    let view = state.view();
    view.loot()
        .any(|seen| seen.pos == view.pos() && seen.fits && !seen.discarded)
}

/// Away from the stairs, it walks to them.
pub fn stairs(role: Role, state: &mut State) -> Next {
    let action = if role == Role::StairsDown {
        Action::Descend
    } else {
        Action::Ascend
    };
    let view = state.view();
    let passable = role == Role::StairsDown || view.way_up().is_ok();
    if view.is(Condition::Levitating) && view.chart().tile(view.pos()).role == role {
        return Next::AutoTask(AutoTask::Stairs(view.pos()));
    }
    match view
        .chart()
        .find(role)
        .filter(|&stairs| stairs != view.pos() && passable)
    {
        Some(stairs) if is_pressed(state) => Next::GoTo(stairs),
        Some(stairs) => Next::AutoTask(AutoTask::Stairs(stairs)),
        None if passable && view.chart().find(role).is_none() => {
            state.say(format!(
                "You know of no stairs {} on this floor.",
                if role == Role::StairsDown {
                    "down"
                } else {
                    "up"
                }
            ));
            Next::Stay
        }
        None => Next::Act(action),
    }
}

/// Whether an enemy is too near for more than a step at a time.
fn is_pressed(state: &State) -> bool {
    matches!(
        state.memory.check_enemies(state.view()),
        Err(Stop::Enemy(_) | Stop::Unseen)
    )
}

/// Goes to a cell: all the way when it is safe, and a step at a time when it is not.
pub fn go_to(goal: Pos, state: &mut State) -> Next {
    let view = state.view();
    let is_enemy = view.targets().iter().any(|enemy| enemy.pos == goal);
    let step_by_step = is_enemy || is_pressed(state) || autopilot::can_find_the_way(view).is_err();
    if state.run().is_over() {
        Next::Command(GameCommand::Wait)
    } else if goal == view.pos() {
        Next::Command(what_to_do_here(state))
    } else if let Some(dir) = view
        .pos()
        .toward(goal)
        .filter(|_| goal.distance(view.pos()) == 1)
    {
        step(dir, state)
    } else if step_by_step {
        let (view, memory) = state.pilot();
        attempt(autopilot::approach(view, goal, memory), state)
    } else {
        Next::AutoTask(AutoTask::Travel(goal))
    }
}

fn what_to_do_here(state: &State) -> GameCommand {
    let view = state.view();
    let hero = state.view().hero();
    match view.chart().tile(hero.pos).role {
        _ if has_loot_underfoot(state) || has_trade_underfoot(view) => GameCommand::PickUp,
        Role::StairsDown => GameCommand::Descend,
        Role::StairsUp if view.way_up().is_ok() => GameCommand::Ascend,
        _ if hero.hp < hero.max_hp && view.enemies().is_empty() => GameCommand::Rest,
        _ => GameCommand::Wait,
    }
}
