//! The list behind every menu, item picker and question, with its cursor and its search.

use super::feedback::ScrollWindow;
use super::text_field::TextField;
use crate::grid::Pos;
use crate::input::Scroll;
use crate::scene::ObjectSymbol;
use crate::text::SearchTerm;

/// One choice in a menu.
#[derive(Clone, Debug, Default)]
pub struct MenuRow {
    /// Typing this letter chooses the row.
    pub letter: Option<char>,
    pub symbol: Option<ObjectSymbol>,
    pub text: String,
    /// A short remark beside the text, such as a price.
    pub note: String,
    /// A longer explanation, shown while the cursor is on the row.
    pub detail: String,
    /// Words that are not shown, but that a search finds.
    pub keywords: &'static str,
    /// The cell that the row is about. The map points it out while the cursor is on the row.
    pub place: Option<Pos>,
}

impl MenuRow {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn letter(mut self, letter: impl Into<Option<char>>) -> Self {
        self.letter = letter.into();
        self
    }

    pub fn symbol(mut self, symbol: ObjectSymbol) -> Self {
        self.symbol = Some(symbol);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }

    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = detail.into();
        self
    }

    pub fn place(mut self, pos: Pos) -> Self {
        self.place = Some(pos);
        self
    }

    pub fn keywords(mut self, keywords: &'static str) -> Self {
        self.keywords = keywords;
        self
    }

    fn contains(&self, word: &SearchTerm) -> bool {
        [&self.text, &self.note, self.keywords, &self.detail]
            .iter()
            .any(|text| word.is_in(text))
    }
}

/// A titled list of rows with a cursor.
#[derive(Debug, Default)]
pub struct MenuList {
    pub title: String,
    /// Paragraphs above the rows.
    pub intro: Vec<String>,
    pub rows: Vec<MenuRow>,
    /// The search field, if typing narrows the rows.
    pub query: Option<TextField>,
    /// The rows that the search has found, best first, if the menu has its own way to search.
    pub found: Option<Vec<usize>>,
    /// The cursor's position among the [listed](Self::listed) rows.
    pub cursor: usize,
    pub window: ScrollWindow,
    /// Whether the choice depends on what is around the hero, which should then stay in sight.
    pub needs_map: bool,
}

impl MenuList {
    /// Returns the indices of the rows that contain every word of the search, best match first.
    pub fn listed(&self) -> Vec<usize> {
        if let Some(found) = &self.found {
            return found.clone();
        }
        let query = self.query.as_ref().map_or("", TextField::text);
        let words: Vec<SearchTerm> = query
            .split_whitespace()
            .filter_map(SearchTerm::new)
            .collect();
        let mut listed: Vec<usize> = (0..self.rows.len())
            .filter(|&index| words.iter().all(|word| self.rows[index].contains(word)))
            .collect();

        // The row of that very name comes first, and then those that begin with what was typed.
        if let Some(first_word) = words.first() {
            listed.sort_by_cached_key(|&index| {
                let row = &self.rows[index];
                let is_exact = row.keywords == query || row.text == query;
                let first_match = first_word.find(&row.text);
                let is_prefix = first_match.is_some_and(|found| found.start == 0);
                (!is_exact, !is_prefix)
            });
        }
        listed
    }

    /// Returns the index in `rows` of the row under the cursor.
    pub fn chosen(&self) -> Option<usize> {
        self.listed().get(self.cursor).copied()
    }

    /// Returns the cell that the row under the cursor is about, if there is one.
    pub fn chosen_place(&self) -> Option<Pos> {
        self.rows[self.chosen()?].place
    }

    /// Whether any row can be chosen by a letter.
    pub fn has_letters(&self) -> bool {
        self.rows.iter().any(|row| row.letter.is_some())
    }

    /// Moves the cursor. A single step wraps around at both ends.
    pub fn scroll(&mut self, scroll: Scroll) {
        let last = self.last_position();
        self.cursor = match scroll {
            Scroll::Up if self.cursor == 0 => last,
            Scroll::Down if self.cursor >= last => 0,
            _ => scroll.apply(self.cursor, self.window.shown, last),
        };
    }

    /// Puts the cursor at `position`, or on the last row if there are not that many.
    pub fn move_cursor_to(&mut self, position: usize) {
        self.cursor = position.min(self.last_position());
    }

    fn last_position(&self) -> usize {
        self.listed().len().saturating_sub(1)
    }
}
