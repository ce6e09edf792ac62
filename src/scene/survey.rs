//! A floor with nothing hidden, as no hero sees it.

use super::{Attitude, Figure, Scene, Symbol, Thing};
use crate::grid::Pos;
use crate::rules::{Role, Rules};
use crate::world::{Cell, Level, Loot, Tile};

impl Scene {
    /// It has no hero, and names nothing.
    pub fn survey(mut level: Level, rules: &Rules) -> Self {
        for &door in &level.secret_doors {
            level.map.set(
                door,
                Cell::bare(rules.terrain.for_role(Role::Doorway)),
                &rules.terrain,
            );
        }
        level.map.spread_light(&rules.terrain);
        for pos in level.bounds().cells() {
            level.chart.set(
                pos,
                Tile {
                    lit: true,
                    ..level.map.tile(pos)
                },
            );
        }
        let traps = level.traps.iter().map(|trap| (trap.pos, Symbol::Trap));
        let symbol = |loot: Loot| match loot {
            Loot::Item(item) => Symbol::Item(rules.items[&item.kind].class),
            Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) => Symbol::Gold,
            Loot::Prize => Symbol::prize(rules),
            Loot::Key => Symbol::Key,
        };
        let things = traps.chain(
            level
                .loot
                .iter()
                .map(|placed| (placed.pos, symbol(placed.loot))),
        );
        let monsters = level.monsters.iter().map(|monster| {
            let kind = &rules.monsters[&monster.kind];
            let name = kind.name.clone();
            let pos = monster.body.pos;
            let attitude = Attitude::Unaware;
            Figure {
                name,
                glyph: kind.glyph,
                color: kind.color,
                state: String::new(),
                attitude,
                health_percent: 100,
                pos,
            }
        });
        Self {
            hero: Pos::new(-100, -100),
            things: things
                .map(|(pos, symbol)| Thing {
                    name: String::new(),
                    symbol,
                    pos,
                })
                .collect(),
            monsters: monsters.collect(),
            chart: level.chart,
            ..Self::of_floor(level.depth, rules)
        }
    }
}
