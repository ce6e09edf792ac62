//! Steps, stairs and rest.

use crate::app::mode::Next;
use crate::app::screens;
use crate::app::state::State;
use crate::autopilot::{self, Errand, Stop};
use crate::game::Action;
use crate::grid::{Dir, Pos};
use crate::input::GameCommand;
use crate::rules::Condition;
use crate::rules::Role;
use crate::text;
use crate::world::Stomach;

pub fn step(dir: Dir, state: &mut State) -> Next {
    let (view, to) = (state.view(), state.view().pos().step(dir));
    let is_attack = view.monsters().iter().any(|monster| monster.pos == to);
    let is_trap = view.knows_trap_at(to) && !is_attack && !view.is(Condition::Levitating);
    if is_trap && !state.cautions.overridden_after_pause(GameCommand::Move(dir), state.now) {
        state.warn("That is a trap. Pause, then step there again to go on.");
        return Next::Stay;
    }
    Next::Act(Action::Move(dir))
}

pub fn rest(state: &mut State) -> Next {
    let stomach = state.view().hero().stomach;
    if !matches!(stomach, Stomach::Fed | Stomach::Hungry) && !state.cautions.overridden(GameCommand::Rest, state.now) {
        let again = state.again(GameCommand::Rest);
        state.warn(format!("You are {} from hunger. Eat, or {again} to rest anyway.", text::names::stomach(stomach)));
        return Next::Stay;
    }
    Next::Errand(Errand::Rest)
}

pub fn pick_up(state: &mut State) -> Next {
    if state.view().stock().is_some() && !has_loot_underfoot(state) {
        screens::shop(state)
    } else {
        Next::Act(Action::PickUp)
    }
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
    view.loot().any(|seen| seen.pos == view.pos() && seen.fits && !seen.discarded)
}

/// Away from the stairs, it walks to them.
pub fn stairs(tile: Role, state: &mut State) -> Next {
    let action = if tile == Role::StairsDown { Action::Descend } else { Action::Ascend };
    let view = state.view();
    let passable = tile == Role::StairsDown || view.way_up().is_ok();
    match view.chart().find(tile).filter(|&stairs| stairs != view.pos() && passable) {
        Some(stairs) => Next::Errand(Errand::Travel(stairs)),
        None => Next::Act(action),
    }
}

/// Goes to a cell: all the way when it is safe, and a step at a time when it is not.
pub fn go_to(goal: Pos, state: &mut State) -> Next {
    let view = state.view();
    let step_by_step = !view.enemies().is_empty() || autopilot::can_find_the_way(view).is_err();
    if state.run().is_over() {
        Next::Command(GameCommand::Wait)
    } else if goal == view.pos() {
        Next::Command(what_to_do_here(state))
    } else if let Some(dir) = view.pos().toward(goal).filter(|_| goal.distance(view.pos()) == 1) {
        step(dir, state)
    } else if step_by_step {
        attempt(autopilot::approach(view, goal), state)
    } else {
        Next::Errand(Errand::Travel(goal))
    }
}

fn what_to_do_here(state: &State) -> GameCommand {
    let (view, hero) = (state.view(), state.view().hero());
    match view.chart().tile(hero.pos).role {
        _ if has_loot_underfoot(state) => GameCommand::PickUp,
        Role::Stall => GameCommand::PickUp,
        Role::StairsDown => GameCommand::Descend,
        Role::StairsUp if view.way_up().is_ok() => GameCommand::Ascend,
        _ if hero.hp < hero.max_hp && view.enemies().is_empty() => GameCommand::Rest,
        _ => GameCommand::Wait,
    }
}
