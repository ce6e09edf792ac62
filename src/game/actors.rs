//! What is asked of any actor, hero or monster.

use super::{Cause, Game};
use crate::grid::{Dir, DistanceMap, Pos, Reach};
use crate::rng::Rng;
use crate::rules::{Condition, Faction, Flags, MonsterKind, Rules, Trait};
use crate::world::{ActorId, Creature, Monster, Mood};

pub const HERO: ActorId = ActorId::HERO;

impl Game {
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

    /// `None` for the hero.
    pub(super) fn monster(&self, actor: ActorId) -> Option<&Monster> {
        (actor != HERO).then(|| &self.level.monsters[actor])
    }

    pub(super) fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        if pos == self.hero.body.pos {
            Some(HERO)
        } else {
            self.level.monsters.at(pos)
        }
    }

    /// Open ground with nobody on it.
    pub(super) fn is_vacant(&self, pos: Pos) -> bool {
        self.level.is_open(pos) && self.actor_at(pos).is_none()
    }
}

pub fn kind(game: &Game, actor: ActorId) -> Option<&MonsterKind> {
    game.monster(actor)
        .map(|monster| &game.rules.monsters[&monster.kind])
}

pub fn side(game: &Game, actor: ActorId) -> Faction {
    game.monster(actor).map_or(Faction::Hero, Monster::side)
}

pub fn are_foes(game: &Game, one: ActorId, other: ActorId) -> bool {
    let is_captive = |actor: ActorId| {
        game.monster(actor)
            .is_some_and(|monster| monster.mood == Mood::Captive)
    };
    side(game, one) != side(game, other) && !is_captive(one) && !is_captive(other)
}

pub fn foes_beside(game: &Game, actor: ActorId) -> impl Iterator<Item = ActorId> {
    let beside = game
        .body(actor)
        .pos
        .ring()
        .into_iter()
        .filter_map(|pos| game.actor_at(pos));
    beside.filter(move |&other| are_foes(game, actor, other))
}

/// What the end screen names, if this actor's blow kills.
pub fn cause(game: &Game, actor: ActorId) -> Cause {
    game.monster(actor)
        .map_or(Cause::Hero, |monster| Cause::Monster(monster.kind))
}

pub fn has_trait(monster: &Monster, wanted: Trait, rules: &Rules) -> bool {
    // Cancellation ends what is magic about a monster, not its shape or its temper.
    let is_magic = matches!(
        wanted,
        Trait::Invisible | Trait::Regenerates | Trait::Disguised
    );
    !(is_magic && monster.cancelled) && rules.monsters[&monster.kind].has(wanted)
}

/// Out of reach of the ground and of what lies on it.
pub fn is_aloft(game: &Game, actor: ActorId) -> bool {
    game.body(actor).is(Condition::Levitating)
        || kind(game, actor).is_some_and(|kind| kind.has(Trait::Flying))
}

/// The vacant and harmless cell that is nearest to `pos`, by foot.
pub fn room_near(game: &Game, pos: Pos, limit: i32) -> Option<Pos> {
    let is_free =
        |cell: Pos| game.is_vacant(cell) && !game.level.map.has(cell, Flags::HARM | Flags::DEEP);
    if is_free(pos) {
        return Some(pos);
    }
    let reach = |cell: Pos| {
        if is_free(cell) {
            Reach::Goal
        } else {
            Reach::open_if(game.level.is_open(cell))
        }
    };
    DistanceMap::default().flood(game.level.bounds(), pos, limit, reach)
}

pub fn random_dir(rng: &mut Rng) -> Dir {
    Dir::ALL[rng.below(Dir::ALL.len())]
}
