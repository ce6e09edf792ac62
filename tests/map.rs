//! `undercroft map`.

#[path = "support/sandbox.rs"]
mod sandbox;

use sandbox::Sandbox;
use serde_json::Value;

/// Runs `map --json`, and returns the floors that it prints.
fn floors(sandbox: &Sandbox, args: &str) -> Vec<Value> {
    sandbox
        .output(&format!("map --json {args}"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn is_open(floor: &Value, x: &Value, y: &Value) -> bool {
    let index = |number: &Value| number.as_u64().unwrap() as usize;
    let row = floor["open"][index(y)].as_str().unwrap();
    row.as_bytes()[index(x)] == b'.'
}

#[test]
fn json_describes_each_floor_with_everything_on_open_ground() {
    let sandbox = Sandbox::new("dungeon = { width = 50, height = 30 }");
    let config: Value = serde_json::from_str(&sandbox.output("config show --json")).unwrap();
    let floors = floors(&sandbox, "--depth 9 --count 20");
    assert_eq!(floors.len(), 20);

    for floor in floors {
        assert_eq!(floor["depth"], 9);
        assert_eq!(list(&floor["open"]).len(), 30);
        assert_eq!(floor["open"][0].as_str().unwrap().len(), 50);
        let generator = floor["generator"].as_str().unwrap();
        assert!(["grid", "bsp", "cave", "halls"].contains(&generator));

        for stairs in [&floor["start"], &floor["exit"]] {
            assert!(is_open(&floor, &stairs[0], &stairs[1]));
        }
        for room in list(&floor["rooms"]) {
            assert!(room["gold"].is_boolean());
        }
        for monster in list(&floor["monsters"]) {
            assert!(is_open(&floor, &monster["x"], &monster["y"]));
            assert!(monster["hp"].as_u64().unwrap() > 0);
            assert!(config["monsters"][monster["kind"].as_str().unwrap()].is_object());
        }
        for item in list(&floor["items"]) {
            assert!(is_open(&floor, &item["x"], &item["y"]));
            let kind = item["kind"].as_str().unwrap();
            assert!(["gold", "key"].contains(&kind) || config["items"][kind].is_object());
        }
    }
}

#[test]
fn count_goes_up_from_the_seed_and_each_seed_printed_gives_its_floor_again() {
    let sandbox = Sandbox::new("");
    assert_eq!(
        floors(&sandbox, "--seed 41 --count 2")[1],
        floors(&sandbox, "--seed 42")[0]
    );
    for floor in floors(&sandbox, "--seed moria --count 2") {
        let seed = floor["seed"].as_str().unwrap();
        assert_eq!(floors(&sandbox, &format!("--seed {seed}")), [floor]);
    }
}

#[test]
fn the_config_shapes_the_floor() {
    let sandbox = Sandbox::new("gold.room_chance = 100");
    let floor = &floors(&sandbox, "--set generators.order=cave --set spawn.count=0")[0];
    assert!(floor["generator"] == "cave");
    assert!(list(&floor["monsters"]).is_empty());
    assert!(
        list(&floor["rooms"])
            .iter()
            .all(|room| room["gold"] == true)
    );
}

#[test]
fn the_drawing_uses_the_rulesets_glyphs() {
    let drawing = Sandbox::new("").output("--rules orb map --seed 5");
    assert!(drawing.starts_with("Seed 5, floor 1\n"));
    // The title, and the 20 rows of an `orb` floor.
    assert_eq!(drawing.lines().count(), 1 + 20);
    assert!(
        ['+', '-', '|', '#', '.', '*', 'M']
            .iter()
            .all(|&glyph| drawing.contains(glyph)),
        "{drawing}"
    );
}

#[test]
fn a_floor_that_does_not_exist_fails_and_nonsense_is_bad_usage() {
    let sandbox = Sandbox::new("");
    for (args, code) in [
        // The dungeon has 26 floors.
        ("map --depth 27", 1),
        ("map --depth 0", 2),
        ("map --count many", 2),
    ] {
        let run = sandbox.run(args);
        assert!(run.code == code, "{args}: {run:?}");
        assert!(run.out.is_empty(), "{args}: {run:?}");
        assert!(!run.err.is_empty(), "{args}: {run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in ["map --count 1000000", "map --json --count 1000000"] {
        Sandbox::new("").assert_quiet_on_a_closed_pipe(args);
    }
}
