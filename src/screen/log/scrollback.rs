//! The player's place in the log: the cursor, the scroll position and the selection.
//!
//! An *index* counts all entries of the log. A *position* counts only those that are listed.

use std::ops::RangeInclusive;

use super::filter::LogFilter;
use crate::input::Scroll;
use crate::screen::feedback::ScrollWindow;
use crate::screen::text_field::TextField;
use crate::text::{Log, LogEntry, LogRules};

/// Which way to move through the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogDirection {
    Earlier,
    Later,
}

/// A cursor in a filtered log.
#[derive(Debug, Default)]
pub struct Scrollback {
    pub filter: LogFilter,
    /// The search field, while a query is being typed.
    pub field: Option<TextField>,
    /// A message that is shown until the next key.
    pub notice: String,
    /// The positions that are in sight.
    pub window: ScrollWindow,
    cursor: usize,
    /// The index of the entry where the selection began.
    selection_start: Option<usize>,
}

impl Scrollback {
    /// Opens a log with the cursor on the entry `index`, or on the last if there are not that many.
    pub fn at(index: usize, log: &Log, rules: LogRules) -> Self {
        let mut scrollback = Self::default();
        scrollback.filter.apply(log, rules);
        scrollback.go_to_index(index);
        scrollback
    }

    /// Returns the cursor's position.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Returns the index of the entry under the cursor.
    pub fn chosen_index(&self) -> Option<usize> {
        self.filter.listed().get(self.cursor).copied()
    }

    pub fn chosen_entry<'a>(&self, log: &'a Log) -> Option<&'a LogEntry> {
        log.entries().get(self.chosen_index()?)
    }

    pub fn last_position(&self) -> usize {
        self.filter.listed().len().saturating_sub(1)
    }

    pub fn go_to_position(&mut self, position: usize) {
        self.cursor = position.min(self.last_position());
    }

    /// Puts the cursor on the entry `index`, or on the nearest listed one before it.
    pub fn go_to_index(&mut self, index: usize) {
        let listed = self.filter.listed();
        let count_up_to_index = listed.partition_point(|&other| other <= index);
        self.cursor = count_up_to_index.saturating_sub(1);
    }

    pub fn go_to_end(&mut self) {
        self.cursor = self.last_position();
    }

    /// Lists the entries anew after the filter, the rules or the log have changed.
    ///
    /// The cursor keeps its entry and its row on the screen. At the end, it stays at the end.
    pub fn refresh(&mut self, log: &Log, rules: LogRules) {
        let was_at_end = self.cursor >= self.last_position();
        let old_index = self.chosen_index();
        let row = self.cursor.saturating_sub(self.window.top);

        self.filter.apply(log, rules);
        match old_index {
            Some(index) if !was_at_end => self.go_to_index(index),
            _ => self.go_to_end(),
        }
        self.window.top = self.cursor.saturating_sub(row);
    }

    /// Returns how far a page key moves. One entry of the old page stays in sight.
    fn page_size(&self) -> usize {
        self.window.shown.saturating_sub(1)
    }

    /// Moves the cursor. A page key moves the text with it.
    pub fn scroll(&mut self, scroll: Scroll) {
        match scroll {
            Scroll::PageUp => self.slide(LogDirection::Earlier, self.page_size()),
            Scroll::PageDown => self.slide(LogDirection::Later, self.page_size()),
            // These do not use the size of a page, so it is given as 0.
            _ => self.cursor = scroll.apply(self.cursor, 0, self.last_position()),
        }
    }

    pub fn slide_half_page(&mut self, direction: LogDirection) {
        self.slide(direction, self.page_size().div_ceil(2));
    }

    /// Moves the text and the cursor together by `distance` entries, and at least by one.
    pub fn slide(&mut self, direction: LogDirection, distance: usize) {
        let scroll = match direction {
            LogDirection::Earlier => Scroll::PageUp,
            LogDirection::Later => Scroll::PageDown,
        };
        let last = self.last_position();
        self.window.top = scroll.apply(self.window.top.min(last), distance, last);
        self.cursor = scroll.apply(self.cursor, distance, last);
    }

    /// Goes to the nearest first line of a floor, or else to that end of the log.
    pub fn jump_to_floor(&mut self, direction: LogDirection, log: &Log) {
        let listed = self.filter.listed();
        let last = self.last_position();
        let depth_at = |position: usize| log.entries()[listed[position]].message.depth;
        let begins_floor = |&position: &usize| depth_at(position) != depth_at(position - 1);

        self.cursor = match direction {
            LogDirection::Earlier => (1..self.cursor).rfind(begins_floor).unwrap_or(0),
            LogDirection::Later => (self.cursor + 1..=last).find(begins_floor).unwrap_or(last),
        };
        self.window.top = self.cursor;
    }

    /// Goes to the first line at or after `turn`, and puts it in the middle of the screen.
    pub fn jump_to_turn(&mut self, turn: u64, log: &Log) {
        let listed = self.filter.listed();
        let position = listed.partition_point(|&index| log.entries()[index].message.turn < turn);
        self.go_to_position(position);
        self.window.top = self.cursor.saturating_sub(self.page_size() / 2);
    }

    /// Goes to the latest match at or before the entry `index`, or to that entry if none matches.
    pub fn go_to_match_from(&mut self, index: usize) {
        let found = self.filter.match_before(index.saturating_add(1));
        self.go_to_index(found.unwrap_or(index));
    }

    /// Goes to the next match in a direction, wrapping around at the ends.
    pub fn jump_to_match(&mut self, direction: LogDirection) {
        let Some(index) = self.chosen_index() else {
            return;
        };
        let found = match direction {
            LogDirection::Earlier => self.filter.match_before(index),
            LogDirection::Later => self.filter.match_after(index),
        };
        if let Some(found) = found {
            self.go_to_index(found);
        }
    }

    pub fn is_selecting(&self) -> bool {
        self.selection_start.is_some()
    }

    pub fn start_selection(&mut self) {
        self.selection_start = self.chosen_index();
    }

    pub fn clear_selection(&mut self) {
        self.selection_start = None;
    }

    /// Returns the selected positions. Without a selection, that is the cursor's alone.
    pub fn selected_positions(&self) -> RangeInclusive<usize> {
        let Some(start_index) = self.selection_start else {
            return self.cursor..=self.cursor;
        };
        let listed = self.filter.listed();
        let start = listed
            .partition_point(|&index| index < start_index)
            .min(self.last_position());
        start.min(self.cursor)..=start.max(self.cursor)
    }

    /// Returns the indices of the selected entries, or of the one under the cursor.
    pub fn selected(&self) -> &[usize] {
        let listed = self.filter.listed();
        listed.get(self.selected_positions()).unwrap_or_default()
    }
}
