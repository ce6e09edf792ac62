//! Waits for any one key, for the key editor.

use ratatui::layout::Position;

use super::{Mode, Next};
use crate::app::{Mouse, State};
use crate::input::{Code, Command, Context, Key};
use crate::ui::overlays::{Page, paragraph};
use crate::ui::{Frame, Hint};

type Answer = Box<dyn Fn(Key, &mut State) -> Next>;

pub struct Capture {
    pub question: String,
    pub answer: Answer,
}

impl Capture {
    /// Only one key cancels, so that the others can be bound.
    fn way_out(state: &State) -> Key {
        state.config.keymap.keys(Context::Menu, Command::Cancel).first().copied().unwrap_or(Key::plain(Code::Esc))
    }
}

impl Mode for Capture {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if key == Self::way_out(state) { Next::Close } else { (self.answer)(key, state) }
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, _: &mut State) -> Next {
        if mouse == Mouse::RightClick { Next::Close } else { Next::Stay }
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        let lines = paragraph(&self.question, Page::text_width(frame), state.theme.strong);
        Page::default().draw(
            frame,
            "Press a key",
            &lines,
            &[Hint { key: Self::way_out(state), label: "back" }],
            &state.theme,
        );
    }
}
