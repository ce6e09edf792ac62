//! Runs of the `undercroft` ruleset, with its terrain, allies and powers, survive all that a save does.

use rayon::prelude::*;

use super::random_wizard::{RandomWizard, STURDY_HERO_CONFIG};
use super::*;
use crate::config::check_untrusted_rules;
use crate::rng::Rng;
use crate::rules::Id;
use crate::session::{Verification, play_on, verify};

#[test]
fn each_class_is_saved_killed_resumed_verified_and_played_on() {
    let rules = test_rules(STURDY_HERO_CONFIG);
    let classes: Vec<Id> = rules.classes.keys().copied().collect();
    assert!(classes.len() >= 4);
    classes
        .into_par_iter()
        .enumerate()
        .for_each(|(seed, class)| check_class(&rules, class, seed as u64));
}

/// Plays the same actions in a run that is often saved and resumed, and in one that never is.
fn check_class(rules: &Arc<Rules>, class: Id, seed: u64) {
    let setup = Setup {
        wizard: true,
        class: Some(class),
        ..Setup::new(HERO, seed.into())
    };
    let folder = TestFolder::new();
    let disk = Disk::default();
    let mut unbroken = start_run(Arc::clone(rules), setup.clone());
    let mut process = folder.begin(start_run(Arc::clone(rules), setup), &disk);
    let mut player = RandomWizard::new(seed);
    let mut rng = Rng::new(1);

    while unbroken.step() < 500 && !unbroken.is_over() {
        let action = player.play_one_step(&mut unbroken);
        process.play(&[action]);
        assert!(
            *process.run.scene() == Scene::of(unbroken.view()),
            "{class} at step {}",
            unbroken.step()
        );

        let process_ends = rng.percent(4);
        if process_ends {
            let exits_cleanly = rng.percent(70);
            if exits_cleanly {
                process.checkpoint().unwrap();
            }
            drop(process);
            process = folder.resume(&disk);
        }
    }
    assert!(unbroken.step() > 100, "{class} hardly played");
    assert_same_run(&folder.load_intact_run(), &unbroken);

    let recording = Recording::decode(&process.run.recording().encode().unwrap()).unwrap();
    let turns = unbroken.view().turn();
    assert_eq!(
        verify(&recording, check_untrusted_rules),
        Ok(Verification::Same { turns }),
        "{class}"
    );
    let practice = play_on(&recording, 90, check_untrusted_rules).unwrap();
    assert_eq!(practice.view().class(), Some(class));
}
