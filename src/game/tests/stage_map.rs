//! Builds a floor from a map that is drawn in a string.

use super::id;
use crate::game::Game;
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rules::{Generator, Id, Rules, TerrainRole};
use crate::world::{Cell, Level, Loot, Map, Mood, PlacedLoot, Room};

/// Replaces the game's floor with one lit room that is drawn from `map`.
///
/// White space separates the rows. A wall is added all round, so the first cell is (1, 1).
///
/// | Glyph | Stands for |
/// |---|---|
/// | `@` | the hero |
/// | `.` `,` `+` | floor, corridor, doorway |
/// | `#` `=` | wall, secret door |
/// | `<` `>` `&` | stairs up, stairs down, stall |
/// | `*` `$` | gold, the prize |
/// | `d` `m` | the dummy and the mole of `plain.toml`, hunting |
/// | another letter | the first kind of monster with that glyph, hunting |
///
/// A capital is the initial of a classic monster, such as `K` for the kestrel.
pub fn draw_level(game: &mut Game, map: &str) {
    let rows: Vec<&str> = map.split_whitespace().collect();
    let width = rows[0].chars().count() as i32 + 2;
    let height = rows.len() as i32 + 2;
    let terrain = &game.rules.terrain;
    let walls = Map::filled(
        width,
        height,
        terrain.for_role(TerrainRole::CaveWall),
        terrain,
    );
    let room = Room {
        area: walls.bounds(),
        dark: false,
    };
    game.level = Level::empty(1, Generator::Cave, walls, vec![room]);

    for (pos, glyph) in glyphs(map) {
        let terrain = &game.rules.terrain;
        let cell = Cell::bare(terrain.for_role(terrain_role(glyph)));
        game.level.map.set(pos, cell, terrain);
        place_contents(game, pos, glyph);
    }
}

/// Lists each glyph of a drawn map with its cell, in reading order.
pub fn glyphs(map: &str) -> Vec<(Pos, char)> {
    let mut glyphs = Vec::new();
    for (y, row) in (1..).zip(map.split_whitespace()) {
        for (x, glyph) in (1..).zip(row.chars()) {
            glyphs.push((Pos::new(x, y), glyph));
        }
    }
    glyphs
}

fn terrain_role(glyph: char) -> TerrainRole {
    match glyph {
        '#' | '=' => TerrainRole::CaveWall,
        ',' => TerrainRole::Corridor,
        '+' => TerrainRole::Doorway,
        '<' => TerrainRole::StairsUp,
        '>' => TerrainRole::StairsDown,
        '&' => TerrainRole::Stall,
        _ => TerrainRole::Floor,
    }
}

fn place_contents(game: &mut Game, pos: Pos, glyph: char) {
    let level = &mut game.level;
    match glyph {
        '@' => {
            game.hero.body.pos = pos;
            level.entrance = pos;
        }
        '>' => level.exit = pos,
        '=' => level.secret_doors.push(pos),
        '*' => level.loot.push(PlacedLoot::new(pos, Loot::Stash)),
        '$' => level.loot.push(PlacedLoot::new(pos, Loot::Prize)),
        'm' => add_hunter(game, id("mole"), pos),
        'a'..='z' | 'A'..='Z' => add_hunter(game, kind_with_glyph(&game.rules, glyph), pos),
        _ => {}
    }
}

fn kind_with_glyph(rules: &Rules, glyph: char) -> Id {
    let mut kinds = rules.monsters.iter();
    let found = kinds.find(|(_, kind)| kind.glyph.char() == glyph);
    let (&id, _) = found.expect("a monster has this glyph");
    id
}

/// Adds a monster that hunts the hero, unless its kind starts in disguise or as an ally.
pub fn add_hunter(game: &mut Game, kind: Id, pos: Pos) {
    let mut monster = spawn::monster(&game.rules, kind, 1, pos, &mut game.rng);
    if monster.disguise.is_none() && !monster.is_ally() {
        monster.mood = Mood::Hunting;
        monster.hunt_turns_left = game.rules.ai.trail_turns;
    }
    game.level.monsters.add(monster);
}

/// Puts the terrain called `name` on its layer of a cell, whatever is there.
pub fn set_terrain(game: &mut Game, pos: Pos, name: &str) {
    let terrain = &game.rules.terrain;
    let kind = &terrain[&id(name)];
    let map = &mut game.level.map;
    let cell = map.cell(pos).with(kind.layer, terrain.index_of(id(name)));
    map.gas_left[pos] = kind.lasts as u8;
    map.set(pos, cell, terrain);
}
