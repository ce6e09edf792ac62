//! A list whose rows do something: every menu, question and item picker.

use ratatui::layout::Position;

use super::{Mode, Next, type_into, wheel};
use crate::app::{Mouse, State};
use crate::grid::Dir;
use crate::input::{Code, Command, Context, Key};
use crate::text::clean;
use crate::ui::Frame;
use crate::ui::overlays::{List, Row};

type Choice = Box<dyn Fn(&mut State) -> Next>;

pub struct Menu {
    list: List,
    /// One for each row.
    choices: Vec<Choice>,
    cancel: Choice,
}

impl Menu {
    pub fn new(title: impl Into<String>) -> Self {
        let mut list = List::default();
        list.title = title.into();
        Self { list, choices: Vec::new(), cancel: Box::new(|_| Next::Close) }
    }

    /// Typing narrows the rows.
    pub fn searchable(mut self) -> Self {
        self.list.query = Some(String::new());
        self
    }

    pub fn at_row(mut self, row: usize) -> Self {
        self.list.cursor = row;
        self
    }

    pub fn on_cancel(self, cancel: impl Fn(&mut State) -> Next + 'static) -> Self {
        Self { cancel: Box::new(cancel), ..self }
    }

    pub fn intro(&mut self, paragraphs: impl IntoIterator<Item = String>) {
        self.list.intro.extend(paragraphs.into_iter().map(|text| clean(&text)));
    }

    pub fn add(&mut self, row: Row, choice: impl Fn(&mut State) -> Next + 'static) {
        self.list.rows.push(row);
        self.choices.push(Box::new(choice));
    }

    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }

    fn choose(&self, row: Option<usize>, state: &mut State) -> Next {
        row.map_or(Next::Stay, |row| self.choices[row](state))
    }

    /// A key that is bound for lists must never use up the item that has its letter.
    fn yield_letters(&mut self, state: &State) {
        let is_bound =
            |letter: &mut char| state.config.keymap.command(Context::Menu, Key::plain(Code::Char(*letter))).is_some();
        self.list.rows.iter_mut().for_each(|row| _ = row.letter.take_if(is_bound));
    }

    /// Without letters to choose by, the keys that walk up and down work too.
    fn command(&self, key: Key, state: &State) -> Option<Command> {
        let keymap = &state.config.keymap;
        let has_letters = self.list.query.is_some() || self.list.rows.iter().any(|row| row.letter.is_some());
        keymap.command(Context::Menu, key).or(match keymap.command(Context::Game, key).filter(|_| !has_letters) {
            Some(Command::Move(Dir::Up)) => Some(Command::Up),
            Some(Command::Move(Dir::Down)) => Some(Command::Down),
            _ => None,
        })
    }
}

impl Mode for Menu {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.yield_letters(state);
        let command = self.command(key, state);
        if let Some(row) = key.text().and_then(|typed| self.list.rows.iter().position(|row| row.letter == Some(typed)))
        {
            return self.choose(Some(row), state);
        }
        // Digits stay commands, so that the number pad can steer a searchable list.
        let typed = key.text().filter(|c| !(c.is_ascii_digit() && command.is_some()));
        match (command, &mut self.list.query) {
            (_, Some(_)) if typed.is_some() => self.paste(&String::from_iter(typed), state),
            (Some(Command::Erase), Some(query)) => _ = query.pop(),
            (Some(Command::Confirm), _) => return self.choose(self.list.chosen(), state),
            (Some(Command::Cancel), _) => return (self.cancel)(state),
            (Some(command), _) => self.list.scroll(command),
            (None, _) => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        match (wheel(mouse), mouse) {
            (Some(command), _) => self.list.scroll(command),
            (_, Mouse::Click) if self.list.point_at(place) => return self.choose(self.list.chosen(), state),
            (_, Mouse::Click) if self.list.covers(place) => {}
            (_, Mouse::Click | Mouse::RightClick) => return (self.cancel)(state),
            _ => _ = self.list.point_at(place),
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &mut State) {
        if let Some(query) = &mut self.list.query {
            type_into(query, text);
            self.list.cursor = 0;
        }
    }

    fn takes_text(&self) -> bool {
        self.list.query.is_some()
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        self.yield_letters(state);
        let hints = state.hints(Context::Menu, &[(Command::Confirm, "choose"), (Command::Cancel, "back")]);
        self.list.draw(frame, &hints, &state.theme);
    }
}
