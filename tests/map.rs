//! `undercroft map`.

#[path = "support/sandbox.rs"]
mod sandbox;

use sandbox::Sandbox;
use serde_json::Value;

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

#[test]
fn json_describes_each_floor_with_everything_on_open_ground() {
    let sandbox = Sandbox::new("dungeon = { width = 50, height = 30 }");
    let config: Value = serde_json::from_str(&sandbox.output("config show --json")).unwrap();
    let floors = floors(&sandbox, "--depth 9 --count 20");
    assert_eq!(floors.len(), 20);
    for floor in floors {
        let rows: Vec<&str> = list(&floor["open"])
            .iter()
            .map(|row| row.as_str().unwrap())
            .collect();
        let is_open = |x: &Value, y: &Value| {
            rows[y.as_u64().unwrap() as usize].as_bytes()[x.as_u64().unwrap() as usize] == b'.'
        };
        assert_eq!(
            (rows[0].len(), rows.len(), floor["depth"].as_u64()),
            (50, 30, Some(9))
        );
        assert!(["grid", "bsp", "cave", "halls"].contains(&floor["generator"].as_str().unwrap()));
        assert!(
            ["start", "exit"]
                .iter()
                .all(|end| is_open(&floor[end][0], &floor[end][1]))
        );
        assert!(
            list(&floor["rooms"])
                .iter()
                .all(|room| room["gold"].is_boolean())
        );
        for monster in list(&floor["monsters"]) {
            assert!(is_open(&monster["x"], &monster["y"]) && monster["hp"].as_u64() > Some(0));
            assert!(config["monsters"][monster["kind"].as_str().unwrap()].is_object());
        }
        for item in list(&floor["items"]) {
            let kind = item["kind"].as_str().unwrap();
            assert!(
                is_open(&item["x"], &item["y"])
                    && (["gold", "key"].contains(&kind) || config["items"][kind].is_object())
            );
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
        let seed = floor["seed"]
            .as_str()
            .map_or_else(|| floor["seed"].to_string(), str::to_owned);
        assert_eq!(floors(&sandbox, &format!("--seed {seed}")), [floor]);
    }
}

#[test]
fn the_config_shapes_the_floor() {
    let floor = &floors(
        &Sandbox::new("gold.room_chance = 100"),
        "--set generators.order=cave --set spawn.count=0",
    )[0];
    assert!(floor["generator"] == "cave" && list(&floor["monsters"]).is_empty());
    assert!(
        list(&floor["rooms"])
            .iter()
            .all(|room| room["gold"] == true)
    );
}

#[test]
fn the_drawing_uses_the_rulesets_glyphs() {
    let drawing = Sandbox::new("").output("--rules orb map --seed 5");
    assert!(drawing.starts_with("Seed 5, floor 1\n") && drawing.lines().count() == 21);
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
        ("map --depth 27", 1),
        ("map --depth 0", 2),
        ("map --count many", 2),
    ] {
        let run = sandbox.run(args);
        assert!(
            run.code == code && run.out.is_empty() && !run.err.is_empty(),
            "{args}: {run:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in ["map --count 1000000", "map --json --count 1000000"] {
        Sandbox::new("").assert_quiet_on_a_closed_pipe(args);
    }
}
