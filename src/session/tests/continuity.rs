//! Saving, loading and going on changes nothing.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    })]

    #[test]
    fn a_run_played_by_several_processes_equals_one_played_through(
        seed: u64,
        // Each process plays some steps, and then either crashes or exits cleanly.
        lifetimes in prop::collection::vec(
            (prop_oneof![0..3usize, 0..700usize], any::<bool>()),
            1..6,
        ),
    ) {
        let total_steps = lifetimes.iter().map(|(steps, _)| steps).sum();
        let expected = bot_play(seed, total_steps);
        let folder = TestFolder::new();
        let disk = Disk::default();

        let mut unplayed = &expected.actions[..];
        let mut process = folder.begin(new_run(seed), &disk);
        for (steps, crashes) in lifetimes {
            process.play(unplayed.split_off(..steps).unwrap());
            if !crashes {
                process.checkpoint().unwrap();
            }
            drop(process);
            process = folder.resume(&disk);
        }

        assert_same_run(&process.run, &expected.run);
        prop_assert!(folder.kept_files().is_empty());
    }
}

#[test]
fn death_is_final_even_if_the_process_is_killed_at_once() {
    let rules = test_rules("hunger = { enabled = true, start = 1, starve_after = 5 }");
    let folder = TestFolder::new();
    let mut process = folder.begin(
        start_run(rules, Setup::new(HERO, 1.into())),
        &Disk::default(),
    );
    while !process.run.is_over() {
        process.play(&[Action::Wait]);
    }
    drop(process);
    assert!(folder.load_intact_run().is_over());
    // Falling back to an older snapshot does not undo the death either.
    fs::copy(&folder.files.snapshot, &folder.files.previous_snapshot).unwrap();
    fs::remove_file(&folder.files.snapshot).unwrap();
    assert!(folder.load_intact_run().is_over());
}

#[test]
fn a_second_process_is_refused_until_the_first_has_gone() {
    let folder = TestFolder::new();
    let first = folder.begin(new_run(1), &Disk::default());
    assert!(Autosave::open(&folder.data, HERO, Disk::default()).is_err());
    assert!(Autosave::open(&folder.data, "Bo", Disk::default()).is_ok());
    drop(first);
    assert!(Autosave::open(&folder.data, HERO, Disk::default()).is_ok());
}

/// Windows does not let an open file be deleted.
#[test]
#[cfg(unix)]
fn files_deleted_during_play_are_written_again() {
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(2, 30);
    let deletions: [fn(&TestFolder) -> io::Result<()>; 3] = [
        |folder| fs::remove_dir_all(folder.data.path()),
        |folder| fs::remove_file(&folder.files.journal),
        |folder| fs::remove_file(&folder.files.recording),
    ];
    for delete in deletions {
        let folder = TestFolder::new();
        let mut process = folder.begin(new_run(2), &Disk::default());
        process.play(&actions[..10]).checkpoint().unwrap();
        delete(&folder).unwrap();
        process.play(&actions[10..]).checkpoint().unwrap();
        assert_same_run(&folder.load_intact_run(), &expected);
    }
}

#[test]
fn a_process_that_gets_the_lock_late_keeps_what_another_has_saved_meanwhile() {
    let folder = TestFolder::new();
    let failing = Disk::default();
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(3, 10);
    folder
        .begin(new_run(3), &Disk::default())
        .play(&actions[..5]);
    failing.faults.fail(1..usize::MAX);
    let mut late = folder.resume(&failing);
    folder
        .resume(&Disk::default())
        .play(&vec![Action::Search; 9]);
    let others_journal = fs::read(&folder.files.journal).unwrap();
    failing.faults.stop_failing();
    late.play(&actions[5..]);
    assert_same_run(&folder.load_intact_run(), &expected);
    assert!(folder.kept_files().contains(&others_journal));
}

#[test]
fn notes_are_saved_like_actions_and_take_no_time() {
    let folder = TestFolder::new();
    let mut process = folder.begin(new_run(1), &Disk::default());
    process.run.note("a \"ring\" \\ \x1b[2J\nhere");
    process.save.record_step(&mut process.run);
    process.play(&[Action::Wait]);
    let expected = process.run;
    let note = expected
        .log()
        .entries()
        .iter()
        .find(|entry| entry.message.step == 1)
        .unwrap();
    assert_eq!(&*note.message.text, "Note: a \"ring\" \\ \\u{1b}[2J\\nhere");
    assert_eq!(expected.view().turn(), 1);
    assert_same_run(&folder.load_intact_run(), &expected);
}

#[test]
#[cfg(unix)]
fn a_game_whose_files_are_taken_over_says_so_and_saves_under_another_name() {
    let BotPlay {
        run: expected,
        actions,
        ..
    } = bot_play(2, 20);
    let deletions: [fn(&TestFolder) -> io::Result<()>; 2] = [
        |folder| fs::remove_dir_all(folder.data.path().join("saves")),
        |folder| fs::remove_file(&folder.files.lock),
    ];
    for (delete, second_exits) in deletions
        .into_iter()
        .flat_map(|delete| [(delete, false), (delete, true)])
    {
        let folder = TestFolder::new();
        let disk = Disk::default();
        let mut first = folder.begin(new_run(2), &disk);
        first.play(&actions[..10]);
        delete(&folder).unwrap();
        let mut second = if folder.load().run.is_some() {
            folder.resume(&disk)
        } else {
            folder.begin(new_run(3), &disk)
        };
        second.play(&[Action::Search]);
        let Process {
            run: second_run,
            save,
            ..
        } = second;
        if second_exits {
            drop(save);
        }
        first.play(&actions[10..]).checkpoint().unwrap();
        assert!(
            first
                .save
                .take_notice()
                .unwrap()
                .ends_with("saved as Ada-2.")
        );
        assert_same_run(&load(&folder.data, "Ada-2").run.unwrap(), &expected);
        assert_same_run(&folder.load_intact_run(), &second_run);
        assert_eq!(folder.data.saved_heroes().len(), 2);
    }
}

#[test]
fn a_recording_with_huge_rules_and_many_long_messages_can_be_read_back() {
    // 28,000 kinds make more than 8 MiB of rules, and 1100 notes of 9000 characters make
    // chunks that are closed for their size.
    let mut rules = (*new_run(1).view().rules()).clone();
    let kind = rules.monsters.values().next().unwrap().clone();
    rules.monsters = (0..28_000)
        .map(|number| (format!("kind{number}").parse().unwrap(), kind.clone()))
        .collect();
    let mut run = start_run(Arc::new(rules), Setup::new(HERO, 1.into()));
    for number in 0..1100 {
        run.note(&format!("{number:9000}"));
    }
    let recording = Recording::decode(&run.recording().encode().unwrap()).unwrap();
    assert!(recording.header.rules.json().len() > 8 * 1024 * 1024);
    assert!(recording.chunk_count() > 2);
    assert_eq!(recording.last_step(), 1100);
}
