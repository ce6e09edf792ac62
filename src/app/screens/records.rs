//! The scores and the recordings of finished runs.

use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{Menu, ScoreScreen, replay};
use crate::app::state::State;
use crate::screen::MenuRow;
use crate::session::OpenedRecording;
use crate::store::scores::Scores;

pub fn scores(state: &State) -> Next {
    Next::open(ScoreScreen::new(state))
}

/// Opens a list of the runs that can be replayed, the latest first.
pub fn recordings(state: &State) -> Next {
    let mut menu = Menu::new("Recordings");
    if !state.run().is_over() {
        menu.add(MenuRow::new("This run so far"), |state| {
            Next::open(replay(state.opened_recording(), state))
        });
    }
    for score in Scores::read(&state.data).runs.into_iter().rev() {
        let row = MenuRow::new(format!("{} {}: {}", score.date, score.name, score.ending))
            .note(format!("{} {}", score.rules_name(), score.score));
        menu.add(row, move |state| play_recording(&score.stem, state));
    }

    if menu.is_empty() {
        return notice("Recordings", vec!["There are none yet.".to_owned()]);
    }
    Next::open(menu)
}

fn play_recording(file_stem: &str, state: &State) -> Next {
    match OpenedRecording::open(&state.data.recording_path(file_stem)) {
        Ok(opened) => Next::open(replay(opened, state)),
        Err(error) => notice("Cannot play the recording", vec![format!("{error}.")]),
    }
}
