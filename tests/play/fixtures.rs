//! Makes the files that `tests/formats.rs` must go on opening.

use std::fs;
use std::path::Path;

use rustix::process::Signal;

use super::*;

/// Monsters and loot, so that the files hold most kinds of thing, and a hero who outlives them.
const CONFIG: &str = "player.hp = 5000 \n merchant.every = 0 \n ui = { step_delay = 0, low_hp_percent = 0 }";

fn adventure(sandbox: &Sandbox, args: &str) -> Pty {
    let mut game = sandbox.play(args);
    while game.stat("Depth") < Some(2) {
        let keys = if game.shows("Nothing is left") { ">>>" } else { "\to" };
        game.send(keys).settle(Duration::from_millis(60));
        assert!(game.stat("Turn") < Some(5000), "{}", game.text());
    }
    game
}

/// `cargo test --test play regenerate -- --ignored`. Never for a format that has been released.
#[test]
#[ignore = "writes tests/fixtures/v1"]
fn regenerate_the_fixtures() {
    let (sandbox, out) = (Sandbox::new(CONFIG), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1"));
    adventure(&sandbox, "--seed 1").send("Qa").expect("Abandoned").leave();
    let mut scores = sandbox.json("scores");
    scores[0].as_object_mut().unwrap().shift_remove("recording");
    let finished_log = sandbox.output("log --json");
    adventure(&sandbox, "--seed 2").leave();
    let (status, saved_log) = (sandbox.output("status --json"), sandbox.output("log --json"));
    // No rule can refuse a wait.
    let mut game = sandbox.play("");
    let turn = game.stat("Turn").unwrap();
    game.send(".....").until("five waits", |game| game.stat("Turn") >= Some(turn + 5)).signal(Signal::KILL);
    game.exit_code();

    fs::remove_file(sandbox.saved_file("lock")).unwrap();
    fs::remove_dir_all(sandbox.path("data/summaries")).unwrap();
    _ = fs::remove_dir_all(&out);
    fs::create_dir_all(&out).unwrap();
    assert!(Command::new("cp").arg("-R").args([&sandbox.path("data"), &out]).status().unwrap().success());
    for (name, text) in [
        ("scores.json", format!("{scores}\n")),
        ("finished-log.jsonl", finished_log),
        ("snapshot-status.json", status),
        ("snapshot-log.jsonl", saved_log),
    ] {
        fs::write(out.join(name), text).unwrap();
    }
}
