//! What fire, cold, lightning and a bump do to terrain.

use super::damage::Damage;
use super::{abilities, apply, damage, terrain_change};
use crate::game::query::{actors, terrain};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::{EffectSource, Target, blaming};
use crate::game::resolve::changes::{notes, rolls};
use crate::game::{Cause, Event, Game};
use crate::grid::{Dir, Pos};
use crate::rules::{Element, TerrainFlags, TerrainId, Trigger};
use crate::world::ActorId;

/// How many steps a flare runs through oil or gas.
const FLARE_RANGE: i32 = 12;

/// How surely heat sets terrain alight.
#[derive(Clone, Copy, PartialEq)]
enum Ignition {
    /// A blast of fire lights anything that can burn.
    Certain,
    /// A nearby flame lights it with the terrain's `burn_chance`.
    ByChance,
}

/// Lets elemental damage act on the terrain of a cell. `already_hit` is the creature there that
/// has taken this damage directly.
pub fn strike_cell(
    game: &mut Game,
    pos: Pos,
    element: Element,
    damage: Damage,
    source: EffectSource,
    already_hit: Option<ActorId>,
) -> Noticed {
    if !terrain::reacts_to_elements(&game.level.map, pos) {
        return Noticed::No;
    }
    notes::may_have_effect(game);
    match element {
        Element::Fire => ignite(game, pos, Ignition::Certain),
        Element::Cold => freeze(game, pos),
        Element::Lightning => electrify_water(game, pos, damage, source, already_hit),
        Element::Poison => Noticed::No,
    }
}

/// Gives a cell its chance to catch fire from a flame on it or beside it.
pub fn maybe_ignite(game: &mut Game, pos: Pos) {
    if game.level.map.has_any(pos, TerrainFlags::REACTS) {
        ignite(game, pos, Ignition::ByChance);
    }
}

/// Gives terrain that has just appeared its chance to catch fire from lava. Unlike flames, lava
/// does not heat its neighbours every turn.
pub fn ignite_if_beside_lava(game: &mut Game, pos: Pos) {
    let map = &game.level.map;
    let is_lava = |cell: Pos| {
        map.flags(cell)
            .contains(TerrainFlags::HOT | TerrainFlags::OBSTACLE)
    };
    if is_lava(pos) || Dir::STRAIGHT.into_iter().any(|dir| is_lava(pos.step(dir))) {
        maybe_ignite(game, pos);
    }
}

fn ignite(game: &mut Game, pos: Pos, ignition: Ignition) -> Noticed {
    let rules = game.shared_rules();
    let mut noticed = Noticed::No;
    for (fuel, kind) in game.level.map.cell(pos).exposed(&rules.terrain) {
        let catches_fire = kind.burns_to.is_some()
            && (ignition == Ignition::Certain || rolls::chance(game, kind.burn_chance));
        if !catches_fire {
            continue;
        }
        let map = &game.level.map;
        let cells = if kind.flags.contains(TerrainFlags::FLARES) {
            let has_fuel = |cell: Pos| map.cell(cell).layers().any(|layer| layer == fuel);
            terrain::connected_cells(map, pos, FLARE_RANGE, has_fuel)
        } else {
            vec![pos]
        };
        noticed |= apply::nested(game, |game| burn(game, &cells, fuel));
    }
    noticed
}

/// Burns the fuel on all these cells, and then sets off its `burn` abilities on each.
fn burn(game: &mut Game, cells: &[Pos], fuel: TerrainId) -> Noticed {
    let burns_to = game.rules.terrain[fuel].burns_to;
    let mut noticed = Noticed::No;
    for &pos in cells {
        noticed |= terrain_change::convert(game, pos, fuel, burns_to);
    }
    // One message is enough for the whole flare, so only the first cell has it.
    let mut seen = noticed;
    for &pos in cells {
        trigger_terrain(game, fuel, Trigger::Burn, pos, pos, seen);
        seen = Noticed::No;
    }
    noticed
}

fn freeze(game: &mut Game, pos: Pos) -> Noticed {
    let rules = game.shared_rules();
    let mut noticed = Noticed::No;
    for (layer, kind) in game.level.map.cell(pos).exposed(&rules.terrain) {
        if kind.freezes_to.is_some() {
            noticed |= terrain_change::convert(game, pos, layer, kind.freezes_to);
        }
    }
    noticed
}

/// Runs lightning through the water around `pos`, and hurts everybody in it once.
fn electrify_water(
    game: &mut Game,
    pos: Pos,
    damage: Damage,
    source: EffectSource,
    already_hit: Option<ActorId>,
) -> Noticed {
    if !game.level.map.has_any(pos, TerrainFlags::WET) {
        return Noticed::No;
    }
    game.chain.shocked.extend(already_hit);
    let mut noticed = Noticed::No;
    let map = &game.level.map;
    let is_wet = |cell: Pos| map.has_any(cell, TerrainFlags::WET);
    for cell in terrain::conducting_cells(map, pos, is_wet) {
        if let Some(victim) = game.actor_at(cell)
            && !game.chain.shocked.contains(&victim)
            && !actors::is_airborne(game, victim)
            && !game.is_over()
        {
            game.chain.shocked.push(victim);
            notes::struck(game, victim);
            noticed |= damage::deal(game, victim, damage, source);
        }
    }
    noticed
}

/// Lets something that came from `source` strike the cell, which breaks a cask or pulls a lever.
pub fn bump(game: &mut Game, pos: Pos, source: EffectSource) -> Noticed {
    let rules = game.shared_rules();
    let mut layers = game.level.map.cell(pos).exposed(&rules.terrain);
    let Some((layer, kind)) = layers.find(|(_, kind)| kind.flags.contains(TerrainFlags::FRAGILE))
    else {
        return Noticed::No;
    };
    notes::may_have_effect(game);
    blaming(game, source.culprit, |game| {
        terrain_change::convert(game, pos, layer, kind.used_to);
        // What spills out goes on in the direction of the bump.
        let beyond = source.pos.toward(pos).map_or(pos, |dir| pos.step(dir));
        let seen = report::is_cell_seen(game, pos);
        trigger_terrain(game, layer, Trigger::Bump, pos, beyond, seen);
    });
    Noticed::Yes
}

/// Sets off the terrain's abilities for `trigger`, from `pos` towards `aim`. Their messages are
/// reported only if the terrain is `seen`.
pub fn trigger_terrain(
    game: &mut Game,
    terrain: TerrainId,
    trigger: Trigger,
    pos: Pos,
    aim: Pos,
    seen: Noticed,
) {
    let rules = game.shared_rules();
    let cause = Cause::Terrain(rules.terrain.id_of(terrain));
    for ability in &rules.terrain[terrain].abilities {
        if ability.trigger != trigger || !rolls::chance(game, ability.chance) {
            continue;
        }
        if seen == Noticed::Yes && !ability.message.is_empty() {
            game.report(Event::TerrainActed(ability.message.clone()));
        }
        if ability.effects.iter().any(|roll| roll.effect.is_harmful()) {
            notes::terrain_acted(game);
        }
        let source = EffectSource::terrain(game, pos, cause);
        abilities::perform(game, ability, source, Target::at(game, aim));
    }
}
