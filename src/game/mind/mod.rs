//! What monsters do with their turns.

mod ally;
mod awareness;
mod hunt;
mod moves;
mod paths;
mod steps;

pub use awareness::{alert, distract, provoke, rouse, stealth_range, take_fright, unmask};
pub use moves::count_down_windups;
pub use paths::Paths;

use super::actors::{self, HERO};
use super::effects::{abilities, conditions};
use super::time::ACTION_ENERGY;
use super::{Game, stats};
use crate::rules::{Condition, Faction, MonsterKind, Stat, Trait, Trigger};
use crate::world::{ActorId, Mood};

pub fn move_monsters(game: &mut Game) {
    let rules = game.rules();
    game.paths.begin_turn(&game.level.monsters);
    // Those who arrive during this turn wait for the next.
    for place in 0..game.level.monsters.len() {
        let monster = &(*game.level.monsters)[place];
        let is_dormant = monster.mood == Mood::Asleep && !game.vision.in_line(monster.body.pos);
        if monster.body.is_alive() && !(is_dormant && monster.body.conditions.is_empty()) {
            take_turn(game, monster.id, &rules.monsters[&monster.kind]);
        }
    }
}

fn take_turn(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let speed = (kind.speed + stats::stat(game, id, Stat::Speed)).max(1);
    let rules = &game.rules;
    let monster = &mut game.level.monsters[id];
    let is_too_sick =
        rules.tactics.poison_stops_regeneration && monster.body.is(Condition::Poisoned);
    if actors::has_trait(monster, Trait::Regenerates, rules) && !is_too_sick {
        monster.body.heal(rules.healing.regeneration);
    }
    monster.body.recharge(1);
    monster.body.energy +=
        monster.body.speed(speed) + i32::from(monster.is_quickened) * ACTION_ENERGY;
    monster.is_quickened = false;
    while game.level.monsters[id].body.energy >= ACTION_ENERGY {
        let body = &mut game.level.monsters[id].body;
        body.energy -= ACTION_ENERGY;
        if game.outcome.is_none() && !game.falling && body.is_alive() && !body.is_helpless() {
            act(game, id, kind);
        }
    }
    if game.level.monsters[id].mood != Mood::Asleep {
        abilities::trigger(game, id, Trigger::Turn, id.into());
    }
    conditions::age(game, id);
}

fn act(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let monster = &game.level.monsters[id];
    if monster.mood == Mood::Captive {
        return;
    } else if monster.windup.is_some() {
        return moves::follow_through(game, id);
    }
    let is_ally = monster.side() == Faction::Hero;
    let notices = !is_ally && awareness::notices_hero(game, id, kind);
    if !is_ally {
        if game.level.monsters[id].mood == Mood::Asleep {
            return awareness::stir(game, id, kind, notices);
        }
        awareness::update_mood(game, id, notices);
    }
    if strays(game, id, kind) || steps::escape_harm(game, id, kind) {
        return;
    }
    let rival = hunt::choose_rival(game, id);
    let mood = game.level.monsters[id].mood;
    match (rival, mood) {
        _ if is_ally => ally::act(game, id, kind, rival),
        (_, Mood::Fleeing) => hunt::flee(game, id, kind),
        (Some(rival), _) => hunt::hunt(game, id, kind, rival, true),
        (None, Mood::Hunting) => hunt::hunt(game, id, kind, HERO, notices),
        (None, Mood::Wandering | Mood::Asleep | Mood::Captive) => steps::roam(game, id, kind),
    }
}

/// The dazed and the erratic may step at random, and do not look where.
fn strays(game: &mut Game, id: ActorId, kind: &MonsterKind) -> bool {
    let body = &game.level.monsters[id].body;
    let pos = body.pos;
    let is_dazed = body.is(Condition::Confused) || body.is(Condition::Blind);
    if !game.rng.percent(if is_dazed {
        game.rules.combat.confused_step_chance
    } else {
        kind.erratic
    }) {
        return false;
    }
    let dir = actors::random_dir(&mut game.rng);
    match game
        .actor_at(pos.step(dir))
        .filter(|&other| actors::are_foes(game, id, other))
    {
        Some(foe) => hunt::attack_if_able(game, id, foe),
        None if is_dazed => steps::blunder(game, id, kind, dir),
        None => steps::step(game, id, kind, Some(dir)),
    }
    true
}
