//! Makes a scene of a whole floor with nothing hidden, for `undercroft map`.

use super::{Attitude, MapObject, ObjectSymbol, Scene, SceneMonster};
use crate::grid::Pos;
use crate::rules::{Rules, TerrainRole};
use crate::world::{Cell, Level, Loot, Monster};

/// A scene always has a hero, so this one's is put far outside the map.
const NO_HERO: Pos = Pos::new(-100, -100);

impl Scene {
    /// Shows all of `level`, with its secret doors, traps and
    /// monsters. Loot and traps get no names.
    pub fn of_revealed_floor(mut level: Level, rules: &Rules) -> Self {
        reveal_terrain(&mut level, rules);
        let monsters = level.monsters.iter();
        let mut floor = Self::empty_floor(level.depth, rules);
        floor.add_floor_type(level.floor_type, rules);
        Self {
            hero_pos: NO_HERO,
            things: traps_and_loot(&level, rules),
            monsters: monsters
                .map(|monster| idle_monster(monster, rules))
                .collect(),
            known_map: level.known_map,
            ..floor
        }
    }
}

/// Opens the secret doors, and makes every cell known and lit.
fn reveal_terrain(level: &mut Level, rules: &Rules) {
    let doorway = Cell::bare(rules.terrain.for_role(TerrainRole::Doorway));
    for &door in &level.secret_doors {
        level.map.set(door, doorway, &rules.terrain);
    }
    level.map.update_light(&rules.terrain);
    for pos in level.bounds().cells() {
        let mut tile = level.map.tile(pos);
        tile.in_sight = true;
        level.known_map.set(pos, tile);
    }
}

fn traps_and_loot(level: &Level, rules: &Rules) -> Vec<MapObject> {
    let unnamed = |symbol: ObjectSymbol, pos: Pos| MapObject {
        name: String::new(),
        symbol,
        pos,
    };
    let mut things = Vec::new();
    for trap in &level.traps {
        things.push(unnamed(ObjectSymbol::Trap, trap.pos));
    }
    for placed in &level.loot {
        let symbol = match placed.loot {
            Loot::Item(item) => ObjectSymbol::Item(rules.items[&item.kind].class),
            Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) => ObjectSymbol::Gold,
            Loot::Prize => ObjectSymbol::prize(rules),
            Loot::Key => ObjectSymbol::Key,
        };
        things.push(unnamed(symbol, placed.pos));
    }
    things
}

fn idle_monster(monster: &Monster, rules: &Rules) -> SceneMonster {
    let kind = &rules.monsters[&monster.kind];
    SceneMonster {
        name: kind.name.clone(),
        glyph: kind.glyph,
        color: kind.color,
        state: String::new(),
        attitude: Attitude::Unaware,
        health_percent: 100,
        pos: monster.body.pos,
        is_guardian: rules.is_guardian(monster.kind),
        phase: None,
    }
}
