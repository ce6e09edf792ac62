//! Which entries of a log are listed, and which of those a query finds.

use crate::text::{Filter, Log, LogRules, Query, QueryError, Totals};

#[derive(Debug, Default)]
pub struct Sieve {
    pub filter: Filter,
    /// Lists only what the query finds.
    pub is_narrowed: bool,
    pub shows_hidden: bool,
    text: String,
    /// The last text that could be read, so that the list holds still while a query is half typed.
    query: Query,
    error: Option<QueryError>,

    listed: Vec<usize>,
    matches: Vec<usize>,
    /// Of the matches, or else of all that is listed.
    totals: Totals,
    /// Likewise: how many more there would be without the rules that hide.
    hidden: usize,
}

impl Sieve {
    pub fn set_query(&mut self, text: &str) {
        text.clone_into(&mut self.text);
        self.error = text.parse().map(|query| self.query = query).err();
    }

    pub fn sift(&mut self, log: &Log, rules: LogRules) {
        let message = |index: usize| &log.entries()[index].message;
        let hidden = if self.shows_hidden {
            Vec::new()
        } else {
            rules.hidden(log)
        };
        let is_admitted = |&index: &usize| self.filter.admits(message(index).kind);
        let is_shown = |&index: &usize| hidden.get(index) != Some(&true);

        let mut found = self.query.select(log);
        found.retain(is_admitted);
        self.hidden = found.iter().filter(|index| !is_shown(index)).count();
        found.retain(is_shown);
        self.totals = Totals::of(found.iter().map(|&index| &log.entries()[index]));
        self.matches = if self.query.is_empty() {
            Vec::new()
        } else {
            found.clone()
        };
        self.listed = if self.is_narrowed || self.query.is_empty() {
            found
        } else {
            (0..log.entries().len())
                .filter(is_admitted)
                .filter(is_shown)
                .collect()
        };
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn query(&self) -> &Query {
        &self.query
    }

    pub fn error(&self) -> Option<&QueryError> {
        self.error.as_ref()
    }

    pub fn listed(&self) -> &[usize] {
        &self.listed
    }

    pub(super) fn matches(&self) -> &[usize] {
        &self.matches
    }

    pub(super) fn totals(&self) -> Totals {
        self.totals
    }

    pub fn hidden(&self) -> usize {
        self.hidden
    }

    pub(super) fn match_before(&self, index: usize) -> Option<usize> {
        self.matches[..self.matches.partition_point(|&at| at < index)]
            .last()
            .or(self.matches.last())
            .copied()
    }

    pub(super) fn match_after(&self, index: usize) -> Option<usize> {
        self.matches
            .get(self.matches.partition_point(|&at| at <= index))
            .or(self.matches.first())
            .copied()
    }
}
