//! Things that fly, whoever sends them: missiles, beams and bolts.

use crate::game::actors::{self, HERO};
use crate::game::effects::{self, Origin, Target};
use crate::game::{Event, Game, ground, mind, senses};
use crate::grid::{Pos, Ray};
use crate::rules::{EffectRoll, Element, Flags};
use crate::world::{ActorId, Map};

/// Where something has flown, and what stopped it.
pub struct Flight {
    pub path: Vec<Pos>,
    pub victim: Option<ActorId>,
    /// The cell that it ends on, or the door or wall that it was aimed at and has reached.
    pub end: Pos,
}

pub fn trace(map: &Map, from: Pos, to: Pos, range: i32, bounces: bool) -> Vec<Pos> {
    let solid = |pos: Pos| map.has(pos, Flags::STOPS_SHOTS);
    Ray::aimed(from, to, solid).path(range, bounces, solid)
}

/// Flies until it meets a wall, something fragile, or a creature that is no friend of its sender.
pub fn fly(game: &Game, origin: Origin, aim: Pos, range: i32) -> Flight {
    let map = &game.level.map;
    let mut path = trace(map, origin.pos, aim, range, false);
    let is_in_the_way = |&other: &ActorId| {
        origin
            .actor
            .is_none_or(|sender| actors::are_foes(game, sender, other))
    };
    let victim_at = |pos: Pos| game.actor_at(pos).filter(is_in_the_way);
    if let Some(step) = path
        .iter()
        .position(|&pos| victim_at(pos).is_some() || map.has(pos, Flags::FRAGILE))
    {
        path.truncate(step + 1);
    }
    let last = path.last().copied();
    let victim = last.and_then(victim_at);
    let last = last.unwrap_or(origin.pos);
    let hits_aim = victim.is_none() && last.distance(aim) == 1 && map.has(aim, Flags::STOPS_SHOTS);
    Flight {
        path,
        victim,
        end: if hits_aim { aim } else { last },
    }
}

/// Returns whether the hero saw any of it.
pub fn show(game: &mut Game, path: &[Pos], element: Option<Element>) -> bool {
    let path: Vec<Pos> = path
        .iter()
        .copied()
        .filter(|&pos| game.level.chart.is_lit(pos))
        .collect();
    let seen = !path.is_empty();
    if seen {
        game.tell(Event::Flew { path, element });
    }
    seen
}

/// A beam cannot be seen, only what it does.
pub fn beam(game: &mut Game, rolls: &[EffectRoll], origin: Origin, aim: Pos, range: i32) -> bool {
    let flight = fly(game, origin, aim, range);
    let Some(victim) = flight.victim else {
        return effects::cast(game, rolls, origin, Target::Cell(flight.end));
    };
    mind::provoke(game, victim, origin);
    effects::cast(game, rolls, origin, victim.into())
}

/// A bolt bounces off walls and flies on until it strikes someone who does not avoid it.
pub fn bolt(game: &mut Game, rolls: &[EffectRoll], origin: Origin, aim: Pos, range: i32) -> bool {
    let mut path = trace(&game.level.map, origin.pos, aim, range, true);
    let mut noticed = false;
    for (step, &pos) in path.iter().enumerate() {
        let Some(target) = game.actor_at(pos) else {
            noticed |= graze(game, rolls, origin, pos);
            if pos.distance(aim) == 1 && game.level.map.has(aim, Flags::STOPS_SHOTS) {
                noticed |= graze(game, rolls, origin, aim);
            }
            continue;
        };
        if Some(target) == origin.actor {
            noticed |= senses::tell_of(game, target, Event::Rebounded);
        }
        let striking: Vec<&EffectRoll> = rolls
            .iter()
            .filter(|roll| effects::takes_hold(game, roll, target.into()))
            .collect();
        if striking.is_empty() {
            noticed |= senses::tell_of(game, target, Event::Resisted);
            if origin.actor == Some(HERO) {
                mind::provoke(game, target, origin);
            }
            continue;
        }
        for roll in striking {
            if game.body(target).is_alive() {
                noticed |= effects::apply(game, roll.effect, origin, target.into());
            }
        }
        path.truncate(step + 1);
        break;
    }
    show(game, &path, rolls.iter().find_map(EffectRoll::element)) | noticed
}

/// A bolt's element acts on all the ground that it passes over.
fn graze(game: &mut Game, rolls: &[EffectRoll], origin: Origin, pos: Pos) -> bool {
    let mut noticed = false;
    for roll in rolls.iter().filter(|roll| roll.element().is_some()) {
        if ground::elements::answers(&game.level.map, pos) {
            noticed |= effects::apply(game, roll.effect, origin, Target::Cell(pos));
        }
    }
    noticed
}
