//! Which cells the hero sees, and what stays in memory.

use super::creatures::{sees, who};
use crate::game::actors::HERO;
use crate::game::hero::growth;
use crate::game::{Event, Game, stats};
use crate::grid::{Dir, Grid, Pos, Rect, field_of_view};
use crate::rules::{Condition, Flags, Knack, Role, TerrainId, Terrains};
use crate::world::{ActorId, Footing, Level, Loot, Monster, Placed, Tile};

/// The cells with a clear line to the hero, lit or not. Sight is symmetric, so this also tells
/// which monsters could see the hero.
#[derive(Clone, Debug, Default)]
pub struct Vision {
    clear: Grid<bool>,
    cells: Vec<Pos>,
    /// The hero's position and blindness, and the map's revision, when this was worked out.
    valid_for: Option<(Pos, bool, u32)>,
    /// Cells seen for the first time during this action.
    discovered: u32,
}

impl Vision {
    pub fn in_line(&self, pos: Pos) -> bool {
        self.clear.get(pos) == Some(true)
    }

    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    pub fn invalidate(&mut self) {
        self.valid_for = None;
    }
}

/// Does nothing unless the hero has moved, or something has changed what can be seen.
pub fn update_sight(game: &mut Game) {
    let (hero, blind) = (game.hero.body.pos, game.hero.body.is(Condition::Blind));
    let now = Some((hero, blind, game.level.map.revision()));
    if game.vision.valid_for == now {
        return;
    }
    close_eyes(game);
    let radius = game.rules.sight.radius.max(game.rules.ai.notice_radius);
    let mut dark: Vec<Rect> =
        game.level.dark_areas().filter(|area| area.overlaps(Rect::around(hero, radius))).collect();
    if !dark.is_empty() && stats::has_knack(game, HERO, Knack::Darkvision) {
        dark.clear();
    }
    let (vision, level, rules) = (&mut game.vision, &mut game.level, &game.rules);
    level.map.spread_light(&rules.terrain);
    if vision.clear.bounds() != level.bounds() {
        vision.clear = level.map.tiles().map(|_| false);
    }
    vision.valid_for = now;
    let (map, chart, mut doors) = (&level.map, &mut level.chart, Vec::new());
    let reveal = |pos: Pos| {
        if vision.clear.get(pos) != Some(false) {
            return;
        }
        vision.clear[pos] = true;
        vision.cells.push(pos);
        let tile = map.tile(pos);
        let is_dark = || !pos.within(rules.sight.dark_radius, hero) && dark.iter().any(|area| area.contains(pos));
        if blind && pos.distance(hero) <= 1 {
            chart.learn(pos, tile);
        } else if !blind && pos.within(rules.sight.radius, hero) && (tile.glow.level > 0 || !is_dark()) {
            if !chart.tile(pos).is_known() {
                vision.discovered += 1;
            }
            chart.set(pos, Tile { lit: true, ..tile });
            if tile.role.is_wall() {
                doors.extend(
                    [Dir::Right, Dir::Down]
                        .into_iter()
                        .map(|along| (pos.step(along), along))
                        .filter(|&(door, _)| map.role(door) == Role::Doorway),
                );
            }
        }
    };
    field_of_view(hero, radius, |pos| map.has(pos, Flags::OPAQUE), reveal);
    // A door seen at a slant is out of the line of sight, and would show as a hole in its wall.
    for (door, along) in doors {
        if chart.is_lit(door.step(along)) && !chart.tile(door).is_known() {
            chart.learn(door, lasting(map.tile(door), &rules.terrain));
        }
    }
}

/// Leaves nothing on this floor's chart lit.
pub fn close_eyes(game: &mut Game) {
    let (vision, chart) = (&mut game.vision, &mut game.level.chart);
    let may_pass = game.level.map.may_have(Flags::RESTLESS) || game.rules.terrain.len() > Role::PLAIN.len();
    for pos in vision.cells.drain(..) {
        vision.clear[pos] = false;
        chart.darken(pos);
        if may_pass {
            let tile = chart.tile(pos);
            if tile.cell.gas != TerrainId::NONE || tile.footing == Footing::Harm {
                chart.set(pos, lasting(tile, &game.rules.terrain));
            }
        }
    }
    vision.invalidate();
}

/// A tile without the fire and gas that will be gone by the time that the hero looks again.
pub fn lasting(tile: Tile, terrain: &Terrains) -> Tile {
    let passes = |layer: TerrainId| {
        terrain.at(layer).is_some_and(|kind| {
            kind.flags.contains(Flags::RESTLESS) && (layer == tile.cell.gas || kind.flags.intersects(Flags::HARM))
        })
    };
    Tile::of(
        tile.cell.map(|layer| if layer != tile.cell.ground && passes(layer) { TerrainId::NONE } else { layer }),
        terrain,
    )
}

pub fn is_in_the_dark(level: &Level, pos: Pos) -> bool {
    level.map.tile(pos).glow.level == 0 && level.dark_areas().any(|area| area.contains(pos))
}

/// Ends an action: takes in the loot, the monsters and the ground that are in sight now.
pub fn look_around(game: &mut Game) {
    update_sight(game);
    let discovered = std::mem::take(&mut game.vision.discovered);
    growth::explore(game, discovered);

    let (hero, level) = (game.hero.body.pos, &mut game.level);
    let in_sight = |placed: &Placed| level.chart.is_lit(placed.pos) || placed.pos == hero;
    level.remembered.retain(|placed| !in_sight(placed));
    level.remembered.extend(apparent_loot(&level.loot, &level.monsters).filter(in_sight));
    level.remembered.sort_by_key(|placed| placed.pos);
    if game.hero.body.can_act() {
        spot_monsters(game);
        explain_ground(game);
    }
}

fn spot_monsters(game: &mut Game) {
    let unspotted = game.level.monsters.iter().filter(|monster| !monster.spotted && sees(game, monster));
    let mut new: Vec<(Pos, ActorId)> = unspotted.map(|monster| (monster.body.pos, monster.id)).collect();
    new.sort_unstable();
    for (_, id) in new {
        let monster = &mut game.level.monsters[id];
        monster.spotted = true;
        if !game.hero.body.is(Condition::Hallucinating) {
            game.tally.met.insert(monster.kind);
        }
        if game.outcome.is_none() {
            game.tell(Event::Spotted(who(game, id)));
        }
    }
}

/// The log explains each terrain that has a description, once, when the hero first comes beside it.
fn explain_ground(game: &mut Game) {
    let (terrain, chart) = (&game.rules.terrain, &game.level.chart);
    if terrain.len() == Role::PLAIN.len() || game.outcome.is_some() {
        return;
    }
    let near = Rect::around(game.hero.body.pos, 1).cells().filter(|&pos| chart.is_lit(pos));
    let described =
        near.flat_map(|pos| chart.tile(pos).cell.layers()).filter(|&layer| !terrain[layer].description.is_empty());
    if let Some(id) = described.map(|layer| terrain.id_of(layer)).find(|id| !game.knowledge.terrain.contains(id)) {
        game.knowledge.terrain.insert(id);
        game.tell(Event::MetTerrain(id));
    }
}

/// Learns where the `wanted` loot of this floor lies. Returns whether there is any.
pub fn remember_loot(level: &mut Level, wanted: impl Fn(&Loot) -> bool) -> bool {
    let found: Vec<Placed> = apparent_loot(&level.loot, &level.monsters).filter(|it| wanted(&it.loot)).collect();
    level.remembered.retain(|placed| !wanted(&placed.loot));
    level.remembered.extend(&found);
    !found.is_empty()
}

/// The loot of a floor as it seems, with disguised monsters among it.
fn apparent_loot(loot: &[Placed], monsters: &[Monster]) -> impl Iterator<Item = Placed> {
    let decoys =
        monsters.iter().filter_map(|monster| Some(Placed::new(monster.body.pos, Loot::Item(monster.disguise?))));
    loot.iter().copied().chain(decoys)
}
