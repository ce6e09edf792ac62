//! What the parts of the log's screen share.

use std::cell::Cell;
use std::rc::Rc;

use crate::app::state::State;
use crate::session::Tape;
use crate::text::Log;
use crate::ui::overlays::Scrollback;

pub struct Typing {
    /// The entry that the cursor was on when it began.
    pub origin: usize,
    /// How far back in the history the field's text comes from. 0 is not at all.
    pub recalled: usize,
}

/// What a prompt above the screen has come to.
pub enum Reply {
    Turn(u64),
    Notice(String),
}

pub struct LogScreen {
    /// `None` is the live run.
    pub(super) tape: Option<(Tape, Log)>,
    pub(super) scrollback: Scrollback,
    pub(super) typing: Option<Typing>,
    pub(super) reply: Rc<Cell<Option<Reply>>>,
    /// The length of the log when it was last listed.
    pub(super) length: usize,
}

pub fn log_of<'a>(tape: &'a Option<(Tape, Log)>, state: &'a State) -> &'a Log {
    tape.as_ref()
        .map_or_else(|| state.run().log(), |(_, log)| log)
}

impl LogScreen {
    pub fn of_run(state: &State) -> Self {
        Self::at(state.log_anchor.unwrap_or(usize::MAX), None, state)
    }

    /// With the cursor on the last line up to `step`.
    pub fn of_tape(tape: Tape, step: u64, state: &State) -> Self {
        let log = tape.recording.log().unwrap_or_default();
        let told = log
            .entries()
            .partition_point(|entry| entry.message.step <= step);
        Self::at(told.saturating_sub(1), Some((tape, log)), state)
    }

    fn at(index: usize, tape: Option<(Tape, Log)>, state: &State) -> Self {
        let log = log_of(&tape, state);
        let scrollback = Scrollback::at(index, log, state.log_rules());
        let length = log.entries().len();
        Self {
            tape,
            scrollback,
            typing: None,
            reply: Rc::default(),
            length,
        }
    }

    pub(super) fn refresh(&mut self, state: &State) {
        self.scrollback
            .refresh(log_of(&self.tape, state), state.log_rules());
    }
}
