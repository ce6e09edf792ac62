//! One step of a run, as journals and recordings keep it.

use serde::{Deserialize, Serialize};

use crate::game::{Action, Cheat};
use crate::grid::{Pos, Rect};
use crate::rules::MAX_MAP_SIDE;

/// Takes the place of the digest in a step that has none.
const NO_DIGEST: &str = "-";

/// What the player did in one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepInput {
    /// A line written in the log. The game knows nothing of it.
    Note(String),
    #[serde(untagged)]
    Action(Action),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RecordedStep {
    pub input: StepInput,
    /// The digest of the game after the step. Format 1 had none.
    pub digest: Option<u32>,
}

impl RecordedStep {
    /// Formats a step as it is stored: `DIGEST JSON`.
    pub fn format_line(input_json: &str, digest: Option<u32>) -> String {
        match digest {
            Some(digest) => format!("{digest:08x} {input_json}"),
            None => format!("{NO_DIGEST} {input_json}"),
        }
    }

    /// Reads a line from [`RecordedStep::format_line`].
    pub(super) fn parse_line(line: &str) -> Option<Self> {
        let (digest, json) = line.split_once(' ')?;
        let digest = if digest == NO_DIGEST {
            None
        } else {
            Some(u32::from_str_radix(digest, 16).ok()?)
        };
        Self::checked(serde_json::from_str(json).ok()?, digest)
    }

    /// Returns `None` for an action that aims so far off any map that no player could have taken it.
    pub(super) fn checked(input: StepInput, digest: Option<u32>) -> Option<Self> {
        let reach = Rect::around(Pos::default(), 2 * MAX_MAP_SIDE);
        if let StepInput::Action(action) = &input
            && let Some(pos) = aimed_cell(action)
            && !reach.contains(pos)
        {
            return None;
        }
        Some(Self { input, digest })
    }
}

fn aimed_cell(action: &Action) -> Option<Pos> {
    match *action {
        Action::Throw(_, pos)
        | Action::Zap(_, pos)
        | Action::Power(_, pos)
        | Action::Cheat(Cheat::Lay(_, pos) | Cheat::Summon(_, pos)) => Some(pos),
        _ => None,
    }
}
