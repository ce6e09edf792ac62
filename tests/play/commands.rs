//! The commands `status`, `log`, `scores`, `replay` and `watch`.

use serde_json::json;

use super::*;

/// Asserts that `actual` has the fields of `expected` with the same values, and some value for each of `other_fields`.
#[track_caller]
fn assert_has(actual: &Value, expected: Value, other_fields: &[&str]) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[name], value, "{name}");
    }
    for name in other_fields {
        assert!(!actual[name].is_null(), "{name} is missing from {actual}");
    }
}

fn with_finished_run() -> Sandbox {
    let sandbox = Sandbox::calm("");
    sandbox
        .play("--seed moria --name Жанна")
        .send("...Qa")
        .expect("Abandoned")
        .exit_with_ctrl_c();
    sandbox
}

#[test]
fn with_no_run_there_is_no_status_log_or_replay_and_an_empty_score_list() {
    let sandbox = Sandbox::calm("");
    for args in [
        "status",
        "status --json",
        "log",
        "replay",
        "replay --verify",
    ] {
        let run = sandbox.run(args);
        assert!(
            run.code == 1 && run.out.is_empty() && run.err.contains("has no saved"),
            "{args}: {run:?}"
        );
    }
    assert_eq!(sandbox.json("scores"), json!([]));
    assert!(!sandbox.path("data").exists());
}

#[test]
fn status_and_log_read_a_run_while_it_is_played() {
    let sandbox = Sandbox::calm("player.hp = 33");
    let mut game = sandbox.play("--seed moria");
    game.send("..").expect_turn(2);
    let status = json!({
        "name": "Ada",
        "seed": "moria",
        "turn": 2,
        "depth": 1,
        "gold": 0,
        "hp": 33,
        "max_hp": 33,
    });
    assert_has(
        &sandbox.json("status"),
        status,
        &["x", "y", "level", "rules"],
    );
    assert!(sandbox.output("status").contains("HP 33/33"));
    let first: Value =
        serde_json::from_str(sandbox.output("log --json").lines().next().unwrap()).unwrap();
    assert_has(
        &first,
        json!({ "turn": 0, "depth": 1, "count": 1 }),
        &["kind"],
    );
    assert!(
        sandbox
            .output("log")
            .contains(first["text"].as_str().unwrap())
    );
}

#[test]
fn a_finished_run_has_a_score_a_log_and_a_recording_that_verifies() {
    let sandbox = with_finished_run();
    assert_eq!(sandbox.run("status").code, 1);
    assert!(!sandbox.output("log").is_empty());
    assert!(sandbox.output("scores").contains("Жанна"));
    let score = &sandbox.json("scores")[0];
    let expected = json!({
        "name": "Жанна",
        "seed": "moria",
        "rules": "amulet",
        "depth": 1,
        "turns": 3,
        "rank": 1,
    });
    assert_has(
        score,
        expected,
        &["score", "outcome", "date", "ending", "rules_id"],
    );
    let recording = score["recording"].as_str().unwrap();
    assert_eq!(
        sandbox.output(&format!("replay {recording} --verify")),
        "Verified: all 3 turns match.\n"
    );

    let bytes = std::fs::read(recording).unwrap();
    std::fs::write(recording, &bytes[..999]).unwrap();
    for (args, words) in [
        ("replay --verify", "cut off"),
        ("replay config.toml", "is not an"),
        ("replay x", "not exist"),
    ] {
        let run = sandbox.run(args);
        assert!(run.code == 1 && run.err.contains(words), "{args}: {run:?}");
    }
}

#[test]
fn a_run_with_no_action_hides_no_finished_one_and_last_counts_back() {
    let sandbox = with_finished_run();
    sandbox
        .play("")
        .send(".Qa")
        .expect("Abandoned")
        .exit_with_ctrl_c();
    let verified = |args: &str| sandbox.output(&format!("replay --verify {args}"));
    let last_log = sandbox.output("log");

    let mut game = sandbox.play("");
    assert_eq!(sandbox.output("log"), last_log);
    assert!(verified("").contains("1 turn"));

    game.send("..").expect_turn(2);
    assert!(verified("").contains("2 turns"));
    assert_eq!(sandbox.output("log --last"), last_log);
    assert!(verified("--last 2").contains("3 turns"));
    let too_early = sandbox.run("log --last 3");
    assert!(
        too_early.code == 1 && too_early.err.contains("only 2 finished runs"),
        "{too_early:?}"
    );
}

#[test]
fn a_replay_plays_to_the_end_steps_back_and_restores_the_terminal() {
    let sandbox = with_finished_run();
    let mut replay = sandbox.start("replay");
    replay.expect_turn(3);
    // On the number pad, 7 is Home and 1 is End.
    replay.send("7").expect_turn(0);
    replay.send("1hh").expect_turn(2);
    assert_eq!(replay.send("q").exit_code(), 0);
    replay.assert_restored();
}

#[test]
fn watch_plays_by_itself_and_saves_nothing() {
    let sandbox = Sandbox::calm("");
    let mut watch = sandbox.start("watch");
    watch
        .wait_until("a few turns", |watch| watch.stat("Turn") > Some(2))
        .exit_with_ctrl_c();
    watch.assert_restored();
    assert!(!sandbox.path("data").exists());
}

#[test]
fn no_command_prints_a_control_code_from_an_argument_or_a_path() {
    let sandbox = Sandbox::calm("");
    let path = "a\x1b]0;x\x07\u{9b}b.toml";
    std::fs::write(sandbox.path(path), "").unwrap();
    for args in [
        format!("--config {path} config path"),
        format!("--config {path} config check"),
        format!("--config {path} config set player.hp 9"),
        format!("--config new{path} config init"),
        format!("--rules {path} config show rules"),
        format!("--rules {path} simulate --games 1 --json"),
        format!("--mod {path} config show"),
        format!("--data-dir {path} status"),
        format!("replay {path}"),
    ] {
        let run = sandbox.run(&args);
        let printed = run.out + &run.err;
        assert!(!printed.is_empty(), "{args:?}");
        assert!(
            !printed.contains(['\x1b', '\x07', '\u{9b}']),
            "{args:?}: {printed:?}"
        );
    }
}

/// Ada waits for two turns, and then drinks a deadly potion.
fn with_death() -> Sandbox {
    let sandbox = Sandbox::calm(
        "items.bane = { class = 'potion', weight = 0, effects = [{ type = 'damage', amount = 999 }] }
        player.kit = [{ item = 'bane' }]",
    );
    let mut game = sandbox.play("--seed 1");
    game.send("..qay").expect("Killed by").exit_with_ctrl_c();
    sandbox
}

#[test]
fn review_names_the_mistake_of_the_last_finished_run() {
    let sandbox = with_death();
    let text = sandbox.output("review");
    assert!(
        text.contains("Turn 2: you drank your potion of bane (0% to live)."),
        "{text}"
    );

    let review = sandbox.json("review");
    assert_eq!(review["verdict"], "mistake");
    assert_eq!(review["chances"], json!([{ "turn": 2, "survival": 1.0 }]));
    let expected = json!({ "turn": 2, "depth": 1, "survival_played": 0.0, "survival_better": 1.0 });
    assert_has(
        &review["mistakes"][0],
        expected,
        &["played", "better", "noise"],
    );
}

#[test]
fn a_cast_is_written_to_a_new_file_and_never_over_one() {
    let sandbox = with_death();
    let path = sandbox.path("run.cast");
    let args = format!("replay --cast {}", path.display());
    sandbox.output(&args);
    let cast = std::fs::read_to_string(&path).unwrap();
    let header: Value = serde_json::from_str(cast.lines().next().unwrap()).unwrap();
    assert_eq!(header["version"], 2);
    assert!(cast.contains("bane"));

    let again = sandbox.run(&format!("{args} --to 1"));
    assert!(
        again.code == 1 && again.err.contains("it exists already"),
        "{again:?}"
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), cast);
}
