//! Each write in turn is made to fail: once, and for good as in a crash.

use super::*;
use crate::store::scores::Scores;

/// Calls `scenario` with the operations to fail, until it has none left to strike.
pub fn at_each_write(scenario: impl Fn(&Disk, Range<usize>)) {
    for first in 1.. {
        let struck = [first + 1, usize::MAX].map(|end| {
            let disk = Disk::default();
            scenario(&disk, first..end);
            disk.fault.has_struck()
        });
        if struck == [false; 2] {
            return assert!(first > 5, "the scenario hardly wrote");
        }
    }
}

#[test]
fn a_save_that_fails_anywhere_loses_no_turn_that_was_called_saved() {
    for seed in [1, 2] {
        let (expected, actions, _) = played(seed, 16);
        at_each_write(|disk, failing| {
            let home = Home::new();
            let passes = failing.len() == 1;
            home.begin(new_run(seed), &Disk::default())
                .play(&actions[..8])
                .checkpoint()
                .unwrap();
            disk.fault.arm(failing);
            let mut sitting = home.resume(disk);
            let mut safe = 8;
            for step in 8..12 {
                let journalled = sitting.play(&actions[step..=step]).save.trouble().is_none();
                if (step % 2 == 0 && sitting.checkpoint().is_ok()) || journalled {
                    safe = step + 1;
                }
            }
            assert!(!passes || sitting.checkpoint().is_ok());
            drop(sitting);
            let step = home.sound_run().step() as usize;
            assert!(
                step >= safe && (!passes || step == 12),
                "at step {step}, with {safe} called saved"
            );
            home.resume(&Disk::default())
                .play(&actions[step..])
                .checkpoint()
                .unwrap();
            assert_same(&home.sound_run(), &expected);
        });
    }
}

#[test]
fn a_first_save_that_fails_anywhere_keeps_the_old_files_and_catches_up() {
    let (expected, actions, _) = played(3, 4);
    at_each_write(|disk, failing| {
        let home = Home::new();
        let passes = failing.len() == 1;
        home.begin(new_run(9), &Disk::default())
            .play(&[Action::Wait])
            .checkpoint()
            .unwrap();
        let old = home
            .files
            .of_run()
            .map(|path| (path, fs::read(path).unwrap()));
        disk.fault.arm(failing);
        let mut sitting = home.begin(new_run(3), disk);
        let called_saved = sitting.play(&actions).save.trouble().is_none();
        assert_eq!(home.load().faults, []);
        if called_saved || (passes && sitting.checkpoint().is_ok()) {
            assert_same(&home.sound_run(), &expected);
        } else {
            assert!(!passes);
        }
        for (path, bytes) in old {
            assert!(
                home.kept().contains(&bytes) || fs::read(path).is_ok_and(|now| now == bytes),
                "{path:?}"
            );
        }
    });
}

#[test]
fn an_archive_that_fails_anywhere_ends_with_one_score_and_a_whole_recording() {
    let (_, actions, _) = played(4, 6);
    at_each_write(|disk, failing| {
        let home = Home::new();
        let mut sitting = home.begin(new_run(4), &Disk::default());
        sitting.play(&actions).checkpoint().unwrap();
        sitting.play(&[Action::Abandon]);
        drop(sitting);
        disk.fault.arm(failing);
        let archived = home.resume(disk).archive().is_ok();
        assert!(!archived || Scores::read(&home.data).runs.len() == 1);
        if home.load().run.is_some() {
            home.resume(&Disk::default()).archive().unwrap();
        }
        let scores = Scores::read(&home.data);
        assert_eq!((scores.runs.len(), scores.faults), (1, vec![]));
        assert_eq!(
            Recording::open(&home.data.recording(&scores.runs[0].stem))
                .unwrap()
                .last_step(),
            7
        );
        assert!(home.data.summary(&scores.runs[0].stem).is_file());
        home.begin(new_run(5), &Disk::default());
        assert_eq!(home.sound_run().step(), 0);
    });
}

#[test]
fn an_end_that_the_journal_missed_is_written_before_the_archive() {
    let home = Home::new();
    let disk = Disk::default();
    let mut sitting = home.begin(new_run(1), &disk);
    disk.fault.arm(1..2);
    sitting.play(&[Action::Abandon]);
    fs::write(home.data.path().join("recordings"), "in the way").unwrap();
    assert!(sitting.archive().is_err());
    assert!(home.sound_run().is_over());
}

#[test]
fn a_long_time_without_a_disk_loses_nothing_once_it_is_back() {
    let home = Home::new();
    let disk = Disk::default();
    let (expected, actions, _) = played(6, 2200);
    disk.fault.arm(3..usize::MAX);
    let mut sitting = home.begin(new_run(6), &disk);
    assert!(sitting.play(&actions).checkpoint().is_err());
    assert_eq!(
        sitting.run.recording().chunk_count(),
        2,
        "a chunk is closed for its size, and not at each try"
    );
    disk.fault.arm(0..0);
    sitting.checkpoint().unwrap();
    assert_same(&home.sound_run(), &expected);
}

#[test]
fn a_failed_snapshot_is_tried_again_soon() {
    let home = Home::new();
    let mut sitting = home.begin(new_run(1), &Disk::default());
    // With a folder in its place the recording cannot be written, while the journal can.
    fs::create_dir(&home.files.recording).unwrap();
    sitting.play(&vec![Action::Wait; 500]).checkpoint().unwrap();
    assert!(sitting.save.trouble().is_some());
    fs::remove_dir(&home.files.recording).unwrap();
    sitting.play(&vec![Action::Wait; 20]).checkpoint().unwrap();
    assert!(sitting.save.trouble().is_none());
}

#[test]
fn a_run_that_ends_on_a_full_disk_is_archived_once_there_is_room_even_after_the_next_has_begun() {
    let home = Home::new();
    let disk = Disk::default();
    let mut sitting = home.begin(new_run(1), &disk);
    disk.fault.arm(1..usize::MAX);
    assert!(
        sitting
            .play(&[Action::Wait, Action::Abandon])
            .archive()
            .is_err()
    );
    sitting.run = new_run(2);
    sitting.save.begin(&mut sitting.run);
    assert!(sitting.checkpoint().is_err());
    disk.fault.arm(0..0);
    sitting.play(&[Action::Wait]);
    let [score] = &Scores::read(&home.data).runs[..] else {
        panic!("there must be one score")
    };
    assert_eq!(
        Recording::open(&home.data.recording(&score.stem))
            .unwrap()
            .last_step(),
        2
    );
    assert!(sitting.save.take_news().is_some());
    assert_same(&home.sound_run(), &sitting.run);
}

#[test]
fn exiting_is_not_called_safe_while_an_earlier_run_has_no_score() {
    let home = Home::new();
    let mut sitting = home.begin(new_run(1), &Disk::default());
    fs::write(home.data.path().join("recordings"), "in the way").unwrap();
    assert!(sitting.play(&[Action::Abandon]).archive().is_err());
    sitting.checkpoint().unwrap();
    sitting.run = new_run(2);
    sitting.save.begin(&mut sitting.run);
    assert!(
        sitting
            .checkpoint()
            .unwrap_err()
            .to_string()
            .contains("no score")
    );
}
