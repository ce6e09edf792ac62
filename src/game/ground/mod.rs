//! What the ground does to those on it, and what becomes of it.

pub mod change;
pub mod elements;
mod weather;

use super::actors::{self, HERO};
use super::effects::{self, Origin, conditions};
use super::fight::strike;
use super::hero::loot::{self, Taking};
use super::{Cause, Event, Game, senses, stats};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Condition, Element, Flags, Layer, Talent, TerrainKind, Trait};
use crate::world::{ActorId, Placed};

/// The one way onto a cell, by a step, a push or a leap.
pub fn enter_cell(game: &mut Game, actor: ActorId, pos: Pos) {
    put(game, actor, pos);
    arrive(game, actor);
}

/// Moves an actor, and nothing else.
pub fn put(game: &mut Game, actor: ActorId, pos: Pos) {
    game.body_mut(actor).cure(Condition::Stuck);
    if actor == HERO {
        game.hero.body.pos = pos;
        for monster in game.level.monsters.iter_mut() {
            monster.grip = 0;
        }
        senses::update_sight(game);
    } else if game.level.monsters[actor].body.is_alive() {
        game.level.monsters.put(actor, pos);
        let monster = &mut game.level.monsters[actor];
        monster.grip = 0;
        monster.windup = None;
    }
}

pub fn arrive(game: &mut Game, actor: ActorId) {
    arrive_taking(game, actor, Taking::AllBut(&[]));
}

/// What happens on coming to a cell: its terrain, then its loot, then its trap.
pub fn arrive_taking(game: &mut Game, actor: ActorId, taking: Taking) {
    let pos = game.body(actor).pos;
    meet(game, actor);
    if game.outcome.is_some() || !game.body(actor).is_alive() || game.body(actor).pos != pos {
        return;
    }
    if actor == HERO {
        loot::collect_all(game, taking);
    }
    spring_trap(game, actor);
}

/// The terrain's answer to someone's coming.
pub fn meet(game: &mut Game, actor: ActorId) {
    let pos = game.body(actor).pos;
    if !game.level.map.has(pos, Flags::ACTS | Flags::WET) || !game.body(actor).is_alive() {
        return;
    }
    let rules = game.rules();
    douse(game, actor);
    for (terrain, kind) in game.level.map.cell(pos).exposed(&rules.terrain) {
        let is_felt = feels(game, actor, kind);
        // Even one who floats has to push a door or a thicket aside.
        if let Some(trodden) = kind
            .trodden_to
            .filter(|_| is_felt || kind.flags.contains(Flags::OPAQUE))
        {
            change::convert(game, pos, terrain, Some(trodden));
        }
        if is_felt && !kind.on_enter.is_empty() {
            let origin = Origin::ground(game, pos, Cause::Terrain(rules.terrain.id_of(terrain)));
            effects::chained(game, |game| {
                effects::cast(game, &kind.on_enter, origin, actor.into())
            });
        }
    }
    if actor == HERO {
        senses::update_sight(game);
    }
}

fn douse(game: &mut Game, actor: ActorId) {
    if game.level.map.has(game.body(actor).pos, Flags::WET) && !actors::is_aloft(game, actor) {
        conditions::cure(game, actor, Condition::Burning);
    }
}

/// Whether this terrain does anything to this actor.
pub fn feels(game: &Game, actor: ActorId, kind: &TerrainKind) -> bool {
    match kind.layer {
        Layer::Gas => {
            !(kind.flags.contains(Flags::FUMES) && stats::is_immune(game, actor, Element::Poison))
        }
        Layer::Ground | Layer::Surface => {
            let slips_through =
                kind.flags.contains(Flags::SNARE) && stats::has_knack(game, actor, Talent::Nimble);
            !slips_through && !actors::is_aloft(game, actor)
        }
    }
}

/// Whether wading here takes this actor a second action.
pub fn slows(game: &Game, actor: ActorId) -> bool {
    game.level.map.has(game.body(actor).pos, Flags::DEEP)
        && !actors::is_aloft(game, actor)
        && !swims(game, actor)
}

pub fn swims(game: &Game, actor: ActorId) -> bool {
    stats::has_knack(game, actor, Talent::Swim)
        || actors::kind(game, actor).is_some_and(|kind| kind.has(Trait::Aquatic))
}

fn spring_trap(game: &mut Game, actor: ActorId) {
    let pos = game.body(actor).pos;
    let is_caught = actor == HERO || game.rules.tactics.traps_catch_monsters;
    let Some(index) = is_caught.then(|| game.level.trap_at(pos)).flatten() else {
        return;
    };
    let trap = game.level.traps[index];
    // An ally treads where the hero has learnt to.
    let knows_better = trap.found
        && (stats::has_knack(game, actor, Talent::Nimble)
            || game.monster(actor).is_some_and(|it| it.is_ally()));
    if actors::is_aloft(game, actor) || game.outcome.is_some() || knows_better {
        return;
    }
    let rules = game.rules();
    let kind = &rules.traps[&trap.kind];
    let is_seen = game.level.chart.is_lit(pos) || actor == HERO;
    game.level.traps[index].found |= is_seen;
    if is_seen {
        game.tell(Event::TrapSprung(senses::who(game, actor), trap.kind));
    }
    if kind.attack_level == 0 || strike::lands(game, kind.attack_level, actor) {
        effects::chained(game, |game| {
            effects::cast(
                game,
                &kind.effects,
                Origin::at(pos, Cause::Trap(trap.kind)),
                actor.into(),
            )
        });
    } else {
        senses::tell_of(game, actor, Event::Dodged);
    }
}

/// Nothing is lost to the ground: what lands in a lake or a chasm comes to rest on the nearest shore.
pub fn drop_loot(game: &mut Game, mut placed: Placed) {
    let level = &mut game.level;
    if level.map.has(placed.pos, Flags::SOLID)
        || level
            .map
            .flags(placed.pos)
            .contains(Flags::BARE | Flags::OBSTACLE)
    {
        let reachable = level.distances();
        let reach = |pos: Pos| {
            if reachable.get(pos).is_some() {
                Reach::Goal
            } else {
                Reach::Open
            }
        };
        placed.pos = DistanceMap::default()
            .flood(level.bounds(), placed.pos, i32::MAX, reach)
            .unwrap_or(level.entrance);
    }
    level.loot.push(placed);
}

/// One turn of the ground. A floor with nothing that acts or changes pays for one test.
pub fn pass_turn(game: &mut Game) {
    if game.level.map.may_have(Flags::ACTS | Flags::WET) {
        let is_touched = |pos: Pos| game.level.map.has(pos, Flags::ACTS | Flags::WET);
        let standing = game
            .level
            .monsters
            .iter()
            .map(|monster| (monster.id, &monster.body))
            .chain([(HERO, &game.hero.body)]);
        for actor in standing
            .filter(|(_, body)| is_touched(body.pos))
            .map(|(actor, _)| actor)
            .collect::<Vec<ActorId>>()
        {
            soak_in(game, actor);
        }
    }
    if game.level.map.may_have(Flags::RESTLESS | Flags::VENTS) {
        weather::pass_turn(game);
    }
}

fn soak_in(game: &mut Game, actor: ActorId) {
    let rules = game.rules();
    let pos = game.body(actor).pos;
    if !game.body(actor).is_alive() || (actor == HERO && game.falling) {
        return;
    }
    douse(game, actor);
    for (terrain, kind) in game
        .level
        .map
        .cell(pos)
        .exposed(&rules.terrain)
        .filter(|(_, kind)| kind.flags.contains(Flags::ACTS))
    {
        if feels(game, actor, kind) {
            let origin = Origin {
                passive: true,
                ..Origin::ground(game, pos, Cause::Terrain(rules.terrain.id_of(terrain)))
            };
            // Whoever is still over a pit has lost a bridge, or the power to float.
            let rolls = if kind.flags.contains(Flags::PIT) && kind.each_turn.is_empty() {
                &kind.on_enter
            } else {
                &kind.each_turn
            };
            effects::chained(game, |game| {
                effects::cast(game, rolls, origin, actor.into())
            });
        }
    }
}
