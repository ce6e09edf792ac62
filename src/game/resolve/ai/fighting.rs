//! How a monster closes in on an enemy, keeps its distance, or flees.

use super::noticing::Contact;
use super::{ability_use, pathfinding, walking};
use crate::game::Game;
use crate::game::query::rivals::RIVAL_RANGE;
use crate::game::query::{actors, monster_abilities, movement};

use crate::game::resolve::effects::melee::{self, BlowModifier};
use crate::game::resolve::effects::motion;
use crate::game::state::HERO;
use crate::grid::{Dir, Pos};
use crate::rules::{MonsterKind, MonsterTrait};
use crate::world::{ActorId, Level, Monster, Mood};

/// A skirmisher wants to back off from an enemy that is this near.
const SKIRMISHER_TOO_CLOSE: i32 = 2;
/// The percent chance that it really does so.
const BACK_OFF_CHANCE: u32 = 50;
/// A member of a pack waits for the others only while one of them is this near.
const PACK_MATE_RANGE: i32 = 4;
/// The longest path that a monster takes to its rival. It allows for a detour.
const MAX_STEPS_TO_RIVAL: i32 = 2 * RIVAL_RANGE;
/// A corridor or doorway has at most this many open cells among its eight neighbours.
const MAX_OPEN_AROUND_NARROW: usize = 4;

/// Spends one action on the fight with `enemy`: an ability, a blow or a step.
pub fn fight(game: &mut Game, id: ActorId, kind: &MonsterKind, enemy: ActorId, contact: Contact) {
    if contact == Contact::InSight {
        if ability_use::try_any(game, id, enemy) {
            return;
        }
        if kind.has(MonsterTrait::Skirmisher) && try_keep_distance(game, id, kind, enemy) {
            return;
        }
    }

    let goal = game.pos_of(enemy);
    if game.pos_of(id).distance(goal) == 1 {
        attack_if_adjacent(game, id, enemy);
    } else if enemy == HERO {
        chase_hero(game, id, kind);
    } else {
        let dir = pathfinding::step_towards(game, id, goal, MAX_STEPS_TO_RIVAL);
        walking::step(game, id, kind, dir);
    }
}

fn chase_hero(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let hero = game.hero.body.pos;
    let mut dir = walking::step_to_gold(game, id, kind);
    if dir.is_none() {
        dir = pathfinding::step_to_hero(game, id);
    }
    // With no path at all it wanders about. If only other monsters are in the way, it waits.
    if dir.is_none() && !pathfinding::is_queueing(game, id) {
        dir = walking::choose_wandering_step(game, id);
    }
    if dir.is_some_and(|dir| should_wait_for_pack(game, id, dir)) {
        game.level.monsters[id].turns_waited += 1;
        return;
    }
    walking::step(game, id, kind, dir);

    // A flyer takes a second step, if the first did not bring it next to the hero.
    if kind.has(MonsterTrait::Flying) && game.is_alive(id) && game.pos_of(id).distance(hero) > 1 {
        let dir = pathfinding::step_to_hero(game, id);
        walking::step(game, id, kind, dir);
    }
}

/// Lets a skirmisher back off, or stand and wait for its abilities. Returns whether that used its action.
fn try_keep_distance(game: &mut Game, id: ActorId, kind: &MonsterKind, enemy: ActorId) -> bool {
    let enemy_pos = game.pos_of(enemy);
    let distance = game.pos_of(id).distance(enemy_pos);
    if distance > SKIRMISHER_TOO_CLOSE {
        return try_let_fighter_pass(game, id, enemy_pos)
            || monster_abilities::has_ability_in_reach(game, id, enemy);
    }
    let retreat = movement::step_away_from(game, id, enemy_pos);
    if retreat.is_some() && game.rng.percent(BACK_OFF_CHANCE) {
        walking::step(game, id, kind, retreat);
        return true;
    }
    // It stands still rather than walk up to its enemy. Beside one, it keeps its action for a blow.
    distance > 1
}

/// In a narrow place, a skirmisher changes places with a fighter behind it, who would otherwise wait
/// there for ever. Returns whether it did.
fn try_let_fighter_pass(game: &mut Game, id: ActorId, enemy_pos: Pos) -> bool {
    let pos = game.pos_of(id);
    let level = &game.level;
    if !level.is_walkable(pos) || level.map.can_be_walked_round(pos) {
        return false;
    }
    let neighbors = pos.neighbors().into_iter();
    let fighter = neighbors
        .filter_map(|cell| level.monsters.at(cell))
        .find(|&other| {
            let other_pos = game.pos_of(other);
            let is_behind = other_pos.distance(enemy_pos) > pos.distance(enemy_pos);
            is_behind
                && level.is_walkable(other_pos)
                && wants_to_close_in(game, &level.monsters[other])
                && !actors::are_enemies(game, id, other)
                && movement::can_exchange(game, id, other)
        });
    let Some(fighter) = fighter else {
        return false;
    };
    motion::swap(game, id, fighter);
    true
}

fn wants_to_close_in(game: &Game, monster: &Monster) -> bool {
    let kind = &game.rules.monsters[&monster.kind];
    let stays_back = kind.has(MonsterTrait::Skirmisher)
        || kind.has(MonsterTrait::Stationary)
        || kind.has(MonsterTrait::Aquatic);
    !stays_back
        && monster.mood == Mood::Hunting
        && monster.windup.is_none()
        && !monster.body.is_helpless()
}

/// A pack does not file into a corridor to be killed one by one. For a while, its members wait outside.
fn should_wait_for_pack(game: &Game, id: ActorId, next_step: Dir) -> bool {
    let level = &game.level;
    let monster = &level.monsters[id];
    let is_in_pack = monster.leader.is_some() && !monster.is_conjured;
    if !is_in_pack || monster.turns_waited >= game.rules.tactics.pack_patience {
        return false;
    }
    let pos = monster.body.pos;
    let is_nearby_mate = |other: &Monster| {
        other.id != id
            && other.leader == monster.leader
            && other.body.pos.distance(pos) <= PACK_MATE_RANGE
    };
    is_narrow(level, game.hero.body.pos)
        && !is_narrow(level, pos)
        && is_narrow(level, pos.step(next_step))
        && game.living_monsters().any(is_nearby_mate)
}

/// Whether `pos` is a corridor or a doorway: it has few open neighbours, and no way round it.
fn is_narrow(level: &Level, pos: Pos) -> bool {
    let neighbors = pos.neighbors_clockwise().into_iter();
    let open_neighbors = neighbors.filter(|&cell| level.is_open(cell)).count();
    open_neighbors <= MAX_OPEN_AROUND_NARROW && !level.map.can_be_walked_round(pos)
}

/// Steps away from the hero. A monster that is cornered fights.
pub fn flee(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let retreat = movement::step_away_from(game, id, game.hero.body.pos);
    if retreat.is_some() {
        walking::step(game, id, kind, retreat);
    } else {
        attack_if_adjacent(game, id, HERO);
    }
}

pub fn attack_if_adjacent(game: &mut Game, id: ActorId, enemy: ActorId) {
    let enemy_pos = game.pos_of(enemy);
    if game.pos_of(id).distance(enemy_pos) == 1 && !movement::is_warded(game, enemy_pos) {
        melee::attack(game, id, enemy, BlowModifier::NONE);
    }
}
