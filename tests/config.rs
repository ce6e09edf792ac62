//! `undercroft config` and `undercroft keys`.

#[path = "support/sandbox.rs"]
mod sandbox;

use std::fs;

use sandbox::Sandbox;
use serde_json::Value;

fn json_output(sandbox: &Sandbox, args: &str) -> Value {
    serde_json::from_str(&sandbox.output(args)).unwrap()
}

#[test]
fn path_prints_the_option_before_the_variable() {
    let sandbox = Sandbox::new("");
    assert_eq!(
        sandbox.output("config path").trim_end(),
        sandbox.config_path().to_str().unwrap()
    );
    assert_eq!(
        sandbox.output("config path --config other.toml"),
        "other.toml\n"
    );
}

#[test]
fn init_writes_a_valid_file_with_its_schema_and_never_over_one() {
    let sandbox = Sandbox::new("gold.max = 300");
    let run = sandbox.run("config init");
    assert!(run.code == 1, "{run:?}");
    assert!(run.err.contains("exists already"), "{run:?}");
    assert_eq!(
        fs::read_to_string(sandbox.config_path()).unwrap(),
        "gold.max = 300"
    );
    for file in ["new.toml", "deep/er/new.toml"] {
        sandbox.output(&format!("--config {file} config init"));
        let verdict = sandbox.output(&format!("--config {file} config check"));
        assert!(verdict.contains("is valid"), "{verdict}");
        let written = sandbox.config_path().with_file_name(file);
        assert!(written.with_file_name("config.schema.json").is_file());
    }
}

#[cfg(unix)]
#[test]
fn edit_runs_the_editor_and_checks_what_it_left() {
    for (editor, code, words) in [
        ("sh -c 'echo gold.max = 300 >> \"$0\"'", 0, "is valid"),
        (
            "sh -c 'echo gold.mxa = 300 >> \"$0\"'",
            1,
            "did you mean `max`?",
        ),
        (
            // Ctrl-C in the editor reaches the game too, which must go on waiting.
            "GAME=$PPID $SHELL_OF_MINE -c 'kill -INT $GAME; echo gold.max = 300 >> \"$0\"'",
            0,
            "is valid",
        ),
        ("false", 1, "`false` failed"),
        ("./no-editor", 1, "set $EDITOR"),
    ] {
        let sandbox = Sandbox::new("");
        let mut command = sandbox.command("config edit --config fresh.toml");
        let run = sandbox::CommandOutput::of(
            command
                .env_remove("VISUAL")
                .env("EDITOR", editor)
                .env("SHELL_OF_MINE", "sh"),
        );
        assert!(run.code == code, "{run:?}");
        assert!(
            run.out.contains(words) || run.err.contains(words),
            "{run:?}"
        );
    }
}

#[test]
fn errors_go_to_stderr_with_their_places_and_fail_every_command() {
    let sandbox = Sandbox::new("[gold]\nmxa = 1\nroom_chance = 101\n");
    for command in ["config check", "config show", "keys", "map"] {
        let run = sandbox.run(command);
        assert_eq!(run.code, 1, "{run:?}");
        assert_eq!(run.out.as_str(), "", "{run:?}");
        assert_eq!(run.err.lines().count(), 2, "{run:?}");
        assert!(run.err.contains("config.toml:2:1: error:"));
        assert!(run.err.contains("config.toml:3:15: error:"));
    }
}

#[test]
fn a_warning_does_not_fail_the_check() {
    let run = Sandbox::new("keys.game.rest = 'o'").run("config check");
    assert!(run.code == 0, "{run:?}");
    assert!(run.out.contains("1 warning"), "{run:?}");
    assert!(run.err.contains("`explore` has no key"), "{run:?}");
}

#[test]
fn a_missing_file_fails_and_bad_usage_exits_with_2() {
    let sandbox = Sandbox::new("");
    assert_eq!(sandbox.run("--config none.toml config check").code, 1);
    assert_eq!(sandbox.run("config chekc").code, 2);
    assert_eq!(sandbox.run("config").code, 2);
}

#[test]
fn show_gives_one_tree_as_json_and_as_toml_that_loads_again() {
    let sandbox = Sandbox::new("gold.min = 20");
    let shown = sandbox.output("--rules orb config show --set gold.max=300");
    let json = json_output(
        &sandbox,
        "--set gold.max=300 config show --json --rules orb",
    );
    assert_eq!(json["gold"]["min"], 20);
    assert_eq!(json["gold"]["max"], 300);
    assert_eq!(json["dungeon"]["floors"], 1);
    assert_eq!(toml::from_str::<Value>(&shown).unwrap(), json);
    assert_eq!(Sandbox::new(&shown).output("config show"), shown);
}

#[test]
fn schema_gives_ranges_and_requires_nothing() {
    let schema = json_output(&Sandbox::new(""), "config schema");
    assert_eq!(
        schema["properties"]["gold"]["properties"]["room_chance"]["maximum"],
        100
    );
    assert!(schema.get("required").is_none());
    assert!(schema["additionalProperties"] == false);
}

#[test]
fn keys_lists_the_bindings_in_force() {
    let keys = Sandbox::new("[keys.game]\nmove_left = 'a'\nexplore = []").output("keys");
    for expected in [
        ["move_left", "a"],
        ["run_left", "A"],
        ["explore", "(none)"],
        ["interrupt", "ctrl-c"],
    ] {
        assert!(
            keys.lines()
                .any(|line| line.split_whitespace().take(2).eq(expected)),
            "{expected:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for command in ["config schema", "config show --json", "keys"] {
        Sandbox::new("").assert_quiet_on_a_closed_pipe(command);
    }
}

#[test]
fn settings_add_up_wherever_they_stand_on_the_command_line() {
    let args = "--set gold.min=1 --set gold.max=5 config --set gold.room_chance=3 show --json --set gold.max=7";
    let gold = &json_output(&Sandbox::new(""), args)["gold"];
    assert_eq!(gold["min"], 1);
    assert_eq!(gold["max"], 7);
    assert_eq!(gold["room_chance"], 3);
}

#[test]
fn set_show_diff_and_unset_go_there_and_back() {
    let before = "rules = 'undercroft' # mine\n";
    let sandbox = Sandbox::new(before);
    // The default is 125.
    assert_eq!(sandbox.output("config set gold.max *3"), "gold.max = 375\n");
    assert_eq!(
        sandbox.output("config set monsters.orc.armor -2"),
        "monsters.orc.armor = -2\n"
    );
    assert_eq!(sandbox.output("config show gold.max --json"), "375\n");
    assert!(
        sandbox
            .output("config show gold")
            .starts_with("[gold]\nroom_chance = 50\n")
    );
    assert_eq!(
        sandbox.output("config diff"),
        "rules = \"undercroft\"\n\n[gold]\nmax = 375\n\n[monsters.orc]\narmor = -2\n"
    );
    assert_eq!(sandbox.output("config unset gold.max"), "gold.max = 125\n");
    sandbox.output("config unset monsters");
    assert_eq!(fs::read_to_string(sandbox.config_path()).unwrap(), before);
}

#[test]
fn a_bad_key_or_value_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::new("# mine\n");
    for (args, words) in [
        ("set gold.max lots", "whole number"),
        ("set gold.mxa 5", "did you mean `max`?"),
        ("set gold.min 9999", "above `gold.max`"),
        ("set gold 5", "is a table"),
        ("set gold.max.x 5", "cannot be a table"),
        ("set gold..max 5", "not the name of a setting"),
        ("set mods herd", "did you mean `hard`?"),
        ("unset gold.mxa", "did you mean `max`?"),
        ("show monsters.orck", "did you mean `orc`?"),
    ] {
        let run = sandbox.run(&format!("config {args}"));
        assert!(run.code == 1, "{args}: {run:?}");
        assert!(run.err.contains(words), "{args}: {run:?}");
        assert_eq!(
            fs::read_to_string(sandbox.config_path()).unwrap(),
            "# mine\n"
        );
    }
}

#[test]
fn what_is_shown_for_a_ruleset_file_and_mods_loads_without_them() {
    let sandbox = Sandbox::new("");
    fs::write(
        sandbox.config_path().with_file_name("mine.toml"),
        "rules = 'orb'\ngold.max = 7777",
    )
    .unwrap();
    let layers = "--rules mine.toml --mod easy config --mod hard";
    let shown = sandbox.output(&format!("{layers} show"));
    let checked = sandbox.output(&format!("{layers} check"));
    assert!(checked.contains("mine.toml and "), "{checked}");
    assert!(checked.contains("mine + Easy + Hard"), "{checked}");
    for text in [&shown, &sandbox.output(&format!("{layers} diff"))] {
        assert_eq!(Sandbox::new(text).output("config show"), shown);
    }
}

#[test]
fn the_schema_offers_ids_and_defaults_and_the_shell_offers_rulesets() {
    let sandbox = Sandbox::new("");
    let sections = &json_output(&sandbox, "config schema")["properties"];
    assert!(sections["monsters"]["properties"]["orc"].is_object());
    assert_eq!(sections["player"]["properties"]["hp"]["default"], 20);
    assert!(
        sections["theme"]["properties"]["colors"]["enum"]
            .as_array()
            .unwrap()
            .contains(&256.into())
    );
    assert!(
        sandbox
            .output("completions bash")
            .contains("amulet orb descent")
    );
}
