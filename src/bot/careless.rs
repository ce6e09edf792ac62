//! The weakest bot, which shows how far a player gets without thinking.

use super::inventory;
use super::navigator::{Navigator, step_or_attack};
use crate::game::{Action, View};
use crate::world::Mood;

#[derive(Clone, Debug, Default)]
pub struct CarelessBot {
    navigator: Navigator,
}

impl CarelessBot {
    pub fn next(&mut self, view: View) -> Option<Action> {
        let hero = view.hero();
        let attacker = view
            .enemies()
            .into_iter()
            .find(|enemy| enemy.mood == Mood::Hunting && enemy.pos.distance(hero.pos) == 1);
        if let Some(attacker) = attacker {
            return step_or_attack(view, attacker.pos);
        }
        inventory::eat_if_hungry(view, &hero).or_else(|| self.navigator.head_for_exit(view, &hero))
    }
}
