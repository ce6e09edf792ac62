//! Saves of the release become saves of today.

use super::faults::at_each_write;
use super::release::{SAVED_HEROES, released_home, released_log, sequel};
use super::*;
use crate::config::vet;
use crate::session::{Verdict, verify};

fn first_lines(home: &Home) -> [String; 4] {
    home.files.of_run().map(|path| {
        String::from_utf8_lossy(&fs::read(path).unwrap())
            .chars()
            .take(30)
            .collect()
    })
}

#[test]
fn an_upgraded_run_has_todays_files_a_log_without_a_gap_and_a_recording_that_verifies() {
    for hero in SAVED_HEROES {
        let home = released_home(hero);
        let turns_with_news = |run: &Run| {
            run.log()
                .entries()
                .iter()
                .map(|it| it.message.turn)
                .collect::<Vec<_>>()
        };
        let told = turns_with_news(&home.resume(&Disk::default()).run);
        assert!(
            released_log(hero)
                .iter()
                .all(|line| told.contains(&line["turn"].as_u64().unwrap())),
            "{hero}"
        );
        assert!(
            first_lines(&home)
                .iter()
                .all(|line| line.split([' ', '\n']).nth(1) == Some("2")),
            "{hero}"
        );

        let mut sitting = home.resume(&Disk::default());
        sitting.play(&sequel(hero));
        drop(sitting.save);
        let run = home.sound_run();
        assert_same(&run, &sitting.run);
        assert_eq!(
            verify(&run.recording(), vet),
            Ok(Verdict::Same {
                turns: run.view().turn()
            })
        );
        assert!(home.kept().is_empty());
    }
}

#[test]
fn an_upgrade_that_fails_anywhere_loses_nothing() {
    // One has only its first snapshot, and the other has two and a recording.
    for hero in ["Early", "Modder"] {
        let actions = &sequel(hero)[..2];
        let before = released_home(hero).sound_run();
        let mut after = released_home(hero).sound_run();
        actions
            .iter()
            .for_each(|action| _ = after.act(action.clone()).unwrap());
        at_each_write(|disk, failing| {
            let home = released_home(hero);
            let passes = failing.len() == 1;
            disk.fault.arm(failing);
            let called_saved = home.resume(disk).play(actions).save.trouble().is_none();
            let run = home.sound_run();
            let played = (run.step() - before.step()) as usize;
            assert!(played == actions.len() || !called_saved);
            assert!(played > 0 || !passes);
            home.resume(&Disk::default()).play(&actions[played..]);
            let run = home.sound_run();
            assert_eq!(
                (run.game().digest(), run.log()),
                (after.game().digest(), after.log())
            );
            assert_eq!(run.recording().log().as_ref(), Ok(after.log()));
        });
    }
}
