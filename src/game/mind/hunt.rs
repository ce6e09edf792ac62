//! Going for a foe, or away from one.

use super::{moves, paths, steps};
use crate::game::Game;
use crate::game::actors::{self, HERO};
use crate::game::effects::motion;
use crate::game::fight::flight;
use crate::game::fight::melee::{self, Force};
use crate::grid::{Dir, Pos};
use crate::rules::{Faction, MonsterKind, Trait};
use crate::world::{ActorId, Monster, Mood};

/// How far monsters look for other monsters to fight.
const RIVAL_RANGE: i32 = 6;
/// A skirmisher backs off from a foe as near as this, with this percent of its actions.
const TOO_CLOSE: i32 = 2;
const BACK_OFF_CHANCE: u32 = 50;

/// The monster that it would rather fight than the hero: the one it is at already, or else the nearest.
pub fn choose_rival(game: &mut Game, id: ActorId) -> Option<ActorId> {
    if game.paths.outsiders.is_empty() {
        return None;
    }
    let monsters = &game.level.monsters;
    let me = &game.level.monsters[id];
    let pos = me.body.pos;
    let hero = game.hero.body.pos;
    let range = if me.mood == Mood::Hunting && !me.is_ally() {
        RIVAL_RANGE.min(pos.distance(hero) - 1)
    } else {
        RIVAL_RANGE
    };
    let is_fair_game = |other: &&Monster| {
        let is_stirring = other.disguise.is_none() && other.mood != Mood::Asleep;
        // The hero's allies start no fight, and draw none, so that they do not spoil a quiet approach.
        let is_at_war = match (me.is_ally(), other.is_ally()) {
            (true, _) => {
                other.mood == Mood::Hunting && other.body.pos.distance(hero) <= RIVAL_RANGE + 2
            }
            (_, true) => me.mood == Mood::Hunting,
            _ => true,
        };
        let gap = other.body.pos.distance(pos);
        let reach = if me.rival == Some(other.id) {
            range.max(1)
        } else {
            range
        };
        gap <= reach
            && actors::are_foes(game, id, other.id)
            && is_stirring
            && is_at_war
            && !game.rules.monsters[&other.kind].has(Trait::Relentless)
            && flight::trace(&game.level.map, pos, other.body.pos, gap, false).len() as i32 == gap
    };
    let nearness = |other: &&Monster| (other.body.pos.distance(pos), me.rival != Some(other.id));
    let rival = match me.side() {
        Faction::Dungeon => game
            .paths
            .outsiders
            .iter()
            .filter_map(|&it| monsters.living(it))
            .filter(is_fair_game)
            .min_by_key(nearness),
        Faction::Hero | Faction::Wild => monsters
            .iter()
            .filter(|it| it.body.is_alive())
            .filter(is_fair_game)
            .min_by_key(nearness),
    };
    let rival = rival.map(|other| other.id);
    game.level.monsters[id].rival = rival;
    rival
}

/// `in_view` is whether it can use its abilities on `foe`.
pub fn hunt(game: &mut Game, id: ActorId, kind: &MonsterKind, foe: ActorId, in_view: bool) {
    if in_view && moves::try_any(game, id, foe) {
        return;
    }
    let pos = game.body(id).pos;
    let goal = game.body(foe).pos;
    if in_view && kind.has(Trait::Skirmisher) && keeps_distance(game, id, kind, foe) {
        return;
    } else if pos.distance(goal) == 1 {
        return attack_if_able(game, id, foe);
    } else if foe != HERO {
        let dir = paths::step_towards(game, id, goal, 2 * RIVAL_RANGE);
        return steps::step(game, id, kind, dir);
    }
    let dir = steps::to_gold(game, id, kind).or_else(|| paths::step_to_hero(game, id));
    // Too far off to find a path, it casts about. One that only waits in a queue stands still.
    let is_lost = dir.is_none() && !paths::has_a_way(game, id);
    let dir = if is_lost {
        steps::at_random(game, id)
    } else {
        dir
    };
    if dir.is_some_and(|dir| hangs_back(game, id, dir)) {
        return;
    }
    steps::step(game, id, kind, dir);
    if kind.has(Trait::Flying) && game.body(id).is_alive() && game.body(id).pos.distance(goal) > 1 {
        let dir = paths::step_to_hero(game, id);
        steps::step(game, id, kind, dir);
    }
}

/// Returns whether that took its action.
fn keeps_distance(game: &mut Game, id: ActorId, kind: &MonsterKind, foe: ActorId) -> bool {
    let pos = game.body(id).pos;
    let goal = game.body(foe).pos;
    if pos.distance(goal) > TOO_CLOSE {
        return gives_way(game, id, goal) || moves::has_one_in_reach(game, id, foe);
    }
    let away = steps::away_from(game, id, goal).filter(|_| game.rng.percent(BACK_OFF_CHANCE));
    steps::step(game, id, kind, away);
    away.is_some() || pos.distance(goal) > 1
}

/// In a narrow place it lets a fighter by, or that one would wait behind it for ever.
fn gives_way(game: &mut Game, id: ActorId, goal: Pos) -> bool {
    let monsters = &game.level.monsters;
    let pos = game.body(id).pos;
    let is_held_up = |&other: &ActorId| {
        let monster = &monsters[other];
        let kind = &game.rules.monsters[&monsters[other].kind];
        let can_come = ![Trait::Skirmisher, Trait::Stationary, Trait::Aquatic]
            .into_iter()
            .any(|it| kind.has(it));
        let is_eager = monster.mood == Mood::Hunting
            && monster.windup.is_none()
            && !monster.body.is_helpless();
        let is_behind = monster.body.pos.distance(goal) > pos.distance(goal)
            && game.level.is_firm(monster.body.pos);
        can_come && is_eager && is_behind && !actors::are_foes(game, id, other)
    };
    let behind = pos
        .neighbors()
        .into_iter()
        .filter_map(|it| monsters.at(it))
        .find(is_held_up);
    let fighter =
        behind.filter(|_| game.level.is_firm(pos) && !game.level.map.can_be_walked_round(pos));
    fighter.is_some_and(|fighter| motion::swap(game, id, fighter))
}

/// A pack does not file into a narrow place to be killed one by one. It waits outside, for a while.
fn hangs_back(game: &mut Game, id: ActorId, dir: Dir) -> bool {
    let monster = &game.level.monsters[id];
    let level = &game.level;
    let is_narrow = |pos: Pos| {
        pos.ring()
            .into_iter()
            .filter(|&beside| level.is_open(beside))
            .count()
            <= 4
            && !level.map.can_be_walked_round(pos)
    };
    let pos = monster.body.pos;
    let hero = game.hero.body.pos;
    let is_mate = |other: &Monster| {
        other.id != id
            && other.leader == monster.leader
            && other.body.is_alive()
            && other.body.pos.distance(pos) <= 4
    };
    let hangs_back = monster.leader.is_some()
        && !monster.conjured
        && monster.waited < game.rules.tactics.pack_patience
        && is_narrow(hero)
        && !is_narrow(pos)
        && is_narrow(pos.step(dir))
        && level.monsters.iter().any(is_mate);
    if hangs_back {
        game.level.monsters[id].waited += 1;
    }
    hangs_back
}

/// Cornered, it fights.
pub fn flee(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    match steps::away_from(game, id, game.hero.body.pos) {
        None => attack_if_able(game, id, HERO),
        dir => steps::step(game, id, kind, dir),
    }
}

pub fn attack_if_able(game: &mut Game, id: ActorId, foe: ActorId) {
    let at = game.body(foe).pos;
    if game.body(id).pos.distance(at) == 1 && !steps::is_warded(game, at) {
        melee::attack(game, id, foe, Force::USUAL);
    }
}
