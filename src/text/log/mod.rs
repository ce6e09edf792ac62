//! The log, which holds every message of a run, and the means to search it.

mod message;
mod parse;
mod query;
mod rules;
#[cfg(test)]
mod tests;
mod text_search;
mod totals;
mod wound_summary;

use std::collections::BTreeMap;
use std::fmt;

pub use message::{LogCategory, Message, MessageKind};
pub use parse::QueryError;
pub use query::LogQuery;
pub use rules::{LogRule, LogRules, RuleQuery};
pub use text_search::SearchTerm;
pub use totals::LogTotals;
pub use wound_summary::with_wounds_summed;

/// A line of the log: a message, and how many times in a row it came.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    /// The last of the repeats.
    pub message: Message,
    pub count: u32,
}

impl LogEntry {
    /// Returns the message's text, followed by the count if it was repeated.
    pub fn text(&self) -> String {
        if self.count > 1 {
            format!("{} ×{}", self.message.text, self.count)
        } else {
            self.message.text.to_string()
        }
    }

    /// Gives the text, the repeats and the HP left with no symbols, for a listener.
    pub fn in_words(&self) -> String {
        let mut words = self.message.told_times(self.count);
        if let Some(hp) = self.message.facts.hp_left {
            words += &format!(" {hp} HP left.");
        }
        words
    }

    /// Returns the " (12 HP left)" that follows the text of a wound. For other lines it is empty.
    pub fn hp_left_suffix(&self) -> String {
        match self.message.facts.hp_left {
            Some(hp) => format!(" ({hp} HP left)"),
            None => String::new(),
        }
    }
}

/// Gives the line as `undercroft log` prints it.
impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.message.turn;
        write!(f, "{turn:>6} {}{}", self.text(), self.hp_left_suffix())
    }
}

/// The messages of a run, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    entries: Vec<LogEntry>,
    /// The real names of identified items, by the names that they had before. With these, a search
    /// for "healing" also finds the old lines about a "murky potion".
    true_names: BTreeMap<Box<str>, Box<str>>,
}

impl Log {
    /// Adds a message. If it repeats the last one on the same floor, the two share an entry.
    pub fn push(&mut self, message: Message) {
        let facts = &message.facts;
        if let Some(old_name) = &facts.subject
            && let Some(true_name) = &facts.true_name
        {
            self.true_names.insert(old_name.clone(), true_name.clone());
        }

        if let Some(last) = self.entries.last_mut()
            && last.message.text == message.text
            && last.message.depth == message.depth
        {
            last.message = message;
            last.count = last.count.saturating_add(1);
        } else {
            self.entries.push(LogEntry { message, count: 1 });
        }
    }

    pub fn entries(&self) -> &[LogEntry] {
        &self.entries
    }

    /// Returns the real name of the item that `message` is about, if it has been identified since.
    fn true_name(&self, message: &Message) -> Option<&str> {
        let old_name = message.facts.subject.as_ref()?;
        self.true_names.get(old_name).map(AsRef::as_ref)
    }
}
