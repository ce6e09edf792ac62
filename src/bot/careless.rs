//! The baseline: how far one gets without thinking.

use super::chores;
use super::walker::{Walker, step_at};
use crate::game::{Action, View};
use crate::world::Mood;

#[derive(Clone, Debug, Default)]
pub struct Careless {
    walker: Walker,
}

impl Careless {
    pub fn next(&mut self, view: View) -> Option<Action> {
        let enemies = view.enemies();
        let attacker = enemies
            .iter()
            .find(|enemy| enemy.mood == Mood::Hunting && enemy.pos.distance(view.pos()) == 1);
        attacker
            .and_then(|enemy| step_at(view, enemy.pos))
            .or_else(|| chores::eat(view, &view.hero()))
            .or_else(|| self.walker.onward(view, &view.hero()))
    }
}
