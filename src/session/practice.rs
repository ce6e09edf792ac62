//! Rebuilds a recorded run at one of its steps, so that the player can play on from there.

use std::path::Path;

use super::Run;
use super::rerun::{Rerun, RerunError, RulesCheck, StepCheck, matches_scene};
use crate::store::recording::{Playhead, Recording};
use crate::store::{FileError, HeroFiles, RulesId};

/// A recording that the player has opened, and whether they may play on from it.
#[derive(Clone, Debug)]
pub struct OpenedRecording {
    pub recording: Recording,
    /// This is false for a run that is still being played, since practice would show what is to come.
    pub allows_practice: bool,
}

impl OpenedRecording {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            recording: Recording::open(path)?,
            allows_practice: !HeroFiles::is_saved_run_recording(path),
        })
    }
}

/// Returns the run as it stood after `step`, with its log and its recording so far, but with no save.
/// If the run had ended by then, it returns the run as it stood one step earlier.
pub fn play_on(
    recording: &Recording,
    step: u64,
    check_rules: RulesCheck,
) -> Result<Run, RerunError> {
    let step = step.min(recording.last_step());
    let run = rebuild(recording, step, check_rules)?;
    if run.is_over() && step > 0 {
        rebuild(recording, step - 1, check_rules)
    } else {
        Ok(run)
    }
}

fn rebuild(
    recording: &Recording,
    target_step: u64,
    check_rules: RulesCheck,
) -> Result<Run, RerunError> {
    let mut rerun = Rerun::start(recording, check_rules)?;
    let identity = recording.header.identity.clone();
    let rules_id = RulesId::of(rerun.game.view().rules());

    // The earlier chunks are kept as they are, so only the bare game has to go through their steps.
    let earlier = recording.chunks_before(target_step);
    fast_forward(&mut rerun, &earlier)?;

    // The chunk that holds the target is played and recorded again. Only the messages from
    // before its first action are copied, since playing makes the others anew.
    let chunk = recording
        .chunks()
        .nth(earlier.chunk_count())
        .ok_or(RerunError::Empty)?;
    let steps = rerun.checked_steps(chunk)?;
    let first_step = rerun.step;
    let log = earlier.log()?;
    let mut run =
        Run::from_parts(identity, rerun.game, first_step, earlier, log).with_rules_id(rules_id);
    for message in chunk.messages()? {
        if message.step > first_step {
            break;
        }
        run.add_message(message);
    }

    for step in steps.into_iter().take((target_step - first_step) as usize) {
        run.redo(step.input);
        if step
            .digest
            .is_some_and(|digest| digest != run.game().digest())
        {
            return Err(RerunError::Diverged {
                turn: run.view().turn(),
            });
        }
    }

    let playhead = Playhead::new(recording.clone(), target_step);
    if run.step() != target_step || !matches_scene(run.view(), playhead.scene()) {
        return Err(RerunError::Diverged {
            turn: run.view().turn(),
        });
    }
    Ok(run)
}

/// Plays all the steps of `recording`.
pub(super) fn fast_forward(rerun: &mut Rerun, recording: &Recording) -> Result<(), RerunError> {
    for chunk in recording.chunks() {
        let steps = rerun.checked_steps(chunk)?;
        for mut step in steps {
            // Digests take time, so only a chunk's last is compared. It shows any earlier difference too.
            let is_last = rerun.step + 1 == chunk.last_step();
            if !is_last {
                step.digest = None;
            }
            if rerun.replay(&step) == StepCheck::Diverged {
                return Err(RerunError::Diverged {
                    turn: rerun.game.view().turn(),
                });
            }
        }
    }
    Ok(())
}
