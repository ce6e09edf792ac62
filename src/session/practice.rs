//! Takes over a recorded run at one of its moments.

use std::path::Path;

use super::Run;
use super::rerun::{Rerun, Vet, shows};
use crate::store::recording::{Playhead, Recording};
use crate::store::{FileError, HeroFiles, RulesId};

/// A recording in the player's hands.
#[derive(Clone, Debug)]
pub struct Tape {
    pub recording: Recording,
    /// False for a run that is still being played, since practice would show what is to come.
    pub allows_practice: bool,
}

impl Tape {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            recording: Recording::open(path)?,
            allows_practice: !HeroFiles::is_recording(path),
        })
    }
}

/// The run as it stood after `step`, with its log and its recording so far. It has no save. If it
/// had ended by then, it stands one step earlier. An error completes "The recording …".
pub fn play_on(recording: &Recording, step: u64, vet: Vet) -> Result<Run, String> {
    let step = step.min(recording.last_step());
    let run = rebuild(recording, step, vet)?;
    if run.is_over() && step > 0 {
        rebuild(recording, step - 1, vet)
    } else {
        Ok(run)
    }
}

fn rebuild(recording: &Recording, step: u64, vet: Vet) -> Result<Run, String> {
    let departs = |turn: u64| format!("no longer gives the same game by turn {turn}");
    let mut rerun = Rerun::start(recording, vet)?;
    let identity = recording.header.identity.clone();
    let rules_id = RulesId::of(rerun.game.view().rules());
    // Whole chunks are kept as they are, so the bare game can hurry through them.
    let past = recording.before(step);
    for chunk in past.chunks() {
        let mut steps = rerun.steps_of(chunk)?;
        // Digests take time, and the last one shows a departure before it too.
        steps
            .iter_mut()
            .rev()
            .skip(1)
            .for_each(|step| step.digest = None);
        if !steps.iter().all(|step| rerun.take(step)) {
            return Err(departs(rerun.game.view().turn()));
        }
    }
    let last = recording
        .chunks()
        .nth(past.chunk_count())
        .ok_or("is empty")?;
    let steps = rerun.steps_of(last)?;
    let first_step = rerun.step;
    let log = past.log()?;
    let mut run = Run::assemble(identity, rules_id, rerun.game, first_step, past, log);
    last.messages()?
        .into_iter()
        .take_while(|message| message.step <= first_step)
        .for_each(|message| run.tell(message));
    for step in steps.into_iter().take((step - first_step) as usize) {
        run.redo(step.deed);
        if step
            .digest
            .is_some_and(|digest| digest != run.game().digest())
        {
            return Err(departs(run.view().turn()));
        }
    }
    let is_same =
        run.step() == step && shows(run.view(), Playhead::new(recording.clone(), step).scene());
    if is_same {
        Ok(run)
    } else {
        Err(departs(run.view().turn()))
    }
}
