//! Waits for any one key, for the key editor.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use crate::app::mode::{Mode, Next, Reads};
use crate::app::state::State;
use crate::input::{Code, Key, MenuCommand, Mouse};
use crate::ui::overlays::Page;
use crate::ui::{Hint, paragraph};

type Answer = Box<dyn Fn(Key, &mut State) -> Next>;

pub struct Capture {
    pub question: String,
    pub answer: Answer,
}

impl Capture {
    /// Only one key cancels, so that the others can be bound.
    fn way_out(state: &State) -> Key {
        state
            .config
            .keymap
            .keys(MenuCommand::Cancel)
            .first()
            .copied()
            .unwrap_or(Key::plain(Code::Esc))
    }
}

impl Mode for Capture {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if key == Self::way_out(state) {
            Next::Close
        } else {
            (self.answer)(key, state)
        }
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, _: &mut State) -> Next {
        if mouse == Mouse::RightClick {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn reads(&self) -> Reads {
        Reads::AnyKey
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let lines = paragraph(
            &self.question,
            Page::text_width(state.room()),
            state.theme.strong,
        );
        Page::default().draw(frame, state.room(), "Press a key", &lines, &state.theme)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        vec![Hint {
            key: Self::way_out(state),
            label: "back",
        }]
    }
}
