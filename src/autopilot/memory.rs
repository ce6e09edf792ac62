//! What the autopilot remembers between key presses, for as long as the hero stays on a floor.

use super::route;
use super::task::{AutoTask, StopReason};
use crate::game::{Action, Event, LootView, MonsterIdentity, SeenLoot, SeenMonster, View, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Id, ItemClass, MonsterTrait};
use crate::world::Mood;

/// An unseen enemy is taken to have left after this many turns without an attack.
const UNSEEN_ENEMY_TURNS: u64 = 2;
/// After this many turns, where an enemy was last seen says nothing about where it is.
const LAST_SEEN_TURNS: u64 = 15;

/// An adjacent enemy that the hero cannot see, but has traded blows with.
#[derive(Clone, Copy, Debug)]
struct UnseenEnemy {
    pos: Pos,
    last_attack_turn: u64,
}

/// A task that would not start. Asking for it again on the same turn overrules the refusal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RefusedTask {
    pub task: AutoTask,
    pub turn: u64,
}

/// Remembers the enemies on this floor, and what the player has chosen to ignore.
#[derive(Clone, Debug, Default)]
pub struct AutopilotMemory {
    /// The classes of item that a step does not pick up.
    pub ignored_classes: Vec<ItemClass>,
    /// The floor that the other fields are about.
    depth: u32,
    /// The nearest enemy after the last action.
    nearest_enemy: Option<SeenMonster>,
    /// The last turn on which an enemy was in view.
    last_enemy_turn: u64,
    /// The nearest enemy as it was last seen, once it has gone out of sight.
    pub(super) lost_enemy: Option<SeenMonster>,
    unseen_enemy: Option<UnseenEnemy>,
    /// The harmless enemies that the player has chosen to walk past.
    ignored_bystanders: Vec<SeenMonster>,
    /// The steps spent chasing enemies since the last attack.
    pub(super) chase_steps: u32,
    /// The enemy being chased. It is kept because the way to an enemy may lead out of its sight.
    pub(super) chased: Option<MonsterIdentity>,
    /// The enemies that could not be caught.
    pub(super) too_quick: Vec<MonsterIdentity>,
    /// The enemies to which there was no safe way.
    pub(super) cut_off: Vec<MonsterIdentity>,
    pub(super) refused: Option<RefusedTask>,
}

impl AutopilotMemory {
    /// Updates the memory from an action's events. Call it after every action.
    pub fn observe(&mut self, view: View, events: &[Event]) {
        if self.depth != view.depth() {
            *self = Self {
                depth: view.depth(),
                ignored_classes: std::mem::take(&mut self.ignored_classes),
                ..Self::default()
            };
        }
        for opponent in events.iter().filter_map(melee_opponent) {
            self.note_melee(view, opponent);
        }
        self.forget_unseen_enemy_if_gone(view, events);
        self.track_nearest_enemy(view, events);
    }

    /// Ends any chase, because the hero has come to blows with `opponent`.
    fn note_melee(&mut self, view: View, opponent: Who) {
        self.chase_steps = 0;
        self.too_quick.clear();
        if opponent == Who::Unseen {
            let pos = view.unseen_attacker().or(self.unseen_enemy());
            self.unseen_enemy = pos.map(|pos| UnseenEnemy {
                pos,
                last_attack_turn: view.turn(),
            });
        }
    }

    fn forget_unseen_enemy_if_gone(&mut self, view: View, events: &[Event]) {
        let Some(enemy) = self.unseen_enemy else {
            return;
        };
        let is_adjacent = enemy.pos.distance(view.pos()) == 1;
        let has_gone_quiet = view.turn() > enemy.last_attack_turn + UNSEEN_ENEMY_TURNS;
        let is_now_seen = view.monsters().iter().any(|seen| seen.pos == enemy.pos);
        let has_died = events
            .iter()
            .any(|event| matches!(event, Event::Killed(Who::Unseen, _)));
        if !is_adjacent || has_gone_quiet || is_now_seen || has_died {
            self.unseen_enemy = None;
        }
    }

    /// Notes where the nearest enemy is, or where it was when it went out of sight.
    fn track_nearest_enemy(&mut self, view: View, events: &[Event]) {
        if let Some(&enemy) = view.targets().first() {
            self.nearest_enemy = Some(enemy);
            self.last_enemy_turn = view.turn();
            self.lost_enemy = None;
            return;
        }
        if let Some(enemy) = self.nearest_enemy.take() {
            self.lost_enemy = Some(enemy);
        }
        let Some(lost) = self.lost_enemy else {
            return;
        };

        let is_outdated = view.turn() > self.last_enemy_turn + LAST_SEEN_TURNS;
        let is_sensed = view.monsters().iter().any(|seen| seen.id == lost.id);
        let is_gone = events.iter().any(|event| tells_end_of(lost.kind, event));
        if is_outdated || is_sensed || is_gone || lost.pos == view.pos() {
            self.lost_enemy = None;
        }
    }

    /// Whether `fight` passes over this enemy: it was too quick, or there is still no way to it.
    pub(super) fn has_given_up_on(&self, enemy: &SeenMonster, view: View) -> bool {
        self.too_quick.contains(&enemy.id)
            || (self.cut_off.contains(&enemy.id) && !route::can_walk_safely_up_to(view, enemy.pos))
    }

    /// Returns where the nearest enemy went out of sight.
    pub fn last_seen(&self) -> Option<Pos> {
        self.lost_enemy.map(|enemy| enemy.pos)
    }

    /// Returns the cell from which an enemy that cannot be seen is attacking.
    pub fn unseen_enemy(&self) -> Option<Pos> {
        self.unseen_enemy.map(|enemy| enemy.pos)
    }

    /// Whether the player wants this loot picked up without asking.
    pub fn wants(&self, seen: &SeenLoot) -> bool {
        let is_ignored = match seen.loot {
            LootView::Item(item) => self.ignored_classes.contains(&item.class),
            _ => false,
        };
        !is_ignored && !seen.discarded && !seen.is_plainly_worse
    }

    /// Makes the action for a step that picks up only the loot that is wanted.
    pub fn step(&self, view: View, dir: Dir) -> Action {
        let to = view.pos().step(dir);
        let loot: Vec<SeenLoot> = view.loot_where(move |pos| pos == to).collect();
        if loot.iter().all(|seen| self.wants(seen)) {
            return Action::Move(dir);
        }
        let mut left_lying = self.ignored_classes.clone();
        for seen in loot {
            if let LootView::Item(item) = seen.loot
                && seen.is_plainly_worse
            {
                left_lying.push(item.class);
            }
        }
        Action::Walk(dir, left_lying)
    }

    /// Fails if an enemy is near that should stop a task.
    pub fn check_enemies(&self, view: View) -> Result<(), StopReason> {
        if self.unseen_enemy.is_some() {
            return Err(StopReason::UnseenEnemy);
        }
        let mut enemies = view.enemies();
        enemies.retain(|enemy| !self.ignores(enemy, view));
        if let Some(threat) = enemies.iter().find(|enemy| !is_harmless(enemy, view)) {
            return Err(StopReason::Enemy(threat.kind));
        }
        match enemies.first() {
            Some(bystander) => Err(StopReason::Bystander(bystander.kind)),
            None => Ok(()),
        }
    }

    /// Lets tasks go on past the harmless enemies that are now in view.
    pub(super) fn ignore_bystanders(&mut self, view: View) {
        for enemy in view.enemies() {
            if is_harmless(&enemy, view) {
                self.ignored_bystanders.push(enemy);
            }
        }
    }

    fn ignores(&self, enemy: &SeenMonster, view: View) -> bool {
        // An enemy that `fight` has given up on must not stop a task, or neither key would work.
        let is_out_of_reach = enemy.mood == Mood::Fleeing || self.has_given_up_on(enemy, view);
        if is_out_of_reach && enemy.pos.distance(view.pos()) > 1 {
            return true;
        }
        let mut bystanders = self.ignored_bystanders.iter();
        let is_unchanged = |earlier: &SeenMonster| {
            earlier.id == enemy.id && (earlier.mood == Mood::Asleep) == (enemy.mood == Mood::Asleep)
        };
        bystanders.any(is_unchanged) && is_harmless(enemy, view)
    }
}

/// Returns whom the hero attacked or was attacked by, if `event` is such an attack.
fn melee_opponent(event: &Event) -> Option<Who> {
    let Event::Attacked { by, target, .. } = *event else {
        return None;
    };
    match (by, target) {
        (Who::Hero, opponent) | (opponent, Who::Hero) => Some(opponent),
        _ => None,
    }
}

/// Whether the event says that a monster which may be of this kind has left the floor for good.
fn tells_end_of(kind: Id, event: &Event) -> bool {
    let (Event::Killed(who, _) | Event::Fell(who) | Event::Expired(who)) = *event else {
        return false;
    };
    match who {
        Who::Monster(other, _) => other == kind,
        Who::Unseen => true,
        Who::Hero => false,
    }
}

/// Whether the enemy is asleep, or has no way to get at the hero.
fn is_harmless(enemy: &SeenMonster, view: View) -> bool {
    if enemy.mood == Mood::Asleep {
        return true;
    }
    if enemy.pos.distance(view.pos()) <= 1 || enemy.intent.is_some() {
        return false;
    }
    let kind = &view.rules().monsters[&enemy.kind];
    kind.has(MonsterTrait::Stationary) || !route::can_walk_up_to(view, enemy.pos)
}
