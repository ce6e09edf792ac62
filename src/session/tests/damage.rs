//! Files that are damaged, cut off or too new.

use std::path::Path;

use super::*;
use crate::store::Step;
use crate::store::journal::{Journal, read_tail};

type Harm = fn(&mut Vec<u8>);

const HARMS: [(Harm, &str); 5] = [
    (|bytes| bytes.truncate(bytes.len() - 9), "cut off"),
    (|bytes| bytes.clear(), "cut off"),
    (
        |bytes| *bytes.iter_mut().nth_back(9).unwrap() ^= 1,
        "damaged",
    ),
    (|bytes| bytes.fill(0), "damaged"),
    (
        |bytes| *bytes.iter_mut().find(|byte| **byte == b'2').unwrap() = b'9',
        "newer Undercroft",
    ),
];

/// Snapshots at steps 10 and 20, and ten more steps in the journal.
fn saved() -> (Home, Run) {
    let home = Home::new();
    let (expected, actions, _) = played(1, 30);
    let mut sitting = home.begin(new_run(1), &Disk::default());
    actions[..20]
        .chunks(10)
        .for_each(|actions| sitting.play(actions).checkpoint().unwrap());
    sitting.play(&actions[20..]);
    (home, expected)
}

fn spoil(path: &Path, harm: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    harm(&mut bytes);
    fs::write(path, &bytes).unwrap();
    bytes
}

#[track_caller]
fn assert_reported(home: &Home, path: &Path, cause: &str) {
    let faults = home.load().faults;
    assert!(
        faults
            .iter()
            .any(|fault| fault.path == path && fault.cause.contains(cause)),
        "{cause}: {faults:?}"
    );
}

#[test]
fn a_bad_snapshot_is_named_and_kept_and_the_previous_one_loses_no_turn() {
    for (harm, cause) in HARMS {
        let (home, expected) = saved();
        let bad = spoil(&home.files.snapshot, harm);
        assert_reported(&home, &home.files.snapshot, cause);
        assert!(home.load().fell_back);
        let recording = fs::read(&home.files.recording).unwrap();
        home.resume(&Disk::default()).checkpoint().unwrap();
        assert_same(&home.sound_run(), &expected);
        assert!(home.kept().contains(&bad) && home.kept().contains(&recording));
    }
}

#[test]
fn with_both_snapshots_bad_a_new_run_keeps_every_old_file() {
    let (home, _) = saved();
    for path in [&home.files.snapshot, &home.files.previous] {
        spoil(path, |bytes| bytes.truncate(100));
    }
    assert!(home.load().run.is_none() && home.load().faults.len() == 2);
    let old = home.files.of_run().map(|path| fs::read(path).unwrap());
    home.begin(new_run(2), &Disk::default());
    assert_eq!(home.sound_run().step(), 0);
    assert!(old.iter().all(|bytes| home.kept().contains(bytes)));
}

#[test]
fn a_journal_and_recording_without_a_snapshot_are_kept_too() {
    let (home, _) = saved();
    [&home.files.snapshot, &home.files.previous]
        .into_iter()
        .try_for_each(fs::remove_file)
        .unwrap();
    home.begin(new_run(2), &Disk::default())
        .checkpoint()
        .unwrap();
    assert_eq!(home.kept().len(), 2);
}

#[test]
fn a_bad_recording_costs_no_turn_and_is_reported_once() {
    for (harm, cause) in HARMS {
        let (home, expected) = saved();
        home.resume(&Disk::default()).checkpoint().unwrap();
        let bad = spoil(&home.files.recording, harm);
        assert_reported(&home, &home.files.recording, cause);
        home.resume(&Disk::default()).checkpoint().unwrap();
        assert_eq!(home.sound_run().scene(), expected.scene());
        assert_eq!(home.kept(), [bad]);
        let mut sitting = home.resume(&Disk::default());
        sitting.play(&[Action::Wait]).checkpoint().unwrap();
        assert_eq!(
            Recording::decode(&home.sound_run().recording().encode().unwrap())
                .unwrap()
                .last_step(),
            31
        );
    }
}

#[test]
fn playback_crosses_a_gap_both_ways() {
    let (home, _) = saved();
    spoil(&home.files.recording, HARMS[0].0);
    let mut playhead = Playhead::new(home.load().run.unwrap().recording(), 11);
    assert_eq!(playhead.step(), 20);
    playhead.seek(19);
    assert_eq!(playhead.step(), 10);
}

#[test]
fn a_torn_last_journal_line_is_dropped_without_a_word() {
    for missing in [1, 2, 12] {
        let (home, _) = saved();
        spoil(&home.files.journal, |bytes| {
            bytes.truncate(bytes.len() - missing)
        });
        assert_eq!(home.sound_run().step(), 29);
        home.resume(&Disk::default())
            .play(&[Action::Wait, Action::Wait]);
        assert_eq!(home.sound_run().step(), 31);
    }
}

#[test]
fn a_damaged_journal_line_is_reported_and_the_run_goes_on_from_before_it() {
    for line in [25, 30] {
        let (home, _) = saved();
        let bad = spoil(&home.files.journal, |bytes| {
            let end = memchr::memchr_iter(b'\n', bytes).nth(line).unwrap();
            bytes[end - 2] ^= 1;
        });
        assert_reported(&home, &home.files.journal, "is damaged");
        home.resume(&Disk::default()).play(&[Action::Wait]);
        assert_eq!(home.sound_run().step(), line as u64);
        assert_eq!(home.kept(), [bad]);
    }
}

#[test]
fn another_runs_journal_is_never_played() {
    let (home, _) = saved();
    let (other, _) = saved();
    fs::copy(&other.files.journal, &home.files.journal).unwrap();
    assert_reported(&home, &home.files.journal, "is damaged");
    assert_eq!(home.load().run.unwrap().step(), 20);
}

#[test]
fn a_journal_that_cannot_be_read_does_not_stop_saving() {
    let (home, _) = saved();
    fs::remove_file(&home.files.journal)
        .and_then(|()| fs::create_dir(&home.files.journal))
        .unwrap();
    assert_reported(&home, &home.files.journal, "cannot be read");
    home.resume(&Disk::default()).play(&[Action::Wait]);
    assert_eq!(home.sound_run().step(), 21);
}

#[test]
fn a_full_disk_leaves_no_pile_of_half_copies_of_a_damaged_file() {
    let (home, _) = saved();
    let disk = Disk::default();
    let bad = spoil(&home.files.journal, HARMS[2].0);
    disk.fault.arm(4..usize::MAX);
    assert!(
        home.resume(&disk)
            .play(&[Action::Wait, Action::Wait])
            .checkpoint()
            .is_err()
    );
    assert!(home.kept().is_empty());
    assert_eq!(fs::read(&home.files.journal).unwrap(), bad);
}

#[test]
fn a_replay_that_departs_stops_at_the_last_good_turn_and_keeps_the_files() {
    let (home, _) = saved();
    let (last_good, ..) = played(1, 24);
    // As if the engine that wrote step 25 had rolled differently.
    let id = home.sound_run().identity.id;
    let tail = read_tail(&home.files.journal, id, 20).unwrap();
    let mut journal = Journal::new(home.files.journal.clone(), id, tail.start);
    for (number, (step, _)) in (21..).zip(tail.steps) {
        let digest = step.digest.map(|digest| digest ^ u32::from(number >= 25));
        journal.push(
            number,
            &Step::line(&serde_json::to_string(&step.deed).unwrap(), digest),
        );
    }
    journal.flush(&Disk::default()).unwrap();
    let files = [
        &home.files.journal,
        &home.files.snapshot,
        &home.files.recording,
    ]
    .map(|it| fs::read(it).unwrap());

    let cause = format!(
        "no longer gives the same game, so the run goes on from turn {}",
        last_good.view().turn()
    );
    assert_reported(&home, &home.files.journal, &cause);
    drop(home.resume(&Disk::default()));
    assert_same(&home.sound_run(), &last_good);
    assert!(files.iter().all(|bytes| home.kept().contains(bytes)));
}

#[test]
fn a_journal_or_an_engine_from_a_newer_version_is_not_guessed_at() {
    let (home, _) = saved();
    spoil(&home.files.journal, HARMS[4].0);
    assert_reported(&home, &home.files.journal, "newer Undercroft");
    let (snapshot, _) = new_run(1).snapshot(HERO);
    fs::write(
        &home.files.snapshot,
        Snapshot {
            engine_revision: u32::MAX,
            ..snapshot
        }
        .encode()
        .unwrap(),
    )
    .unwrap();
    assert_reported(&home, &home.files.snapshot, "newer Undercroft: its engine");
}
