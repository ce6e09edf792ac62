//! `undercroft bestiary`.

#[allow(dead_code, reason = "other test programs use the rest")]
#[path = "support/sandbox.rs"]
mod sandbox;

use std::collections::BTreeMap;

use sandbox::Sandbox;
use serde_json::Value;

/// A small dungeon, whose regions are squeezed and whose monsters are scaled in every way.
const SCALED: &str = "
    dungeon = { floors = 12, width = 50, height = 18 }
    spawn = { hp_percent = 130, hp_per_depth = 0.5 }
    regions.cloister = { hp_percent = 70, count_percent = 150 }
";

fn bestiary(sandbox: &Sandbox, args: &str) -> Vec<Value> {
    serde_json::from_str(&sandbox.output(&format!("bestiary --json {args}"))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_floors_bestiary_agrees_with_maps_of_other_seeds() {
    let sandbox = Sandbox::new(SCALED);
    let mut hp_by_kind: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    let maps = sandbox.output("map --json --depth 4 --count 200 --seed 9000");
    for line in maps.lines() {
        let floor: Value = serde_json::from_str(line).unwrap();
        for monster in floor["monsters"].as_array().unwrap() {
            let kind = monster["kind"].as_str().unwrap().to_owned();
            hp_by_kind
                .entry(kind)
                .or_default()
                .push(number(&monster["hp"]));
        }
    }
    let total = hp_by_kind.values().map(Vec::len).sum::<usize>() as f64;

    let entries = bestiary(&sandbox, "--depth 4");
    let shares: Vec<f64> = entries
        .iter()
        .map(|entry| number(&entry["share"]))
        .collect();
    assert!(shares.is_sorted_by(|first, second| first >= second));
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    let mut compared = 0;
    for entry in &entries {
        let found = hp_by_kind.remove(entry["id"].as_str().unwrap());
        let hp = found.unwrap_or_default();
        let count = hp.len() as f64;
        assert!(
            (count / total - number(&entry["share"])).abs() < 0.04,
            "{entry}"
        );
        // The mean of a rarer kind is too noisy to compare.
        if count >= 50.0 {
            let ratio = hp.iter().sum::<f64>() / count / number(&entry["hp"]);
            assert!((0.9..1.1).contains(&ratio), "{ratio}: {entry}");
            compared += 1;
        }
    }
    assert!(compared >= 4, "{compared}");
    // What is left is not in the bestiary, which may miss only very rare kinds.
    assert!(
        hp_by_kind.values().all(|hp| hp.len() < 10),
        "{hp_by_kind:?}"
    );
}

#[test]
fn the_figures_are_means_after_all_scaling() {
    let sandbox = Sandbox::new(
        "spawn = { hp_percent = 200, hp_per_depth = 1, damage_percent = 100, damage_per_depth = 0 }
         regions.cellars = { hp_percent = 150, damage_percent = 50 }
         [monsters.newt]
         glyph = 'n'
         hp = '2d4'
         damage = ['1d3', 10]
         speed = 120
         min_depth = 2
         max_depth = 3
         abilities = [{ name = 'spit', effects = { type = 'damage', amount = 8 } }]
         [[monsters.newt.phases]]
         name = 'Cornered'
         hp_percent = 50
         abilities = [{ name = 'lash', effects = { type = 'damage', amount = 6 } }]",
    );
    let entries = bestiary(&sandbox, "");
    let newt = entries.iter().find(|entry| entry["id"] == "newt").unwrap();
    // 2d4 averages 5, and floor 2 adds 1. That is doubled, and then raised by half.
    assert_eq!(newt["hp"], 18.0);
    // The region halves damage. Half of 1, 2 and 3 is rounded to 1, 1 and 2, which average
    // 1.333, and half of 10 is 5.
    assert_eq!(newt["damage"], 6.333);
    assert_eq!(newt["speed"], 120);
    assert_eq!([&newt["min_depth"], &newt["max_depth"]], [2, 3]);
    assert_eq!(newt["abilities"], serde_json::json!(["spit 4", "lash 3"]));
    assert_eq!(newt.get("share"), None);
}

#[test]
fn a_guardian_is_listed_on_its_floor_as_strong_as_the_map_has_it() {
    let sandbox = Sandbox::new(&format!("{SCALED}monsters.drowned_abbess.hp = 200"));
    let entries = bestiary(&sandbox, "");
    // The bestiary calls it `id`, and the map `kind`.
    let is_abbess =
        |monster: &&Value| [&monster["id"], &monster["kind"]].contains(&&"drowned_abbess".into());
    let listed = entries.iter().find(is_abbess).unwrap();
    assert_eq!(listed["min_depth"], listed["max_depth"]);

    let map = sandbox.output(&format!("map --json --depth {}", listed["min_depth"]));
    let floor: Value = serde_json::from_str(&map).unwrap();
    let placed = floor["monsters"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_abbess)
        .unwrap();
    assert!(
        (number(&placed["hp"]) - number(&listed["hp"])).abs() < 1.0,
        "{listed}"
    );
}

#[test]
fn the_table_fits_80_columns_and_names_the_keys() {
    let sandbox = Sandbox::new(SCALED);
    let floor = sandbox.output("bestiary --depth 3");
    assert!(floor.contains("regions.cloister.hp_percent"), "{floor}");
    for table in [floor, Sandbox::new("").output("bestiary")] {
        assert!(table.contains("undercroft config set monsters."), "{table}");
        assert!(
            table.lines().all(|line| line.chars().count() <= 80),
            "{table}"
        );
    }
}

#[test]
fn a_floor_that_does_not_exist_is_an_error_that_names_the_last() {
    let run = Sandbox::new(SCALED).run("bestiary --depth 13");
    assert_eq!(run.code, 1);
    assert!(
        run.err.contains("no floor 13: `dungeon.floors` is 12"),
        "{run:?}"
    );
}
