//! Single steps, for when an enemy is in view.

use super::{Route, Stop};
use crate::game::{Action, View};
use crate::grid::Pos;

/// Attacks the weakest adjacent enemy, or else steps towards the nearest.
pub fn fight(view: View) -> Result<Action, Stop> {
    let enemies = view.targets();
    let adjacent = enemies.iter().filter(|enemy| enemy.pos.distance(view.pos()) == 1);
    let target = adjacent.min_by_key(|enemy| enemy.health_percent).or(enemies.first());
    approach(view, target.ok_or(Stop::NoEnemy)?.pos)
}

/// One step towards `goal`, which is an attack if something stands there.
pub fn approach(view: View, goal: Pos) -> Result<Action, Stop> {
    match view.pos().toward(goal) {
        Some(dir) if view.pos().distance(goal) == 1 => Ok(Action::Move(dir)),
        _ => Route::default().travel(view, goal).map(Action::Move),
    }
}
