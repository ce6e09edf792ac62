//! The scores. Each run leads to its log, and so to any of its moments.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::log::LogScreen;
use super::menu::Menu;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{Key, LogCommand, Mouse};
use crate::session::Tape;
use crate::store::scores::Scores;
use crate::text::wrap;
use crate::ui::Hint;
use crate::ui::overlays::{MenuRow, Page, ScoreList};

const MAX_FAULTS: usize = 3;

pub struct ScoreScreen(ScoreList);

impl ScoreScreen {
    pub fn new(state: &State) -> Self {
        let scores = Scores::read(&state.data);
        let mut remarks: Vec<String> = scores
            .faults
            .iter()
            .take(MAX_FAULTS)
            .map(|fault| format!("{fault}."))
            .collect();
        if scores.faults.len() > MAX_FAULTS {
            remarks.push(format!(
                "`undercroft scores` names all {} bad lines.",
                scores.faults.len()
            ));
        }
        let mut tables = scores.tables();
        if tables.is_empty() {
            remarks.push("No ranked run has ended yet.".to_owned());
        }
        tables.extend(scores.unranked());
        let wrapped = remarks
            .iter()
            .flat_map(|remark| wrap(remark, Page::text_width(state.room())));
        Self(ScoreList::new(
            &tables,
            wrapped.map(str::to_owned).collect(),
        ))
    }

    fn open_log(&self, state: &State) -> Next {
        match self
            .0
            .chosen()
            .map(|stem| Tape::open(&state.data.recording(stem)))
        {
            None => Next::Close,
            Some(Ok(tape)) => Next::open(LogScreen::of_tape(tape, u64::MAX, state)),
            Some(Err(error)) => {
                let mut menu = Menu::new("Cannot read the log");
                menu.intro([format!("{error}.")]);
                menu.add(MenuRow::new("Back"), |_| Next::Close);
                Next::open(menu)
            }
        }
    }
}

impl Mode for ScoreScreen {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let command = state.config.keymap.command(key);
        if let Some(LogCommand::Scroll(scroll)) = command {
            self.0.scroll(scroll);
        } else if command == Some(LogCommand::ShowMoment) {
            return self.open_log(state);
        }
        if command == Some(LogCommand::Close) {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        if let Some(scroll) = mouse.scroll() {
            self.0.scroll(scroll);
            return Next::Stay;
        }
        match (mouse, self.0.point_at(place)) {
            (Mouse::Click, true) => self.open_log(state),
            (Mouse::Click | Mouse::RightClick, _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        self.0.draw(frame, state.room(), &state.theme)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        let hints = [
            (LogCommand::ShowMoment, "read its log"),
            (LogCommand::Close, "close"),
        ];
        state.hints(&hints[usize::from(self.0.chosen().is_none())..])
    }
}
