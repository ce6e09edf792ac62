//! Which cells the hero sees, and what stays in memory.

use super::creatures::{sees, who};
use crate::game::actors::HERO;
use crate::game::hero::growth;
use crate::game::{Event, Game, stats};
use crate::grid::{Dir, Grid, Pos, Rect, field_of_view};
use crate::rules::{Condition, Flags, Role, Sight, Talent, TerrainId, Terrains};
use crate::world::{ActorId, Footing, KnownMap, Level, Loot, Map, Monster, Placed, Tile};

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

    fn cast(&mut self, map: &Map, from: Pos, radius: i32) {
        if self.clear.bounds() != map.bounds() {
            self.clear = map.tiles().map(|_| false);
        }
        let reveal = |pos: Pos| {
            if self.clear.get(pos) == Some(false) {
                self.clear[pos] = true;
                self.cells.push(pos);
            }
        };
        field_of_view(from, radius, |pos| map.has(pos, Flags::OPAQUE), reveal);
    }
}

/// Does nothing unless the hero has moved, or something has changed what can be seen.
pub fn update_sight(game: &mut Game) {
    let hero = game.hero.body.pos;
    let is_blind = game.hero.body.is(Condition::Blind);
    let now = Some((hero, is_blind, game.level.map.revision()));
    if game.vision.valid_for == now {
        return;
    }
    close_eyes(game);
    game.level.map.spread_light(&game.rules.terrain);
    game.vision.cast(
        &game.level.map,
        hero,
        game.rules.sight.radius.max(game.rules.ai.notice_radius),
    );
    game.vision.valid_for = now;
    if is_blind {
        feel_around(game)
    } else {
        open_eyes(game)
    }
}

fn feel_around(game: &mut Game) {
    for &pos in game
        .vision
        .cells
        .iter()
        .filter(|pos| pos.distance(game.hero.body.pos) <= 1)
    {
        game.level.chart.learn(pos, game.level.map.tile(pos));
    }
}

fn open_eyes(game: &mut Game) {
    let hero = game.hero.body.pos;
    let &Sight {
        radius,
        dark_radius,
    } = &game.rules.sight;
    let mut dark: Vec<Rect> = game
        .level
        .dark_areas()
        .filter(|area| area.overlaps(Rect::around(hero, radius)))
        .collect();
    if !dark.is_empty() && stats::has_knack(game, HERO, Talent::Darkvision) {
        dark.clear();
    }
    let is_dark =
        |pos: Pos| dark.iter().any(|area| area.contains(pos)) && !pos.within(dark_radius, hero);
    let map = &game.level.map;
    let chart = &mut game.level.chart;
    for &pos in &game.vision.cells {
        let tile = map.tiles()[pos];
        if !pos.within(radius, hero) || (is_dark(pos) && tile.glow.level == 0) {
            continue;
        }
        if chart.tiles()[pos].cell != tile.cell {
            if !chart.tiles()[pos].is_known() {
                game.vision.discovered += 1;
                infer_doors(chart, map, pos, &game.rules.terrain);
            }
            chart.learn(pos, tile);
        }
        chart.light(pos, tile.glow);
    }
}

/// A door seen at a slant is out of the line of sight, and would show as a hole in its wall.
fn infer_doors(chart: &mut KnownMap, map: &Map, wall: Pos, terrain: &Terrains) {
    for along in Dir::STRAIGHT
        .into_iter()
        .filter(|_| map.role(wall).is_wall())
    {
        let door = wall.step(along);
        if map.role(door) == Role::Doorway
            && chart.tile(door.step(along)).is_known()
            && !chart.tile(door).is_known()
        {
            chart.learn(door, lasting(map.tile(door), terrain));
        }
    }
}

/// Leaves nothing on this floor's chart lit.
pub fn close_eyes(game: &mut Game) {
    let vision = &mut game.vision;
    let chart = &mut game.level.chart;
    for &pos in &vision.cells {
        vision.clear[pos] = false;
        chart.darken(pos);
    }
    for &pos in vision
        .cells
        .iter()
        .take_while(|_| game.level.map.may_have(Flags::RESTLESS))
    {
        let tile = chart.tiles()[pos];
        if tile.cell.gas != TerrainId::NONE
            || (tile.footing == Footing::Harm && tile.cell.surface != TerrainId::NONE)
        {
            chart.set(pos, lasting(tile, &game.rules.terrain));
        }
    }
    vision.cells.clear();
    vision.invalidate();
}

/// A tile without the fire and gas that will be gone by the time that the hero looks again.
pub fn lasting(tile: Tile, terrain: &Terrains) -> Tile {
    let passes = |layer: TerrainId| {
        terrain.at(layer).is_some_and(|kind| {
            kind.flags.contains(Flags::RESTLESS)
                && (layer == tile.cell.gas || kind.flags.intersects(Flags::HARM))
        })
    };
    Tile::of(
        tile.cell.map(|layer| {
            if layer != tile.cell.ground && passes(layer) {
                TerrainId::NONE
            } else {
                layer
            }
        }),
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

    let hero = game.hero.body.pos;
    let level = &mut game.level;
    let in_sight = |placed: &Placed| level.chart.is_lit(placed.pos) || placed.pos == hero;
    level.remembered.retain(|placed| !in_sight(placed));
    level
        .remembered
        .extend(apparent_loot(&level.loot, &level.monsters).filter(in_sight));
    level.remembered.sort_by_key(|placed| placed.pos);
    if game.hero.body.can_act() {
        spot_monsters(game);
        explain_ground(game);
    }
}

fn spot_monsters(game: &mut Game) {
    let unspotted = game
        .level
        .monsters
        .iter()
        .filter(|monster| !monster.spotted && sees(game, monster));
    let mut new: Vec<(Pos, ActorId)> = unspotted
        .map(|monster| (monster.body.pos, monster.id))
        .collect();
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
    let terrain = &game.rules.terrain;
    let chart = &game.level.chart;
    if terrain.len() == Role::PLAIN.len() || game.outcome.is_some() {
        return;
    }
    let near = Rect::around(game.hero.body.pos, 1)
        .cells()
        .filter(|&pos| chart.is_lit(pos));
    let described = near
        .flat_map(|pos| chart.tile(pos).cell.layers())
        .filter(|&layer| !terrain[layer].description.is_empty());
    if let Some(id) = described
        .map(|layer| terrain.id_of(layer))
        .find(|id| !game.knowledge.terrain.contains(id))
    {
        game.knowledge.terrain.insert(id);
        game.tell(Event::MetTerrain(id));
    }
}

/// Learns where the `wanted` loot of this floor lies. Returns whether there is any.
pub fn remember_loot(level: &mut Level, wanted: impl Fn(&Loot) -> bool) -> bool {
    let found: Vec<Placed> = apparent_loot(&level.loot, &level.monsters)
        .filter(|it| wanted(&it.loot))
        .collect();
    level.remembered.retain(|placed| !wanted(&placed.loot));
    level.remembered.extend(&found);
    !found.is_empty()
}

/// The loot of a floor as it seems, with disguised monsters among it.
fn apparent_loot(loot: &[Placed], monsters: &[Monster]) -> impl Iterator<Item = Placed> {
    let decoys = monsters
        .iter()
        .filter_map(|monster| Some(Placed::new(monster.body.pos, Loot::Item(monster.disguise?))));
    loot.iter().copied().chain(decoys)
}
