//! The commands for steps, doors, stairs, resting and picking up, and clicks on the map.

use crate::app::caution::Permission;
use crate::app::mode::Next;
use crate::app::modes::{Cursor, CursorPurpose};
use crate::app::screens;
use crate::app::state::State;
use crate::autopilot::{self, AutoTask, StopReason};
use crate::game::{Action, View};
use crate::grid::{Dir, Pos};
use crate::input::GameCommand;
use crate::rules::{Condition, TerrainRole};
use crate::text;
use crate::world::HungerLevel;

/// Which stairs the player wants to take.
#[derive(Clone, Copy, PartialEq)]
pub enum Stairs {
    Up,
    Down,
}

/// Takes a step or strikes a blow.
pub fn step(dir: Dir, state: &mut State) -> Next {
    let (view, memory) = state.view_and_memory();
    Next::Act(memory.step(view, dir))
}

/// Closes the door beside the hero, and asks which if there are several.
pub fn close_door(state: &mut State) -> Next {
    match state.view().closable_doors()[..] {
        // With no door here, the game refuses any direction, and its refusal gives the message.
        [] => Next::Act(Action::Close(Dir::Up)),
        [only] => Next::Act(Action::Close(only)),
        _ => Cursor::open(CursorPurpose::CloseDoor, state),
    }
}

/// Rests until healed. It warns first if the hero is weak from hunger, or worse.
pub fn rest(state: &mut State) -> Next {
    let hunger = state.view().hero().hunger;
    let is_starving = !matches!(hunger, HungerLevel::Fed | HungerLevel::Hungry);
    let cautions = &mut state.controls.cautions;
    if is_starving && cautions.ask(GameCommand::Rest, state.now) == Permission::Refused {
        state.warn(format!(
            "You are {} from hunger. Eat, or {} to rest anyway.",
            text::names::hunger(hunger),
            state.how_to_insist(GameCommand::Rest)
        ));
        return Next::Stay;
    }
    Next::AutoTask(AutoTask::Rest)
}

/// Picks up what lies underfoot, or else opens the stall or shrine there.
pub fn pick_up(state: &mut State) -> Next {
    let view = state.view();
    let needs_confirming = view
        .loot()
        .find(|seen| seen.pos == view.pos() && seen.needs_pick_up);
    if let Some(seen) = needs_confirming {
        screens::ask_to_take(&seen, view)
    } else if has_shop_underfoot(view) && !has_loot_underfoot(view) {
        screens::shop(state)
    } else {
        Next::Act(Action::PickUp)
    }
}

fn has_shop_underfoot(view: View) -> bool {
    view.stock().is_some() || !view.offers().is_empty()
}

/// Whether the hero stands on something that fits in the pack, and that was not dropped there.
fn has_loot_underfoot(view: View) -> bool {
    view.loot()
        .any(|seen| seen.pos == view.pos() && seen.fits && !seen.discarded)
}

/// Takes the action that the autopilot has chosen, or says why it has none.
pub fn act_or_explain(action: Result<Action, StopReason>, state: &mut State) -> Next {
    match action {
        Ok(action) => Next::Act(action),
        Err(stop) => {
            state.say(state.stop_message(stop));
            Next::Stay
        }
    }
}

/// Takes the stairs, or walks to them if the hero is elsewhere.
pub fn take_stairs(stairs: Stairs, state: &mut State) -> Next {
    let (role, action, direction) = match stairs {
        Stairs::Down => (TerrainRole::StairsDown, Action::Descend, "down"),
        Stairs::Up => (TerrainRole::StairsUp, Action::Ascend, "up"),
    };
    let view = state.view();

    // The autopilot waits until a floating hero has landed.
    if view.is(Condition::Levitating) && view.known_map().tile(view.pos()).role == role {
        return Next::AutoTask(AutoTask::Stairs(view.pos()));
    }
    // If the way up is barred, the game refuses, and its refusal gives the message.
    if stairs == Stairs::Up && view.check_way_up().is_err() {
        return Next::Act(action);
    }
    if view.known_map().tile(view.pos()).role == role {
        return Next::Act(action);
    }
    if stairs == Stairs::Down && view.known_exits().len() > 1 {
        return screens::choose_stairs(state, walk_to_stairs);
    }
    let Some(pos) = view.known_map().find_landmark(role) else {
        state.say(format!("You know of no stairs {direction} on this floor."));
        return Next::Stay;
    };

    walk_to_stairs(pos, state)
}

fn walk_to_stairs(pos: Pos, state: &mut State) -> Next {
    if is_enemy_too_near(state) {
        Next::GoTo(pos)
    } else {
        Next::AutoTask(AutoTask::Stairs(pos))
    }
}

/// Whether an enemy is so near that the hero should take only one step at a time.
fn is_enemy_too_near(state: &State) -> bool {
    matches!(
        state.controls.memory.check_enemies(state.view()),
        Err(StopReason::Enemy(_) | StopReason::UnseenEnemy)
    )
}

/// Goes to a cell: all the way when that is safe, and one step when it is not.
pub fn go_to(goal: Pos, state: &mut State) -> Next {
    if state.run().is_over() {
        // Any command that needs a run will say that this one is over.
        return Next::Command(GameCommand::Wait);
    }
    let view = state.view();
    if goal == view.pos() {
        return Next::Command(command_for_own_cell(view));
    }
    if goal.distance(view.pos()) == 1
        && let Some(dir) = view.pos().toward(goal)
    {
        return step(dir, state);
    }

    let is_goal_an_enemy = view.targets().iter().any(|enemy| enemy.pos == goal);
    if is_goal_an_enemy || is_enemy_too_near(state) || autopilot::check_can_navigate(view).is_err()
    {
        let (view, memory) = state.view_and_memory();
        let action = autopilot::approach(view, goal, memory);
        // The player has asked to go somewhere, and not to fight.
        if !is_goal_an_enemy && action.as_ref().is_ok_and(|action| is_attack(view, action)) {
            state.say("An enemy is in the way.");
            return Next::Stay;
        }
        let is_cut_short = action.is_ok() && !is_goal_an_enemy;
        let next = act_or_explain(action, state);
        // A listener cannot see how far the hero has got.
        if is_cut_short && state.is_spoken() {
            state.say("One step only: it is not safe to travel.");
        }
        return next;
    }
    Next::AutoTask(AutoTask::Travel(goal))
}

fn is_attack(view: View, action: &Action) -> bool {
    matches!(action, Action::Move(_) | Action::Walk(..)) && !view.forecast(action).struck.is_empty()
}

/// Returns what a click on the hero means.
fn command_for_own_cell(view: View) -> GameCommand {
    let hero = view.hero();
    let role = view.known_map().tile(hero.pos).role;
    if has_loot_underfoot(view) || has_shop_underfoot(view) {
        GameCommand::PickUp
    } else if role == TerrainRole::StairsDown {
        GameCommand::Descend
    } else if role == TerrainRole::StairsUp && view.check_way_up().is_ok() {
        GameCommand::Ascend
    } else if hero.hp < hero.max_hp && view.enemies().is_empty() {
        GameCommand::Rest
    } else {
        GameCommand::Wait
    }
}
