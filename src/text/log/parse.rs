//! Reads a query, and says where and why if it cannot.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Kind;
use super::needle::Needle;
use super::query::{Clause, Query, Term};
use crate::text::{clean, listed};

/// A word processor turns the plain one into the others.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The kinds of `log --json`, and then the parts of combat.
const KINDS: [(&str, Term); 10] = [
    ("info", Term::Kinds(&[Kind::Info])),
    ("floor", Term::Kinds(&[Kind::Floor])),
    (
        "combat",
        Term::Kinds(&[Kind::Combat, Kind::Wound, Kind::Kill]),
    ),
    ("gold", Term::Kinds(&[Kind::Gold])),
    ("items", Term::Kinds(&[Kind::Items])),
    ("danger", Term::Kinds(&[Kind::Danger])),
    ("note", Term::Kinds(&[Kind::Note])),
    ("wound", Term::Kinds(&[Kind::Wound])),
    ("kill", Term::Kinds(&[Kind::Kill])),
    ("miss", Term::Miss),
];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("at character {column}: {reason}")]
pub struct QueryError {
    /// From 1.
    pub column: usize,
    pub reason: String,
}

impl FromStr for Query {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let mut parser = Parser { text, rest: text };
        let mut clauses = Vec::new();
        while !parser.skip_spaces().is_empty() {
            clauses.push(parser.clause()?);
        }
        Ok(Self(clauses))
    }
}

/// Reads the value of a field such as `floor:`.
type Field = fn(&str) -> Result<Term, String>;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn clause(&mut self) -> Result<Clause, QueryError> {
        let is_negated = self.take('-');
        let mut field = None;
        let mut any_of = vec![self.term(&mut field)?];
        while self.skip_spaces().starts_with('|') {
            self.take('|');
            if self.skip_spaces().starts_with('-') {
                return Err(self.error_at(
                    self.rest,
                    "a minus goes before all the choices, as in -gold|ring",
                ));
            }
            any_of.push(self.term(&mut field)?);
        }
        Ok(Clause { is_negated, any_of })
    }

    /// `last_field` carries over a bar, so that `kind:gold|items` names two kinds.
    fn term(&mut self, last_field: &mut Option<Field>) -> Result<Term, QueryError> {
        let start = self.rest;
        if let Some(quoted) = start.strip_prefix(QUOTES) {
            let (phrase, rest) = quoted
                .split_once(QUOTES)
                .ok_or_else(|| self.error_at(start, "this quote is not closed"))?;
            self.rest = rest;
            return Needle::new(phrase)
                .map(Term::Words)
                .ok_or_else(|| self.error_at(start, "these quotes hold nothing"));
        }
        let word;
        (word, self.rest) = start.split_at(
            start
                .find(|c: char| c.is_whitespace() || c == '|')
                .unwrap_or(start.len()),
        );
        if let Some((name, value)) = word.split_once(':') {
            if let Some(field) = field_named(name) {
                *last_field = Some(field);
                return field(value)
                    .map_err(|reason| self.error_at(&start[name.len() + 1..], &reason));
            } else if !value.is_empty() && !name.is_empty() && name.chars().all(char::is_alphabetic)
            {
                let reason =
                    format!("`{name}:` is not floor:, turn: or kind:; quote it to find that text");
                return Err(self.error_at(start, &reason));
            }
        }
        let of_last_field = last_field.and_then(|field| field(word).ok());
        let term = of_last_field.or_else(|| Needle::new(word).map(Term::Words));
        term.ok_or_else(|| self.error_at(start, "a word is missing here"))
    }

    fn take(&mut self, wanted: char) -> bool {
        let rest = self.rest.strip_prefix(wanted);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn skip_spaces(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.rest
    }

    /// `rest` is the end of the text, from the fault on.
    fn error_at(&self, rest: &str, reason: &str) -> QueryError {
        QueryError {
            column: self.text[..self.text.len() - rest.len()].chars().count() + 1,
            reason: clean(reason),
        }
    }
}

fn field_named(name: &str) -> Option<Field> {
    match name.to_lowercase().as_str() {
        "floor" | "depth" => Some(|value| range(value).map(Term::Floor)),
        "turn" => Some(|value| range(value).map(Term::Turn)),
        "kind" => Some(kind),
        _ => None,
    }
}

fn kind(value: &str) -> Result<Term, String> {
    let singular = |name: &str| name.to_lowercase().trim_end_matches('s').to_owned();
    let named = KINDS
        .into_iter()
        .find(|(name, _)| singular(name) == singular(value));
    named
        .map(|(_, term)| term)
        .ok_or_else(|| format!("a kind is {}", listed(&KINDS.map(|(name, _)| name), "or")))
}

fn range(value: &str) -> Result<RangeInclusive<u64>, String> {
    let (low, high) = value
        .split_once("..")
        .or_else(|| value.split_once('-').filter(|(low, _)| !low.is_empty()))
        .unwrap_or((value, value));
    let bound = |text: &str, open: u64| {
        if text.is_empty() {
            Some(open)
        } else {
            text.parse().ok()
        }
    };
    match bound(low, 0)
        .zip(bound(high, u64::MAX))
        .filter(|_| !(low.is_empty() && high.is_empty()))
    {
        Some((low, high)) if low <= high => Ok(low..=high),
        Some((low, high)) => Err(format!("this range runs backwards; write {high}..{low}")),
        None => Err("it needs a number such as 4, or a range such as 3..5".to_owned()),
    }
}
