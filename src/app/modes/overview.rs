//! The whole floor on the whole screen. A click travels.

use ratatui::layout::Position;

use super::{Mode, Next};
use crate::app::{Mouse, State, play};
use crate::input::{Command, Context, Key};
use crate::ui::Frame;
use crate::ui::overlays::Overview;

#[derive(Default)]
pub struct OverviewScreen(Overview);

impl Mode for OverviewScreen {
    fn key(&mut self, _: Key, _: &mut State) -> Next {
        Next::Close
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        match (mouse, self.0.cell_at(place, state.run.scene())) {
            (Mouse::Click, Some(cell)) if cell != state.run.view().pos() => play::go_to(cell, state).at_home(),
            (Mouse::Click | Mouse::RightClick, _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        self.0.draw(frame, state.run.scene(), &state.hints(Context::Menu, &[(Command::Cancel, "close")]), &state.theme);
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
