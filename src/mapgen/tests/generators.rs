//! The floors of the `grid`, `bsp` and `cave` generators, under the rulesets without regions.

use std::collections::BTreeSet;

use crate::config::test_rules;
use crate::grid::{DistanceMap, Rect};
use crate::mapgen::generate_floor;
use crate::rules::{Effect, Rules, TerrainRole};
use crate::world::{Level, Loot};

const GENERATORS: [&str; 3] = ["grid", "bsp", "cave"];

/// Generates one floor for each of `seeds` seeds, going through the depths in turn.
fn floors(rules: &Rules, seeds: u64) -> impl Iterator<Item = Level> {
    (0..seeds).map(|seed| {
        let depth = seed as u32 % rules.dungeon.floors + 1;
        generate_floor(rules, &seed.into(), depth, 0)
    })
}

fn assert_sound(level: &Level, rules: &Rules) {
    assert_connected_inside_a_solid_edge(level);
    assert_stairs_and_prize(level, rules);
    assert_rooms_and_contents(level);
}

fn assert_connected_inside_a_solid_edge(level: &Level) {
    let bounds = level.bounds();
    let open = |pos| level.is_open(pos) || level.secret_doors.contains(&pos);
    let connected = DistanceMap::from_origin(bounds, level.entrance, open);
    assert_eq!(
        connected.reached().len(),
        bounds.cells().filter(|&pos| open(pos)).count(),
        "all is connected"
    );
    assert!(
        connected
            .reached()
            .iter()
            .all(|&pos| bounds.inner().contains(pos)),
        "the edge is solid"
    );
}

fn assert_stairs_and_prize(level: &Level, rules: &Rules) {
    let bounds = level.bounds();
    let safe = DistanceMap::from_origin(bounds, level.entrance, |pos| {
        level.is_open(pos) && level.trap_at(pos).is_none()
    });
    assert!(
        safe.get(level.exit).is_some(),
        "the exit needs no secret and no trap"
    );
    assert_eq!(level.map.role(level.entrance), TerrainRole::StairsUp);
    let is_last = level.depth == rules.dungeon.floors;
    assert_eq!(
        bounds
            .cells()
            .any(|pos| level.map.role(pos) == TerrainRole::StairsDown),
        !is_last
    );
    assert_eq!(
        level
            .loot_at(level.exit)
            .any(|placed| placed.loot == Loot::Prize),
        is_last
    );
    let falls = |kind| {
        rules.traps[kind]
            .effects
            .iter()
            .any(|roll| roll.effect == Effect::Fall)
    };
    assert!(!(is_last && level.traps.iter().any(|trap| falls(&trap.kind))));
}

fn assert_rooms_and_contents(level: &Level) {
    let arrival = level
        .rooms
        .iter()
        .find(|room| room.area.contains(level.entrance))
        .unwrap();
    assert!(level.rooms.len() >= crate::mapgen::MIN_ROOMS);
    for monster in level.monsters.iter() {
        assert!(level.is_open(monster.body.pos) && !arrival.area.contains(monster.body.pos));
        assert_eq!(level.monsters.at(monster.body.pos), Some(monster.id));
    }
    assert!(level.loot.iter().all(|placed| level.is_open(placed.pos)));
    // This leaves out mazes, which are made of corridors.
    for room in level
        .rooms
        .iter()
        .filter(|room| level.map.role(room.area.center()) == TerrainRole::Floor)
    {
        assert!(
            room.area
                .cells()
                .all(|pos| level.map.role(pos) != TerrainRole::Corridor),
            "no corridor cuts a room"
        );
    }
}

#[test]
fn a_thousand_floors_of_each_generator_are_sound_and_half_their_rooms_have_gold() {
    for generator in GENERATORS {
        let rules = test_rules(&format!("generators.order = '{generator}'"));
        let mut rooms = 0;
        let mut with_gold = 0;
        for level in floors(&rules, 1000) {
            assert_sound(&level, &rules);
            let has_gold = |area: Rect| {
                level
                    .loot
                    .iter()
                    .any(|placed| placed.loot.is_gold() && area.contains(placed.pos))
            };
            rooms += level.rooms.len();
            with_gold += level
                .rooms
                .iter()
                .filter(|room| has_gold(room.area))
                .count();
        }
        let percent = 100.0 * with_gold as f64 / rooms as f64;
        assert!((48.0..=52.0).contains(&percent), "{generator}: {percent}");
    }
}

#[test]
fn the_smallest_thinnest_and_largest_maps_are_sound() {
    for generator in GENERATORS {
        for (width, height, seeds) in [(24, 12, 300), (250, 12, 40), (24, 250, 40), (250, 250, 3)] {
            let rules = test_rules(&format!(
                "generators.order = '{generator}'\ngenerators.cave.rock_percent = 60\ngenerators.grid.maze_chance = 50
                 dungeon = {{ width = {width}, height = {height} }}"
            ));
            for level in floors(&rules, seeds) {
                assert_sound(&level, &rules);
            }
        }
    }
}

#[test]
fn descent_alternates_generators_and_adds_two_monsters_a_floor() {
    let rules = test_rules("rules = 'descent'");
    for level in floors(&rules, 100) {
        assert_sound(&level, &rules);
        assert_eq!(level.monsters.len() as u32, 8 + 2 * (level.depth - 1));
        assert_eq!(
            level.generator,
            rules.generators.order[(level.depth as usize - 1) % 2]
        );
    }
}

#[test]
fn descent_adds_hit_points_and_damage_with_depth() {
    let rules = test_rules("rules = 'descent'");
    let roll = 5;
    let depth = 8;
    // Each of the 7 floors below the first adds 1 HP and half a point of damage, rounded down.
    assert_eq!(rules.monster_hp(roll, depth), roll + 7);
    assert_eq!(rules.monster_damage(roll, depth), roll + 3);
}

#[test]
fn orb_has_a_few_monsters_of_one_kind_and_no_traps() {
    let rules = test_rules("rules = 'orb'");
    for level in floors(&rules, 200) {
        assert_sound(&level, &rules);
        assert_eq!((level.bounds().width, level.bounds().height), (65, 20));
        assert!(
            !level.monsters.is_empty() && level.traps.is_empty() && level.secret_doors.is_empty()
        );
        assert!(
            level
                .monsters
                .iter()
                .all(|monster| rules.monsters[&monster.kind].glyph.char() == 'M')
        );
    }
}

#[test]
fn every_kind_in_the_config_appears_in_some_ruleset() {
    let mut defined = BTreeSet::new();
    let mut seen = BTreeSet::new();
    for name in ["amulet", "orb", "descent"] {
        let rules = test_rules(&format!("rules = '{name}'"));
        defined.extend(rules.monsters.keys().map(|&id| ("monster", id)));
        defined.extend(rules.items.keys().map(|&id| ("item", id)));
        defined.extend(rules.traps.keys().map(|&id| ("trap", id)));
        // It takes many floors to see the rarest kinds of `amulet`. The others add only a few kinds.
        let seeds = if name == "amulet" { 4000 } else { 50 };
        for level in floors(&rules, seeds) {
            seen.extend(
                level
                    .monsters
                    .iter()
                    .map(|monster| ("monster", monster.kind)),
            );
            seen.extend(level.traps.iter().map(|trap| ("trap", trap.kind)));
            seen.extend(level.loot.iter().filter_map(|placed| match placed.loot {
                Loot::Item(item) => Some(("item", item.kind)),
                _ => None,
            }));
        }
    }
    assert_eq!(seen, defined);
}
