//! Takes notes during a rehearsal. In a real game these functions do nothing.

use super::source::EffectSource;
use crate::game::Game;
use crate::game::state::{Harm, Wasted};
use crate::grid::Pos;
use crate::rules::Effect;
use crate::world::ActorId;

pub fn reached_cells(game: &mut Game, cells: &[Pos]) {
    if let Some(rehearsal) = &mut game.rehearsal {
        rehearsal.cells.extend(cells);
    }
}

pub fn struck(game: &mut Game, victim: ActorId) {
    if let Some(rehearsal) = &mut game.rehearsal {
        rehearsal.struck.push(victim);
    }
}

pub fn harm(game: &mut Game, victim: ActorId, source: EffectSource) {
    if let Some(rehearsal) = &mut game.rehearsal {
        let source = source.as_perceived();
        rehearsal.harms.push(Harm { victim, source });
    }
}

/// `effect` is `None` for a melee blow or a missile.
pub fn wasted(game: &mut Game, target: ActorId, effect: Option<Effect>) {
    if let Some(rehearsal) = &mut game.rehearsal {
        rehearsal.wasted.push(Wasted { target, effect });
    }
}

pub fn may_have_effect(game: &mut Game) {
    if let Some(rehearsal) = &mut game.rehearsal {
        rehearsal.may_have_effect = true;
    }
}

pub fn hero_lands_at_random(game: &mut Game) {
    if let Some(rehearsal) = &mut game.rehearsal {
        rehearsal.lands_at_random = true;
    }
}

pub fn terrain_acted(game: &mut Game) {
    if let Some(rehearsal) = &mut game.rehearsal {
        rehearsal.has_terrain_acted = true;
    }
}
