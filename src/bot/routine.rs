//! The middling bot, which shows how far a player gets by habit: with no retreats, no powers and
//! no use of terrain.

use super::explorer::Explorer;
use super::hero_state::is_health_below;
use super::items::{expected_healing, usable_items, use_item};
use super::navigator::{Risk, step_or_attack};
use super::progress::Progress;
use super::{harmful_ground, inventory};
use crate::game::{Action, Event, HeroView, View};
use crate::grid::Pos;
use crate::rules::{ItemKind, MonsterTrait};

/// In a fight, the bot heals when its health is below this percentage.
const HEAL_BELOW_PERCENT: i64 = 30;
/// After a fight, the bot rests while its health is below this percentage.
const REST_BELOW_PERCENT: i64 = 90;

#[derive(Clone, Debug, Default)]
pub struct RoutineBot {
    /// The floor that `explorer` is about.
    depth: u32,
    progress: Progress,
    explorer: Explorer,
}

impl RoutineBot {
    /// Chooses an action, or returns `None` to wait.
    pub fn next(&mut self, view: View, events: &[Event]) -> Option<Action> {
        let hero = view.hero();
        if view.depth() != self.depth {
            self.depth = view.depth();
            self.explorer = Explorer::default();
        }
        self.explorer.observe(events);
        self.progress.update(view, hero.has_prize);

        let enemy = nearest_enemy(view);
        let action = self
            .explorer
            .navigator
            .keep_wading(view)
            .or_else(|| take_first_perk(view))
            .or_else(|| harmful_ground::leave(view))
            .or_else(|| self.fight(view, &hero, enemy?))
            .or_else(|| inventory::eat_if_hungry(view, &hero))
            .or_else(|| inventory::manage(view, &hero));
        if action.is_some() {
            return action;
        }

        if self.progress.is_overdue(view.rules()) {
            return self.explorer.navigator.head_for_exit(view, &hero);
        }
        let is_safe_to_rest = enemy.is_none() && !hero.has_prize;
        if is_safe_to_rest && is_health_below(&hero, REST_BELOW_PERCENT) {
            return None;
        }
        self.explorer.next(view, &hero, &[])
    }

    fn fight(&mut self, view: View, hero: &HeroView, enemy: Pos) -> Option<Action> {
        if is_health_below(hero, HEAL_BELOW_PERCENT)
            && let Some(action) = heal(view, hero)
        {
            return Some(action);
        }
        if hero.pos.distance(enemy) == 1 {
            step_or_attack(view, enemy)
        } else if self.progress.is_overdue(view.rules()) {
            None
        } else {
            self.explorer
                .navigator
                .step(view, Risk::None, |pos| pos == enemy)
        }
    }
}

/// Returns where the nearest enemy is that can be killed, or else an unseen attacker.
fn nearest_enemy(view: View) -> Option<Pos> {
    let seen = view
        .targets()
        .into_iter()
        .find(|enemy| !view.rules().monsters[&enemy.kind].has(MonsterTrait::Relentless));
    seen.map(|enemy| enemy.pos).or(view.unseen_attacker())
}

fn take_first_perk(view: View) -> Option<Action> {
    view.perk_choices().first().copied().map(Action::Perk)
}

/// Uses the item that heals most.
fn heal(view: View, hero: &HeroView) -> Option<Action> {
    let missing_hp = f64::from(hero.max_hp - hero.hp);
    let restored = |kind: &ItemKind| expected_healing(kind, hero.level).min(missing_hp);
    let (slot, kind) = usable_items(view)
        .filter(|(_, kind)| restored(kind) > 0.0)
        .max_by(|(_, a), (_, b)| restored(a).total_cmp(&restored(b)))?;
    Some(use_item(slot, kind.class, hero.pos))
}
