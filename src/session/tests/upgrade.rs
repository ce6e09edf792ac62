//! Resuming a save of version 1.0 upgrades its files to the current format.

use std::path::Path;

use super::faults::with_each_write_failing;
use super::release::{VERSION_1_HEROES, sequel, version_1_folder, version_1_log};
use super::*;
use crate::config::check_untrusted_rules;
use crate::session::{Verification, verify};

/// Returns the second word of a file, which is the version of its format.
fn format_version(path: &Path) -> String {
    let bytes = fs::read(path).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    text.split([' ', '\n']).nth(1).unwrap().to_owned()
}

#[test]
fn an_upgraded_run_has_current_files_a_log_without_a_gap_and_a_recording_that_verifies() {
    for hero in VERSION_1_HEROES {
        let folder = version_1_folder(hero);
        let upgraded = folder.resume(&Disk::default()).run;
        let logged_turns: Vec<u64> = upgraded
            .log()
            .entries()
            .iter()
            .map(|entry| entry.message.turn)
            .collect();
        for line in version_1_log(hero) {
            assert!(
                logged_turns.contains(&line["turn"].as_u64().unwrap()),
                "{hero}"
            );
        }
        for path in folder.files.run_files() {
            assert_eq!(format_version(path), "2", "{}", path.display());
        }

        let mut process = folder.resume(&Disk::default());
        process.play(&sequel(hero));
        drop(process.save);
        let run = folder.load_intact_run();
        assert_same_run(&run, &process.run);
        assert_eq!(
            verify(&run.recording(), check_untrusted_rules),
            Ok(Verification::Same {
                turns: run.view().turn()
            })
        );
        assert!(folder.kept_files().is_empty());
    }
}

#[test]
fn an_upgrade_that_fails_anywhere_loses_nothing() {
    // One has only its first snapshot, and the other has two and a recording.
    for hero in ["Early", "Modder"] {
        let actions = &sequel(hero)[..2];
        let before = version_1_folder(hero).load_intact_run();
        let mut after = version_1_folder(hero).load_intact_run();
        for action in actions {
            after.act(action.clone()).unwrap();
        }
        with_each_write_failing(|disk, failing| {
            let folder = version_1_folder(hero);
            let fails_only_once = failing.len() == 1;
            disk.faults.fail(failing);
            let reported_as_saved = folder.resume(disk).play(actions).save.error().is_none();
            let run = folder.load_intact_run();
            let played = (run.step() - before.step()) as usize;
            assert!(played == actions.len() || !reported_as_saved);
            assert!(played > 0 || !fails_only_once);
            folder.resume(&Disk::default()).play(&actions[played..]);
            let run = folder.load_intact_run();
            assert_eq!(run.game().digest(), after.game().digest());
            assert_eq!(run.log(), after.log());
            assert_eq!(run.recording().log().as_ref(), Ok(after.log()));
        });
    }
}
