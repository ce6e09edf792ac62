//! A monster's single steps.

use super::paths::{self, Gait};
use crate::game::effects::{Target, abilities};
use crate::game::time::ACTION_ENERGY;
use crate::game::{Event, Game, ground, senses};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Flags, MonsterKind, Trait, Trigger};
use crate::world::{ActorId, Loot, Mood};

/// One step in this many, a wanderer turns for no reason.
const WHIM: usize = 8;
/// A follower that is farther than this from its leader catches up.
const STRAGGLING: i32 = 3;

pub fn is_warded(game: &Game, pos: Pos) -> bool {
    game.level.loot_at(pos).any(
        |placed| matches!(placed.loot, Loot::Item(item) if game.rules.items[&item.kind].scares),
    )
}

/// Whether it could go there, and would.
pub fn can_enter(game: &Game, gait: Gait, pos: Pos) -> bool {
    gait.allows(game.level.map.flags(pos)) && game.actor_at(pos).is_none() && !is_warded(game, pos)
}

pub fn step(game: &mut Game, id: ActorId, kind: &MonsterKind, dir: Option<Dir>) {
    if let Some(dir) =
        dir.filter(|&dir| can_enter(game, Gait::of(game, id), game.body(id).pos.step(dir)))
    {
        walk(game, id, kind, dir);
    }
}

/// A step into anything that it can physically enter.
pub fn blunder(game: &mut Game, id: ActorId, kind: &MonsterKind, dir: Dir) {
    if can_enter(
        game,
        Gait::of(game, id).heedless(),
        game.body(id).pos.step(dir),
    ) {
        walk(game, id, kind, dir);
    }
}

fn walk(game: &mut Game, id: ActorId, kind: &MonsterKind, dir: Dir) {
    let monster = &mut game.level.monsters[id];
    if kind.has(Trait::Stationary) || monster.body.is(Condition::Stuck) {
        return;
    }
    let from = monster.body.pos;
    let to = monster.body.pos.step(dir);
    monster.heading = dir;
    ground::enter_cell(game, id, to);
    if !game.body(id).is_alive() {
        return;
    }
    if ground::slows(game, id) {
        game.body_mut(id).energy -= ACTION_ENERGY;
    }
    if kind.has(Trait::Greedy) && !game.level.monsters[id].is_ally() {
        let gold: Vec<Loot> = game
            .level
            .loot
            .extract_if(.., |it| it.pos == to && it.loot.is_gold())
            .map(|it| it.loot)
            .collect();
        if !gold.is_empty() {
            game.level.monsters[id].loot.extend(gold);
            senses::tell_of(game, id, Event::TookGold);
        }
    }
    abilities::trigger(game, id, Trigger::Step, Target::Cell(from));
}

/// Steps out of fire or gas. Returns whether it did.
pub fn escape_harm(game: &mut Game, id: ActorId, kind: &MonsterKind) -> bool {
    let pos = game.body(id).pos;
    let map = &game.level.map;
    if !map.has(pos, Flags::HOT | Flags::FUMES)
        || kind.has(Trait::Stationary)
        || game.body(id).is(Condition::Stuck)
    {
        return false;
    }
    let gait = Gait::of(game, id);
    let is_clear =
        |dir: &Dir| !gait.minds(map.flags(pos.step(*dir))) && can_enter(game, gait, pos.step(*dir));
    let hunts = game.level.monsters[id].mood == Mood::Hunting;
    let detour = |dir: &Dir| {
        if hunts {
            pos.step(*dir).distance_squared(game.hero.body.pos)
        } else {
            0
        }
    };
    let way_out = Dir::ALL
        .into_iter()
        .filter(is_clear)
        .min_by_key(detour)
        .filter(|_| gait.minds(map.flags(pos)));
    step(game, id, kind, way_out);
    way_out.is_some()
}

/// With nobody to fight: after its leader, after gold, or anywhere.
pub fn roam(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let monster = &game.level.monsters[id];
    let leader = monster
        .leader
        .and_then(|leader| game.level.monsters.living(leader))
        .map(|leader| leader.body.pos);
    let dir = match leader.filter(|leader| leader.distance(monster.body.pos) > STRAGGLING) {
        Some(leader) => paths::step_towards(game, id, leader, 4 * STRAGGLING),
        None => to_gold(game, id, kind),
    };
    let dir = dir.or_else(|| at_random(game, id));
    step(game, id, kind, dir);
}

/// A greedy monster goes for gold that is near, and nearer than the hero.
pub fn to_gold(game: &mut Game, id: ActorId, kind: &MonsterKind) -> Option<Dir> {
    if !kind.has(Trait::Greedy) {
        return None;
    }
    let pos = game.body(id).pos;
    let limit = game
        .rules
        .ai
        .notice_radius
        .min(pos.distance(game.hero.body.pos) - 1);
    let gold = game
        .level
        .loot
        .iter()
        .filter(|placed| placed.loot.is_gold())
        .map(|placed| placed.pos);
    let goal = gold
        .filter(|&gold| (1..=limit).contains(&gold.distance(pos)))
        .min_by_key(|gold| gold.distance(pos))?;
    paths::step_towards(game, id, goal, limit)
}

pub fn away_from(game: &Game, id: ActorId, threat: Pos) -> Option<Dir> {
    let pos = game.body(id).pos;
    let gait = Gait::of(game, id);
    let gap = |dir: &Dir| pos.step(*dir).distance_squared(threat);
    let is_farther = |dir: &Dir| {
        gap(dir) > pos.distance_squared(threat) && can_enter(game, gait, pos.step(*dir))
    };
    Dir::ALL.into_iter().filter(is_farther).max_by_key(gap)
}

/// Keeps going, and turns back only at a dead end, so that wanderers get somewhere.
pub fn at_random(game: &mut Game, id: ActorId) -> Option<Dir> {
    let monster = &game.level.monsters[id];
    let gait = Gait::of(game, id);
    let pos = monster.body.pos;
    let heading = monster.heading;
    let map = &game.level.map;
    let is_inviting =
        |dir: Dir| gait.allows(map.flags(pos.step(dir))) && !gait.minds(map.flags(pos.step(dir)));
    if game.rng.below(WHIM) != 0 && is_inviting(heading) && can_enter(game, gait, pos.step(heading))
    {
        return Some(heading);
    }
    let is_onward =
        |dir: Dir| dir.delta().0 * heading.delta().0 + dir.delta().1 * heading.delta().1 >= 0;
    let weight = |dir: Dir| match is_inviting(dir) {
        false => 0,
        true if is_onward(dir) => 50,
        true => 1,
    };
    let choices = Dir::ALL.map(|dir| (dir, weight(dir)));
    game.rng.weighted(choices.into_iter())
}
