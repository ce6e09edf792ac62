//! Play on a disk that drops whatever was not synced, and the timers that bound the loss.

use std::sync::Mutex;

use super::*;
use crate::rng::Rng;
use crate::store::power_cut::{SyncedState, UnsyncedNames};
use crate::store::scores::Scores;

/// The most play that a power cut may lose. The manual promises two seconds, of which one
/// is for a slow disk, and the disk of these tests takes no time.
const MOST_LOST: Duration = Duration::from_secs(1);
/// A pause that is long enough for a snapshot.
const IDLE: Duration = Duration::from_secs(2);
const CUTS: [UnsyncedNames; 2] = [UnsyncedNames::Lost, UnsyncedNames::Kept];

fn forgetful_disk(folder: &TestFolder) -> Disk {
    let root = folder.data.path().parent().unwrap();
    Disk {
        synced: Some(Arc::new(Mutex::new(SyncedState::new(root)))),
        ..Disk::default()
    }
}

/// Returns a new folder with what would be left on `disk` if the power failed now.
fn after_power_cut(disk: &Disk, names: UnsyncedNames) -> TestFolder {
    let survivor = TestFolder::new();
    let synced = disk.synced.as_ref().unwrap().lock().unwrap();
    synced.write_survivors(names, survivor.data.path().parent().unwrap());
    survivor
}

#[test]
#[cfg_attr(windows, ignore = "the simulated disk holds replaced files open")]
fn a_power_cut_after_any_step_loses_only_the_last_second() {
    let actions = bot_play(5, 60).actions;
    let folder = TestFolder::new();
    let disk = forgetful_disk(&folder);
    let mut process = folder.begin(new_run(5), &disk);
    process.pause(MOST_LOST);

    let mut rng = Rng::new(1);
    let mut step_times = Vec::new();
    let mut most_steps_lost = 0;
    for action in actions {
        step_times.push(process.now);
        let pause = rng.pick(&[30, 30, 150, 150, 400, 900, 1700]).unwrap();
        process.play(&[action]).pause(Duration::from_millis(pause));

        let old_steps = step_times.partition_point(|&at| at + MOST_LOST <= process.now);
        for names in CUTS {
            let step = after_power_cut(&disk, names).load_intact_run().step() as usize;
            assert!(step >= old_steps, "{names:?}: {step} of {old_steps}");
            most_steps_lost = most_steps_lost.max(step_times.len() - step);
        }
    }
    assert!(most_steps_lost > 0, "the disk must drop something");
}

#[test]
#[cfg_attr(windows, ignore = "the simulated disk holds replaced files open")]
fn a_power_cut_within_a_sync_or_a_snapshot_keeps_what_was_safe_before() {
    let actions = bot_play(5, 8).actions;
    faults::with_each_write_failing(|failing_disk, failing| {
        let folder = TestFolder::new();
        let disk = Disk {
            faults: Arc::clone(&failing_disk.faults),
            ..forgetful_disk(&folder)
        };
        let mut process = folder.begin(new_run(5), &disk);
        process.play(&actions[..4]).pause(IDLE);
        disk.faults.fail(failing);
        process.play(&actions[4..]).pause(IDLE);

        let safe_steps = if process.save.error().is_none() { 8 } else { 4 };
        for names in CUTS {
            assert!(after_power_cut(&disk, names).load_intact_run().step() >= safe_steps);
        }
    });
}

#[test]
#[cfg_attr(windows, ignore = "the simulated disk holds replaced files open")]
fn an_idle_game_has_a_snapshot_of_its_last_turn_and_then_sleeps() {
    let expected = bot_play(2, 40);
    let folder = TestFolder::new();
    let disk = forgetful_disk(&folder);
    let mut process = folder.begin(new_run(2), &disk);
    for actions in expected.actions.chunks(8) {
        process.play(actions).pause(IDLE);
        assert_eq!(process.save.wakes_at(process.now), None);
    }
    assert_eq!(
        process.run.recording().chunk_count(),
        1,
        "a pause must not cost the recording a scene"
    );

    for names in CUTS {
        let survivor = after_power_cut(&disk, names);
        fs::remove_file(&survivor.files.journal).unwrap();
        assert_same_run(&survivor.load_intact_run(), &expected.run);
    }
}

#[test]
fn no_turn_waits_for_a_sync() {
    let folder = TestFolder::new();
    let disk = forgetful_disk(&folder);
    folder
        .begin(new_run(1), &disk)
        .play(&vec![Action::Wait; 20]);
    let survivor = after_power_cut(&disk, UnsyncedNames::Kept);
    assert_eq!(fs::read(&survivor.files.journal).unwrap(), b"");
    assert_eq!(fs::read(&survivor.files.snapshot).unwrap(), b"");
}

#[test]
fn what_a_killed_game_left_unsynced_is_synced_by_the_next() {
    let expected = bot_play(2, 10);
    let folder = TestFolder::new();
    let disk = forgetful_disk(&folder);
    folder.begin(new_run(2), &disk).play(&expected.actions);
    folder.resume(&disk).pause(MOST_LOST);
    let survivor = after_power_cut(&disk, UnsyncedNames::Lost);
    assert_same_run(&survivor.load_intact_run(), &expected.run);
}

#[test]
#[cfg_attr(windows, ignore = "the simulated disk holds replaced files open")]
fn an_exit_and_an_ending_survive_a_power_cut_at_once() {
    let folder = TestFolder::new();
    let disk = forgetful_disk(&folder);
    let mut process = folder.begin(new_run(1), &disk);
    process.play(&[Action::Wait]).checkpoint().unwrap();
    for names in CUTS {
        assert_eq!(after_power_cut(&disk, names).load_intact_run().step(), 1);
    }

    process.play(&[Action::Abandon]).archive().unwrap();
    for names in CUTS {
        let survivor = after_power_cut(&disk, names);
        assert!(survivor.load().run.is_none());
        let stem = &Scores::read(&survivor.data).runs[0].stem;
        assert!(Recording::open(&survivor.data.recording_path(stem)).is_ok());
    }
}

#[test]
fn a_game_that_cannot_save_does_not_keep_waking() {
    // The disk fails from the start, or after the 11 operations that set the save up.
    for first_failure in [1, 12] {
        let folder = TestFolder::new();
        let disk = Disk::default();
        disk.faults.fail(first_failure..usize::MAX);
        let mut process = folder.begin(new_run(1), &disk);
        process.play(&vec![Action::Wait; 9]).pause(2 * IDLE);
        assert!(process.save.has_unsaved_work());
        assert_eq!(process.save.wakes_at(process.now), None);
    }
}
