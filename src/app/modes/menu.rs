//! A list whose rows do something: every menu, question and item picker.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use crate::app::mode::{Mode, Next, Reads};
use crate::app::state::State;
use crate::grid::Dir;
use crate::input::{Code, GameCommand, Key, MenuCommand, Mouse, Scroll};
use crate::text::clean;
use crate::ui::overlays::{MenuRow, Picker};
use crate::ui::{Hint, TextField};

type Choice = Box<dyn Fn(&mut State) -> Next>;

pub struct Menu {
    picker: Picker,
    /// One for each row.
    choices: Vec<Choice>,
    cancel: Choice,
}

impl Menu {
    pub fn new(title: impl Into<String>) -> Self {
        let mut picker = Picker::default();
        picker.title = title.into();
        Self {
            picker,
            choices: Vec::new(),
            cancel: Box::new(|_| Next::Close),
        }
    }

    /// Typing narrows the rows.
    pub fn searchable(mut self) -> Self {
        self.picker.query = Some(TextField::default());
        self
    }

    pub fn at_row(mut self, row: usize) -> Self {
        self.picker.cursor = row;
        self
    }

    pub fn on_cancel(self, cancel: impl Fn(&mut State) -> Next + 'static) -> Self {
        Self {
            cancel: Box::new(cancel),
            ..self
        }
    }

    pub fn intro(&mut self, paragraphs: impl IntoIterator<Item = String>) {
        self.picker
            .intro
            .extend(paragraphs.into_iter().map(|text| clean(&text)));
    }

    pub fn add(&mut self, row: MenuRow, choice: impl Fn(&mut State) -> Next + 'static) {
        self.picker.rows.push(row);
        self.choices.push(Box::new(choice));
    }

    /// Takes the rows of another, and keeps the cursor and what has been typed.
    pub fn refill(&mut self, other: Self) {
        self.picker.intro = other.picker.intro;
        self.picker.rows = other.picker.rows;
        self.choices = other.choices;
    }

    pub fn is_searching(&self) -> bool {
        self.picker
            .query
            .as_ref()
            .is_some_and(|query| !query.text().trim().is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }

    fn choose(&self, row: Option<usize>, state: &mut State) -> Next {
        row.map_or(Next::Stay, |row| self.choices[row](state))
    }

    /// A key that is bound for lists must never use up the item that has its letter.
    fn yield_letters(&mut self, state: &State) {
        let is_bound = |letter: &mut char| {
            state
                .config
                .keymap
                .command::<MenuCommand>(Key::plain(Code::Char(*letter)))
                .is_some()
        };
        for row in &mut self.picker.rows {
            row.letter.take_if(is_bound);
        }
    }

    /// Without letters to choose by, the keys that walk up and down work too.
    fn command(&self, key: Key, state: &State) -> Option<MenuCommand> {
        let keymap = &state.config.keymap;
        let has_letters =
            self.picker.query.is_some() || self.picker.rows.iter().any(|row| row.letter.is_some());
        keymap
            .command(key)
            .or(match keymap.command(key).filter(|_| !has_letters) {
                Some(GameCommand::Move(Dir::Up)) => Some(MenuCommand::Scroll(Scroll::Up)),
                Some(GameCommand::Move(Dir::Down)) => Some(MenuCommand::Scroll(Scroll::Down)),
                _ => None,
            })
    }
}

impl Mode for Menu {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.yield_letters(state);
        let command = self.command(key, state);
        if let Some(row) = key.text().and_then(|typed| {
            self.picker
                .rows
                .iter()
                .position(|row| row.letter == Some(typed))
        }) {
            return self.choose(Some(row), state);
        }
        // Digits stay commands, so that the number pad can steer a searchable list.
        let is_typed =
            self.picker.query.is_some() && key.text().is_some_and(|c| !c.is_ascii_digit());
        match command.filter(|_| !is_typed) {
            Some(MenuCommand::Confirm) => return self.choose(self.picker.chosen(), state),
            Some(MenuCommand::Cancel) => return (self.cancel)(state),
            Some(MenuCommand::Scroll(scroll)) => self.picker.scroll(scroll),
            Some(MenuCommand::Erase) | None => {
                if self
                    .picker
                    .query
                    .as_mut()
                    .is_some_and(|query| query.edit(key, &state.config.keymap))
                {
                    self.picker.cursor = 0;
                }
            }
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        match (mouse.scroll(), mouse) {
            (Some(scroll), _) => self.picker.scroll(scroll),
            (_, Mouse::Click) if self.picker.point_at(place) => {
                return self.choose(self.picker.chosen(), state);
            }
            (_, Mouse::Click) if self.picker.covers(place) => {}
            (_, Mouse::Click | Mouse::RightClick) => return (self.cancel)(state),
            _ => _ = self.picker.point_at(place),
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &mut State) {
        if let Some(query) = &mut self.picker.query {
            query.insert(text);
            self.picker.cursor = 0;
        }
    }

    fn reads(&self) -> Reads {
        if self.picker.query.is_some() {
            Reads::Text
        } else {
            Reads::Commands
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        self.yield_letters(state);
        self.picker.draw(frame, state.room(), &state.theme)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (MenuCommand::Confirm, "choose"),
            (MenuCommand::Cancel, "back"),
        ])
    }
}
