//! Chooses one action at a time while an enemy is in view.

use super::memory::AutopilotMemory;
use super::route::Route;
use super::task::StopReason;
use crate::game::{Action, SeenMonster, View};
use crate::grid::{Dir, Pos};

/// An enemy that is not caught in this many steps is taken to be running as fast as the hero.
const MAX_CHASE_STEPS: u32 = 30;
/// After one chase is given up, the next enemy is still chased for at least this many steps.
const MIN_CHASE_STEPS: u32 = 10;

/// Attacks the weakest enemy in reach. If there is none, it steps towards the nearest enemy, or
/// towards where one was last seen.
pub fn fight(view: View, memory: &mut AutopilotMemory) -> Result<Action, StopReason> {
    let enemies = view.targets();
    if let Some(dir) = attack_direction(view, &enemies, memory) {
        return Ok(Action::Move(dir));
    }
    match chase(view, &enemies, memory) {
        Some(action) => Ok(action),
        None if enemies.is_empty() => Err(StopReason::NoEnemy),
        None => Err(StopReason::EnemyOutOfReach),
    }
}

/// Returns a direction in which a step would be an attack.
fn attack_direction(view: View, enemies: &[SeenMonster], memory: &AutopilotMemory) -> Option<Dir> {
    let hero = view.pos();
    let weakest_adjacent = enemies
        .iter()
        .filter(|enemy| enemy.pos.distance(hero) == 1)
        .min_by_key(|enemy| enemy.health_percent);
    if let Some(enemy) = weakest_adjacent {
        return hero.toward(enemy.pos);
    }

    // If the unseen enemy has left, the attack becomes a step, so the cell has to be safe.
    if let Some(pos) = memory.unseen_enemy()
        && view.is_safe_ground(pos)
        && let Some(dir) = hero.toward(pos)
    {
        return Some(dir);
    }

    // Some weapons strike an enemy that is a few cells ahead.
    Dir::ALL
        .into_iter()
        .find(|&dir| view.strikes_ahead(dir) && view.is_safe_ground(hero.step(dir)))
}

/// Steps after the nearest enemy that has not been given up on. It gives up on the enemy's kind
/// when there is no way to it or the chase has taken too long.
fn chase(view: View, enemies: &[SeenMonster], memory: &mut AutopilotMemory) -> Option<Action> {
    let nearest = enemies
        .iter()
        .find(|enemy| !memory.elusive_kinds.contains(&enemy.kind));
    let target = match nearest {
        Some(enemy) => {
            memory.chased_kind = Some(enemy.kind);
            enemy.pos
        }
        None => memory.last_seen?,
    };

    memory.chase_steps += 1;
    if memory.chase_steps <= MAX_CHASE_STEPS
        && let Ok(action) = approach(view, target, memory)
    {
        return Some(action);
    }

    if let Some(kind) = memory.chased_kind.take() {
        memory.elusive_kinds.push(kind);
    }
    memory.last_seen = None;
    memory.chase_steps = memory.chase_steps.min(MAX_CHASE_STEPS - MIN_CHASE_STEPS);
    None
}

/// Takes one step towards `goal`, over safe ground.
pub fn approach(view: View, goal: Pos, memory: &AutopilotMemory) -> Result<Action, StopReason> {
    let dir = Route::default().travel(view, goal)?;
    Ok(memory.step(view, dir))
}
