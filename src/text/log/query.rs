//! Matches messages against a query. The log's search, `[[log.rules]]` and `log --find` all use it.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::text_search::{SearchTerm, push_folded};
use super::{Log, Message, MessageKind};

/// A search is split between threads only into parts of at least this many entries.
const MIN_ENTRIES_PER_THREAD: usize = 50_000;

/// A parsed search. A message matches if it passes every clause, so an empty query matches all.
#[derive(Clone, Debug, Default)]
pub struct LogQuery {
    pub(super) clauses: Vec<Clause>,
}

/// Alternatives, of which one has to match. If the clause is negated, none may match.
#[derive(Clone, Debug)]
pub(super) struct Clause {
    pub is_negated: bool,
    pub any_of: Vec<Term>,
}

/// One test of a message.
#[derive(Clone, Debug)]
pub(super) enum Term {
    Text(SearchTerm),
    Floor(RangeInclusive<u64>),
    Turn(RangeInclusive<u64>),
    Kinds(&'static [MessageKind]),
    /// The whole name of a source or a culprit, in lower case.
    Source(String),
    Miss,
}

impl LogQuery {
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// Whether the message matches. `log` supplies the real names of items identified since.
    pub fn matches(&self, message: &Message, log: &Log) -> bool {
        self.matches_using(&mut String::new(), message, log)
    }

    /// Returns the indices of the log's entries that match.
    pub fn matching_indices(&self, log: &Log) -> Vec<usize> {
        let index_if_matching = |buffer: &mut String, index: usize| {
            let message = &log.entries()[index].message;
            self.matches_using(buffer, message, log).then_some(index)
        };
        (0..log.entries().len())
            .into_par_iter()
            .with_min_len(MIN_ENTRIES_PER_THREAD)
            .map_init(String::new, index_if_matching)
            .flatten_iter()
            .collect()
    }

    /// Does the work of `matches`. The message's folded text goes into `buffer`, which a search
    /// reuses so that it need not allocate for each message.
    fn matches_using(&self, buffer: &mut String, message: &Message, log: &Log) -> bool {
        buffer.clear();
        push_folded(buffer, &message.text);
        if let Some(true_name) = log.true_name(message) {
            buffer.push('\n');
            push_folded(buffer, true_name);
        }

        let term_matches = |term: &Term| match term {
            Term::Text(text) => text.is_in_folded(buffer),
            Term::Floor(floors) => floors.contains(&message.depth.into()),
            Term::Turn(turns) => turns.contains(&message.turn),
            Term::Kinds(kinds) => message.kinds().any(|kind| kinds.contains(&kind)),
            Term::Source(wanted) => {
                let facts = &message.facts;
                let mut names = facts.source.iter().chain(&facts.caused_by);
                names.any(|name| name.to_lowercase() == *wanted)
            }
            Term::Miss => message.facts.is_miss,
        };
        self.clauses.iter().all(|clause| {
            let has_match = clause.any_of.iter().any(term_matches);
            if clause.is_negated {
                !has_match
            } else {
                has_match
            }
        })
    }

    /// Returns the byte ranges in `text` of the words searched for, ordered by their starts.
    pub fn highlights(&self, text: &str) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        for clause in self.clauses.iter().filter(|clause| !clause.is_negated) {
            for term in &clause.any_of {
                if let Term::Text(wanted) = term {
                    ranges.extend(wanted.find_all(text));
                }
            }
        }
        ranges.sort_by_key(|range| range.start);
        ranges
    }
}
