//! The commands that pick their own target.

use super::walking::act_or_explain;
use crate::app::caution::Permission;
use crate::app::mode::Next;
use crate::app::repeat::{ItemUse, RepeatableAction};
use crate::app::screens::items;
use crate::app::state::State;
use crate::autopilot::{self, StopReason};
use crate::game::{Action, View};
use crate::grid::{Dir, Pos};
use crate::input::GameCommand;
use crate::world::{Mood, Slot};

/// An enemy that has not come up in this many turns is not going to.
const MAX_AMBUSH_TURNS: usize = 20;

/// Attacks the nearest enemy, or steps toward it. It warns first if that looks like a mistake.
pub fn fight(state: &mut State) -> Next {
    let (view, memory) = state.view_and_memory();
    let action = autopilot::fight(view, memory);
    if let Ok(Action::Move(dir) | Action::Walk(dir, _)) = action
        && let Some(warning) = fight_warning(dir, state)
    {
        let insist = state.how_to_insist(GameCommand::Fight);
        state.warn(format!("{warning}, then {insist} to fight on."));
        return Next::Stay;
    }
    act_or_explain(action, state)
}

/// Returns the warning against a step or a blow toward `dir`, unless the player has insisted.
fn fight_warning(dir: Dir, state: &mut State) -> Option<&'static str> {
    let view = state.view();
    let ahead = view.pos().step(dir);
    let is_attack = view.targets().iter().any(|enemy| enemy.pos == ahead);
    let ends_at = if is_attack { view.pos() } else { ahead };
    let ends_under_blow = view.marked_cells().contains(&ends_at);
    let hp = view.hero().hp;
    let is_hp_low = state.is_hp_low();

    let cautions = &mut state.controls.cautions;
    if ends_under_blow {
        if cautions.ask_with_pause(GameCommand::Fight, state.now) == Permission::Refused {
            return Some("A blow is coming. Step aside, or pause");
        }
    } else if is_hp_low && cautions.ask_to_fight_at(hp, state.now) == Permission::Refused {
        return Some("You are badly hurt. Pause");
    }
    None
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
    let view = state.view();
    let target = nearest_target(view, view.rules().combat.throw_range);
    act_or_explain(target.map(|pos| Action::Throw(slot, pos)), state)
}

/// Returns the cell of the nearest enemy that a missile of this range would reach.
fn nearest_target(view: View, range: i32) -> Result<Pos, StopReason> {
    let enemies = view.targets();
    if enemies.is_empty() {
        return Err(StopReason::NoEnemy);
    }
    enemies
        .iter()
        .map(|enemy| enemy.pos)
        .find(|&pos| view.flight(pos, range, false).contains(&pos))
        .ok_or(StopReason::NoShot)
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

/// What was aimed goes at the nearest enemy, since the last target may have moved or died.
fn use_item_again(last_use: ItemUse, state: &mut State) -> Next {
    let view = state.view();
    if !last_use.has_item_left(view) {
        state.say("You have no more of those.");
        return Next::Stay;
    }
    match last_use.action {
        Action::Throw(slot, _) => throw_at_nearest(slot, state),
        Action::Zap(slot, _) if last_use.item.needs_target(view.rules()) => {
            // The wand's range may be unknown, so any enemy in a clear line will do.
            let target = nearest_target(view, view.known_map().bounds().width);
            act_or_explain(target.map(|pos| Action::Zap(slot, pos)), state)
        }
        action => Next::Act(action),
    }
}
