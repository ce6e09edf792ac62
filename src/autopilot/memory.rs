//! What the autopilot keeps from one key press to the next, for as long as the hero stays on a floor.

use super::route;
use super::task::{AutoTask, Stop};
use crate::game::{Action, Event, LootView, SeenLoot, SeenMonster, View, Who};
use crate::grid::{Dir, Pos};
use crate::rules::{Class, Id, Trait};
use crate::world::Mood;

/// What struck from the dark is taken to have left after this many turns without a blow.
const UNSEEN_TURNS: u64 = 2;
/// After this many turns, where an enemy was last seen says nothing of where it is.
const TRAIL_TURNS: u64 = 15;

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The classes of item that a step leaves lying.
    pub leaves: Vec<Class>,
    depth: u32,
    nearest_enemy: Option<Pos>,
    /// The last turn on which an enemy was in view.
    enemy_turn: u64,
    pub(super) last_seen: Option<Pos>,
    unseen: Option<(Pos, u64)>,
    /// The harmless enemies that the player has chosen to go on past.
    passed: Vec<SeenMonster>,
    /// Steps taken after enemies since the last blow.
    pub(super) chase: u32,
    /// The kind that the last of them was after. The way to it may lead out of sight of it.
    pub(super) chased: Option<Id>,
    /// The kinds that could not be caught or reached.
    pub(super) elusive: Vec<Id>,
    /// The errand that would not start, and on which turn.
    pub(super) refused: Option<(AutoTask, u64)>,
}

impl Memory {
    /// Call it after every action.
    pub fn observe(&mut self, view: View, events: &[Event]) {
        if self.depth != view.depth() {
            *self = Self {
                depth: view.depth(),
                leaves: std::mem::take(&mut self.leaves),
                ..Self::default()
            };
        }
        for event in events {
            if let Event::Attacked {
                by: Who::Hero,
                target: other,
                ..
            }
            | Event::Attacked {
                by: other,
                target: Who::Hero,
                ..
            } = *event
            {
                self.chase = 0;
                self.elusive.clear();
                if other == Who::Unseen {
                    let pos = view.unseen_attacker().or(self.unseen_enemy());
                    self.unseen = pos.map(|pos| (pos, view.turn()));
                }
            }
        }
        let has_died = |who: fn(Who) -> bool| {
            events
                .iter()
                .any(|it| matches!(*it, Event::Killed(dead) if who(dead)))
        };
        let is_seen = |pos: Pos| view.monsters().iter().any(|monster| monster.pos == pos);
        self.unseen.take_if(|&mut (pos, turn)| {
            let has_left = pos.distance(view.pos()) != 1 || view.turn() > turn + UNSEEN_TURNS;
            has_left || is_seen(pos) || has_died(|who| who == Who::Unseen)
        });

        let nearest = view.targets().first().map(|enemy| enemy.pos);
        let lost = self.nearest_enemy.filter(|_| !has_died(|_| true));
        let is_fresh = nearest.is_none() && view.turn() <= self.enemy_turn + TRAIL_TURNS;
        self.last_seen = lost
            .or(self.last_seen)
            .filter(|&pos| is_fresh && pos != view.pos());
        if nearest.is_some() {
            self.enemy_turn = view.turn();
        }
        self.nearest_enemy = nearest;
    }

    /// Where the nearest enemy went out of sight.
    pub fn last_seen(&self) -> Option<Pos> {
        self.last_seen
    }

    /// The cell from which something that cannot be seen is striking.
    pub fn unseen_enemy(&self) -> Option<Pos> {
        self.unseen.map(|(pos, _)| pos)
    }

    pub fn wants(&self, seen: &SeenLoot) -> bool {
        !seen.discarded
            && !matches!(seen.loot, LootView::Item(item) if self.leaves.contains(&item.class))
    }

    /// A step that leaves lying what is not wanted.
    pub fn step(&self, view: View, dir: Dir) -> Action {
        let to = view.pos().step(dir);
        let wants_all = view
            .loot_where(move |at| at == to)
            .all(|seen| self.wants(&seen));
        if wants_all {
            Action::Move(dir)
        } else {
            Action::Walk(dir, self.leaves.clone())
        }
    }

    /// Whether the enemies that are about let an errand go on.
    pub fn check_enemies(&self, view: View) -> Result<(), Stop> {
        if self.unseen.is_some() {
            return Err(Stop::Unseen);
        }
        let mut enemies = view.enemies();
        enemies.retain(|enemy| !self.ignores(enemy, view));
        match (
            enemies.iter().find(|enemy| !is_harmless(enemy, view)),
            enemies.first(),
        ) {
            (Some(threat), _) => Err(Stop::Enemy(threat.kind)),
            (None, Some(bystander)) => Err(Stop::Bystander(bystander.kind)),
            (None, None) => Ok(()),
        }
    }

    pub(super) fn go_past_bystanders(&mut self, view: View) {
        self.passed.extend(
            view.enemies()
                .into_iter()
                .filter(|enemy| is_harmless(enemy, view)),
        );
    }

    fn ignores(&self, enemy: &SeenMonster, view: View) -> bool {
        // Another sleeper is news, but one that is awake cannot be told from the rest of its kind.
        let is_passed = |passed: &SeenMonster| {
            (passed.kind, passed.mood == Mood::Asleep) == (enemy.kind, enemy.mood == Mood::Asleep)
                && (passed.pos == enemy.pos || enemy.mood != Mood::Asleep)
        };
        // What `fight` has given up on must not stop an errand, or neither key would do anything.
        let is_out_of_reach = enemy.mood == Mood::Fleeing || self.elusive.contains(&enemy.kind);
        (is_out_of_reach && enemy.pos.distance(view.pos()) > 1)
            || (self.passed.iter().any(is_passed) && is_harmless(enemy, view))
    }
}

fn is_harmless(enemy: &SeenMonster, view: View) -> bool {
    let stays_put = view.rules().monsters[&enemy.kind]
        .traits
        .contains(&Trait::Stationary);
    let is_far = enemy.pos.distance(view.pos()) > 1;
    enemy.mood == Mood::Asleep
        || (is_far && enemy.intent.is_none() && (stays_put || !route::can_get_at(view, enemy.pos)))
}
