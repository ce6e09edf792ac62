//! The scores. Each run leads to its log, and so to any of its moments.

use super::death_review::open_review;
use super::log::LogScreen;
use super::menu::Menu;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{Key, LogCommand, MouseAction, Scroll};
use crate::screen::{Hint, MouseTarget, ScoreList, Screen, ScrollWindow};
use crate::session::OpenedRecording;
use crate::store::scores::Scores;

/// At most this many bad lines of the score file are named.
const MAX_NAMED_ERRORS: usize = 3;

/// The mode in which the player chooses a run from the tables of scores.
pub struct ScoreScreen {
    list: ScoreList,
}

impl ScoreScreen {
    pub fn new(state: &State) -> Self {
        let scores = Scores::read(&state.data);
        let mut remarks = Vec::new();
        for error in scores.errors.iter().take(MAX_NAMED_ERRORS) {
            remarks.push(format!("{error}."));
        }
        if scores.errors.len() > MAX_NAMED_ERRORS {
            let count = scores.errors.len();
            remarks.push(format!("`undercroft scores` names all {count} bad lines."));
        }

        let mut tables = scores.tables();
        if tables.is_empty() {
            remarks.push("No ranked run has ended yet.".to_owned());
        }
        tables.extend(scores.unranked());
        Self {
            list: ScoreList::new(&tables, remarks),
        }
    }

    /// Opens the log of the run under the cursor, at its end.
    fn open_log(&self, state: &State) -> Next {
        self.with_recording(state, |opened| {
            Next::open(LogScreen::of_recording(opened, u64::MAX, state))
        })
    }

    fn with_recording(&self, state: &State, open: impl FnOnce(OpenedRecording) -> Next) -> Next {
        let Some(file_stem) = self.list.chosen_file_stem() else {
            return Next::Close;
        };
        match OpenedRecording::open(&state.data.recording_path(file_stem)) {
            Ok(opened) => open(opened),
            Err(error) => Next::open(Menu::message("Cannot read the log", format!("{error}."))),
        }
    }
}

impl Mode for ScoreScreen {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.keymap().command(key) {
            Some(LogCommand::Close) => return Next::Close,
            Some(LogCommand::ShowMoment) => return self.open_log(state),
            Some(LogCommand::Review) => {
                return self.with_recording(state, |opened| open_review(opened, state));
            }
            Some(LogCommand::Scroll(scroll)) => self.list.scroll(scroll),
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::WheelUp, _) => self.list.scroll(Scroll::Up),
            (MouseAction::WheelDown, _) => self.list.scroll(Scroll::Down),
            (MouseAction::Hover, MouseTarget::Row(run)) => self.list.cursor = run,
            (MouseAction::Hover, _) => {}
            (MouseAction::Click, MouseTarget::Row(run)) => {
                self.list.cursor = run;
                return self.open_log(state);
            }
            (MouseAction::Click | MouseAction::RightClick, _) => return Next::Close,
        }
        Next::Stay
    }

    fn describe<'a>(&'a self, _: &'a State) -> Screen<'a> {
        Screen::Scores(&self.list)
    }

    fn set_window(&mut self, window: ScrollWindow) {
        self.list.window = window;
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.list.chosen_row().is_some() {
            hints.push((LogCommand::Review, "review its death"));
            hints.push((LogCommand::ShowMoment, "read its log"));
        }
        hints.push((LogCommand::Close, "close"));
        state.hints(&hints)
    }
}
