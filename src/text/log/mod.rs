//! Every message of a run.

mod needle;
mod parse;
mod query;
mod rules;
#[cfg(test)]
mod tests;
mod totals;

use std::collections::BTreeMap;
use std::fmt;

pub use needle::Needle;
pub use parse::QueryError;
pub use query::Query;
pub use rules::{LogRule, LogRules, WrittenQuery};
use serde::{Deserialize, Serialize};
pub use totals::Totals;

use super::{MessageFacts, clean};
use crate::game::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Info,
    /// Arriving on a floor. No filter hides these.
    Floor,
    Combat,
    /// Combat in which the hero loses hit points.
    Wound,
    /// Combat that ends well.
    Kill,
    Gold,
    Items,
    Danger,
    /// The player's own words.
    Note,
}

impl Kind {
    /// As `log --json` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Floor => "floor",
            Self::Combat | Self::Wound | Self::Kill => "combat",
            Self::Gold => "gold",
            Self::Items => "items",
            Self::Danger => "danger",
            Self::Note => "note",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Combat,
    Gold,
    Items,
    Danger,
}

impl Filter {
    pub const NAMED: [(Self, &'static str); 5] = [
        (Self::All, "all"),
        (Self::Combat, "combat"),
        (Self::Gold, "gold"),
        (Self::Items, "items"),
        (Self::Danger, "danger"),
    ];

    pub fn next(self) -> Self {
        Self::NAMED[(self as usize + 1) % Self::NAMED.len()].0
    }

    pub fn admits(self, kind: Kind) -> bool {
        matches!(
            (self, kind),
            (Self::All, _)
                | (_, Kind::Floor)
                | (Self::Combat, Kind::Combat | Kind::Wound | Kind::Kill)
                | (Self::Gold, Kind::Gold)
                | (Self::Items, Kind::Items)
                | (Self::Danger, Kind::Danger | Kind::Wound)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// The number of the action that caused it, which names a moment of the recording.
    pub step: u64,
    pub turn: u64,
    pub depth: u32,
    pub kind: Kind,
    pub text: Box<str>,
    #[serde(default, skip_serializing_if = "MessageFacts::is_empty")]
    pub gist: MessageFacts,
}

impl Message {
    pub fn note(text: &str, view: View, step: u64) -> Self {
        let turn = view.turn();
        let depth = view.depth();
        Self {
            step,
            turn,
            depth,
            kind: Kind::Note,
            text: format!("Note: {}", clean(text)).into(),
            gist: MessageFacts::default(),
        }
    }
}

/// A message, with its repeats folded in. Its step and turn are those of the last repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub message: Message,
    pub count: u32,
}

impl Entry {
    /// With its repeats.
    pub fn text(&self) -> String {
        if self.count > 1 {
            format!("{} ×{}", self.message.text, self.count)
        } else {
            self.message.text.to_string()
        }
    }

    /// What follows the text, if anything does.
    pub fn aside(&self) -> String {
        self.message
            .gist
            .hp_left
            .map(|hp| format!(" ({hp} HP left)"))
            .unwrap_or_default()
    }
}

/// As `undercroft log` prints it.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:>6} {}{}",
            self.message.turn,
            self.text(),
            self.aside()
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    entries: Vec<Entry>,
    /// What items have proved to be, by what they were called before.
    true_names: BTreeMap<Box<str>, Box<str>>,
}

impl Log {
    pub fn push(&mut self, message: Message) {
        if let MessageFacts {
            subject: Some(subject),
            true_name: Some(name),
            ..
        } = &message.gist
        {
            self.true_names.insert(subject.clone(), name.clone());
        }
        match self.entries.last_mut() {
            Some(last)
                if last.message.text == message.text && last.message.depth == message.depth =>
            {
                *last = Entry {
                    message,
                    count: last.count.saturating_add(1),
                };
            }
            _ => self.entries.push(Entry { message, count: 1 }),
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What the item in a message has since proved to be.
    fn true_name(&self, message: &Message) -> Option<&str> {
        self.true_names
            .get(message.gist.subject.as_ref()?)
            .map(AsRef::as_ref)
    }
}
