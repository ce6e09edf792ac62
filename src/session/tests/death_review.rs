//! Which recordings get a review, and what is said of the others.

use super::*;
use crate::config::check_untrusted_rules;
use crate::postmortem::{Postmortem, Progress, Verdict};
use crate::session::rerun::RerunError;
use crate::session::{OpenedRecording, ReviewError, review_death};
use crate::store::recording::{Chunk, RecordingHeader};

fn review(recording: Recording) -> Result<Postmortem, ReviewError> {
    let opened = OpenedRecording {
        recording,
        allows_practice: true,
    };
    review_death(&opened, check_untrusted_rules, &Progress::default())
}

/// Returns a run of several chunks, whose hero waits until starving.
fn starved(seed: u64) -> Run {
    let rules = test_rules(
        "rules = 'amulet'
         spawn = { count = 0, count_per_depth = 0, wanderer_turns = 0 }
         player.kit = []",
    );
    let mut run = start_run(rules, Setup::new(HERO, seed.into()));
    while !run.is_over() {
        run.act(Action::Wait).unwrap();
        if run.step().is_multiple_of(300) {
            run.note("A note takes a step.");
            run.snapshot(HERO);
        }
    }
    run
}

/// Forges a recording from the header of one run and the chunks of another, without the
/// chunk whose index is `skipped`.
fn with_chunks_of(header_from: &Run, chunks_from: &Run, skipped: Option<usize>) -> Recording {
    let header = &header_from.recording().header;
    let mut recording = Recording::new(RecordingHeader {
        identity: header.identity.clone(),
        setup: header.setup.clone(),
        engine_revision: header.engine_revision,
        rules: header.rules.clone(),
    });
    for (index, chunk) in chunks_from.recording().chunks().enumerate() {
        if Some(index) != skipped {
            recording.push(Chunk::decode(&chunk.encode()).unwrap());
        }
    }
    recording
}

#[test]
fn each_moment_of_a_review_is_a_step_of_the_recording() {
    let recording = starved(1).recording();
    let postmortem = review(recording.clone()).unwrap();
    assert!(!postmortem.moments.is_empty());
    for moment in &postmortem.moments {
        let playhead = Playhead::new(recording.clone(), moment.step);
        assert_eq!(playhead.scene().turn, moment.view().turn());
    }
}

#[test]
fn a_recording_with_a_gap_or_of_another_game_is_refused_with_the_reason() {
    let run = starved(1);
    let error = review(with_chunks_of(&run, &run, Some(1))).unwrap_err();
    assert!(matches!(error, ReviewError::Rerun(RerunError::Gap { .. })));

    let error = review(with_chunks_of(&starved(2), &run, None)).unwrap_err();
    assert!(error.to_string().contains("no longer gives the same game"));
}

#[test]
fn a_run_without_a_death_has_that_verdict_and_one_in_play_has_none() {
    let mut run = new_run(1);
    let opened = OpenedRecording {
        recording: run.recording(),
        allows_practice: false,
    };
    let result = review_death(&opened, check_untrusted_rules, &Progress::default());
    assert_eq!(result.err(), Some(ReviewError::StillInPlay));

    run.act(Action::Abandon).unwrap();
    assert_eq!(review(run.recording()).unwrap().verdict, Verdict::NoDeath);
}
