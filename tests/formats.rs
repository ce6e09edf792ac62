//! The real binary opens the files that version 1.0 wrote through its terminal.

#[path = "support/sandbox.rs"]
pub mod sandbox;

use std::fs;
use std::path::{Path, PathBuf};

use sandbox::Sandbox;
use serde_json::Value;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/v1")
        .join(name)
}

fn copy_recursively(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap() {
        let entry = entry.unwrap();
        copy_recursively(&entry.path(), &to.join(entry.file_name()));
    }
}

/// Returns a sandbox with a copy of the fixture's data folder.
fn version_1_sandbox() -> Sandbox {
    let sandbox = Sandbox::new("");
    copy_recursively(
        &fixture("data"),
        &sandbox.config_path().with_file_name("data"),
    );
    sandbox
}

/// Returns the folder of the only saved hero.
fn hero_folder(sandbox: &Sandbox) -> PathBuf {
    let saves = sandbox.config_path().with_file_name("data").join("saves");
    saves.read_dir().unwrap().next().unwrap().unwrap().path()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn expected(name: &str) -> Vec<Value> {
    json_lines(&fs::read_to_string(fixture(name)).unwrap())
}

/// Asserts that each object has the expected fields and values. Later versions may add
/// fields.
#[track_caller]
fn assert_includes(actual: &[Value], expected: &[Value]) {
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.iter().zip(expected) {
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(&actual[name], value, "{name}");
        }
    }
}

#[test]
fn a_snapshot_opens_with_its_log() {
    let sandbox = version_1_sandbox();
    fs::remove_file(hero_folder(&sandbox).join("run.journal")).unwrap();
    assert_includes(
        &json_lines(&sandbox.output("status --json")),
        &expected("snapshot-status.json"),
    );
    assert_includes(
        &json_lines(&sandbox.output("log --json")),
        &expected("snapshot-log.jsonl"),
    );
}

#[test]
fn a_journal_carries_the_run_past_its_snapshot() {
    let status = json_lines(&version_1_sandbox().output("status --json"));
    assert!(status[0]["turn"].as_u64() > expected("snapshot-status.json")[0]["turn"].as_u64());
}

#[test]
fn a_score_file_opens() {
    let scores = json_lines(&version_1_sandbox().output("scores --json"));
    assert_includes(
        scores[0].as_array().unwrap(),
        expected("scores.json")[0].as_array().unwrap(),
    );
}

#[test]
fn a_finished_recording_opens_and_verifies_unless_the_engine_revision_was_raised() {
    let sandbox = version_1_sandbox();
    fs::remove_dir_all(hero_folder(&sandbox)).unwrap();
    assert_includes(
        &json_lines(&sandbox.output("log --json")),
        &expected("finished-log.jsonl"),
    );
    let run = sandbox.run("replay --verify");
    assert!(
        run.out.starts_with("Verified") || run.err.contains("the rules' code has changed"),
        "if the game now plays differently on purpose, raise ENGINE_REVISION: {run:?}"
    );
}

#[test]
fn the_log_of_any_recording_can_be_searched() {
    let sandbox = version_1_sandbox();
    let log = "log data/recordings/20261225-ada-a83d9613.ucrec";
    assert_includes(
        &json_lines(&sandbox.output(&format!("{log} --json"))),
        &expected("finished-log.jsonl"),
    );
    let gold = json_lines(&sandbox.output(&format!("{log} --json --find kind:gold")));
    assert!(
        !gold.is_empty()
            && gold
                .iter()
                .all(|line| line["text"] == format!("You find {} gold.", line["amount"]))
    );
    assert!(
        !sandbox
            .output(&format!("{log} --find -you"))
            .contains("You")
    );

    let bad = sandbox.run(&format!("{log} --find floor:x"));
    assert!(
        bad.code == 2 && bad.err.contains("at character 7"),
        "{bad:?}"
    );
    let missing = sandbox.run("log nothing.ucrec");
    assert!(
        missing.code == 1 && missing.err.contains("nothing.ucrec does not exist"),
        "{missing:?}"
    );
}
