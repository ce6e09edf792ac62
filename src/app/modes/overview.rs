//! The whole floor on the whole screen. A click travels.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{Key, MenuCommand, Mouse};
use crate::ui::Hint;
use crate::ui::overlays::Overview;

pub struct OverviewScreen;

fn overview(state: &State) -> Overview<'_> {
    Overview {
        scene: state.run().scene(),
        theme: &state.theme,
    }
}

impl Mode for OverviewScreen {
    fn key(&mut self, _: Key, _: &mut State) -> Next {
        Next::Close
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        let overview = overview(state);
        match (
            mouse,
            overview.cell_at(overview.floor_area(state.screen), place),
        ) {
            (Mouse::Click, Some(cell)) if cell != state.view().pos() => Next::GoTo(cell).at_home(),
            (Mouse::Click | Mouse::RightClick, _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        frame.render_widget(overview(state), state.screen);
        state.screen
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[(MenuCommand::Cancel, "close")])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
