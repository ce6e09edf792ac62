//! A list whose rows do something: every menu, question and item picker.

use crate::app::mode::{KeyMeaning, Mode, Next};
use crate::app::state::State;
use crate::grid::Dir;
use crate::input::{GameCommand, Key, KeyCode, Keymap, MenuCommand, MouseAction, Scroll};
use crate::screen::{
    EditResult, Hint, MenuList, MenuRow, MouseTarget, Screen, ScrollWindow, TextField,
};
use crate::text::sanitized;

type Handler = Box<dyn Fn(&mut State) -> Next>;
/// Returns the indices of the rows that a search finds, best first.
type Search = Box<dyn Fn(&str) -> Vec<usize>>;

/// The mode in which the player chooses a row.
pub struct Menu {
    list: MenuList,
    /// What each row of the list does, in the same order.
    on_choose: Vec<Handler>,
    on_cancel: Handler,
    own_search: Option<Search>,
    /// Whether the rows have letters only for a listener, who cannot see a cursor to steer.
    has_spoken_letters: bool,
}

impl Menu {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            list: MenuList {
                title: title.into(),
                ..MenuList::default()
            },
            on_choose: Vec::new(),
            on_cancel: Box::new(|_| Next::Close),
            own_search: None,
            has_spoken_letters: false,
        }
    }

    /// Makes a menu that only says something, with one row to go back.
    pub fn message(title: impl Into<String>, text: impl AsRef<str>) -> Self {
        let mut menu = Self::new(title);
        menu.add_intro(text);
        menu.add(MenuRow::new("Back"), |_| Next::Close);
        menu
    }

    /// Gives the menu a search field, so that typing narrows its rows.
    pub fn searchable(mut self) -> Self {
        self.list.query = Some(TextField::default());
        self
    }

    /// Asks that the map around the hero stay in sight, since the choice depends on it.
    pub fn beside_map(mut self) -> Self {
        self.list.needs_map = true;
        self
    }

    /// Gives the menu a search field, whose rows are chosen and ordered by `search`.
    pub fn searched_by(mut self, search: impl Fn(&str) -> Vec<usize> + 'static) -> Self {
        self.own_search = Some(Box::new(search));
        self.searchable()
    }

    pub fn with_cursor_at(mut self, row: usize) -> Self {
        self.list.cursor = row;
        self
    }

    /// Sets what cancelling does, in place of closing the menu.
    pub fn on_cancel(mut self, handler: impl Fn(&mut State) -> Next + 'static) -> Self {
        self.on_cancel = Box::new(handler);
        self
    }

    /// Adds a paragraph above the rows.
    pub fn add_intro(&mut self, text: impl AsRef<str>) {
        self.list.intro.push(sanitized(text.as_ref()));
    }

    /// Adds a row, and what choosing it does.
    pub fn add(&mut self, row: MenuRow, handler: impl Fn(&mut State) -> Next + 'static) {
        self.list.rows.push(row);
        self.on_choose.push(Box::new(handler));
    }

    /// Takes the introduction and rows of another menu. The cursor and the search stay.
    pub fn take_rows_from(&mut self, other: Self) {
        self.list.intro = other.list.intro;
        self.list.rows = other.list.rows;
        self.on_choose = other.on_choose;
        self.own_search = other.own_search;
        self.search_again();
    }

    pub fn is_searching(&self) -> bool {
        let query = self.list.query.as_ref();
        query.is_some_and(|query| !query.text().trim().is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.list.rows.is_empty()
    }

    /// Opens the menu. If it has no rows, the status line shows `why_empty` instead.
    pub fn open_unless_empty(self, why_empty: &str, state: &mut State) -> Next {
        if self.is_empty() {
            state.say(why_empty);
            return Next::Stay;
        }
        Next::open(self)
    }

    fn choose_row_under_cursor(&self, state: &mut State) -> Next {
        match self.list.chosen() {
            Some(index) => self.on_choose[index](state),
            None => Next::Stay,
        }
    }

    /// Returns the index of the row whose letter `key` types.
    fn row_for_letter(&self, key: Key) -> Option<usize> {
        let letter = key.typed_char()?;
        let mut rows = self.list.rows.iter();
        rows.position(|row| row.letter == Some(letter))
    }

    /// Returns the command that `key` stands for in this menu.
    fn command_for(&self, key: Key, keymap: &Keymap) -> Option<MenuCommand> {
        let is_searchable = self.list.query.is_some();
        // Digits stay commands, so that the number pad can steer a searchable list.
        if is_searchable && key.typed_char().is_some_and(|c| !c.is_ascii_digit()) {
            return None;
        }
        if let Some(command) = keymap.command(key) {
            return Some(command);
        }

        // Where letters mean nothing else, the keys that walk up and down work too.
        if is_searchable || (self.list.has_letters() && !self.has_spoken_letters) {
            return None;
        }
        scroll_by_walking(key, keymap).map(MenuCommand::Scroll)
    }

    /// Gives each row a letter, for a screen reader. Letters that steer the menu are skipped.
    fn add_spoken_letters(&mut self, keymap: &Keymap) {
        let mut letters = ('a'..='z').filter(|&letter| {
            let key = Key::plain(KeyCode::Char(letter));
            keymap.command::<MenuCommand>(key).is_none() && scroll_by_walking(key, keymap).is_none()
        });
        for row in &mut self.list.rows {
            row.letter = letters.next();
        }
        self.has_spoken_letters = true;
    }

    fn edit_query(&mut self, key: Key, keymap: &Keymap) {
        if let Some(query) = &mut self.list.query
            && query.edit(key, keymap) == EditResult::Changed
        {
            self.search_again();
            self.list.cursor = 0;
        }
    }

    fn search_again(&mut self) {
        self.list.found = match (&self.own_search, &self.list.query) {
            (Some(search), Some(query)) => Some(search(query.text())),
            _ => None,
        };
    }
}

fn scroll_by_walking(key: Key, keymap: &Keymap) -> Option<Scroll> {
    match keymap.command(key)? {
        GameCommand::Move(Dir::Up) => Some(Scroll::Up),
        GameCommand::Move(Dir::Down) => Some(Scroll::Down),
        _ => None,
    }
}

impl Mode for Menu {
    fn refresh(&mut self, state: &State) {
        if state.is_spoken() && self.list.query.is_none() && !self.list.has_letters() {
            self.add_spoken_letters(state.keymap());
        }
        // A row loses its letter if that key steers lists. Otherwise a key for "down" could drink
        // the potion in that slot.
        for row in &mut self.list.rows {
            row.letter.take_if(|letter| {
                let key = Key::plain(KeyCode::Char(*letter));
                state.keymap().command::<MenuCommand>(key).is_some()
            });
        }

        // There may be fewer rows than when the cursor was placed.
        self.list.move_cursor_to(self.list.cursor);
    }

    fn key(&mut self, key: Key, state: &mut State) -> Next {
        if let Some(index) = self.row_for_letter(key) {
            return self.on_choose[index](state);
        }
        match self.command_for(key, state.keymap()) {
            Some(MenuCommand::Confirm) => return self.choose_row_under_cursor(state),
            Some(MenuCommand::Cancel) => return (self.on_cancel)(state),
            Some(MenuCommand::Scroll(scroll)) => self.list.scroll(scroll),
            Some(MenuCommand::Erase) | None => self.edit_query(key, state.keymap()),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        match (mouse, target) {
            (MouseAction::WheelUp, _) => self.list.scroll(Scroll::Up),
            (MouseAction::WheelDown, _) => self.list.scroll(Scroll::Down),
            (MouseAction::Hover, MouseTarget::Row(position)) => self.list.move_cursor_to(position),
            (MouseAction::Click, MouseTarget::Row(position)) => {
                self.list.move_cursor_to(position);
                return self.choose_row_under_cursor(state);
            }
            (MouseAction::Hover, _) | (MouseAction::Click, MouseTarget::MenuFrame) => {}
            (MouseAction::Click | MouseAction::RightClick, _) => return (self.on_cancel)(state),
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &mut State) {
        if let Some(query) = &mut self.list.query {
            query.insert(text);
            self.search_again();
            self.list.cursor = 0;
        }
    }

    fn key_meaning(&self) -> KeyMeaning {
        match self.list.query {
            Some(_) => KeyMeaning::Text,
            None => KeyMeaning::Command,
        }
    }

    fn describe<'a>(&'a self, _: &'a State) -> Screen<'a> {
        Screen::Menu(&self.list)
    }

    fn set_window(&mut self, window: ScrollWindow) {
        self.list.window = window;
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (MenuCommand::Confirm, "choose"),
            (MenuCommand::Cancel, "back"),
        ])
    }
}
