//! Decides which entries of a log are listed, and which of those a query finds.

use crate::text::{Log, LogCategory, LogQuery, LogRules, LogTotals, QueryError};

/// The player's choices of what to list, and their result as indices into the log.
#[derive(Debug, Default)]
pub struct LogFilter {
    pub category: LogCategory,
    /// Whether only the query's matches are listed.
    pub only_matches: bool,
    /// Whether entries that the log's rules hide are listed too.
    pub shows_hidden: bool,
    query_text: String,
    /// The last query that was valid, so that the list holds still while one is half typed.
    query: LogQuery,
    error: Option<QueryError>,

    listed: Vec<usize>,
    matches: Vec<usize>,
    totals: LogTotals,
    hidden_count: usize,
}

impl LogFilter {
    /// Parses a new query. The lists stay as they are until [`Self::apply`].
    pub fn set_query(&mut self, text: &str) {
        self.query_text = text.to_owned();
        match text.parse() {
            Ok(query) => {
                self.query = query;
                self.error = None;
            }
            Err(error) => self.error = Some(error),
        }
    }

    /// Works out anew which entries are listed and which match.
    pub fn apply(&mut self, log: &Log, rules: LogRules) {
        let entries = log.entries();
        let hidden_flags = if self.shows_hidden {
            Vec::new()
        } else {
            rules.hidden_entries(log)
        };
        let is_in_category = |&index: &usize| {
            let mut kinds = entries[index].message.kinds();
            kinds.any(|kind| self.category.includes(kind))
        };
        let is_visible = |&index: &usize| hidden_flags.get(index) != Some(&true);

        // An empty query finds every entry.
        let mut found = self.query.matching_indices(log);
        found.retain(is_in_category);
        let count_with_hidden = found.len();
        found.retain(is_visible);
        self.hidden_count = count_with_hidden - found.len();
        self.totals = LogTotals::of(found.iter().map(|&index| &entries[index]));

        if self.query.is_empty() {
            self.matches = Vec::new();
            self.listed = found;
        } else if self.only_matches {
            self.matches = found.clone();
            self.listed = found;
        } else {
            self.matches = found;
            self.listed = (0..entries.len())
                .filter(is_in_category)
                .filter(is_visible)
                .collect();
        }
    }

    /// Returns the query as it was typed, valid or not.
    pub fn query_text(&self) -> &str {
        &self.query_text
    }

    pub fn query(&self) -> &LogQuery {
        &self.query
    }

    /// Returns what is wrong with the typed query.
    pub fn error(&self) -> Option<&QueryError> {
        self.error.as_ref()
    }

    /// Returns the indices of the listed entries, in order.
    pub fn listed(&self) -> &[usize] {
        &self.listed
    }

    /// Returns the indices of the entries that the query finds. Without a query there are none.
    pub fn matches(&self) -> &[usize] {
        &self.matches
    }

    /// Returns the totals of the matches or, without a query, of all that is listed.
    pub fn totals(&self) -> LogTotals {
        self.totals
    }

    /// Returns how many more entries the totals would count if the log's rules hid none.
    pub fn hidden_count(&self) -> usize {
        self.hidden_count
    }

    /// Returns the nearest match before the entry `index`, wrapping around to the last.
    pub fn match_before(&self, index: usize) -> Option<usize> {
        let earlier_count = self.matches.partition_point(|&found| found < index);
        let nearest = self.matches[..earlier_count].last();
        nearest.or(self.matches.last()).copied()
    }

    /// Returns the nearest match after the entry `index`, wrapping around to the first.
    pub fn match_after(&self, index: usize) -> Option<usize> {
        let first_later = self.matches.partition_point(|&found| found <= index);
        let nearest = self.matches.get(first_later);
        nearest.or(self.matches.first()).copied()
    }
}
