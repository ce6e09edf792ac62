//! The data of a game in progress, with its simplest accessors.

mod blame;
mod chain;
mod paths;
mod pursuit;
mod rehearsal;
mod saved;
mod setup;
mod vision;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use blame::{Blame, Culprits};
pub use chain::EffectChain;
pub use paths::{MovementProfile, PathCache, Routing};
pub use pursuit::Pursuit;
pub use rehearsal::{Harm, Luck, Rehearsal, Wasted};
pub use setup::Setup;
pub use vision::{Vision, VisionKey};

use super::event::{Event, Events, Outcome};
use super::tally::Tally;
use super::wound_log::LoggedWound;
use crate::grid::Pos;
use crate::rng::Rng;
use crate::rules::{Id, MonsterKind, Rules};
use crate::world::{ActorId, Creature, Hero, Knowledge, Level, Monster};

pub const HERO: ActorId = ActorId::HERO;

/// The energy that one action takes. A creature of normal speed gains this much each turn.
pub const ACTION_ENERGY: i32 = 100;

// This declares `pub struct Game` with the fields of both lists, and `pub struct Saved` with those of
// the first. A new saved field also needs its stored form in `store/state/`; the compiler asks for it.
saved::declare_game! {
    saved {
        rules: Arc<Rules>,
        setup: Setup,
        rng: Rng,
        turn: u64,
        hero: Hero,
        knowledge: Knowledge,
        /// The floor that the hero is on.
        level: Level,
        /// The other floors, frozen while the hero is away. They are shared, so that copying a game for
        /// a snapshot copies none of them.
        away: BTreeMap<u32, Arc<Level>>,
        /// How often each floor has been generated.
        visits: BTreeMap<u32, u32>,
        /// Monsters that fell to a deeper floor, each with that depth. They land when the hero gets there.
        fallen: Vec<(u32, Monster)>,
        /// Turns until the next wandering monster arrives; 0 means never.
        turns_to_wanderer: u32,
        /// Turns until the pursuer arrives; 0 means that it is here already, or is not coming.
        turns_to_pursuer: u32,
        pursuit: Pursuit,
        blame: Blame,
        outcome: Option<Outcome>,
        /// Whether the run may enter the score table. Cheats and changed rules end that.
        ranked: bool,
        tally: Tally,
    }
    not_saved {
        vision: Vision,
        paths: PathCache,
        chain: EffectChain,
        /// What the hero has perceived during the current action.
        events: Events,
        /// The wounds of the current action, or of the last one once it is over.
        wounds: Vec<LoggedWound>,
        /// The terrain that acted on the hero in the last turn. Only warnings depend on it.
        terrain_suffered: Vec<Id>,
        /// The hero is about to drop to the next floor. The floor is swapped only once no loop is
        /// running over its monsters.
        falling: bool,
        /// Set only in the copy of a game on which a forecast is being made.
        rehearsal: Option<Rehearsal>,
    }
}

impl Saved {
    /// Returns a game at turn 0, in which nothing has been learnt, visited or counted.
    pub fn new(rules: Arc<Rules>, setup: Setup, rng: Rng, hero: Hero, level: Level) -> Self {
        Self {
            ranked: !setup.wizard,
            rules,
            setup,
            rng,
            hero,
            level,
            turn: 0,
            knowledge: Knowledge::default(),
            away: BTreeMap::new(),
            visits: BTreeMap::new(),
            fallen: Vec::new(),
            turns_to_wanderer: 0,
            turns_to_pursuer: 0,
            pursuit: Pursuit::default(),
            blame: Blame::default(),
            outcome: None,
            tally: Tally::default(),
        }
    }
}

impl Game {
    /// Returns every wound of the last action, even those that the hero knows nothing of.
    pub fn last_wounds(&self) -> &[LoggedWound] {
        &self.wounds
    }

    /// Returns a handle to the rules that does not borrow the game, so that the game can be changed
    /// while they are read.
    pub(super) fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    pub(super) fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    pub(super) fn body(&self, actor: ActorId) -> &Creature {
        if actor == HERO {
            &self.hero.body
        } else {
            &self.level.monsters[actor].body
        }
    }

    pub(super) fn body_mut(&mut self, actor: ActorId) -> &mut Creature {
        if actor == HERO {
            &mut self.hero.body
        } else {
            &mut self.level.monsters[actor].body
        }
    }

    pub(super) fn pos_of(&self, actor: ActorId) -> Pos {
        self.body(actor).pos
    }

    pub(super) fn is_alive(&self, actor: ActorId) -> bool {
        self.body(actor).is_alive()
    }

    /// Returns the monster that `actor` is, or `None` for the hero.
    pub(super) fn monster(&self, actor: ActorId) -> Option<&Monster> {
        if actor == HERO {
            None
        } else {
            Some(&self.level.monsters[actor])
        }
    }

    /// Returns the kind of monster that `actor` is, or `None` for the hero.
    pub(super) fn monster_kind(&self, actor: ActorId) -> Option<&MonsterKind> {
        let monster = self.monster(actor)?;
        Some(&self.rules.monsters[&monster.kind])
    }

    /// Lists this floor's monsters, without those that died during the current action.
    pub(super) fn living_monsters(&self) -> impl Iterator<Item = &Monster> {
        let monsters = self.level.monsters.iter();
        monsters.filter(|monster| monster.body.is_alive())
    }

    pub(super) fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        if pos == self.hero.body.pos {
            Some(HERO)
        } else {
            self.level.monsters.at(pos)
        }
    }

    /// Whether `pos` can be entered and has nobody on it.
    pub(super) fn is_vacant(&self, pos: Pos) -> bool {
        self.level.is_open(pos) && self.actor_at(pos).is_none()
    }

    /// Adds an event to those that the current action returns.
    pub(super) fn report(&mut self, event: Event) {
        // The end of the run stays the last event, whatever else the same action still sets off.
        if let Some(Event::Ended(_)) = self.events.last() {
            self.events.insert(self.events.len() - 1, event);
        } else {
            self.events.push(event);
        }
    }

    /// Ends the run, unless it has ended already.
    pub(super) fn finish(&mut self, outcome: Outcome) {
        if !self.is_over() {
            self.outcome = Some(outcome);
            self.report(Event::Ended(outcome));
        }
    }
}
