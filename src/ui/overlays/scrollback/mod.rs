//! The whole log on the whole screen. A frame costs the same however long the log is.

mod draw;
mod sieve;

use std::ops::RangeInclusive;

use ratatui::layout::{Position, Rect};
use sieve::Sieve;

use crate::input::Scroll;
use crate::text::{Entry, Log, LogRules};
use crate::ui::TextField;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Earlier,
    Later,
}

/// An index counts all entries of the log, and a position only those that are listed.
#[derive(Debug, Default)]
pub struct Scrollback {
    pub sieve: Sieve,
    /// The query, while it is being typed.
    pub field: Option<TextField>,
    /// Shown until the next key.
    pub notice: String,
    cursor: usize,
    top: usize,
    /// The index of the entry where the selection began.
    selected_from: Option<usize>,
    /// From the last draw: the position on each row.
    rows: Vec<usize>,
    area: Rect,
}

impl Scrollback {
    /// With the cursor on this entry, or on the last.
    pub fn at(index: usize, log: &Log, rules: LogRules) -> Self {
        let mut scrollback = Self::default();
        scrollback.sieve.sift(log, rules);
        scrollback.go_to(index);
        scrollback
    }

    /// Of the entry under the cursor.
    pub fn index(&self) -> Option<usize> {
        self.sieve.listed().get(self.cursor).copied()
    }

    pub fn chosen<'a>(&self, log: &'a Log) -> Option<&'a Entry> {
        log.entries().get(self.index()?)
    }

    /// Puts the cursor on this entry, or on the last one before it that is listed.
    pub fn go_to(&mut self, index: usize) {
        self.cursor = self
            .sieve
            .listed()
            .partition_point(|&at| at <= index)
            .saturating_sub(1);
    }

    /// Lists the entries anew, after the sieve, the rules or the log have changed, and keeps the place.
    pub fn refresh(&mut self, log: &Log, rules: LogRules) {
        let index = self.index().filter(|_| self.cursor < self.last());
        let row = self.cursor.saturating_sub(self.top);
        self.sieve.sift(log, rules);
        self.go_to(index.unwrap_or(usize::MAX));
        self.top = self.cursor.saturating_sub(row);
    }

    fn last(&self) -> usize {
        self.sieve.listed().len().saturating_sub(1)
    }

    fn page(&self) -> usize {
        self.rows
            .last()
            .zip(self.rows.first())
            .map_or(1, |(last, first)| last - first)
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        if matches!(scroll, Scroll::PageUp | Scroll::PageDown) {
            self.roll(scroll, self.page());
        } else {
            self.cursor = scroll.apply(self.cursor, 0, self.last());
        }
    }

    pub fn half_page(&mut self, direction: Direction) {
        let scroll = if direction == Direction::Earlier {
            Scroll::PageUp
        } else {
            Scroll::PageDown
        };
        self.roll(scroll, self.page().div_ceil(2));
    }

    /// Moves the text, and the cursor with it.
    pub fn roll(&mut self, scroll: Scroll, page: usize) {
        self.top = scroll.apply(self.top.min(self.last()), page, self.last());
        self.cursor = scroll.apply(self.cursor, page, self.last());
    }

    /// To the first line of a floor, or else to that end of the log.
    pub fn jump_to_floor(&mut self, direction: Direction, log: &Log) {
        let depth = |position: usize| log.entries()[self.sieve.listed()[position]].message.depth;
        let begins_floor = |&position: &usize| depth(position) != depth(position - 1);
        self.cursor = match direction {
            Direction::Earlier => (1..self.cursor).rfind(begins_floor).unwrap_or(0),
            Direction::Later => (self.cursor + 1..=self.last())
                .find(begins_floor)
                .unwrap_or(self.last()),
        };
        self.top = self.cursor;
    }

    /// To the first line at or after `turn`.
    pub fn jump_to_turn(&mut self, turn: u64, log: &Log) {
        let earlier = self
            .sieve
            .listed()
            .partition_point(|&index| log.entries()[index].message.turn < turn);
        self.cursor = earlier.min(self.last());
        self.top = self.cursor.saturating_sub(self.page() / 2);
    }

    /// To the latest match at or before the entry `index`.
    pub fn go_to_match_from(&mut self, index: usize) {
        self.go_to(
            self.sieve
                .match_before(index.saturating_add(1))
                .unwrap_or(index),
        );
    }

    /// Both ways wrap round.
    pub fn jump_to_match(&mut self, direction: Direction) {
        let found = self.index().and_then(|index| match direction {
            Direction::Earlier => self.sieve.match_before(index),
            Direction::Later => self.sieve.match_after(index),
        });
        if let Some(found) = found {
            self.go_to(found);
        }
    }

    /// Puts the cursor on the entry at a place of the screen. Returns whether it was there already.
    pub fn point_at(&mut self, place: Position) -> bool {
        let position = self
            .area
            .contains(place)
            .then(|| self.rows.get(usize::from(place.y - self.area.y)))
            .flatten();
        let was_there = position == Some(&self.cursor);
        self.cursor = position.copied().unwrap_or(self.cursor);
        was_there
    }

    pub fn is_selecting(&self) -> bool {
        self.selected_from.is_some()
    }

    pub fn select(&mut self, on: bool) {
        self.selected_from = self.index().filter(|_| on);
    }

    /// Positions. Without a selection, the cursor's.
    fn selection(&self) -> RangeInclusive<usize> {
        let position_of = |index| {
            self.sieve
                .listed()
                .partition_point(|&at| at < index)
                .min(self.last())
        };
        let other_end = self.selected_from.map_or(self.cursor, position_of);
        other_end.min(self.cursor)..=other_end.max(self.cursor)
    }

    /// The indices of the selected entries, or of the one under the cursor.
    pub fn selected(&self) -> &[usize] {
        self.sieve
            .listed()
            .get(self.selection())
            .unwrap_or_default()
    }
}
