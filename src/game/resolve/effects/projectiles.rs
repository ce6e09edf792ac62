//! Beams, shots and bolts, whoever sends them.

use super::{abilities, apply, elements};
use crate::game::query::{projectiles, stats, terrain};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::{EffectSource, Target};
use crate::game::resolve::changes::{awareness, notes, rolls};
use crate::game::state::HERO;
use crate::game::{Event, Game};
use crate::grid::Pos;
use crate::rules::{Ability, EffectRoll, Talent, TerrainFlags};

/// Affects the first enemy in the line. A beam itself cannot be seen, only what it does.
pub fn beam(
    game: &mut Game,
    effects: &[EffectRoll],
    source: EffectSource,
    aim: Pos,
    range: i32,
) -> Noticed {
    let flight = projectiles::flight(game, source.actor, source.pos, aim, range);
    notes::reached_cells(game, &flight.path);
    let Some(victim) = flight.victim else {
        return apply::all(game, effects, source, Target::Cell(flight.end));
    };
    notes::struck(game, victim);
    awareness::provoke(game, victim, source);
    apply::all(game, effects, source, victim.into())
}

/// Flies like a beam, but can be seen, must roll to hit, and breaks fragile terrain.
pub fn shot(game: &mut Game, ability: &Ability, source: EffectSource, aim: Pos) -> Noticed {
    let flight = projectiles::flight(game, source.actor, source.pos, aim, ability.range);
    let flight_seen = report::flight(game, &flight.path, ability.element());
    let Some(victim) = flight.victim else {
        let bumped = elements::bump(game, flight.end, source);
        return bumped | abilities::affect(game, ability, source, Target::Cell(flight.end));
    };

    let accuracy = match source.actor {
        Some(shooter) => stats::level(game, shooter),
        // Terrain has no level, so its shots get more accurate with depth.
        None => game.level.depth as i32,
    };
    let hits =
        !stats::has_talent(game, victim, Talent::Deflect) && rolls::hits(game, accuracy, victim);
    awareness::provoke(game, victim, source);
    if hits {
        flight_seen | abilities::affect(game, ability, source, victim.into())
    } else {
        flight_seen | report::if_seen(game, victim, Event::Dodged)
    }
}

/// Bounces off walls, and flies on until it strikes somebody, friend or enemy, who fails to resist it.
pub fn bolt(
    game: &mut Game,
    effects: &[EffectRoll],
    source: EffectSource,
    aim: Pos,
    range: i32,
) -> Noticed {
    let mut crossed = Vec::new();
    let mut hit = None;
    let mut noticed = Noticed::No;
    for pos in projectiles::bouncing_path(&game.level.map, source.pos, aim, range) {
        crossed.push(pos);
        let Some(victim) = game.actor_at(pos) else {
            noticed |= affect_terrain(game, effects, source, pos);
            // A door that was aimed at is touched as the bolt bounces off it.
            if pos.distance(aim) == 1 && game.level.map.has_any(aim, TerrainFlags::STOPS_SHOTS) {
                noticed |= affect_terrain(game, effects, source, aim);
            }
            continue;
        };
        notes::struck(game, victim);
        if Some(victim) == source.actor {
            noticed |= report::if_seen(game, victim, Event::Rebounded);
        }

        let mut unresisted = effects.to_vec();
        unresisted.retain(|roll| apply::takes_hold(game, roll, victim.into()));
        if unresisted.is_empty() {
            noticed |= report::if_seen(game, victim, Event::Resisted);
            if source.actor == Some(HERO) {
                awareness::provoke(game, victim, source);
            }
            continue;
        }
        hit = Some((victim, unresisted));
        break;
    }

    // The flight is reported first, so that the hit is shown when the bolt arrives.
    let element = effects.iter().find_map(EffectRoll::element);
    noticed |= report::flight(game, &crossed, element);
    if let Some((victim, unresisted)) = hit {
        for roll in unresisted {
            if game.is_alive(victim) {
                noticed |= apply::one(game, roll.effect, source, victim.into());
            }
        }
    }
    noticed
}

/// Lets a bolt's element act on a cell that it passes over.
fn affect_terrain(
    game: &mut Game,
    effects: &[EffectRoll],
    source: EffectSource,
    pos: Pos,
) -> Noticed {
    let mut noticed = Noticed::No;
    for roll in effects {
        if roll.element().is_some() && terrain::reacts_to_elements(&game.level.map, pos) {
            noticed |= apply::one(game, roll.effect, source, Target::Cell(pos));
        }
    }
    noticed
}
