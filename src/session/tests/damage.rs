//! Files that are damaged, cut off or too new.

use std::path::Path;

use super::*;
use crate::store::RecordedStep;
use crate::store::journal::{Journal, read_tail};

/// A way to damage a file, and words that the error about it must have.
struct Damage {
    apply: fn(&mut Vec<u8>),
    expected_cause: &'static str,
}

const DAMAGES: [Damage; 5] = [
    Damage {
        apply: cut_off_the_end,
        expected_cause: "cut off",
    },
    Damage {
        apply: Vec::clear,
        expected_cause: "cut off",
    },
    Damage {
        apply: |bytes| flip_a_bit_near_the_end(bytes),
        expected_cause: "damaged",
    },
    Damage {
        apply: |bytes| bytes.fill(0),
        expected_cause: "damaged",
    },
    Damage {
        apply: |bytes| raise_the_version(bytes),
        expected_cause: "newer Undercroft",
    },
];

fn cut_off_the_end(bytes: &mut Vec<u8>) {
    bytes.truncate(bytes.len() - 9);
}

fn flip_a_bit_near_the_end(bytes: &mut [u8]) {
    bytes[bytes.len() - 10] ^= 1;
}

/// The first "2" of a file is the version in its first line.
fn raise_the_version(bytes: &mut [u8]) {
    let version = bytes.iter_mut().find(|byte| **byte == b'2').unwrap();
    *version = b'9';
}

/// Saves a run with snapshots at steps 10 and 20 and ten more steps in the journal, and returns that run too.
fn saved_run() -> (TestFolder, Run) {
    let folder = TestFolder::new();
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(1, 30);
    let mut process = folder.begin(new_run(1), &Disk::default());
    process.play(&actions[..10]).checkpoint().unwrap();
    process.play(&actions[10..20]).checkpoint().unwrap();
    process.play(&actions[20..]);
    (folder, expected)
}

/// Changes a file, and returns its new bytes.
fn damage_file(path: &Path, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, &bytes).unwrap();
    bytes
}

#[track_caller]
fn assert_reported(folder: &TestFolder, path: &Path, cause: &str) {
    let errors = folder.load().errors;
    assert!(
        errors
            .iter()
            .any(|error| error.path == path && error.cause.contains(cause)),
        "{cause}: {errors:?}"
    );
}

#[test]
fn a_bad_snapshot_is_named_and_kept_and_the_previous_one_loses_no_turn() {
    for damage in DAMAGES {
        let (folder, expected) = saved_run();
        let bad = damage_file(&folder.files.snapshot, damage.apply);
        assert_reported(&folder, &folder.files.snapshot, damage.expected_cause);
        assert!(folder.load().used_previous_snapshot);
        let recording = fs::read(&folder.files.recording).unwrap();
        folder.resume(&Disk::default()).checkpoint().unwrap();
        assert_same_run(&folder.load_intact_run(), &expected);
        assert!(folder.kept_files().contains(&bad) && folder.kept_files().contains(&recording));
    }
}

#[test]
fn with_both_snapshots_bad_a_new_run_keeps_every_old_file() {
    let (folder, _) = saved_run();
    for path in [&folder.files.snapshot, &folder.files.previous_snapshot] {
        damage_file(path, |bytes| bytes.truncate(100));
    }
    assert!(folder.load().run.is_none());
    assert_eq!(folder.load().errors.len(), 2);
    let old = folder.files.run_files().map(|path| fs::read(path).unwrap());
    folder.begin(new_run(2), &Disk::default());
    assert_eq!(folder.load_intact_run().step(), 0);
    assert!(old.iter().all(|bytes| folder.kept_files().contains(bytes)));
}

#[test]
fn a_journal_and_recording_without_a_snapshot_are_kept_too() {
    let (folder, _) = saved_run();
    fs::remove_file(&folder.files.snapshot).unwrap();
    fs::remove_file(&folder.files.previous_snapshot).unwrap();
    folder
        .begin(new_run(2), &Disk::default())
        .checkpoint()
        .unwrap();
    // The journal and the recording.
    assert_eq!(folder.kept_files().len(), 2);
}

#[test]
fn a_bad_recording_costs_no_turn_and_is_reported_once() {
    for damage in DAMAGES {
        let (folder, expected) = saved_run();
        folder.resume(&Disk::default()).checkpoint().unwrap();
        let bad = damage_file(&folder.files.recording, damage.apply);
        assert_reported(&folder, &folder.files.recording, damage.expected_cause);
        folder.resume(&Disk::default()).checkpoint().unwrap();
        assert_eq!(folder.load_intact_run().scene(), expected.scene());
        assert_eq!(folder.kept_files(), [bad]);
        let mut process = folder.resume(&Disk::default());
        process.play(&[Action::Wait]).checkpoint().unwrap();
        // The 30 steps of the saved run, and the wait.
        assert_eq!(
            Recording::decode(&folder.load_intact_run().recording().encode().unwrap())
                .unwrap()
                .last_step(),
            31
        );
    }
}

#[test]
fn playback_crosses_a_gap_both_ways() {
    let (folder, _) = saved_run();
    damage_file(&folder.files.recording, cut_off_the_end);
    // The chunk of steps 10 to 20 is cut off, so they are the gap.
    let mut playhead = Playhead::new(folder.load().run.unwrap().recording(), 11);
    assert_eq!(playhead.step(), 20);
    playhead.seek(19);
    assert_eq!(playhead.step(), 10);
}

#[test]
fn a_torn_last_journal_line_is_dropped_without_a_word() {
    for missing in [1, 2, 12] {
        let (folder, _) = saved_run();
        damage_file(&folder.files.journal, |bytes| {
            bytes.truncate(bytes.len() - missing)
        });
        // The last of the 30 steps is lost.
        assert_eq!(folder.load_intact_run().step(), 29);
        folder
            .resume(&Disk::default())
            .play(&[Action::Wait, Action::Wait]);
        assert_eq!(folder.load_intact_run().step(), 31);
    }
}

#[test]
fn a_damaged_journal_line_is_reported_and_the_run_goes_on_from_before_it() {
    for line in [25, 30] {
        let (folder, _) = saved_run();
        let bad = damage_file(&folder.files.journal, |bytes| {
            let end = memchr::memchr_iter(b'\n', bytes).nth(line).unwrap();
            bytes[end - 2] ^= 1;
        });
        assert_reported(&folder, &folder.files.journal, "is damaged");
        folder.resume(&Disk::default()).play(&[Action::Wait]);
        // The run went on from step `line - 1`, and has waited once since.
        assert_eq!(folder.load_intact_run().step(), line as u64);
        assert_eq!(folder.kept_files(), [bad]);
    }
}

#[test]
fn another_runs_journal_is_never_played() {
    let (folder, _) = saved_run();
    let (other, _) = saved_run();
    fs::copy(&other.files.journal, &folder.files.journal).unwrap();
    assert_reported(&folder, &folder.files.journal, "is damaged");
    // This is the step of the newest snapshot.
    assert_eq!(folder.load().run.unwrap().step(), 20);
}

#[test]
fn a_journal_that_cannot_be_read_does_not_stop_saving() {
    let (folder, _) = saved_run();
    fs::remove_file(&folder.files.journal).unwrap();
    fs::create_dir(&folder.files.journal).unwrap();
    assert_reported(&folder, &folder.files.journal, "cannot be read");
    folder.resume(&Disk::default()).play(&[Action::Wait]);
    // The snapshot's 20 steps, and the wait.
    assert_eq!(folder.load_intact_run().step(), 21);
}

#[test]
fn a_full_disk_leaves_no_pile_of_half_copies_of_a_damaged_file() {
    let (folder, _) = saved_run();
    let disk = Disk::default();
    let bad = damage_file(&folder.files.journal, |bytes| {
        flip_a_bit_near_the_end(bytes)
    });
    // The lock and the opening of the copy succeed, and then the disk is full.
    disk.faults.fail(4..usize::MAX);
    assert!(
        folder
            .resume(&disk)
            .play(&[Action::Wait, Action::Wait])
            .checkpoint()
            .is_err()
    );
    assert!(folder.kept_files().is_empty());
    assert_eq!(fs::read(&folder.files.journal).unwrap(), bad);
}

#[test]
fn a_replay_that_diverges_stops_at_the_last_good_turn_and_keeps_the_files() {
    let (folder, _) = saved_run();
    let last_good = bot_play(1, 24).run;
    // The digests change from step 25 on, as if the engine that wrote them had rolled differently.
    let id = folder.load_intact_run().identity.id;
    let tail = read_tail(&folder.files.journal, id, 20).unwrap();
    let mut journal = Journal::new(folder.files.journal.clone(), id, tail.start_offset);
    for (number, entry) in (21..).zip(tail.steps) {
        let step = entry.step;
        let digest = if number < 25 {
            step.digest
        } else {
            step.digest.map(|digest| digest ^ 1)
        };
        journal.push(
            number,
            &RecordedStep::format_line(&serde_json::to_string(&step.input).unwrap(), digest),
        );
    }
    journal.flush(&Disk::default()).unwrap();
    let files = [
        &folder.files.journal,
        &folder.files.snapshot,
        &folder.files.recording,
    ]
    .map(|path| fs::read(path).unwrap());

    let cause = format!(
        "no longer gives the same game, so the run goes on from turn {}",
        last_good.view().turn()
    );
    assert_reported(&folder, &folder.files.journal, &cause);
    drop(folder.resume(&Disk::default()));
    assert_same_run(&folder.load_intact_run(), &last_good);
    assert!(
        files
            .iter()
            .all(|bytes| folder.kept_files().contains(bytes))
    );
}

#[test]
fn a_journal_or_an_engine_from_a_newer_version_is_not_guessed_at() {
    let (folder, _) = saved_run();
    damage_file(&folder.files.journal, |bytes| raise_the_version(bytes));
    assert_reported(&folder, &folder.files.journal, "newer Undercroft");
    let (mut snapshot, _) = new_run(1).snapshot(HERO);
    snapshot.header.engine_revision = u32::MAX;
    fs::write(&folder.files.snapshot, snapshot.encode().unwrap()).unwrap();
    assert_reported(
        &folder,
        &folder.files.snapshot,
        "newer Undercroft: its engine",
    );
}

#[test]
fn a_gap_in_the_journal_is_closed_on_loading_so_that_a_later_fall_back_loses_nothing() {
    let damages: [fn(&mut Vec<u8>); 3] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| {
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
        },
        Vec::clear,
    ];
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(1, 30);
    for damage in damages {
        let folder = TestFolder::new();
        let mut process = folder.begin(new_run(1), &Disk::default());
        process.play(&actions[..5]).checkpoint().unwrap();
        process.play(&actions[5..20]).checkpoint().unwrap();
        drop(process);
        damage_file(&folder.files.journal, damage);

        folder.resume(&Disk::default()).play(&actions[20..]);
        damage_file(&folder.files.snapshot, cut_off_the_end);
        let found = folder.load();
        assert!(found.used_previous_snapshot);
        assert_same_run(&found.run.unwrap(), &expected);
    }
}
