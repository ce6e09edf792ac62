//! What no range can say: values that are each valid alone, but cannot stand together or have no effect.

mod heroes;
mod idle;
mod kinds;
mod references;
mod tables;
mod terrain;
mod vaults;

use super::{Catalog, Id, Rules, suggest};

/// A message lists at most this many ids to choose from.
const MAX_CHOICES: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// After a warning the rules can be played all the same.
    pub is_error: bool,
    /// The settings that could be to blame. The one that the user wrote last is reported, and left out if it is an error.
    pub suspects: Vec<Suspect>,
    /// The kind that is named but does not exist, if that is the fault.
    pub missing: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// The names that lead to the setting. An entry of a list has its position as a name.
    pub path: Vec<String>,
    pub message: String,
    /// Row and column, both from 0, inside a string of several lines.
    pub cell: Option<(usize, usize)>,
}

impl Fault {
    pub fn error(path: &[&str], message: impl Into<String>) -> Self {
        Self {
            is_error: true,
            suspects: Vec::new(),
            missing: None,
        }
        .or(path, message)
    }

    pub fn warning(path: &[&str], message: impl Into<String>) -> Self {
        Self {
            is_error: false,
            ..Self::error(path, message)
        }
    }

    /// Another setting that could be to blame, with what to say if it is.
    pub fn or(mut self, path: &[&str], message: impl Into<String>) -> Self {
        let path = path.iter().map(|&name| name.to_owned()).collect();
        self.suspects.push(Suspect {
            path,
            message: message.into(),
            cell: None,
        });
        self
    }

    /// Points into the string of the setting that was named last.
    pub fn at_cell(mut self, row: usize, column: usize) -> Self {
        if let Some(suspect) = self.suspects.last_mut() {
            suspect.cell = Some((row, column));
        }
        self
    }

    /// An error with one message, whichever of the dotted `keys` is to blame.
    fn among(keys: &[&str], message: &str) -> Self {
        let add = |fault: Self, key: &&str| fault.or(&key.split('.').collect::<Vec<_>>(), message);
        keys.iter().fold(
            Self {
                is_error: true,
                suspects: Vec::new(),
                missing: None,
            },
            add,
        )
    }
}

/// What makes the rules unplayable.
pub fn errors(rules: &Rules) -> Vec<Fault> {
    [
        tables::check(rules),
        kinds::check(rules),
        terrain::check(rules),
        vaults::check(rules),
        heroes::check(rules),
    ]
    .concat()
}

/// What is probably not meant, in rules that a user has made from the `built_in` ones.
pub fn warnings(rules: &Rules, built_in: &Rules) -> Vec<Fault> {
    idle::check(rules, built_in)
}

/// For two fields of `table`, of which the first must not exceed the second.
fn out_of_order(table: &[&str], low: (&str, i64), high: (&str, i64)) -> Option<Fault> {
    let path = |name| [table, &[name]].concat();
    let message = |(name, value): (&str, i64), relation: &str, (other, limit): (&str, i64)| {
        let table = table.join(".");
        format!("`{table}.{name}` of {value} is {relation} `{table}.{other}`, which is {limit}")
    };
    (low.1 > high.1).then(|| {
        Fault::error(&path(low.0), message(low, "above", high))
            .or(&path(high.0), message(high, "below", low))
    })
}

/// For the setting at `path`, which names a kind, such as an "item".
fn unknown<Kind>(path: &[&str], id: Id, noun: &str, catalog: &Catalog<Kind>) -> Option<Fault> {
    (!catalog.contains_key(&id)).then(|| {
        let ids: Vec<&str> = catalog.keys().map(Id::as_str).collect();
        let message = format!(
            "there is no {noun} `{id}`{}",
            suggest::hint(id.as_str(), &ids, MAX_CHOICES)
        );
        Fault {
            missing: Some(id),
            ..Fault::error(path, message)
        }
    })
}

/// The same for each entry of the list at `path`.
fn unknown_in<Kind>(
    path: &[&str],
    ids: impl Iterator<Item = Id>,
    noun: &str,
    catalog: &Catalog<Kind>,
) -> Vec<Fault> {
    ids.enumerate()
        .filter_map(|(index, id)| {
            unknown(&[path, &[&index.to_string()]].concat(), id, noun, catalog)
        })
        .collect()
}
