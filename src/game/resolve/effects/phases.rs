//! Takes a monster from one phase of its fight to the next.

use super::apply;
use crate::game::query::perception;
use crate::game::resolve::changes::source::EffectSource;
use crate::game::{Event, Game, Who};
use crate::world::ActorId;

/// A monster that has lost the hero regains its maximum HP in this many turns.
const TURNS_TO_RECOVER: i32 = 100;

/// Returns the HP below which a wound cannot take the monster now, so that no blow skips a phase.
pub fn lowest_hp(game: &Game, id: ActorId) -> i32 {
    let monster = &game.level.monsters[id];
    let phases = game.rules.monsters[&monster.kind].phases.iter();
    let mut to_come = phases.skip(monster.phases_begun as usize);
    let next = to_come.find(|phase| !phase.is_opening());
    next.map_or(0, |phase| {
        phase.starting_hp(monster.body.max_hp).min(monster.body.hp)
    })
}

/// Begins each phase that the monster's HP call for.
pub fn begin_those_due(game: &mut Game, id: ActorId) {
    // A forecast does not guess how a monster will react.
    if game.rehearsal.is_some() {
        return;
    }
    while game.is_alive(id) && is_next_due(game, id) {
        skip_to_phase_of_floor(game, id);
        begin_next(game, id);
    }
}

/// Heals a monster that has lost the hero, up to where its phase began. Running away to rest then
/// costs the hero that phase's progress.
pub fn recover(game: &mut Game, id: ActorId) {
    let monster = &mut game.level.monsters[id];
    let Some(phase) = game.rules.monsters[&monster.kind].phase(monster.phases_begun) else {
        return;
    };
    let body = &mut monster.body;
    let missing = phase.starting_hp(body.max_hp) - body.hp;
    let each_turn = (body.max_hp / TURNS_TO_RECOVER).max(1);
    body.heal(each_turn.min(missing).max(0));
}

fn is_next_due(game: &Game, id: ActorId) -> bool {
    let monster = &game.level.monsters[id];
    let phases = &game.rules.monsters[&monster.kind].phases;
    let Some(next) = phases.get(monster.phases_begun as usize) else {
        return false;
    };
    monster.body.hp <= next.starting_hp(monster.body.max_hp)
        && next.suits_depth(game.rules.nominal_depth(game.level.depth))
}

/// Passes over each phase whose place the next one takes on this floor.
fn skip_to_phase_of_floor(game: &mut Game, id: ActorId) {
    let depth = game.rules.nominal_depth(game.level.depth);
    let monster = &mut game.level.monsters[id];
    let phases = game.rules.monsters[&monster.kind].phases.iter();
    let later = phases.skip(monster.phases_begun as usize + 1);
    let replacements = later.take_while(|it| it.max_depth.is_some() && it.suits_depth(depth));
    monster.phases_begun += replacements.count() as u32;
}

fn begin_next(game: &mut Game, id: ActorId) {
    let rules = game.shared_rules();
    let monster = &mut game.level.monsters[id];
    let phase = &rules.monsters[&monster.kind].phases[monster.phases_begun as usize];
    monster.phases_begun += 1;
    // The blow that it has announced belongs to the phase that is over.
    monster.windup = None;

    let who = perception::who(game, id);
    if who != Who::Unseen || !phase.message.is_empty() {
        let message = phase.message.clone();
        game.report(Event::PhaseBegan { who, message });
    }
    // The message tells of the changes to the hall, so they are not reported one by one.
    let source = EffectSource::actor(game, id).passive();
    apply::all(game, &phase.effects, source, id.into());
}
