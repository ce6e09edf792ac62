//! The floors of `undercroft`.

use std::collections::BTreeSet;

use crate::config::test_rules;
use crate::game::tests::id;
use crate::grid::{DistanceMap, Pos};
use crate::mapgen::floor;
use crate::rules::{Flags, Role, Rules};
use crate::world::{Level, Loot};

/// Ground that is safe now, and still will be when all that can burn or melt has gone.
fn lasts(level: &Level, rules: &Rules, pos: Pos) -> bool {
    let bare = rules.terrain[level.map.cell(pos).ground].flags;
    let is_safe = |flags: Flags| !flags.intersects(Flags::SOLID | Flags::HARM | Flags::DEEP);
    is_safe(level.map.flags(pos)) && is_safe(bare) && level.trap_at(pos).is_none()
}

fn check(level: &Level, rules: &Rules, name: &str) {
    let safe = DistanceMap::over(level.bounds(), level.entrance, |pos| {
        lasts(level, rules, pos)
    });
    assert!(
        safe.get(level.exit).is_some(),
        "{name}: the stairs are cut off"
    );
    let is_walkable = |pos: Pos| level.map.tile(pos).is_safe();
    let walkable = DistanceMap::over(level.bounds(), level.entrance, is_walkable);
    let is_at_hand = |pos: &Pos| {
        pos.neighbors()
            .iter()
            .chain([pos])
            .any(|&it| walkable.get(it).is_some())
    };
    let cells = |wanted: &dyn Fn(Pos) -> bool| {
        level
            .bounds()
            .cells()
            .filter(|&pos| wanted(pos))
            .collect::<Vec<_>>()
    };
    let keys = level
        .loot
        .iter()
        .filter(|it| it.loot == Loot::Key && walkable.get(it.pos).is_some());
    assert!(
        keys.count() >= cells(&|pos| level.map.has(pos, Flags::LOCKED)).len(),
        "{name}: a key is missing"
    );
    for remedy in level
        .vaults
        .iter()
        .flat_map(|(id, _)| &rules.vaults[id].remedies)
    {
        let is_the_item =
            |loot: Loot| matches!(loot, Loot::Item(item) if Some(item.kind) == remedy.item);
        let items = level
            .loot
            .iter()
            .filter(|it| is_the_item(it.loot))
            .map(|it| it.pos);
        let has_it = |pos: Pos| {
            level
                .map
                .cell(pos)
                .layers()
                .any(|it| remedy.terrain.contains(&rules.terrain.id_of(it)))
        };
        assert!(
            items.chain(cells(&has_it)).any(|pos| is_at_hand(&pos)),
            "{name}: {remedy:?} is missing"
        );
    }
    assert!(
        level.monsters.iter().all(|it| level.is_open(it.body.pos)),
        "{name}"
    );
    assert_eq!(level.map.role(level.entrance), Role::StairsUp);
}

fn a_thousand_floors_are_sound(region: &str, first: u32, last: u32) {
    let rules = test_rules("rules = 'undercroft'");
    let mut rooms = 0;
    let mut with_gold = 0;
    let mut vaults = BTreeSet::new();
    for seed in 0..1000 {
        let depth = first + seed as u32 % (last - first + 1);
        let level = floor(&rules, &seed.into(), depth, 0);
        check(&level, &rules, &format!("seed {seed}, floor {depth}"));
        let is_drawn =
            |pos: Pos| last < 26 && level.vaults.iter().any(|(_, room)| room.area.contains(pos));
        let gold = || {
            level
                .loot
                .iter()
                .filter(|it| it.loot.is_gold() && !is_drawn(it.pos))
        };
        rooms += level.rooms.len();
        with_gold += level
            .rooms
            .iter()
            .filter(|room| gold().any(|it| room.area.contains(it.pos)))
            .count();
        vaults.extend(level.vaults.iter().map(|(id, _)| *id));
        let guardian = rules.regions[&id(region)]
            .guardian
            .filter(|_| depth == last);
        assert!(
            guardian
                .is_none_or(|kind| level.monsters.iter().filter(|it| it.kind == kind).count() == 1)
        );
    }
    let percent = 100.0 * with_gold as f64 / rooms as f64;
    assert!(
        (48.0..=52.0).contains(&percent),
        "{percent}% of rooms have gold"
    );
    let region = id(region);
    let is_due = |vault: &crate::rules::Vault| {
        vault.weight > 0
            && (vault.regions.contains(&region)
                || (vault.regions.is_empty() && (6..26).contains(&first)))
    };
    let due = rules
        .vaults
        .iter()
        .filter(|(_, vault)| is_due(vault))
        .map(|(id, _)| id)
        .chain(&rules.regions[&region].halls);
    assert_eq!(
        due.filter(|id| !vaults.contains(id)).collect::<Vec<_>>(),
        [&region; 0]
    );
}

#[test]
fn the_cellars() {
    a_thousand_floors_are_sound("cellars", 1, 5);
}

#[test]
fn the_cloister() {
    a_thousand_floors_are_sound("cloister", 6, 10);
}

#[test]
fn the_overgrowth() {
    a_thousand_floors_are_sound("overgrowth", 11, 15);
}

#[test]
fn the_ossuary() {
    a_thousand_floors_are_sound("ossuary", 16, 20);
}

#[test]
fn the_forge() {
    a_thousand_floors_are_sound("forge", 21, 25);
}

#[test]
fn the_sanctum() {
    a_thousand_floors_are_sound("sanctum", 26, 26);
}

#[test]
fn any_map_size_depth_and_generator_works() {
    let settings = [
        "dungeon = { width = 24, height = 12 }",
        "dungeon = { width = 250, height = 12 }",
        "dungeon = { width = 24, height = 120 }",
        "dungeon.floors = 3",
        "generators.order = ['grid', 'bsp', 'cave']",
    ];
    for setting in settings {
        let rules = test_rules(&format!("rules = 'undercroft'\n{setting}"));
        for seed in 0..104 {
            let depth = 1 + seed as u32 % rules.dungeon.floors;
            check(
                &floor(&rules, &seed.into(), depth, 0),
                &rules,
                &format!("{setting}: seed {seed}, floor {depth}"),
            );
        }
    }
}

#[test]
fn released_settings_keep_their_meaning() {
    let rules = test_rules("rules = 'undercroft'\nspawn = { count = 0, count_per_depth = 0 }");
    let ratless = test_rules("rules = 'undercroft'\nmonsters.rat.weight = 0");
    for seed in 0..130 {
        let depth = 1 + seed as u32 % 26;
        assert!(
            floor(&rules, &seed.into(), depth, 0)
                .monsters
                .iter()
                .all(|it| rules.is_guardian(it.kind)),
            "{seed}"
        );
        assert!(
            floor(&ratless, &seed.into(), 1 + depth % 4, 0)
                .monsters
                .iter()
                .all(|it| it.kind.as_str() != "rat")
        );
    }
}
