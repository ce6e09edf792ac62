//! Asks for a line of text.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::widgets::Paragraph;

use crate::app::mode::{Mode, Next, Reads};
use crate::app::state::State;
use crate::input::{Key, MenuCommand, Mouse};
use crate::text::capitalized;
use crate::ui::{Hint, TextField, Window, paragraph};

const WIDTH: usize = 56;

/// An error keeps the prompt open, and shows under the text.
type Answer = Box<dyn Fn(&str, &mut State) -> Result<Next, String>>;

pub struct Prompt {
    title: String,
    field: TextField,
    /// Shown under the text, unless there is an error.
    help: String,
    error: String,
    answer: Answer,
}

impl Prompt {
    pub fn open(
        title: impl Into<String>,
        answer: impl Fn(&str, &mut State) -> Result<Next, String> + 'static,
    ) -> Next {
        Self::editing(title, "", answer)
    }

    pub fn for_turn(go_to: impl Fn(u64) + 'static) -> Next {
        Self::open("Go to turn", move |text, _| {
            go_to(
                text.parse()
                    .map_err(|_| "a turn is a whole number".to_owned())?,
            );
            Ok(Next::Close)
        })
    }

    /// With `text` already in the field.
    pub fn editing(
        title: impl Into<String>,
        text: &str,
        answer: impl Fn(&str, &mut State) -> Result<Next, String> + 'static,
    ) -> Next {
        Self::with_help(title, text, "", answer)
    }

    pub fn with_help(
        title: impl Into<String>,
        text: &str,
        help: &str,
        answer: impl Fn(&str, &mut State) -> Result<Next, String> + 'static,
    ) -> Next {
        Next::open(Self {
            title: title.into(),
            field: TextField::new(text),
            help: help.to_owned(),
            error: String::new(),
            answer: Box::new(answer),
        })
    }
}

impl Mode for Prompt {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.error.clear();
        match state
            .config
            .keymap
            .command(key)
            .filter(|_| key.text().is_none())
        {
            Some(MenuCommand::Cancel) => return Next::Close,
            Some(MenuCommand::Confirm) => match (self.answer)(self.field.text().trim(), state) {
                Ok(next) => return next,
                Err(error) => self.error = capitalized(&error) + ".",
            },
            Some(MenuCommand::Scroll(_) | MenuCommand::Erase) | None => {
                _ = self.field.edit(key, &state.config.keymap)
            }
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, _: &mut State) -> Next {
        if mouse == Mouse::RightClick {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn paste(&mut self, text: &str, _: &mut State) {
        self.field.insert(text);
    }

    fn reads(&self) -> Reads {
        Reads::Text
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        let theme = &state.theme;
        let (note, style) = if self.error.is_empty() {
            (&self.help, theme.muted)
        } else {
            (&self.error, theme.danger)
        };
        let lines = paragraph(
            note,
            WIDTH.min(state.screen.width.into()).saturating_sub(4),
            style,
        );
        let area = state
            .room()
            .place(WIDTH, if note.is_empty() { 3 } else { 3 + lines.len() });
        let [field, below] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)])
            .areas(Window::inner(area));
        frame.render_widget(
            Window {
                title: &self.title,
                theme,
            },
            area,
        );
        self.field.draw(frame, field, "› ", theme);
        frame.render_widget(Paragraph::new(lines), below);
        area
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (MenuCommand::Confirm, "accept"),
            (MenuCommand::Cancel, "back"),
        ])
    }
}
