//! Reviews a death: how the chance to live went through the last fight, and what would have raised it.
//!
//! A chance is the share of *tries* that the hero survives. Each try deals the hidden facts and the
//! dice again, and lets the skilled bot play the rest of the fight.
//!
//! 1. `fight.rs` finds the moments of the last fight at which the player had a choice.
//! 2. `chart.rs` measures the chance at each of them.
//! 3. `search.rs` tries the hero's `options.rs` at the moments where most was lost.
//! 4. `verdict.rs` picks the mistakes to name, or else says what went wrong instead.
//!
//! All dice follow from the moment's step, and all limits count work and not time. So the same run
//! always gets the same review, on any number of cores.

mod chart;
mod fight;
mod options;
mod search;
#[cfg(test)]
mod tests;
mod tries;
mod verdict;

pub use fight::{FinalSteps, Moment};
pub use search::{Line, Mistake};
#[cfg(any(test, feature = "internals"))]
pub use tries::{DiceSet, Opening, measure};
pub use tries::{Progress, Stopped};
pub use verdict::Verdict;

use crate::game::Outcome;

/// The review of one run.
#[derive(Debug)]
pub struct Postmortem {
    pub verdict: Verdict,
    /// The last fight, in order. It is empty if the run did not end in death.
    pub moments: Vec<Moment>,
    /// The chance to live at each of the `moments`, from 0 to 1.
    pub chances: Vec<f64>,
    /// Up to three, the worst first.
    pub mistakes: Vec<Mistake>,
    pub last_turn: u64,
    pub outcome: Option<Outcome>,
}

/// Reviews the end of a run, on all cores.
pub fn analyse(steps: &FinalSteps, progress: &Progress) -> Result<Postmortem, Stopped> {
    let fight = fight::last_fight(steps);
    let mut postmortem = Postmortem {
        verdict: Verdict::NoDeath,
        moments: Vec::new(),
        chances: Vec::new(),
        mistakes: Vec::new(),
        last_turn: fight.last_turn,
        outcome: fight.outcome,
    };
    if !matches!(fight.outcome, Some(Outcome::Died(_))) {
        return Ok(postmortem);
    }

    let chart = chart::measure(&fight.moments, progress)?;
    let found = search::find_mistakes(&fight.moments, &chart, progress)?;
    postmortem.mistakes = verdict::mistakes_to_name(found, &fight.moments);
    postmortem.verdict = if postmortem.mistakes.is_empty() {
        verdict::without_mistake(&fight.moments, &chart, progress)?
    } else {
        Verdict::Mistake
    };
    postmortem.chances = chart.iter().map(|point| point.chance).collect();
    postmortem.moments = fight.moments;
    Ok(postmortem)
}
