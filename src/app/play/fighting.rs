//! The commands that pick their own target.

use super::walking::act_or_explain;
use crate::app::caution::Permission;
use crate::app::mode::Next;
use crate::app::repeat::{ItemUse, RepeatableAction};
use crate::app::screens::items;
use crate::app::state::State;
use crate::autopilot::{self, StopReason};
use crate::game::{Action, View};
use crate::grid::Pos;
use crate::input::GameCommand;
use crate::world::{Mood, Slot};

/// An ambush gives up after waiting this many turns.
const MAX_AMBUSH_TURNS: usize = 20;

/// Attacks the nearest enemy, or steps toward it. It warns first if the hero is badly hurt.
pub fn fight(state: &mut State) -> Next {
    let (view, memory) = state.view_and_memory();
    let action = autopilot::fight(view, memory);
    let hp = view.hero().hp;
    if action.is_ok()
        && state.is_hp_low()
        && state.controls.cautions.ask_to_fight_at(hp, state.now) == Permission::Refused
    {
        let insist = state.how_to_insist(GameCommand::Fight);
        state.warn(format!(
            "You are badly hurt. Pause, then {insist} to fight on."
        ));
        state.controls.queue = None;
        return Next::Stay;
    }
    act_or_explain(action, state)
}

/// Waits until an enemy is adjacent, or until anything else happens.
pub fn ambush(state: &mut State) -> Next {
    let hp = state.view().hero().hp;
    let coming = count_coming_enemies(state.view());
    if is_enemy_adjacent(state.view()) {
        state.say("An enemy is next to you.");
        return Next::Stay;
    }
    if coming == 0 {
        state.say("No enemy is coming.");
        return Next::Stay;
    }

    for _ in 0..MAX_AMBUSH_TURNS {
        if let Some(danger) = state.view().danger_if_unattended(&Action::Wait) {
            return act_or_explain(Err(StopReason::Danger(danger)), state);
        }
        let events = state.act(Action::Wait).unwrap_or_default();
        let view = state.view();
        let has_something_happened = !events.is_empty()
            || is_enemy_adjacent(view)
            || view.hero().hp < hp
            || count_coming_enemies(view) != coming;
        if has_something_happened {
            return Next::Acted(events);
        }
    }
    state.say("You wait, but nothing comes.");
    Next::Stay
}

fn count_coming_enemies(view: View) -> usize {
    view.enemies()
        .iter()
        .filter(|enemy| !matches!(enemy.mood, Mood::Asleep | Mood::Fleeing))
        .count()
}

fn is_enemy_adjacent(view: View) -> bool {
    view.targets()
        .iter()
        .any(|enemy| enemy.pos.distance(view.pos()) == 1)
}

/// Fires the bow at the nearest enemy, or else throws a dart or the like.
pub fn shoot(state: &mut State) -> Next {
    let view = state.view();
    let throwing_weapon = view
        .pack()
        .find(|(_, item)| items::is_throwing_weapon(item, view))
        .map(|(slot, _)| slot);
    let Some(slot) = view.ammunition().or(throwing_weapon) else {
        state.say("You have nothing to shoot or throw.");
        return Next::Stay;
    };
    throw_at_nearest(slot, state)
}

fn throw_at_nearest(slot: Slot, state: &mut State) -> Next {
    let action = aim_at_nearest(state.view(), |pos| Action::Throw(slot, pos));
    act_or_explain(action, state)
}

/// Aims at the nearest enemy that the shot would reach and could harm. If it would reach enemies
/// but harm none, it aims at the nearest of those, so that the forecast says why.
fn aim_at_nearest(view: View, shot_at: impl Fn(Pos) -> Action) -> Result<Action, StopReason> {
    let enemies = view.targets();
    if enemies.is_empty() {
        return Err(StopReason::NoEnemy);
    }
    let mut useless_shot = None;
    for enemy in enemies {
        let shot = shot_at(enemy.pos);
        let forecast = view.forecast(&shot);
        if !forecast.struck.contains(&enemy.pos) {
            continue;
        }
        if forecast.futility.is_none() {
            return Ok(shot);
        }
        useless_shot.get_or_insert(shot);
    }
    useless_shot.ok_or(StopReason::NoShot)
}

/// Does the last repeatable action again.
pub fn repeat(state: &mut State) -> Next {
    match state.controls.last_action.clone() {
        Some(RepeatableAction::Command(command)) => Next::Command(command),
        Some(RepeatableAction::Item(last_use)) => use_item_again(last_use, state),
        None => {
            state.say("There is nothing to repeat.");
            Next::Stay
        }
    }
}

/// Uses the item again. A throw or a zap is aimed at the nearest enemy, since the last
/// target may have moved or died.
fn use_item_again(last_use: ItemUse, state: &mut State) -> Next {
    let view = state.view();
    if !last_use.has_item_left(view) {
        state.say("You have no more of those.");
        return Next::Stay;
    }
    match last_use.action {
        Action::Throw(slot, _) => throw_at_nearest(slot, state),
        Action::Zap(slot, _) if last_use.item.needs_target(view.rules()) => {
            act_or_explain(aim_at_nearest(view, |pos| Action::Zap(slot, pos)), state)
        }
        action => Next::Act(action),
    }
}
