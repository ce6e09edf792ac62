//! Checks the rules as a whole. The schema checks each value alone; this finds values that cannot
//! stand together, ids that name nothing, and edits that have no effect.

mod checker;
mod classes;
mod drawing;
mod floor_types;
mod kinds;
mod references;
mod regions;
mod tables;
mod terrain;
mod vaults;
mod warnings;

use checker::Checker;
pub use warnings::warnings;

use super::{Id, Rules};

/// A mistake in the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleError {
    /// False for a warning, after which the rules can still be played.
    pub is_error: bool,
    /// The settings that could be to blame. The loader reports the one that the user wrote last,
    /// and for an error it then ignores that setting.
    pub suspects: Vec<Suspect>,
    /// The id that is named but does not exist, if that is the mistake.
    pub missing_id: Option<Id>,
}

/// A setting that could be to blame for a mistake, and what to tell the user if it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// The names that lead to the setting. An entry of a list has its position as its name.
    pub path: Vec<String>,
    pub message: String,
    /// The row and column of the mistake inside a string of several lines, both counted from 0.
    pub cell: Option<(usize, usize)>,
}

impl RuleError {
    /// Returns an error whose first suspect is the setting at `path`.
    pub fn error(path: &[impl ToString], message: impl Into<String>) -> Self {
        let error = Self {
            is_error: true,
            suspects: Vec::new(),
            missing_id: None,
        };
        error.or_blame(path, message)
    }

    pub fn warning(path: &[impl ToString], message: impl Into<String>) -> Self {
        Self {
            is_error: false,
            ..Self::error(path, message)
        }
    }

    /// Adds another setting that could be to blame, with what to say if it is.
    pub fn or_blame(mut self, path: &[impl ToString], message: impl Into<String>) -> Self {
        self.suspects.push(Suspect {
            path: path.iter().map(ToString::to_string).collect(),
            message: message.into(),
            cell: None,
        });
        self
    }

    /// Points to a row and column inside the string of the suspect that was added last.
    pub fn at_cell(mut self, row: usize, column: usize) -> Self {
        if let Some(suspect) = self.suspects.last_mut() {
            suspect.cell = Some((row, column));
        }
        self
    }
}

/// Returns all the mistakes that make the rules unplayable.
pub fn errors(rules: &Rules) -> Vec<RuleError> {
    let mut checker = Checker::new(rules);
    tables::check(&mut checker);
    kinds::check(&mut checker);
    terrain::check(&mut checker);
    regions::check(&mut checker);
    vaults::check(&mut checker);
    floor_types::check(&mut checker);
    classes::check(&mut checker);
    checker.errors
}
