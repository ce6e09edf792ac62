//! Playing on from a moment, with the recorded actions, gives the rest of the run.

use super::release::version_1_folder;
use super::*;
use crate::config::check_untrusted_rules;
use crate::rng::Rng;
use crate::session::play_on;
use crate::store::RecordedStep;
use crate::store::scores::Scores;

/// Plays on from `step`, and then takes the rest of the recorded steps.
fn play_on_to_the_end(recording: &Recording, step: u64) -> Run {
    let mut run = play_on(recording, step, check_untrusted_rules).unwrap();
    let steps: Vec<RecordedStep> = recording
        .chunks()
        .flat_map(|chunk| chunk.steps().unwrap())
        .collect();
    for step in steps.into_iter().skip(run.step() as usize) {
        run.redo(step.input);
    }
    run
}

#[test]
fn playing_on_from_any_step_gives_the_rest_of_the_run() {
    let mut expected = new_run(5);
    let actions = bot_play(5, 300).actions;
    for batch in actions.chunks(100) {
        expected.note("a note is a step too");
        for action in batch {
            expected.act(action.clone()).unwrap();
        }
        expected.snapshot(HERO);
    }
    expected.act(Action::Abandon).unwrap();
    let mut rng = Rng::new(1);
    // Each chunk has a note and 100 actions, so chunks end at steps 101, 202 and 303, and
    // giving up is step 304. The fixed steps are at both ends of the run and of a chunk.
    let mut steps = vec![0, 1, 101, 102, 303, 304, u64::MAX];
    steps.extend((0..5).map(|_| rng.below(300) as u64));
    for step in steps {
        assert_same_run(&play_on_to_the_end(&expected.recording(), step), &expected);
    }

    // The run is over at step 304, so play goes on from the step before.
    assert_eq!(
        play_on(&expected.recording(), 304, check_untrusted_rules)
            .unwrap()
            .step(),
        303
    );
}

#[test]
fn playing_on_from_a_recording_of_version_1_gives_its_score() {
    let folder = version_1_folder(HERO);
    let mut rng = Rng::new(1);
    for score in Scores::read(&folder.data).runs {
        let recording = Recording::open(&folder.data.recording_path(&score.stem)).unwrap();
        let run = play_on_to_the_end(&recording, rng.below(recording.last_step() as usize) as u64);
        assert!(run.is_over());
        assert_eq!(
            (run.view().turn(), run.view().score()),
            (score.turns, score.score),
            "{}",
            score.stem
        );
    }
}

#[test]
fn a_moment_beyond_a_gap_or_of_another_game_is_refused_with_the_reason() {
    let folder = TestFolder::new();
    let actions = bot_play(1, 30).actions;
    folder
        .begin(new_run(1), &Disk::default())
        .play(&actions[..20])
        .checkpoint()
        .unwrap();
    let mut recording = folder.load_intact_run().recording();
    recording.header = new_run(2).recording().header;
    assert!(
        play_on(&recording, 15, check_untrusted_rules)
            .unwrap_err()
            .to_string()
            .contains("no longer gives the same game")
    );
    fs::remove_file(&folder.files.recording).unwrap();
    let recording = folder
        .resume(&Disk::default())
        .play(&actions[20..])
        .run
        .recording();
    assert!(
        play_on(&recording, 25, check_untrusted_rules)
            .unwrap_err()
            .to_string()
            .contains("gap")
    );
}
