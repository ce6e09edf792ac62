//! Asks for a line of text.

use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use super::{Mode, Next, type_into};
use crate::app::{Mouse, State};
use crate::input::{Command, Context, Key};
use crate::text::{capitalized, wrap};
use crate::ui::Frame;

const WIDTH: usize = 56;

/// An error keeps the prompt open, and shows under the text.
type Answer = Box<dyn Fn(&str, &mut State) -> Result<Next, String>>;

pub struct Prompt {
    title: String,
    text: String,
    error: String,
    answer: Answer,
}

impl Prompt {
    pub fn open(title: impl Into<String>, answer: impl Fn(&str, &mut State) -> Result<Next, String> + 'static) -> Next {
        Next::open(Self { title: title.into(), text: String::new(), error: String::new(), answer: Box::new(answer) })
    }
}

impl Mode for Prompt {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.error.clear();
        match (key.text(), state.config.keymap.command(Context::Menu, key)) {
            (Some(typed), _) => type_into(&mut self.text, &typed.to_string()),
            (_, Some(Command::Erase)) => _ = self.text.pop(),
            (_, Some(Command::Cancel)) => return Next::Close,
            (_, Some(Command::Confirm)) => match (self.answer)(self.text.trim(), state) {
                Ok(next) => return next,
                Err(error) => self.error = capitalized(&error) + ".",
            },
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, _: &mut State) -> Next {
        if mouse == Mouse::RightClick { Next::Close } else { Next::Stay }
    }

    fn paste(&mut self, text: &str, _: &mut State) {
        type_into(&mut self.text, text);
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        let theme = &state.theme;
        let hints = state.hints(Context::Menu, &[(Command::Confirm, "accept"), (Command::Cancel, "back")]);
        let error = wrap(&self.error, WIDTH.min(frame.area().width.into()).saturating_sub(4));
        let area = frame.centered(WIDTH, 3 + if self.error.is_empty() { 0 } else { error.len() });
        let inside = frame.window(area, &self.title, &hints, theme);
        let mut ends = self.text.char_indices().map(|(at, _)| &self.text[at..]);
        let shown = ends.find(|end| end.width() + 3 <= inside.width.into()).unwrap_or_default();
        let x = frame.pen(inside, 0).text("› ", theme.accent).text(shown, theme.strong).x;
        frame.cursor = Some(Position::new(x, inside.y));
        error.iter().zip(1..).for_each(|(line, row)| _ = frame.pen(inside, row).text(line, theme.danger));
    }
}
