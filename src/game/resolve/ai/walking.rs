//! A monster's single steps, and where it walks when it has nobody to fight.

use super::pathfinding;
use crate::game::query::{movement, terrain};
use crate::game::resolve::changes::loot::AutoPickUp;
use crate::game::resolve::changes::report;
use crate::game::resolve::changes::source::Target;
use crate::game::resolve::effects::{abilities, motion};
use crate::game::state::ACTION_ENERGY;
use crate::game::{Event, Game};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, MonsterKind, MonsterTrait, TerrainFlags, Trigger};
use crate::world::{ActorId, Loot, Mood};

/// On one step in this many, a wandering monster picks a new direction for no reason.
const STEPS_PER_RANDOM_TURN: usize = 8;
/// How much likelier a wandering monster is to go on or sideways than to turn back.
const ONWARD_WEIGHT: u32 = 50;
/// A follower that is farther than this from its leader catches up.
const MAX_DISTANCE_TO_LEADER: i32 = 3;
/// A follower with no path this short to its leader wanders by itself.
const MAX_STEPS_TO_LEADER: i32 = 12;

/// Takes the step, if there is one and the monster is willing to enter that cell.
pub fn step(game: &mut Game, id: ActorId, kind: &MonsterKind, dir: Option<Dir>) {
    let Some(dir) = dir else {
        return;
    };
    if movement::can_enter(game, movement::profile(game, id), game.pos_of(id).step(dir)) {
        walk(game, id, kind, dir);
    }
}

/// Takes the step even if it leads into fire or a chasm.
pub fn step_blindly(game: &mut Game, id: ActorId, kind: &MonsterKind, dir: Dir) {
    let profile = movement::profile(game, id).ignoring_harm();
    if movement::can_enter(game, profile, game.pos_of(id).step(dir)) {
        walk(game, id, kind, dir);
    }
}

fn can_walk(game: &Game, id: ActorId, kind: &MonsterKind) -> bool {
    !kind.has(MonsterTrait::Stationary) && !game.body(id).is(Condition::Stuck)
}

fn walk(game: &mut Game, id: ActorId, kind: &MonsterKind, dir: Dir) {
    if !can_walk(game, id, kind) {
        return;
    }
    let from = game.pos_of(id);
    let to = from.step(dir);
    game.level.monsters[id].heading = dir;
    let is_pursuer = game.rules.climb.pursuer == Some(game.level.monsters[id].kind);
    if is_pursuer && game.level.map.has_any(to, TerrainFlags::STOPS_BEASTS) {
        // What stops beasts is a shut door, and the pursuer loses time opening one.
        let turns = game.rules.climb.pursuer_door_turns as i32;
        game.body_mut(id).energy -= turns * ACTION_ENERGY;
    }
    motion::move_to(game, id, to, AutoPickUp::Nothing);
    if !game.is_alive(id) {
        return;
    }
    // A step into deep water takes a second action.
    if terrain::is_wading(game, id) {
        game.body_mut(id).energy -= ACTION_ENERGY;
    }
    if kind.has(MonsterTrait::Greedy) && !game.level.monsters[id].is_ally() {
        take_gold(game, id, to);
    }
    abilities::trigger(game, id, Trigger::Step, Target::Cell(from));
}

fn take_gold(game: &mut Game, id: ActorId, pos: Pos) {
    let loot = &mut game.level.loot;
    let gold: Vec<Loot> = loot
        .extract_if(.., |placed| placed.pos == pos && placed.loot.is_gold())
        .map(|placed| placed.loot)
        .collect();
    if !gold.is_empty() {
        game.level.monsters[id].loot.extend(gold);
        report::if_seen(game, id, Event::TookGold);
    }
}

/// Steps out of fire or gas; towards the hero, if the monster is hunting. Returns whether it did.
pub fn try_escape_harm(game: &mut Game, id: ActorId, kind: &MonsterKind) -> bool {
    let pos = game.pos_of(id);
    let map = &game.level.map;
    if !map.has_any(pos, TerrainFlags::HOT | TerrainFlags::FUMES) || !can_walk(game, id, kind) {
        return false;
    }
    let profile = movement::profile(game, id);
    if !profile.dislikes(map.flags(pos)) {
        return false;
    }

    let mut ways_out = Dir::ALL.into_iter().filter(|&dir| {
        let to = pos.step(dir);
        !profile.dislikes(map.flags(to)) && movement::can_enter(game, profile, to)
    });
    let way_out = if game.level.monsters[id].mood == Mood::Hunting {
        ways_out.min_by_key(|&dir| pos.step(dir).distance_squared(game.hero.body.pos))
    } else {
        ways_out.next()
    };
    step(game, id, kind, way_out);
    way_out.is_some()
}

/// Walks after the pack's leader, or towards gold, or else anywhere.
pub fn roam(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let mut dir = match distant_leader(game, id) {
        Some(leader) => pathfinding::step_towards(game, id, leader, MAX_STEPS_TO_LEADER),
        None => step_to_gold(game, id, kind),
    };
    if dir.is_none() {
        dir = choose_wandering_step(game, id);
    }
    step(game, id, kind, dir);
}

/// Returns where the monster's leader is, if the monster has fallen behind.
fn distant_leader(game: &Game, id: ActorId) -> Option<Pos> {
    let monsters = &game.level.monsters;
    let leader = monsters.living(monsters[id].leader?)?.body.pos;
    let has_fallen_behind = leader.distance(game.pos_of(id)) > MAX_DISTANCE_TO_LEADER;
    has_fallen_behind.then_some(leader)
}

/// Returns a greedy monster's step towards gold that it notices, if that is nearer than the hero.
pub fn step_to_gold(game: &mut Game, id: ActorId, kind: &MonsterKind) -> Option<Dir> {
    if !kind.has(MonsterTrait::Greedy) {
        return None;
    }
    let pos = game.pos_of(id);
    let distance_to_hero = pos.distance(game.hero.body.pos);
    let range = game.rules.ai.notice_radius.min(distance_to_hero - 1);
    let loot = game.level.loot.iter();
    let nearest = loot
        .filter(|placed| placed.loot.is_gold())
        .map(|placed| placed.pos)
        .filter(|gold| (1..=range).contains(&gold.distance(pos)))
        .min_by_key(|gold| gold.distance(pos))?;
    pathfinding::step_towards(game, id, nearest, range)
}

/// Picks a wandering step. It mostly keeps the heading, and seldom turns back except at a dead
/// end, so that wanderers cover ground.
pub fn choose_wandering_step(game: &mut Game, id: ActorId) -> Option<Dir> {
    let profile = movement::profile(game, id);
    let pos = game.pos_of(id);
    let heading = game.level.monsters[id].heading;
    let map = &game.level.map;
    let is_pleasant = |dir: Dir| {
        let flags = map.flags(pos.step(dir));
        profile.allows(flags) && !profile.dislikes(flags)
    };

    let keeps_heading = game.rng.below(STEPS_PER_RANDOM_TURN) != 0;
    if keeps_heading
        && is_pleasant(heading)
        && movement::can_enter(game, profile, pos.step(heading))
    {
        return Some(heading);
    }
    let weight = |dir: Dir| {
        if !is_pleasant(dir) {
            0
        } else if is_turning_back(heading, dir) {
            1
        } else {
            ONWARD_WEIGHT
        }
    };
    let choices = Dir::ALL.map(|dir| (dir, weight(dir)));
    game.rng.weighted(choices.into_iter())
}

/// Whether `dir` is more than a right angle away from `heading`.
fn is_turning_back(heading: Dir, dir: Dir) -> bool {
    let (heading_x, heading_y) = heading.delta();
    let (x, y) = dir.delta();
    heading_x * x + heading_y * y < 0
}
