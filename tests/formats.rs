//! Files in every released format go on opening.

#[allow(dead_code, reason = "other test programs use the rest")]
#[path = "support/sandbox.rs"]
mod sandbox;

use std::fs;
use std::path::{Path, PathBuf};

use sandbox::Sandbox;
use serde_json::Value;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/v1")
        .join(name)
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    from.read_dir()
        .unwrap()
        .map(Result::unwrap)
        .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
}

/// A copy of the data folder, and the hero's folder in it.
fn version_1() -> (Sandbox, PathBuf) {
    let sandbox = Sandbox::new("");
    let data = sandbox.config().with_file_name("data");
    copy(&fixture("data"), &data);
    (
        sandbox,
        data.join("saves")
            .read_dir()
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path(),
    )
}

fn values(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn expected(name: &str) -> Vec<Value> {
    values(&fs::read_to_string(fixture(name)).unwrap())
}

/// Later versions may add fields.
#[track_caller]
fn assert_includes(actual: &[Value], expected: &[Value]) {
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.iter().zip(expected) {
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(name, value)| assert_eq!(&actual[name], value, "{name}"));
    }
}

#[test]
fn a_snapshot_opens_with_its_log() {
    let (sandbox, hero) = version_1();
    fs::remove_file(hero.join("run.journal")).unwrap();
    assert_includes(
        &values(&sandbox.output("status --json")),
        &expected("snapshot-status.json"),
    );
    assert_includes(
        &values(&sandbox.output("log --json")),
        &expected("snapshot-log.jsonl"),
    );
}

#[test]
fn a_journal_carries_the_run_past_its_snapshot() {
    let status = values(&version_1().0.output("status --json"));
    assert!(status[0]["turn"].as_u64() > expected("snapshot-status.json")[0]["turn"].as_u64());
}

#[test]
fn a_score_file_opens() {
    let scores = values(&version_1().0.output("scores --json"));
    assert_includes(
        scores[0].as_array().unwrap(),
        expected("scores.json")[0].as_array().unwrap(),
    );
}

#[test]
fn a_finished_recording_opens_and_verifies_unless_the_engine_revision_was_raised() {
    let (sandbox, hero) = version_1();
    fs::remove_dir_all(hero).unwrap();
    assert_includes(
        &values(&sandbox.output("log --json")),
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
    let (sandbox, _) = version_1();
    let log = "log data/recordings/20261225-ada-a83d9613.ucrec";
    assert_includes(
        &values(&sandbox.output(&format!("{log} --json"))),
        &expected("finished-log.jsonl"),
    );
    let gold = values(&sandbox.output(&format!("{log} --json --find kind:gold")));
    assert!(
        !gold.is_empty()
            && gold
                .iter()
                .all(|it| it["text"] == format!("You find {} gold.", it["amount"]))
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
