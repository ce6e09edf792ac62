//! Describes the screen that shows the whole log.

mod filter;
mod scrollback;

pub use scrollback::{LogDirection, Scrollback};

use super::page::Tone;
use crate::text::{Log, LogCategory, LogRules, LogTotals, capitalized, counted};

const QUERY_EXAMPLES: &str =
    "Words, \"a phrase\", gold|ring, -miss, floor:3..5, turn:100..200, kind:gold";

/// A log, and the player's place and search in it.
pub struct LogView<'a> {
    pub title: String,
    pub log: &'a Log,
    pub rules: LogRules<'a>,
    pub scrollback: &'a Scrollback,
}

impl LogView<'_> {
    /// Returns what to say under the list: a notice, a fault in the query, or the lines' totals.
    pub fn remark(&self) -> Option<(String, Tone)> {
        let scrollback = self.scrollback;
        let filter = &scrollback.filter;
        if !scrollback.notice.is_empty() {
            Some((scrollback.notice.clone(), Tone::Strong))
        } else if let Some(error) = filter.error() {
            Some((capitalized(&error.to_string()) + ".", Tone::Danger))
        } else if scrollback.is_selecting() {
            let entries = self.log.entries();
            let totals = LogTotals::of(scrollback.selected().iter().map(|&index| &entries[index]));
            Some((format!("Selected: {totals}"), Tone::Good))
        } else if !filter.matches().is_empty() || filter.category != LogCategory::All {
            Some((format!("Total: {}", filter.totals()), Tone::Good))
        } else if scrollback.field.is_some() && filter.query_text().is_empty() {
            Some((QUERY_EXAMPLES.to_owned(), Tone::Muted))
        } else {
            None
        }
    }

    /// Returns how the search stands, such as "match 2 of 7 (3 hidden)". It may be empty.
    pub fn match_summary(&self) -> String {
        let hidden = self.scrollback.filter.hidden_count();
        if hidden == 0 {
            self.match_count()
        } else {
            format!("{} ({hidden} hidden)", self.match_count())
        }
    }

    fn match_count(&self) -> String {
        let filter = &self.scrollback.filter;
        if filter.query().is_empty() || filter.error().is_some() {
            return String::new();
        }
        let matches = filter.matches();
        if matches.is_empty() {
            return "no match".to_owned();
        }

        let chosen = self.scrollback.chosen_index();
        match chosen.and_then(|index| matches.binary_search(&index).ok()) {
            // Matches are counted from the latest, since a search runs back in time.
            Some(earlier) => format!("match {} of {}", matches.len() - earlier, matches.len()),
            None => counted(matches.len(), "match"),
        }
    }

    /// Returns where the cursor is, such as "floor 3 · line 12 of 80".
    pub fn cursor_summary(&self) -> String {
        let total = self.scrollback.filter.listed().len();
        let line = (self.scrollback.cursor() + 1).min(total);
        match self.scrollback.chosen_entry(self.log) {
            Some(entry) => format!("floor {} · line {line} of {total}", entry.message.depth),
            None => format!("line {line} of {total}"),
        }
    }
}
