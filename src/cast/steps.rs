//! Finds the steps of a recording that a cast is to show.

use std::ops::RangeInclusive;

use crate::store::recording::{Playhead, Recording};
use crate::text::{Amount, Log, Message};

/// Blows that are further apart than this many turns belong to different fights.
const MAX_TURNS_BETWEEN_BLOWS: u64 = 15;
/// The cast of a fight starts this many steps before its first blow, and ends as many after its last.
const MARGIN: u64 = 5;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TurnsError {
    #[error("turn {from} comes after turn {to}")]
    Backwards { from: u64, to: u64 },
    #[error("there is no turn {from}: the recording ends at turn {last}")]
    PastTheEnd { from: u64, last: u64 },
}

/// Returns the steps that show these turns. They may end beyond the recording.
pub fn steps_of_turns(
    recording: &Recording,
    turns: RangeInclusive<u64>,
) -> Result<RangeInclusive<u64>, TurnsError> {
    let (from, to) = turns.into_inner();
    if from > to {
        return Err(TurnsError::Backwards { from, to });
    }
    let mut playhead = Playhead::new(recording.clone(), recording.last_step());
    let last = playhead.scene().turn;
    if from > last {
        return Err(TurnsError::PastTheEnd { from, last });
    }

    playhead.seek_turn(from);
    let first_step = playhead.step();
    if to >= last {
        return Ok(first_step..=recording.last_step());
    }
    playhead.seek_turn(to + 1);
    // One step can take many turns, and so pass over all that were asked for.
    let last_step = playhead.step().saturating_sub(1).max(first_step);
    Ok(first_step..=last_step)
}

/// Returns the steps of the log's last fight, or `None` if no blow was ever struck.
pub fn last_fight(log: &Log) -> Option<RangeInclusive<u64>> {
    let latest_first = log.entries().iter().rev();
    let mut blows = latest_first.filter(|entry| is_blow(&entry.message));
    let last = blows.next()?;
    let mut first = last;
    for blow in blows {
        // A line such as "×3" has the turn of its last repeat, so each repeat allows a turn more.
        let max_gap = MAX_TURNS_BETWEEN_BLOWS + u64::from(first.count);
        if blow.message.turn.saturating_add(max_gap) < first.message.turn {
            break;
        }
        first = blow;
    }
    let lead_in = MARGIN + u64::from(first.count);
    Some(first.message.step.saturating_sub(lead_in)..=last.message.step.saturating_add(MARGIN))
}

/// Whether the message is about a hit or a miss, by the hero or on the hero.
pub(super) fn is_blow(message: &Message) -> bool {
    let is_wound = matches!(
        message.facts.amount,
        Some(Amount::DamageDealt(_) | Amount::DamageTaken(_))
    );
    is_wound || message.facts.is_miss
}
