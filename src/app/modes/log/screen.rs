//! The state of the log screen, which the files of this folder share.

use std::cell::Cell;
use std::rc::Rc;

use crate::app::state::State;
use crate::screen::Scrollback;
use crate::session::OpenedRecording;
use crate::text::Log;

/// Whose log is shown.
pub enum LogSource {
    ActiveRun,
    Recording(Box<RecordedLog>),
}

/// A recording, and the log that was read from it.
pub struct RecordedLog {
    pub opened: OpenedRecording,
    pub log: Log,
}

impl LogSource {
    pub fn log<'a>(&'a self, state: &'a State) -> &'a Log {
        match self {
            Self::ActiveRun => state.run().log(),
            Self::Recording(recorded) => &recorded.log,
        }
    }

    pub fn opened_recording(&self, state: &State) -> OpenedRecording {
        match self {
            Self::ActiveRun => state.opened_recording(),
            Self::Recording(recorded) => recorded.opened.clone(),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::ActiveRun => "Log".to_owned(),
            Self::Recording(recorded) => {
                format!("Log of {}", recorded.opened.recording.header.setup.name)
            }
        }
    }

    pub fn allows_practice(&self, state: &State) -> bool {
        match self {
            Self::ActiveRun => state.allows_practice(),
            Self::Recording(recorded) => recorded.opened.allows_practice,
        }
    }

    /// Whether the player can write in the log, because its run is still being played.
    pub fn takes_notes(&self, state: &State) -> bool {
        matches!(self, Self::ActiveRun) && !state.run().is_over()
    }
}

/// A search whose query is being typed.
pub struct OpenSearch {
    /// The index of the entry that the cursor was on when the search began.
    pub origin: usize,
    /// How many searches back in the history the field's text comes from. 0 means that it was typed.
    pub history_depth: usize,
}

/// What a prompt over the log screen has come to.
pub enum PromptResult {
    GoToTurn(u64),
    /// A file was written.
    Written {
        notice: String,
    },
}

/// The mode in which the player reads and searches a whole log.
pub struct LogScreen {
    pub(super) source: LogSource,
    pub(super) scrollback: Scrollback,
    pub(super) search: Option<OpenSearch>,
    /// A prompt leaves its result here.
    pub(super) prompt_result: Rc<Cell<Option<PromptResult>>>,
    /// The number of entries when the log was last filtered.
    pub(super) known_length: usize,
}

impl LogScreen {
    /// Opens the active run's log, at the line where the log pane ends.
    pub fn of_run(state: &State) -> Self {
        let index = state.display.log_anchor.unwrap_or(usize::MAX);
        Self::new(LogSource::ActiveRun, index, state)
    }

    /// Opens a recording's log, at its last line up to `step`.
    pub fn of_recording(opened: OpenedRecording, step: u64, state: &State) -> Self {
        let log = opened.recording.log().unwrap_or_default();
        let count_up_to_step = log
            .entries()
            .partition_point(|entry| entry.message.step <= step);
        let source = LogSource::Recording(Box::new(RecordedLog { opened, log }));
        Self::new(source, count_up_to_step.saturating_sub(1), state)
    }

    fn new(source: LogSource, index: usize, state: &State) -> Self {
        let log = source.log(state);
        Self {
            scrollback: Scrollback::at(index, log, state.log_rules()),
            known_length: log.entries().len(),
            source,
            search: None,
            prompt_result: Rc::default(),
        }
    }

    /// Lists the entries anew, after the filter or the log has changed.
    pub(super) fn refilter(&mut self, state: &State) {
        let log = self.source.log(state);
        self.scrollback.refresh(log, state.log_rules());
    }
}
