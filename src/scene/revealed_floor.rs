//! Makes a scene of a whole floor with nothing hidden, for `undercroft map`.

use super::{Attitude, Figure, Scene, Symbol, Thing};
use crate::grid::Pos;
use crate::rules::{Role, Rules};
use crate::world::{Cell, Level, Loot, Monster};

/// A scene always has a hero, so this one's is put far outside the map.
const NO_HERO: Pos = Pos::new(-100, -100);

impl Scene {
    /// Shows all of `level`, with its secret doors, traps and
    /// monsters. Loot and traps get no names.
    // RENAME: of_revealed_floor
    pub fn survey(mut level: Level, rules: &Rules) -> Self {
        reveal_terrain(&mut level, rules);
        let monsters = level.monsters.iter();
        Self {
            hero: NO_HERO,
            things: traps_and_loot(&level, rules),
            monsters: monsters
                .map(|monster| idle_monster(monster, rules))
                .collect(),
            chart: level.chart,
            ..Self::empty_floor(level.depth, rules)
        }
    }
}

/// Opens the secret doors, and makes every cell known and lit.
fn reveal_terrain(level: &mut Level, rules: &Rules) {
    let doorway = Cell::bare(rules.terrain.for_role(Role::Doorway));
    for &door in &level.secret_doors {
        level.map.set(door, doorway, &rules.terrain);
    }
    level.map.spread_light(&rules.terrain);
    for pos in level.bounds().cells() {
        let mut tile = level.map.tile(pos);
        tile.lit = true;
        level.chart.set(pos, tile);
    }
}

fn traps_and_loot(level: &Level, rules: &Rules) -> Vec<Thing> {
    let unnamed = |symbol: Symbol, pos: Pos| Thing {
        name: String::new(),
        symbol,
        pos,
    };
    let mut things = Vec::new();
    for trap in &level.traps {
        things.push(unnamed(Symbol::Trap, trap.pos));
    }
    for placed in &level.loot {
        let symbol = match placed.loot {
            Loot::Item(item) => Symbol::Item(rules.items[&item.kind].class),
            Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) => Symbol::Gold,
            Loot::Prize => Symbol::prize(rules),
            Loot::Key => Symbol::Key,
        };
        things.push(unnamed(symbol, placed.pos));
    }
    things
}

fn idle_monster(monster: &Monster, rules: &Rules) -> Figure {
    let kind = &rules.monsters[&monster.kind];
    Figure {
        name: kind.name.clone(),
        glyph: kind.glyph,
        color: kind.color,
        state: String::new(),
        attitude: Attitude::Unaware,
        health_percent: 100,
        pos: monster.body.pos,
    }
}
