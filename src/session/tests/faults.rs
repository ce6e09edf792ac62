//! Each write in turn is made to fail: once, and for good as in a crash.

use super::*;
use crate::store::scores::Scores;

/// Runs `scenario` twice for each disk operation that it makes: with only that operation failing, and
/// with all from it on failing. The scenario gets the range to pass to `disk.faults.fail`.
pub fn with_each_write_failing(scenario: impl Fn(&Disk, Range<usize>)) {
    for first in 1.. {
        let mut has_failed = false;
        for failing in [first..first + 1, first..usize::MAX] {
            let disk = Disk::default();
            scenario(&disk, failing);
            has_failed |= disk.faults.has_failed();
        }
        if !has_failed {
            assert!(first > 5, "the scenario hardly wrote");
            return;
        }
    }
}

#[test]
fn a_save_that_fails_anywhere_loses_no_turn_that_was_called_saved() {
    for seed in [1, 2] {
        let BotPlay {
            run: expected,
            actions,
            ..
        } = bot_play(seed, 16);
        with_each_write_failing(|disk, failing| {
            let folder = TestFolder::new();
            let fails_only_once = failing.len() == 1;
            folder
                .begin(new_run(seed), &Disk::default())
                .play(&actions[..8])
                .checkpoint()
                .unwrap();
            disk.faults.fail(failing);
            let mut process = folder.resume(disk);
            let mut saved_steps = 8;
            for step in 8..12 {
                let journalled = process.play(&actions[step..=step]).save.error().is_none();
                let checkpointed = step % 2 == 0 && process.checkpoint().is_ok();
                if journalled || checkpointed {
                    saved_steps = step + 1;
                }
            }
            if fails_only_once {
                process.checkpoint().unwrap();
            }
            drop(process);
            let step = folder.load_intact_run().step() as usize;
            assert!(
                step >= saved_steps,
                "at step {step}, with {saved_steps} reported as saved"
            );
            if fails_only_once {
                assert_eq!(step, 12);
            }
            folder
                .resume(&Disk::default())
                .play(&actions[step..])
                .checkpoint()
                .unwrap();
            assert_same_run(&folder.load_intact_run(), &expected);
        });
    }
}

#[test]
fn a_first_save_that_fails_anywhere_keeps_the_old_files_and_catches_up() {
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(3, 4);
    with_each_write_failing(|disk, failing| {
        let folder = TestFolder::new();
        let fails_only_once = failing.len() == 1;
        folder
            .begin(new_run(9), &Disk::default())
            .play(&[Action::Wait])
            .checkpoint()
            .unwrap();
        let old = folder
            .files
            .run_files()
            .map(|path| (path, fs::read(path).unwrap()));
        disk.faults.fail(failing);
        let mut process = folder.begin(new_run(3), disk);
        let reported_as_saved = process.play(&actions).save.error().is_none();
        assert_eq!(folder.load().errors, []);
        if reported_as_saved || (fails_only_once && process.checkpoint().is_ok()) {
            assert_same_run(&folder.load_intact_run(), &expected);
        } else {
            assert!(!fails_only_once);
        }
        for (path, bytes) in old {
            assert!(
                folder.kept_files().contains(&bytes)
                    || fs::read(path).is_ok_and(|now| now == bytes),
                "{path:?}"
            );
        }
    });
}

#[test]
fn an_archive_that_fails_anywhere_ends_with_one_score_and_a_whole_recording() {
    let actions = bot_play(4, 6).actions;
    with_each_write_failing(|disk, failing| {
        let folder = TestFolder::new();
        let mut process = folder.begin(new_run(4), &Disk::default());
        process.play(&actions).checkpoint().unwrap();
        process.play(&[Action::Abandon]);
        drop(process);
        disk.faults.fail(failing);
        let archived = folder.resume(disk).archive().is_ok();
        if archived {
            assert_eq!(Scores::read(&folder.data).runs.len(), 1);
        }
        if folder.load().run.is_some() {
            folder.resume(&Disk::default()).archive().unwrap();
        }
        let scores = Scores::read(&folder.data);
        assert_eq!(scores.runs.len(), 1);
        assert_eq!(scores.errors, []);
        // The bot's six steps, and giving up.
        assert_eq!(
            Recording::open(&folder.data.recording_path(&scores.runs[0].stem))
                .unwrap()
                .last_step(),
            7
        );
        assert!(folder.data.summary_path(&scores.runs[0].stem).is_file());
        folder.begin(new_run(5), &Disk::default());
        assert_eq!(folder.load_intact_run().step(), 0);
    });
}

#[test]
fn an_end_that_the_journal_missed_is_written_before_the_archive() {
    let folder = TestFolder::new();
    let disk = Disk::default();
    let mut process = folder.begin(new_run(1), &disk);
    disk.faults.fail(1..2);
    process.play(&[Action::Abandon]);
    fs::write(folder.data.path().join("recordings"), "in the way").unwrap();
    assert!(process.archive().is_err());
    assert!(folder.load_intact_run().is_over());
}

#[test]
fn a_long_time_without_a_disk_loses_nothing_once_it_is_back() {
    let folder = TestFolder::new();
    let disk = Disk::default();
    // With no snapshot, a chunk is closed after 2000 steps, so these make two chunks.
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(6, 2200);
    // Only the two operations that take the lock succeed.
    disk.faults.fail(3..usize::MAX);
    let mut process = folder.begin(new_run(6), &disk);
    assert!(process.play(&actions).checkpoint().is_err());
    assert_eq!(
        process.run.recording().chunk_count(),
        2,
        "a chunk is closed for its size, and not at each try"
    );
    disk.faults.stop_failing();
    process.checkpoint().unwrap();
    assert_same_run(&folder.load_intact_run(), &expected);
}

#[test]
fn a_failed_snapshot_is_tried_again_soon() {
    let folder = TestFolder::new();
    let mut process = folder.begin(new_run(1), &Disk::default());
    // With a folder in its place the recording cannot be written, while the journal can.
    fs::create_dir(&folder.files.recording).unwrap();
    // 500 steps fill a chunk, which starts a snapshot in the background.
    process.play(&vec![Action::Wait; 500]).checkpoint().unwrap();
    assert!(process.save.error().is_some());
    fs::remove_dir(&folder.files.recording).unwrap();
    process.play(&[Action::Wait]).pause(Duration::from_secs(1));
    assert!(process.save.error().is_none());
}

#[test]
fn a_run_that_ends_on_a_full_disk_is_archived_once_there_is_room_even_after_the_next_has_begun() {
    let folder = TestFolder::new();
    let disk = Disk::default();
    let mut process = folder.begin(new_run(1), &disk);
    disk.faults.fail(1..usize::MAX);
    assert!(
        process
            .play(&[Action::Wait, Action::Abandon])
            .archive()
            .is_err()
    );
    process.run = new_run(2);
    process.save.begin(&mut process.run);
    assert!(process.checkpoint().is_err());
    disk.faults.stop_failing();
    process.play(&[Action::Wait]);
    let [score] = &Scores::read(&folder.data).runs[..] else {
        panic!("there must be one score")
    };
    // The first run waited, and gave up.
    assert_eq!(
        Recording::open(&folder.data.recording_path(&score.stem))
            .unwrap()
            .last_step(),
        2
    );
    assert!(process.save.take_notice().is_some());
    assert_same_run(&folder.load_intact_run(), &process.run);
}

#[test]
fn exiting_is_not_called_safe_while_an_earlier_run_has_no_score() {
    let folder = TestFolder::new();
    let mut process = folder.begin(new_run(1), &Disk::default());
    fs::write(folder.data.path().join("recordings"), "in the way").unwrap();
    assert!(process.play(&[Action::Abandon]).archive().is_err());
    process.checkpoint().unwrap();
    process.run = new_run(2);
    process.save.begin(&mut process.run);
    assert!(
        process
            .checkpoint()
            .unwrap_err()
            .to_string()
            .contains("no score")
    );
}
