//! Chooses one action at a time while an enemy is in view.

use super::memory::AutopilotMemory;
use super::route::{self, Route};
use super::task::StopReason;
use crate::game::{Action, SeenMonster, View};
use crate::grid::{Dir, Pos};

/// An enemy that is not caught in this many steps is taken to be running as fast as the hero.
const MAX_CHASE_STEPS: u32 = 30;
/// After one chase is given up, the next enemy is still chased for at least this many steps.
const MIN_CHASE_STEPS: u32 = 10;

/// Attacks the weakest enemy in reach. If there is none, it steps towards the nearest enemy, or
/// towards where one was last seen. It leaves alone an enemy that nothing can harm.
pub fn fight(view: View, memory: &mut AutopilotMemory) -> Result<Action, StopReason> {
    let (enemies, unharmable): (Vec<SeenMonster>, Vec<SeenMonster>) = view
        .targets()
        .into_iter()
        .partition(|enemy| view.can_be_harmed(enemy));
    if let Some(dir) = attack_direction(view, &enemies, memory) {
        return Ok(Action::Move(dir));
    }
    if let Some(action) = chase(view, &enemies, memory) {
        return Ok(action);
    }
    if !enemies.is_empty() {
        Err(StopReason::EnemyOutOfReach)
    } else if let Some(enemy) = unharmable.first() {
        Err(StopReason::EnemyCannotBeHarmed(enemy.kind))
    } else {
        Err(StopReason::NoEnemy)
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
    Dir::ALL.into_iter().find(|&dir| {
        view.strikes_ahead(dir)
            && view.is_safe_ground(hero.step(dir))
            && view.forecast(&Action::Move(dir)).futility.is_none()
    })
}

/// Steps after the nearest enemy that can be reached. It gives up on one whose chase takes too long.
fn chase(view: View, enemies: &[SeenMonster], memory: &mut AutopilotMemory) -> Option<Action> {
    let worth_chasing = |enemy: &&SeenMonster| !memory.has_given_up_on(enemy, view);
    let mut candidates = enemies.iter().filter(worth_chasing);
    let nearest = candidates.clone().next();
    // With no way to any of them, the hero gets as near as possible, which may show a way.
    let reachable = candidates.find(|enemy| route::can_walk_safely_up_to(view, enemy.pos));
    let target = match reachable.or(nearest) {
        Some(enemy) => {
            memory.chased = Some(enemy.id);
            enemy.pos
        }
        None => memory.last_seen()?,
    };

    memory.chase_steps += 1;
    if memory.chase_steps <= MAX_CHASE_STEPS
        && let Ok(action) = approach(view, target, memory)
    {
        return Some(action);
    }

    if let Some(enemy) = memory.chased.take() {
        if memory.chase_steps > MAX_CHASE_STEPS {
            memory.too_quick.push(enemy);
        } else {
            memory.cut_off.push(enemy);
        }
    }
    memory.lost_enemy = None;
    memory.chase_steps = memory.chase_steps.min(MAX_CHASE_STEPS - MIN_CHASE_STEPS);
    None
}

/// Takes one step towards `goal`, over safe ground.
pub fn approach(view: View, goal: Pos, memory: &AutopilotMemory) -> Result<Action, StopReason> {
    let dir = Route::default().travel(view, goal)?;
    Ok(memory.step(view, dir))
}
