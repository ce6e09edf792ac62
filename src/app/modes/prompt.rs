//! Asks for a line of text.

use std::fmt::Display;

use crate::app::mode::{KeyMeaning, Mode, Next};
use crate::app::state::State;
use crate::input::{Key, MenuCommand, MouseAction};
use crate::screen::{Hint, MouseTarget, PromptView, Screen, TextField, Tone};
use crate::text::capitalized;

/// Why an answer was not accepted. The prompt stays open, and shows this under the text.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidAnswer(String);

impl InvalidAnswer {
    /// `reason` is worded like any error: in lower case, and without a full stop.
    pub fn because(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

type OnAnswer = Box<dyn Fn(&str, &mut State) -> Result<Next, InvalidAnswer>>;

/// The mode in which the player types an answer.
pub struct Prompt {
    title: String,
    field: TextField,
    /// It is shown under the text, unless there is an error.
    help: String,
    error: Option<String>,
    on_answer: OnAnswer,
}

impl Prompt {
    /// Makes an empty prompt. `on_answer` gets the text without the spaces around it.
    pub fn new(
        title: impl Into<String>,
        on_answer: impl Fn(&str, &mut State) -> Result<Next, InvalidAnswer> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            field: TextField::default(),
            help: String::new(),
            error: None,
            on_answer: Box::new(on_answer),
        }
    }

    /// Makes a prompt for the number of a turn, which closes once it has passed that on.
    pub fn for_turn(on_turn: impl Fn(u64) + 'static) -> Self {
        Self::new("Go to turn", move |text, _| {
            let Ok(turn) = text.parse() else {
                return Err(InvalidAnswer::because("a turn is a whole number"));
            };
            on_turn(turn);
            Ok(Next::Close)
        })
    }

    /// Puts `text` in the field, to be edited.
    pub fn with_text(mut self, text: &str) -> Self {
        self.field = TextField::new(text);
        self
    }

    pub fn with_help(mut self, help: String) -> Self {
        self.help = help;
        self
    }

    fn submit(&mut self, state: &mut State) -> Next {
        match (self.on_answer)(self.field.text().trim(), state) {
            Ok(next) => next,
            Err(error) => {
                self.error = Some(capitalized(&error.to_string()) + ".");
                Next::Stay
            }
        }
    }
}

impl Mode for Prompt {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.error = None;
        let is_text = key.typed_char().is_some();
        match state.keymap().command(key) {
            Some(MenuCommand::Cancel) if !is_text => Next::Close,
            Some(MenuCommand::Confirm) if !is_text => self.submit(state),
            _ => {
                self.field.edit(key, state.keymap());
                Next::Stay
            }
        }
    }

    fn mouse(&mut self, mouse: MouseAction, _: MouseTarget, _: &mut State) -> Next {
        match mouse {
            MouseAction::RightClick => Next::Close,
            _ => Next::Stay,
        }
    }

    fn paste(&mut self, text: &str, _: &mut State) {
        self.field.insert(text);
    }

    fn key_meaning(&self) -> KeyMeaning {
        KeyMeaning::Text
    }

    fn describe<'a>(&'a self, _: &'a State) -> Screen<'a> {
        let (note, note_tone) = match &self.error {
            Some(error) => (error, Tone::Danger),
            None => (&self.help, Tone::Muted),
        };
        Screen::Prompt(PromptView {
            title: &self.title,
            field: &self.field,
            note,
            note_tone,
        })
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (MenuCommand::Confirm, "accept"),
            (MenuCommand::Cancel, "back"),
        ])
    }
}
