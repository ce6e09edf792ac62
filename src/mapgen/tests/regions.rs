//! The floors of the `undercroft` ruleset, which have regions and vaults.

use std::collections::BTreeSet;

use crate::config::test_rules;
use crate::game::tests::id;
use crate::game::tests::seeds;
use crate::grid::{DistanceMap, Pos, Rect};
use crate::mapgen::{generate_floor, generate_floor_of_type};
use crate::rules::{Id, LegendEntry, Rules, TerrainFlags, TerrainRole};
use crate::world::{Level, Loot};

const SANCTUM_DEPTH: u32 = 26;

/// Returns whether a cell is safe now, and still will be when all that can burn or melt has gone.
fn is_lastingly_safe(level: &Level, rules: &Rules, pos: Pos) -> bool {
    let bare = rules.terrain[level.map.cell(pos).ground].flags;
    let is_safe = |flags: TerrainFlags| {
        !flags.intersects(TerrainFlags::SOLID | TerrainFlags::HARM | TerrainFlags::DEEP)
    };
    is_safe(level.map.flags(pos)) && is_safe(bare) && level.trap_at(pos).is_none()
}

/// Checks one floor. `name` says which it is if the check fails.
fn assert_sound(level: &Level, rules: &Rules, name: &str) {
    let bounds = level.bounds();
    assert_eq!(level.map.role(level.entrance), TerrainRole::StairsUp);
    let safe = DistanceMap::from_origin(bounds, level.entrance, |pos| {
        is_lastingly_safe(level, rules, pos)
    });
    for exit in level.exits.iter().map(|exit| exit.pos).chain([level.exit]) {
        assert!(safe.get(exit).is_some(), "{name}: the stairs are cut off");
    }
    let exits = if rules.can_have_floor_type(level.depth + 1) {
        2
    } else {
        0
    };
    assert_eq!(level.exits.len(), exits, "{name}");
    assert_nothing_strands_the_hero(level, rules, name);

    let walkable =
        DistanceMap::from_origin(bounds, level.entrance, |pos| level.map.tile(pos).is_safe());
    let locks = bounds
        .cells()
        .filter(|&pos| level.map.has_any(pos, TerrainFlags::LOCKED));
    let keys = level
        .loot
        .iter()
        .filter(|placed| placed.loot == Loot::Key && walkable.get(placed.pos).is_some());
    assert!(keys.count() >= locks.count(), "{name}: a key is missing");

    for (vault, _) in &level.vaults {
        for remedy in &rules.vaults[vault].remedies {
            // A lever is solid, so it is enough to get beside it.
            let is_in_reach = |pos: Pos| {
                Rect::around(pos, 1)
                    .cells()
                    .any(|cell| walkable.get(cell).is_some())
            };
            let is_found = bounds
                .cells()
                .any(|pos| has_remedy(level, rules, pos, remedy) && is_in_reach(pos));
            assert!(is_found, "{name}: {remedy:?} is missing");
        }
    }

    for monster in level.monsters.iter() {
        assert!(
            level.is_open(monster.body.pos),
            "{name}: a monster is in a wall"
        );
    }
}

/// Loot that lies beyond lava or a chasm must have a potion of levitation with it, for the way back.
fn assert_nothing_strands_the_hero(level: &Level, rules: &Rules, name: &str) {
    let is_passable = |pos: Pos| {
        let ground = rules.terrain[level.map.cell(pos).ground].flags;
        let is_deadly = ground.contains(TerrainFlags::OBSTACLE | TerrainFlags::HARM);
        (!is_deadly && !level.map.role(pos).is_wall()) || level.secret_doors.contains(&pos)
    };
    let on_foot = DistanceMap::from_origin(level.bounds(), level.entrance, |pos| {
        is_passable(pos) || level.map.tile(pos).is_safe()
    });
    for (vault, room) in &level.vaults {
        let mut beyond = level.loot.clone();
        beyond.retain(|placed| room.area.contains(placed.pos) && on_foot.get(placed.pos).is_none());
        let is_way_back =
            |loot: Loot| matches!(loot, Loot::Item(item) if item.kind == id("levitation"));
        let has_way_back = beyond.iter().any(|placed| is_way_back(placed.loot));
        assert!(
            beyond.is_empty() || has_way_back,
            "{name}: {vault} is a trap"
        );
    }
}

/// Returns whether the item or the terrain of `remedy` is at `pos`.
fn has_remedy(level: &Level, rules: &Rules, pos: Pos, remedy: &LegendEntry) -> bool {
    let is_the_item =
        |loot: Loot| matches!(loot, Loot::Item(item) if Some(item.kind) == remedy.item);
    let has_item = level.loot_at(pos).any(|placed| is_the_item(placed.loot));
    let mut layers = level.map.cell(pos).layers();
    has_item || layers.any(|layer| remedy.terrain.contains(&rules.terrain.id_of(layer)))
}

/// Counts the rooms that have gold. A vault's own gold is left out, unless the vault is the whole floor.
fn rooms_with_gold(level: &Level) -> usize {
    let is_in_vault = |pos: Pos| level.vaults.iter().any(|(_, room)| room.area.contains(pos));
    let gold: Vec<Pos> = level
        .loot
        .iter()
        .filter(|placed| placed.loot.is_gold())
        .map(|placed| placed.pos)
        .filter(|&pos| level.depth == SANCTUM_DEPTH || !is_in_vault(pos))
        .collect();
    let has_gold = |area: Rect| gold.iter().any(|&pos| area.contains(pos));
    level
        .rooms
        .iter()
        .filter(|room| has_gold(room.area))
        .count()
}

/// Returns the vaults that a thousand floors of a region must show.
fn expected_vaults(rules: &Rules, region: Id, first_depth: u32) -> Vec<Id> {
    // Vaults that name no region are not expected in the first region, since some of them start
    // deeper, nor in the sanctum, which has no random vaults.
    let has_general_vaults = first_depth > 1 && first_depth < SANCTUM_DEPTH;
    let mut expected = rules.regions[&region].halls.clone();
    for (&id, vault) in rules.vaults.iter() {
        let belongs =
            vault.regions.contains(&region) || (vault.regions.is_empty() && has_general_vaults);
        if belongs && vault.weight > 0 {
            expected.push(id);
        }
    }
    expected
}

fn a_thousand_floors_are_sound(region: &str, first_depth: u32, last_depth: u32) {
    let rules = test_rules("rules = 'undercroft'");
    let region = id(region);
    let mut rooms = 0;
    let mut with_gold = 0;
    let mut seen_vaults = BTreeSet::new();
    for seed in 0..1000 {
        let depth = first_depth + seed as u32 % (last_depth - first_depth + 1);
        let level = generate_floor(&rules, &seed.into(), depth, 0);
        assert_sound(&level, &rules, &format!("seed {seed}, floor {depth}"));
        if depth == last_depth
            && let Some(guardian) = rules.regions[&region].guardian
        {
            let guardians = level
                .monsters
                .iter()
                .filter(|monster| monster.kind == guardian);
            assert_eq!(guardians.count(), 1, "seed {seed}");
        }

        rooms += level.rooms.len();
        with_gold += rooms_with_gold(&level);
        seen_vaults.extend(level.vaults.iter().map(|(id, _)| *id));
    }

    let percent = 100.0 * with_gold as f64 / rooms as f64;
    assert!(
        (48.0..=52.0).contains(&percent),
        "{percent}% of rooms have gold"
    );
    for vault in expected_vaults(&rules, region, first_depth) {
        assert!(seen_vaults.contains(&vault), "{vault} never appears");
    }
}

#[test]
fn floors_of_the_cellars_are_sound() {
    a_thousand_floors_are_sound("cellars", 1, 5);
}

#[test]
fn floors_of_the_cloister_are_sound() {
    a_thousand_floors_are_sound("cloister", 6, 10);
}

#[test]
fn floors_of_the_overgrowth_are_sound() {
    a_thousand_floors_are_sound("overgrowth", 11, 15);
}

#[test]
fn floors_of_the_ossuary_are_sound() {
    a_thousand_floors_are_sound("ossuary", 16, 20);
}

#[test]
fn floors_of_the_forge_are_sound() {
    a_thousand_floors_are_sound("forge", 21, 25);
}

#[test]
fn floors_of_the_sanctum_are_sound() {
    a_thousand_floors_are_sound("sanctum", SANCTUM_DEPTH, SANCTUM_DEPTH);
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
        // Four seeds for each floor of a full dungeon.
        for seed in 0..4 * u64::from(SANCTUM_DEPTH) {
            let depth = 1 + seed as u32 % rules.dungeon.floors;
            assert_sound(
                &generate_floor(&rules, &seed.into(), depth, 0),
                &rules,
                &format!("{setting}: seed {seed}, floor {depth}"),
            );
        }
    }
}

#[test]
fn a_spawn_count_of_zero_leaves_only_the_guardians() {
    let rules = test_rules("rules = 'undercroft'\nspawn = { count = 0, count_per_depth = 0 }");
    for seed in 0..130 {
        let depth = 1 + seed as u32 % SANCTUM_DEPTH;
        for monster in generate_floor(&rules, &seed.into(), depth, 0)
            .monsters
            .iter()
        {
            assert!(rules.is_guardian(monster.kind), "seed {seed}");
        }
    }
}

#[test]
fn a_monster_of_weight_zero_is_left_out_of_packs_and_random_vaults_too() {
    let rules = test_rules("rules = 'undercroft'\nmonsters.rat.weight = 0");
    for seed in 0..130 {
        // Rats live on the first floors.
        let depth = 1 + seed as u32 % 4;
        for monster in generate_floor(&rules, &seed.into(), depth, 0)
            .monsters
            .iter()
        {
            assert_ne!(monster.kind.as_str(), "rat", "seed {seed}");
        }
    }
}

#[test]
fn a_regions_percents_multiply_the_general_ones_on_its_floors_alone() {
    let general = "rules = 'undercroft'\n\
        spawn = { count = 10, count_per_depth = 0, hp_percent = 200, damage_percent = 50 }\n\
        gold = { min = 100, max = 100, bonus_per_depth = 0, percent = 300 }\n";
    let usual = test_rules(general);
    let tuned = test_rules(&format!(
        "{general}[regions.ossuary]\n\
         hp_percent = 150\ndamage_percent = 400\ncount_percent = 50\ngold_percent = 10"
    ));
    let mut rng = crate::rng::Rng::new(1);
    for depth in 1..=usual.dungeon.floors {
        // The HP and the damage for a roll of 10, the number of monsters, and the gold of a stash.
        let figures = (
            tuned.monster_hp(10, depth),
            tuned.monster_damage(10, depth),
            tuned.monster_count(depth),
            tuned.roll_stash(depth, 1, &mut rng),
        );
        if tuned.region_at(depth).unwrap().id == id("ossuary") {
            // 150, 400, 50 and 10 percent of the figures below.
            assert_eq!(figures, (30, 20, 5, 30));
            let monsters = |rules| generate_floor(rules, &1.into(), depth, 0).monsters.len();
            assert!(monsters(&tuned) < monsters(&usual));
        } else {
            assert_eq!(figures, (20, 5, 10, 300));
        }
    }
}

/// `UNDERCROFT_SEEDS=1000` makes this a thousand floors of each type in each region.
#[test]
fn floors_of_each_type_are_sound_and_have_an_encounter() {
    let rules = test_rules("rules = 'undercroft'");
    let mut floors = 0;
    let mut without_squad = Vec::new();
    for &floor_type in rules.floor_types.keys() {
        // One floor of each region.
        for depth in [4, 8, 13, 18, 23] {
            for seed in seeds(12) {
                let level =
                    generate_floor_of_type(&rules, &seed.into(), depth, 0, Some(floor_type));
                let name = format!("seed {seed}, {floor_type} floor {depth}");
                assert_sound(&level, &rules, &name);
                let squad = level
                    .monsters
                    .iter()
                    .filter(|it| it.is_guard && it.leader.is_some());
                floors += 1;
                if squad.count() < 3 {
                    without_squad.push(name);
                }
            }
        }
    }
    // A rare floor has no place with room for a whole squad.
    println!("{} of {floors} floors have no squad", without_squad.len());
    assert!(without_squad.len() <= floors / 1000, "{without_squad:?}");
}
