//! The whole floor on the whole screen.

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::{Key, MenuCommand, MouseAction};
use crate::screen::{Hint, MouseTarget, Screen};

/// The mode that shows the floor. A click travels, and any key closes it.
pub struct OverviewScreen;

impl Mode for OverviewScreen {
    fn key(&mut self, _: Key, _: &mut State) -> Next {
        Next::Close
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::Click, MouseTarget::Cell(pos)) if pos != state.view().pos() => {
                Next::GoTo(pos).after_closing_all()
            }
            (MouseAction::Click | MouseAction::RightClick, _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        Screen::Overview(state.run().scene())
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[(MenuCommand::Cancel, "close")])
    }
}
