//! Scores and recordings of finished runs.

use ratatui::text::Line;

use super::pages::notice;
use crate::app::mode::Next;
use crate::app::modes::{Menu, Reader, replay};
use crate::app::state::State;
use crate::store::recording::Recording;
use crate::store::scores::Scores;
use crate::ui::overlays::MenuRow;
use crate::ui::paragraph;

pub fn scores(state: &mut State) -> Next {
    let scores = Scores::read(&state.data);
    Next::open(Reader::new("Scores", move |state, (width, _)| {
        let (theme, mut lines) = (&state.theme, Vec::new());
        for table in scores.tables() {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(Line::styled(table.title.clone(), theme.accent));
            lines.extend(
                table
                    .lines()
                    .into_iter()
                    .enumerate()
                    .map(|(row, line)| Line::styled(line, if row == 0 { theme.muted } else { theme.base })),
            );
        }
        if lines.is_empty() {
            lines.push(Line::raw("No ranked run has ended yet."));
        }
        lines.extend(scores.faults.iter().flat_map(|fault| paragraph(&format!("{fault}."), width, theme.danger)));
        lines
    }))
}

pub fn recordings(state: &mut State) -> Next {
    let mut menu = Menu::new("Recordings");
    let play = |recording: Recording, state: &State| Next::open(replay(recording, state.now));
    if !state.run().is_over() {
        menu.add(MenuRow::new("This run so far"), move |state| play(state.run().recording(), state));
    }
    for score in Scores::read(&state.data).runs.into_iter().rev() {
        let row = MenuRow::new(format!("{} {}: {}", score.date, score.name, score.ending))
            .note(format!("{} {}", score.ruleset, score.score));
        menu.add(row, move |state| match Recording::open(&state.data.recording(&score.stem)) {
            Ok(recording) => play(recording, state),
            Err(error) => notice("Cannot play the recording", vec![format!("{error}.")]),
        });
    }
    if menu.is_empty() { notice("Recordings", vec!["There are none yet.".to_owned()]) } else { Next::open(menu) }
}
