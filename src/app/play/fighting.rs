//! The commands that pick their own target.

use super::walking::attempt;
use crate::app::mode::Next;
use crate::app::repeat::Deed;
use crate::app::screens::items;
use crate::app::state::State;
use crate::autopilot::{self, Stop};
use crate::game::{Action, SeenMonster, View};
use crate::input::GameCommand;
use crate::world::{Mood, Slot};

/// An enemy that has not come up in this many turns is not going to.
const MAX_AMBUSH_TURNS: usize = 20;

pub fn fight(state: &mut State) -> Next {
    let (view, memory) = state.pilot();
    let action = autopilot::fight(view, memory);
    let Ok(Action::Move(dir) | Action::Walk(dir, _)) = action else {
        return attempt(action, state);
    };
    let to = view.pos().step(dir);
    let ends_at = if view.targets().iter().any(|enemy| enemy.pos == to) {
        view.pos()
    } else {
        to
    };
    let is_marked = view.marked_cells().contains(&ends_at);
    let hp = view.hero().hp;
    let risk = match is_marked {
        true if !state
            .cautions
            .overridden_after_pause(GameCommand::Fight, state.now) =>
        {
            "A blow is coming. Step aside, or pause"
        }
        false if state.is_hp_low() && !state.cautions.fights_on(hp, state.now) => {
            "You are badly hurt. Pause"
        }
        _ => return attempt(action, state),
    };
    state.warn(format!(
        "{risk}, then {} to fight on.",
        state.again(GameCommand::Fight)
    ));
    Next::Stay
}

/// Waits until an enemy is adjacent, or until anything else changes the picture.
pub fn ambush(state: &mut State) -> Next {
    let coming = |view: View| {
        view.enemies()
            .iter()
            .filter(|enemy| !matches!(enemy.mood, Mood::Asleep | Mood::Fleeing))
            .count()
    };
    let is_adjacent = |view: View| {
        view.targets()
            .iter()
            .any(|enemy| enemy.pos.distance(view.pos()) == 1)
    };
    let hp = state.view().hero().hp;
    let expected = coming(state.view());
    if is_adjacent(state.view()) || expected == 0 {
        state.say(if is_adjacent(state.view()) {
            "An enemy is next to you."
        } else {
            "No enemy is coming."
        });
        return Next::Stay;
    }
    for _ in 0..MAX_AMBUSH_TURNS {
        let events = state.act(Action::Wait).unwrap_or_default();
        let view = state.view();
        if !events.is_empty()
            || is_adjacent(view)
            || view.hero().hp < hp
            || coming(view) != expected
        {
            return Next::Acted(events);
        }
    }
    state.say("You wait, but nothing comes.");
    Next::Stay
}

pub fn shoot(state: &mut State) -> Next {
    let view = state.view();
    let thrown = || {
        view.pack()
            .find(|(_, item)| items::is_for_throwing(item, view))
            .map(|(slot, _)| slot)
    };
    match view.ammunition().or_else(thrown) {
        Some(slot) => throw_at_nearest(slot, state),
        None => {
            state.say("You have nothing to shoot or throw.");
            Next::Stay
        }
    }
}

fn throw_at_nearest(slot: Slot, state: &mut State) -> Next {
    let target = nearest_in_reach(state.view(), state.view().rules().combat.throw_range);
    attempt(target.map(|enemy| Action::Throw(slot, enemy.pos)), state)
}

fn nearest_in_reach(view: View, range: i32) -> Result<SeenMonster, Stop> {
    let enemies = view.targets();
    let none = if view.targets().is_empty() {
        Stop::NoEnemy
    } else {
        Stop::NoShot
    };
    enemies
        .into_iter()
        .find(|enemy| view.flight(enemy.pos, range, false).contains(&enemy.pos))
        .ok_or(none)
}

/// What was aimed goes at the nearest enemy, since the last target has moved or died.
pub fn repeat(state: &mut State) -> Next {
    let view = state.view();
    match state.last_deed.clone() {
        Some(Deed::Command(command)) => return Next::Command(command),
        Some(Deed::Item(action, slot, was))
            if view
                .item(slot)
                .is_some_and(|item| Deed::is_same_item(&was, &item)) =>
        {
            return match action {
                Action::Throw(..) => throw_at_nearest(slot, state),
                Action::Zap(..) if was.needs_target(view.rules()) => attempt(
                    nearest_in_reach(view, view.chart().bounds().width)
                        .map(|enemy| Action::Zap(slot, enemy.pos)),
                    state,
                ),
                action => Next::Act(action),
            };
        }
        Some(Deed::Item(..)) => state.say("You have no more of those."),
        None => state.say("There is nothing to repeat."),
    }
    Next::Stay
}
