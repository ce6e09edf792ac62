//! Those who fight for the hero.

use super::{hunt, paths, steps};
use crate::game::Game;
use crate::rules::MonsterKind;
use crate::world::{ActorId, Mood};

/// An ally keeps this near.
const HEEL: i32 = 2;
/// Out of a fight, it regains all its hit points in this many turns.
const TURNS_TO_MEND: i32 = 50;

pub fn act(game: &mut Game, id: ActorId, kind: &MonsterKind, rival: Option<ActorId>) {
    let hero = game.hero.body.pos;
    let turn = game.turn;
    let ally = &mut game.level.monsters[id];
    ally.mood = if rival.is_some() {
        Mood::Hunting
    } else {
        Mood::Wandering
    };
    if let Some(rival) = rival {
        return hunt::hunt(game, id, kind, rival, true);
    }
    let due = |turn: u64| (turn * ally.body.max_hp as u64 / TURNS_TO_MEND as u64) as i32;
    ally.body.heal(due(turn % 1000 + 1) - due(turn % 1000));
    if ally.body.pos.distance(hero) > HEEL || !game.vision.in_line(ally.body.pos) {
        let dir = paths::step_towards(game, id, hero, i32::MAX);
        steps::step(game, id, kind, dir);
    }
}
