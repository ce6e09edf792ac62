//! What terrain and traps do to those who enter a cell or stand on it.

use super::{apply, terrain_change};
use crate::game::query::{actors, perception, stats, terrain};
use crate::game::resolve::changes::loot::{self, AutoPickUp};
use crate::game::resolve::changes::source::EffectSource;
use crate::game::resolve::changes::{conditions, notes, report, rolls, sight};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game};

use crate::rules::{Condition, Talent, TerrainFlags};
use crate::world::ActorId;

/// Terrain with one of these flags does something to whoever is in it.
const AFFECTS_CREATURES: TerrainFlags = TerrainFlags::ACTS.union(TerrainFlags::WET);

/// Applies the terrain of the cell where the actor has just been put, then lets the hero take its
/// loot, then springs its trap.
pub fn arrive(game: &mut Game, actor: ActorId, pick_up: AutoPickUp) {
    let pos = game.pos_of(actor);
    touch_terrain(game, actor);
    let is_still_there = game.is_alive(actor) && game.pos_of(actor) == pos;
    if game.is_over() || !is_still_there {
        return;
    }
    if actor == HERO && !matches!(pick_up, AutoPickUp::Nothing) {
        loot::pick_up_automatically(game, pick_up);
    }
    spring_trap(game, actor);
}

/// Tramples the terrain under the actor, and applies its `on_enter` effects.
fn touch_terrain(game: &mut Game, actor: ActorId) {
    let pos = game.pos_of(actor);
    if !game.level.map.has_any(pos, AFFECTS_CREATURES) || !game.is_alive(actor) {
        return;
    }
    let rules = game.shared_rules();
    put_out_if_in_water(game, actor);
    for (layer, kind) in game.level.map.cell(pos).exposed(&rules.terrain) {
        let is_affected = terrain::affects(game, actor, kind);
        // Even somebody who floats has to push a door or a thicket aside.
        let is_trodden = is_affected || kind.flags.contains(TerrainFlags::OPAQUE);
        if is_trodden && kind.trodden_to.is_some() {
            terrain_change::convert(game, pos, layer, kind.trodden_to);
        }
        if is_affected && !kind.on_enter.is_empty() {
            let cause = Cause::Terrain(rules.terrain.id_of(layer));
            let source = EffectSource::terrain(game, pos, cause);
            apply::all(game, &kind.on_enter, source, actor.into());
        }
    }
    if actor == HERO {
        sight::update(game);
    }
}

fn put_out_if_in_water(game: &mut Game, actor: ActorId) {
    if game
        .level
        .map
        .has_any(game.pos_of(actor), TerrainFlags::WET)
        && !actors::is_airborne(game, actor)
    {
        conditions::cure(game, actor, Condition::Burning);
    }
}

fn spring_trap(game: &mut Game, actor: ActorId) {
    if game.is_over() || (actor != HERO && !game.rules.tactics.traps_catch_monsters) {
        return;
    }
    let pos = game.pos_of(actor);
    let Some(index) = game.level.trap_at(pos) else {
        return;
    };
    let trap = game.level.traps[index];
    // The nimble, and the hero's allies, step over a trap that has been found.
    let is_ally = game.monster(actor).is_some_and(|monster| monster.is_ally());
    let steps_over = trap.found && (is_ally || stats::has_talent(game, actor, Talent::Nimble));
    if steps_over || actors::is_airborne(game, actor) {
        return;
    }

    if actor == HERO || game.level.known_map.is_in_sight(pos) {
        game.level.traps[index].found = true;
        game.report(Event::TrapSprung(perception::who(game, actor), trap.kind));
    }
    let rules = game.shared_rules();
    let kind = &rules.traps[&trap.kind];
    let always_hits = kind.attack_level == 0;
    let mut source = EffectSource::at(pos, Cause::Trap(trap.kind));
    source.culprit = game.chain.culprit;
    // Even a trap that only teleports is something to be warned of.
    notes::harm(game, actor, source);
    if always_hits || rolls::hits(game, kind.attack_level, actor) {
        apply::all(game, &kind.effects, source, actor.into());
    } else {
        report::if_seen(game, actor, Event::Dodged);
    }
}

/// Applies one turn of terrain to every monster, and then to the hero.
pub fn affect_everybody(game: &mut Game) {
    game.terrain_suffered.clear();
    let map = &game.level.map;
    if !map.may_have(AFFECTS_CREATURES) {
        return;
    }
    let monsters = game.level.monsters.iter().map(|monster| monster.id);
    let exposed: Vec<ActorId> = monsters
        .chain([HERO])
        .filter(|&actor| map.has_any(game.pos_of(actor), AFFECTS_CREATURES))
        .collect();
    for actor in exposed {
        affect_for_one_turn(game, actor);
    }
}

fn affect_for_one_turn(game: &mut Game, actor: ActorId) {
    if !game.is_alive(actor) || (actor == HERO && game.falling) {
        return;
    }
    let rules = game.shared_rules();
    let pos = game.pos_of(actor);
    put_out_if_in_water(game, actor);
    for (layer, kind) in game.level.map.cell(pos).exposed(&rules.terrain) {
        if !kind.flags.contains(TerrainFlags::ACTS) || !terrain::affects(game, actor, kind) {
            continue;
        }
        // Somebody who is still over a pit has just lost a bridge, or the power to float, and falls now.
        let effects = if kind.flags.contains(TerrainFlags::PIT) && kind.each_turn.is_empty() {
            &kind.on_enter
        } else {
            &kind.each_turn
        };
        let terrain = rules.terrain.id_of(layer);
        if actor == HERO {
            game.terrain_suffered.push(terrain);
        }
        let mut source = EffectSource::terrain(game, pos, Cause::Terrain(terrain)).passive();
        source.culprit = game.blame.moved.get(actor).or(source.culprit);
        apply::all(game, effects, source, actor.into());
    }
}
