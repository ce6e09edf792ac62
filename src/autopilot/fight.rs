//! Single steps, for when an enemy is in view.

use super::memory::Memory;
use super::route::Route;
use super::task::Stop;
use crate::game::{Action, View};
use crate::grid::{Dir, Pos};

/// An enemy that is not caught in this many steps is as fast as the hero, and running.
const MAX_CHASE: u32 = 30;

/// Attacks the weakest enemy in reach, or else steps towards the nearest, or to where it was last seen.
pub fn fight(view: View, memory: &mut Memory) -> Result<Action, Stop> {
    let hero = view.pos();
    let mut enemies = view.targets();
    let adjacent = enemies.iter().filter(|enemy| enemy.pos.distance(hero) == 1);
    let weakest = adjacent
        .min_by_key(|enemy| enemy.health_percent)
        .map(|enemy| enemy.pos);
    // If nothing is there after all, the blow is a step.
    let unseen = memory
        .unseen_enemy()
        .filter(|&pos| view.is_safe_ground(pos));
    let from_afar = || {
        Dir::ALL
            .into_iter()
            .find(|&dir| view.strikes_ahead(dir) && view.is_safe_ground(hero.step(dir)))
    };
    if let Some(dir) = weakest
        .or(unseen)
        .and_then(|pos| hero.toward(pos))
        .or_else(from_afar)
    {
        return Ok(Action::Move(dir));
    }

    let none = if enemies.is_empty() {
        Stop::NoEnemy
    } else {
        Stop::Elusive
    };
    enemies.retain(|enemy| !memory.elusive.contains(&enemy.kind));
    let quarry = enemies
        .first()
        .map(|enemy| enemy.pos)
        .or(memory.last_seen)
        .ok_or(none)?;
    memory.chased = enemies.first().map(|enemy| enemy.kind).or(memory.chased);
    memory.chase += 1;
    let step = approach(view, quarry, memory)
        .ok()
        .filter(|_| memory.chase <= MAX_CHASE);
    if step.is_none() {
        memory.elusive.extend(memory.chased.take());
        memory.last_seen = None;
        memory.chase = memory.chase.min(MAX_CHASE * 2 / 3);
    }
    step.ok_or(none)
}

/// One step towards `goal`, over safe ground.
pub fn approach(view: View, goal: Pos, memory: &Memory) -> Result<Action, Stop> {
    Route::default()
        .travel(view, goal)
        .map(|dir| memory.step(view, dir))
}
