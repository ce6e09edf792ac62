//! Gets from a recording to the review of its death, and from a better line to a recording of that.

use super::practice::{OpenedRecording, fast_forward};
use super::rerun::{Rerun, RerunError, RulesCheck, StepCheck, matches_scene};
use super::run::Run;
use crate::postmortem::{self, FinalSteps, Line, Postmortem, Progress, Stopped};
use crate::store::recording::{Playhead, Recording, RecordingHeader};
use crate::store::{RunIdentity, StepInput};
use crate::text::Log;

/// Why a run has no review.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReviewError {
    #[error("this run is still being played, and a review would show what is to come")]
    StillInPlay,
    #[error("the recording {0}, so it cannot be played on")]
    Rerun(RerunError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

// Written by hand, since `#[from]` would make the cause a source, and have it printed twice.
impl From<RerunError> for ReviewError {
    fn from(error: RerunError) -> Self {
        Self::Rerun(error)
    }
}

pub fn review_death(
    opened: &OpenedRecording,
    check_rules: RulesCheck,
    progress: &Progress,
) -> Result<Postmortem, ReviewError> {
    if !opened.allows_practice {
        return Err(ReviewError::StillInPlay);
    }
    let steps = final_steps(&opened.recording, check_rules)?;
    Ok(postmortem::analyse(&steps, progress)?)
}

/// Plays the whole recording again, and keeps its end.
fn final_steps(recording: &Recording, check_rules: RulesCheck) -> Result<FinalSteps, RerunError> {
    let first_step = recording.last_step().saturating_sub(FinalSteps::LENGTH);
    let earlier = recording.chunks_before(first_step);
    let mut rerun = Rerun::start(recording, check_rules)?;
    fast_forward(&mut rerun, &earlier)?;

    let mut kept = FinalSteps {
        game: rerun.game.clone(),
        actions: Vec::new(),
    };
    let diverged = |rerun: &Rerun| RerunError::Diverged {
        turn: rerun.game.view().turn(),
    };
    for chunk in recording.chunks().skip(earlier.chunk_count()) {
        for step in rerun.checked_steps(chunk)? {
            if rerun.step == first_step {
                kept.game = rerun.game.clone();
            }
            if rerun.step >= first_step
                && let StepInput::Action(action) = &step.input
            {
                kept.actions.push((rerun.step, action.clone()));
            }
            if rerun.replay(&step) == StepCheck::Diverged {
                return Err(diverged(&rerun));
            }
        }
    }

    let end = Playhead::new(recording.clone(), recording.last_step());
    if !matches_scene(rerun.game.view(), end.scene()) {
        return Err(diverged(&rerun));
    }
    Ok(kept)
}

/// Records a review's better line of play, so that it can be watched. Its game has other
/// dice and other hidden facts than the real run, so it cannot be played on.
pub fn record_line(line: &Line, identity: &RunIdentity) -> OpenedRecording {
    let view = line.game.view();
    let recording = Recording::new(RecordingHeader::new(identity, view));

    let game = line.game.clone();
    let mut run = Run::from_parts(identity.clone(), game, 0, recording, Log::default());
    for action in &line.actions {
        run.redo(StepInput::Action(action.clone()));
    }
    OpenedRecording {
        recording: run.recording(),
        allows_practice: false,
    }
}
