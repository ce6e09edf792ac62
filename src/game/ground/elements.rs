//! What fire, cold, lightning and a blow do to the ground.

use super::change;
use crate::game::effects::{self, Origin, Target, abilities};
use crate::game::fight::harm;
use crate::game::{Cause, Event, Game, actors};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Element, Flags, TerrainId, Trigger};
use crate::world::{ActorId, Map};

/// Steps that lightning runs through water, and that a flare runs through oil or gas.
const CONDUCTS: i32 = 5;
const FLARES: i32 = 12;

/// Whether any element could do anything here.
pub fn answers(map: &Map, pos: Pos) -> bool {
    map.has(pos, Flags::REACTS | Flags::WET)
}

/// `struck` has had the damage already. Returns whether the hero saw anything come of it.
pub fn touch(
    game: &mut Game,
    pos: Pos,
    element: Element,
    damage: i32,
    origin: Origin,
    struck: Option<ActorId>,
) -> bool {
    answers(&game.level.map, pos)
        && match element {
            Element::Fire => heat(game, pos, true),
            Element::Cold => chill(game, pos),
            Element::Lightning => conduct(game, pos, damage, origin, struck),
            Element::Poison => false,
        }
}

/// A flame is beside the cell, or on it.
pub fn kindle(game: &mut Game, pos: Pos) {
    if game.level.map.has(pos, Flags::REACTS) {
        heat(game, pos, false);
    }
}

fn heat(game: &mut Game, pos: Pos, is_sure: bool) -> bool {
    let rules = game.rules();
    let mut seen = false;
    for (terrain, kind) in game.level.map.cell(pos).exposed(&rules.terrain) {
        if kind.burns_to.is_some() && (is_sure || game.rng.percent(kind.burn_chance)) {
            let limit = if kind.flags.contains(Flags::FLARES) {
                FLARES
            } else {
                0
            };
            let cells = joined(&game.level.map, pos, limit, |map, cell| {
                map.cell(cell).layers().any(|it| it == terrain)
            });
            seen |= effects::chained(game, |game| burn(game, &cells, terrain));
        }
    }
    seen
}

/// `pos`, and the cells within `limit` steps that it is joined to by cells that are `alike`.
fn joined(map: &Map, pos: Pos, limit: i32, alike: impl Fn(&Map, Pos) -> bool) -> Vec<Pos> {
    if limit == 0 {
        return vec![pos];
    }
    let mut flood = DistanceMap::default();
    flood.flood(map.bounds(), pos, limit, |cell| {
        Reach::open_if(alike(map, cell))
    });
    flood.reached().to_vec()
}

fn burn(game: &mut Game, cells: &[Pos], terrain: TerrainId) -> bool {
    let rules = game.rules();
    let seen = cells.iter().fold(false, |seen, &pos| {
        change::convert(game, pos, terrain, rules.terrain[terrain].burns_to) | seen
    });
    for (index, &pos) in cells.iter().enumerate() {
        set_off(game, terrain, Trigger::Burn, pos, pos, index == 0 && seen);
    }
    seen
}

fn chill(game: &mut Game, pos: Pos) -> bool {
    let rules = game.rules();
    let mut seen = false;
    for (terrain, kind) in game
        .level
        .map
        .cell(pos)
        .exposed(&rules.terrain)
        .filter(|(_, kind)| kind.freezes_to.is_some())
    {
        seen |= change::convert(game, pos, terrain, kind.freezes_to);
    }
    seen
}

fn conduct(
    game: &mut Game,
    pos: Pos,
    damage: i32,
    origin: Origin,
    struck: Option<ActorId>,
) -> bool {
    if !game.level.map.has(pos, Flags::WET) {
        return false;
    }
    game.chain.shocked.extend(struck);
    let mut noticed = false;
    for cell in joined(&game.level.map, pos, CONDUCTS, |map, cell| {
        map.has(cell, Flags::WET)
    }) {
        let victim = game
            .actor_at(cell)
            .filter(|it| !game.chain.shocked.contains(it) && !actors::is_aloft(game, *it));
        if let Some(victim) = victim.filter(|_| game.outcome.is_none()) {
            game.chain.shocked.push(victim);
            noticed |= harm::hurt(game, victim, damage, Some(Element::Lightning), origin);
        }
    }
    noticed
}

/// Something has come from `from` and struck the cell. Returns whether that did anything.
pub fn bump(game: &mut Game, pos: Pos, from: Pos) -> bool {
    let rules = game.rules();
    let fragile = game
        .level
        .map
        .cell(pos)
        .exposed(&rules.terrain)
        .find(|(_, kind)| kind.flags.contains(Flags::FRAGILE));
    let Some((terrain, kind)) = fragile else {
        return false;
    };
    change::convert(game, pos, terrain, kind.used_to);
    let beyond = from.toward(pos).map_or(pos, |dir| pos.step(dir));
    set_off(
        game,
        terrain,
        Trigger::Bump,
        pos,
        beyond,
        game.level.chart.is_lit(pos),
    );
    true
}

/// The abilities that `terrain` has for `trigger`, from `pos` towards `aim`.
pub fn set_off(
    game: &mut Game,
    terrain: TerrainId,
    trigger: Trigger,
    pos: Pos,
    aim: Pos,
    is_told: bool,
) {
    let rules = game.rules();
    for ability in rules.terrain[terrain]
        .abilities
        .iter()
        .filter(|ability| ability.trigger == trigger)
    {
        if game.rng.percent(ability.chance) {
            if is_told && !ability.message.is_empty() {
                game.tell(Event::Stirred(ability.message.clone()));
            }
            let origin = Origin::ground(game, pos, Cause::Terrain(rules.terrain.id_of(terrain)));
            abilities::perform(game, ability, origin, Target::at(game, aim));
        }
    }
}
