//! Playing on from a moment, with the recorded actions, gives the rest of the run.

use super::release::released_home;
use super::*;
use crate::config::vet;
use crate::rng::Rng;
use crate::session::play_on;
use crate::store::Step;
use crate::store::scores::Scores;

fn play_on_to_the_end(recording: &Recording, step: u64) -> Run {
    let mut run = play_on(recording, step, vet).unwrap();
    let steps: Vec<Step> = recording
        .chunks()
        .flat_map(|chunk| chunk.steps().unwrap())
        .collect();
    steps
        .into_iter()
        .skip(run.step() as usize)
        .for_each(|step| run.redo(step.deed));
    run
}

#[test]
fn from_any_moment_of_a_recording() {
    let mut expected = new_run(5);
    let (_, actions, _) = played(5, 300);
    for actions in actions.chunks(100) {
        expected.note("a note is a step too");
        actions
            .iter()
            .for_each(|action| _ = expected.act(action.clone()).unwrap());
        expected.snapshot(HERO);
    }
    expected.act(Action::Abandon).unwrap();
    let mut rng = Rng::new(1);
    for step in [0, 1, 101, 102, 303, 304, u64::MAX]
        .into_iter()
        .chain((0..5).map(|_| rng.below(300) as u64))
    {
        assert_same(&play_on_to_the_end(&expected.recording(), step), &expected);
    }
    assert_eq!(
        play_on(&expected.recording(), 304, vet).unwrap().step(),
        303
    );
}

#[test]
fn from_a_moment_of_each_of_the_releases_recordings() {
    let home = released_home(HERO);
    let mut rng = Rng::new(1);
    for score in Scores::read(&home.data).runs {
        let recording = Recording::open(&home.data.recording(&score.stem)).unwrap();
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
    let home = Home::new();
    let (_, actions, _) = played(1, 30);
    home.begin(new_run(1), &Disk::default())
        .play(&actions[..20])
        .checkpoint()
        .unwrap();
    let mut recording = home.sound_run().recording();
    recording.header = new_run(2).recording().header;
    assert!(
        play_on(&recording, 15, vet)
            .unwrap_err()
            .contains("no longer gives the same game")
    );
    fs::remove_file(&home.files.recording).unwrap();
    let recording = home
        .resume(&Disk::default())
        .play(&actions[20..])
        .run
        .recording();
    assert!(play_on(&recording, 25, vet).unwrap_err().contains("gap"));
}
