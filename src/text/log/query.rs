//! The one query language of the log's search, `[[log.rules]]` and `log --find`.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::needle::{Needle, fold_into};
use super::{Kind, Log, Message};

/// A message matches if it passes every clause. So an empty query matches all.
#[derive(Clone, Debug, Default)]
pub struct Query(pub(super) Vec<Clause>);

#[derive(Clone, Debug)]
pub(super) struct Clause {
    pub is_negated: bool,
    pub any_of: Vec<Term>,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Words(Needle),
    Floor(RangeInclusive<u64>),
    Turn(RangeInclusive<u64>),
    Kinds(&'static [Kind]),
    Miss,
}

impl Query {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `log` knows what the items in its old lines have proved to be.
    pub fn matches(&self, message: &Message, log: &Log) -> bool {
        self.test(message, log, &mut String::new())
    }

    /// The positions of the entries that match.
    pub fn select(&self, log: &Log) -> Vec<usize> {
        let matching = |buffer: &mut String, index: usize| {
            self.test(&log.entries()[index].message, log, buffer)
                .then_some(index)
        };
        (0..log.entries().len())
            .into_par_iter()
            .with_min_len(50_000)
            .map_init(String::new, matching)
            .flatten_iter()
            .collect()
    }

    fn test(&self, message: &Message, log: &Log, folded: &mut String) -> bool {
        folded.clear();
        fold_into(folded, &message.text);
        if let Some(name) = log.true_name(message) {
            folded.push('\n');
            fold_into(folded, name);
        }
        let passes = |term: &Term| match term {
            Term::Words(needle) => needle.is_in_folded(folded),
            Term::Floor(floors) => floors.contains(&message.depth.into()),
            Term::Turn(turns) => turns.contains(&message.turn),
            Term::Kinds(kinds) => kinds.contains(&message.kind),
            Term::Miss => message.gist.is_miss,
        };
        self.0
            .iter()
            .all(|clause| clause.any_of.iter().any(passes) != clause.is_negated)
    }

    /// The bytes of `text` that hold a word that is searched for, in order of their starts.
    pub fn highlights(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for term in self
            .0
            .iter()
            .filter(|clause| !clause.is_negated)
            .flat_map(|clause| &clause.any_of)
        {
            if let Term::Words(needle) = term {
                found.extend(needle.find_all(text));
            }
        }
        found.sort_by_key(|range| range.start);
        found
    }
}
