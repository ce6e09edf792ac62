//! Parses a query, and says where and why if it cannot.
//!
//! ```text
//! query  = clauses, separated by spaces
//! clause = an optional "-", then terms separated by "|"
//! term   = word, "quoted phrase", floor:RANGE, turn:RANGE, kind:NAME or source:NAME
//! ```

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::MessageKind;
use super::query::{Clause, LogQuery, Term};
use super::text_search::SearchTerm;
use crate::text::{listed, sanitized};

/// Curly quotes count too, because a word processor turns straight ones into them.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The values of `kind:`. First come the kinds of `log --json`, and then the parts of combat.
const KIND_TERMS: [(&str, Term); 10] = [
    ("info", Term::Kinds(&[MessageKind::Info])),
    ("floor", Term::Kinds(&[MessageKind::Floor])),
    (
        "combat",
        Term::Kinds(&[MessageKind::Combat, MessageKind::Wound, MessageKind::Kill]),
    ),
    ("gold", Term::Kinds(&[MessageKind::Gold])),
    ("items", Term::Kinds(&[MessageKind::Items])),
    ("danger", Term::Kinds(&[MessageKind::Danger])),
    ("note", Term::Kinds(&[MessageKind::Note])),
    ("wound", Term::Kinds(&[MessageKind::Wound])),
    ("kill", Term::Kinds(&[MessageKind::Kill])),
    ("miss", Term::Miss),
];

/// Says where and why a query cannot be parsed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("at character {column}: {reason}")]
pub struct QueryError {
    /// The position of the mistake in characters, counted from 1.
    pub column: usize,
    pub reason: QueryMistake,
}

/// What is wrong with a query.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum QueryMistake {
    #[error("a minus goes before all the choices, as in -gold|ring")]
    MinusAfterBar,
    #[error("this quote is not closed")]
    UnclosedQuote,
    #[error("these quotes hold nothing")]
    EmptyQuotes,
    #[error("a word is missing here")]
    MissingWord,
    #[error("`{}:` is not floor:, turn:, kind: or source:; quote it to find that text", sanitized(.0))]
    UnknownField(String),
    #[error("a kind is {}", listed(&KIND_TERMS.map(|(name, _)| name), "or"))]
    UnknownKind,
    #[error("this range runs backwards; write {end}..{start}")]
    BackwardsRange { start: u64, end: u64 },
    #[error("it needs a number such as 4, or a range such as 3..5")]
    NotARange,
}

impl FromStr for LogQuery {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let mut parser = Parser {
            text,
            rest: text.trim_start(),
            last_field: None,
        };
        let mut clauses = Vec::new();
        while !parser.rest.is_empty() {
            clauses.push(parser.parse_clause()?);
        }
        Ok(Self { clauses })
    }
}

/// A property of a message that a term can name, as in `floor:4`.
#[derive(Clone, Copy)]
enum Field {
    Floor,
    Turn,
    Kind,
    Source,
}

impl Field {
    fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "floor" | "depth" => Some(Self::Floor),
            "turn" => Some(Self::Turn),
            "kind" => Some(Self::Kind),
            "source" => Some(Self::Source),
            _ => None,
        }
    }

    fn parse_value(self, value: &str) -> Result<Term, QueryMistake> {
        match self {
            Self::Floor => parse_range(value).map(Term::Floor),
            Self::Turn => parse_range(value).map(Term::Turn),
            Self::Kind => parse_kind(value),
            Self::Source if value.is_empty() => Err(QueryMistake::MissingWord),
            // An underscore stands for a space, as in `source:hollow_king`.
            Self::Source => Ok(Term::Source(value.to_lowercase().replace('_', " "))),
        }
    }
}

struct Parser<'a> {
    /// The whole query.
    text: &'a str,
    /// The end of `text` that is still to be parsed.
    rest: &'a str,
    /// The field that the current clause named last. It carries over a bar, so that
    /// `kind:gold|items` names two kinds.
    last_field: Option<Field>,
}

impl Parser<'_> {
    /// Parses one clause, and the spaces after it.
    fn parse_clause(&mut self) -> Result<Clause, QueryError> {
        self.last_field = None;
        let is_negated = self.rest.starts_with('-');
        if is_negated {
            self.rest = &self.rest[1..];
        }

        let mut any_of = Vec::new();
        loop {
            any_of.push(self.parse_term()?);
            self.rest = self.rest.trim_start();
            let Some(after_bar) = self.rest.strip_prefix('|') else {
                return Ok(Clause { is_negated, any_of });
            };
            self.rest = after_bar.trim_start();
            if self.rest.starts_with('-') {
                return Err(self.error_at(self.rest, QueryMistake::MinusAfterBar));
            }
        }
    }

    fn parse_term(&mut self) -> Result<Term, QueryError> {
        let start = self.rest;
        let Some(after_quote) = start.strip_prefix(QUOTES) else {
            return self.parse_unquoted_term();
        };
        let Some((phrase, rest)) = after_quote.split_once(QUOTES) else {
            return Err(self.error_at(start, QueryMistake::UnclosedQuote));
        };
        self.rest = rest;
        match SearchTerm::new(phrase) {
            Some(phrase) => Ok(Term::Text(phrase)),
            None => Err(self.error_at(start, QueryMistake::EmptyQuotes)),
        }
    }

    fn parse_unquoted_term(&mut self) -> Result<Term, QueryError> {
        let start = self.rest;
        let ends_word = |character: char| character.is_whitespace() || character == '|';
        let (word, rest) = start.split_at(start.find(ends_word).unwrap_or(start.len()));
        self.rest = rest;

        if let Some((name, value)) = word.split_once(':') {
            if let Some(field) = Field::named(name) {
                self.last_field = Some(field);
                let from_value = &start[name.len() + 1..];
                let term = field.parse_value(value);
                return term.map_err(|mistake| self.error_at(from_value, mistake));
            }
            // "flor:4" is a misspelt field, but "12:30" and "Note:" are plain text.
            let looks_like_field = !name.is_empty() && name.chars().all(char::is_alphabetic);
            if looks_like_field && !value.is_empty() {
                return Err(self.error_at(start, QueryMistake::UnknownField(name.to_owned())));
            }
        }

        if let Some(field) = self.last_field
            && let Ok(term) = field.parse_value(word)
        {
            return Ok(term);
        }
        match SearchTerm::new(word) {
            Some(word) => Ok(Term::Text(word)),
            None => Err(self.error_at(start, QueryMistake::MissingWord)),
        }
    }

    /// Makes an error that points at the start of `tail`, which is an end of the query's text.
    fn error_at(&self, tail: &str, reason: QueryMistake) -> QueryError {
        let before = &self.text[..self.text.len() - tail.len()];
        QueryError {
            column: before.chars().count() + 1,
            reason,
        }
    }
}

/// Parses the name of a kind, in the singular or the plural.
fn parse_kind(value: &str) -> Result<Term, QueryMistake> {
    let singular = |name: &str| name.to_lowercase().trim_end_matches('s').to_owned();
    for (name, term) in KIND_TERMS {
        if singular(name) == singular(value) {
            return Ok(term);
        }
    }
    Err(QueryMistake::UnknownKind)
}

/// Parses `4`, `3..5` or `3-5`. One end of a range may be left open, as in `3..` or `..5`.
fn parse_range(value: &str) -> Result<RangeInclusive<u64>, QueryMistake> {
    let (start, end) = if let Some(ends) = value.split_once("..") {
        ends
    } else if let Some(ends) = value.split_once('-')
        && !value.starts_with('-')
    {
        ends
    } else {
        (value, value)
    };
    if start.is_empty() && end.is_empty() {
        return Err(QueryMistake::NotARange);
    }

    let start = parse_bound(start, 0)?;
    let end = parse_bound(end, u64::MAX)?;
    if start > end {
        return Err(QueryMistake::BackwardsRange { start, end });
    }
    Ok(start..=end)
}

fn parse_bound(text: &str, if_open: u64) -> Result<u64, QueryMistake> {
    if text.is_empty() {
        return Ok(if_open);
    }
    text.parse().map_err(|_| QueryMistake::NotARange)
}
