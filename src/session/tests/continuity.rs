//! Saving, loading and going on changes nothing.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

proptest! {
    #![proptest_config(Config {
        cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default()
    })]

    #[test]
    fn a_run_played_in_sittings_equals_one_played_through(
        seed: u64,
        sittings in prop::collection::vec((prop_oneof![0..3usize, 0..700usize], any::<bool>()), 1..6),
    ) {
        let (expected, actions, _) = played(seed, sittings.iter().map(|(steps, _)| steps).sum());
    let home = Home::new();
let disk = Disk::default();
let mut rest = &actions[..];
        let mut sitting = home.begin(new_run(seed), &disk);
        for (steps, crashes) in sittings {
            sitting.play(rest.split_off(..steps).unwrap());
            if !crashes {
                sitting.checkpoint().unwrap();
            }
            drop(sitting);
            sitting = home.resume(&disk);
        }
        assert_same(&sitting.run, &expected);
        prop_assert!(home.kept().is_empty());
    }
}

#[test]
fn death_is_final_even_if_the_process_is_killed_at_once() {
    let rules = test_rules("hunger = { enabled = true, start = 1, starve_after = 5 }");
    let home = Home::new();
    let mut sitting = home.begin(run_of(rules, Setup::new(HERO, 1.into())), &Disk::default());
    while !sitting.run.is_over() {
        sitting.play(&[Action::Wait]);
    }
    drop(sitting);
    assert!(home.sound_run().is_over());
    fs::copy(&home.files.snapshot, &home.files.previous).unwrap();
    fs::remove_file(&home.files.snapshot).unwrap();
    assert!(home.sound_run().is_over());
}

#[test]
fn a_second_process_is_refused_until_the_first_has_gone() {
    let home = Home::new();
    let first = home.begin(new_run(1), &Disk::default());
    assert!(Autosave::open(&home.data, HERO, Disk::default()).is_err());
    assert!(Autosave::open(&home.data, "Bo", Disk::default()).is_ok());
    drop(first);
    assert!(Autosave::open(&home.data, HERO, Disk::default()).is_ok());
}

#[test]
fn files_deleted_during_play_are_written_again() {
    let (expected, actions, _) = played(2, 30);
    let deletions: [fn(&Home) -> io::Result<()>; 3] = [
        |home| fs::remove_dir_all(home.data.path()),
        |home| fs::remove_file(&home.files.journal),
        |home| fs::remove_file(&home.files.recording),
    ];
    // Windows does not let an open file go.
    for delete in deletions.into_iter().filter(|_| cfg!(unix)) {
        let home = Home::new();
        let mut sitting = home.begin(new_run(2), &Disk::default());
        sitting.play(&actions[..10]).checkpoint().unwrap();
        delete(&home).unwrap();
        sitting.play(&actions[10..]).checkpoint().unwrap();
        assert_same(&home.sound_run(), &expected);
    }
}

#[test]
fn a_process_that_gets_the_lock_late_keeps_what_another_has_saved_meanwhile() {
    let home = Home::new();
    let failing = Disk::default();
    let (expected, actions, _) = played(3, 10);
    home.begin(new_run(3), &Disk::default()).play(&actions[..5]);
    failing.fault.arm(1..usize::MAX);
    let mut late = home.resume(&failing);
    home.resume(&Disk::default()).play(&vec![Action::Search; 9]);
    let others_journal = fs::read(&home.files.journal).unwrap();
    failing.fault.arm(0..0);
    late.play(&actions[5..]);
    assert_same(&home.sound_run(), &expected);
    assert!(home.kept().contains(&others_journal));
}

#[test]
fn notes_are_saved_like_actions_and_take_no_time() {
    let home = Home::new();
    let mut sitting = home.begin(new_run(1), &Disk::default());
    sitting.run.note("a \"ring\" \\ \x1b[2J\nhere");
    sitting.save.record(&mut sitting.run);
    sitting.play(&[Action::Wait]);
    let expected = sitting.run;
    assert_eq!(
        &*expected
            .log()
            .entries()
            .iter()
            .find(|it| it.message.step == 1)
            .unwrap()
            .message
            .text,
        "Note: a \"ring\" \\ \\u{1b}[2J\\nhere"
    );
    assert_eq!(expected.view().turn(), 1);
    assert_same(&home.sound_run(), &expected);
}

#[test]
#[cfg(unix)]
fn a_game_whose_files_are_taken_over_says_so_and_saves_under_another_name() {
    let (expected, actions, _) = played(2, 20);
    let deletions: [fn(&Home) -> io::Result<()>; 2] = [
        |home| fs::remove_dir_all(home.data.path().join("saves")),
        |home| fs::remove_file(&home.files.lock),
    ];
    for (delete, second_exits) in deletions
        .into_iter()
        .flat_map(|delete| [(delete, false), (delete, true)])
    {
        let home = Home::new();
        let disk = Disk::default();
        let mut first = home.begin(new_run(2), &disk);
        first.play(&actions[..10]);
        delete(&home).unwrap();
        let mut second = if home.load().run.is_some() {
            home.resume(&disk)
        } else {
            home.begin(new_run(3), &disk)
        };
        second.play(&[Action::Search]);
        let Sitting {
            run: second_run,
            save,
        } = second;
        let _still_open = (!second_exits).then_some(save);
        first.play(&actions[10..]).checkpoint().unwrap();
        assert!(first.save.take_news().unwrap().ends_with("saved as Ada-2."));
        assert_same(&load(&home.data, "Ada-2").run.unwrap(), &expected);
        assert_same(&home.sound_run(), &second_run);
        assert_eq!(home.data.saved_heroes().len(), 2);
    }
}

#[test]
fn a_flood_of_messages_and_a_host_of_kinds_can_be_read_back() {
    let mut rules = (*new_run(1).view().rules()).clone();
    let kind = rules.monsters.values().next().unwrap().clone();
    rules.monsters = (0..28_000)
        .map(|number| (format!("kind{number}").parse().unwrap(), kind.clone()))
        .collect();
    let mut run = run_of(Arc::new(rules), Setup::new(HERO, 1.into()));
    (0..1100).for_each(|number| run.note(&format!("{number:9000}")));
    let recording = Recording::decode(&run.recording().encode().unwrap()).unwrap();
    assert!(recording.header.rules.len() > 8 << 20 && recording.chunk_count() > 2);
    assert_eq!(recording.last_step(), 1100);
}
