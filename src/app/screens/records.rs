//! Scores and recordings of finished runs.

use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{Menu, ScoreScreen, replay};
use crate::app::state::State;
use crate::session::Tape;
use crate::store::scores::Scores;
use crate::ui::overlays::MenuRow;

pub fn scores(state: &mut State) -> Next {
    Next::open(ScoreScreen::new(state))
}

pub fn recordings(state: &mut State) -> Next {
    let mut menu = Menu::new("Recordings");
    let play = |tape: Tape, state: &State| Next::open(replay(tape, state.now));
    if !state.run().is_over() {
        menu.add(MenuRow::new("This run so far"), move |state| {
            play(state.tape(), state)
        });
    }
    for score in Scores::read(&state.data).runs.into_iter().rev() {
        let row = MenuRow::new(format!("{} {}: {}", score.date, score.name, score.ending))
            .note(format!("{} {}", score.rules_name(), score.score));
        menu.add(row, move |state| {
            match Tape::open(&state.data.recording(&score.stem)) {
                Ok(tape) => play(tape, state),
                Err(error) => notice("Cannot play the recording", vec![format!("{error}.")]),
            }
        });
    }
    if menu.is_empty() {
        notice("Recordings", vec!["There are none yet.".to_owned()])
    } else {
        Next::open(menu)
    }
}
