//! One message of the log, its kind, and the categories by which the log's screen filters kinds.

use serde::{Deserialize, Serialize};

use crate::game::View;
use crate::text::{Amount, MessageFacts, sanitized};

/// What a message is about, which decides its colour and its category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    Info,
    /// The hero arrives on a floor. Every category shows these.
    Floor,
    Combat,
    /// Combat in which the hero loses HP.
    Wound,
    /// A kill or another success, such as a new level.
    Kill,
    Gold,
    Items,
    Danger,
    /// A note that the player wrote.
    Note,
}

impl MessageKind {
    /// Returns the name that `log --json` gives the kind.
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

/// A group of message kinds that the log's screen can be narrowed to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LogCategory {
    #[default]
    All,
    Combat,
    Gold,
    Items,
    Danger,
}

impl LogCategory {
    /// Every category with its label, in the order of the variants.
    pub const ALL_WITH_LABELS: [(Self, &'static str); 5] = [
        (Self::All, "all"),
        (Self::Combat, "combat"),
        (Self::Gold, "gold"),
        (Self::Items, "items"),
        (Self::Danger, "danger"),
    ];

    /// Returns the category after this one, and the first after the last.
    pub fn next(self) -> Self {
        let index = (self as usize + 1) % Self::ALL_WITH_LABELS.len();
        let (next, _) = Self::ALL_WITH_LABELS[index];
        next
    }

    /// Whether the category shows messages of this kind.
    pub fn includes(self, kind: MessageKind) -> bool {
        if kind == MessageKind::Floor {
            return true;
        }
        match self {
            Self::All => true,
            Self::Combat => matches!(
                kind,
                MessageKind::Combat | MessageKind::Wound | MessageKind::Kill
            ),
            Self::Gold => kind == MessageKind::Gold,
            Self::Items => kind == MessageKind::Items,
            Self::Danger => matches!(kind, MessageKind::Danger | MessageKind::Wound),
        }
    }
}

/// A sentence of the log, with when and where it was said. Saves and recordings store these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// The number of the action that caused it, by which its moment in the recording is found.
    pub step: u64,
    pub turn: u64,
    pub depth: u32,
    pub kind: MessageKind,
    pub text: Box<str>,
    #[serde(
        rename = "gist",
        default,
        skip_serializing_if = "MessageFacts::is_empty"
    )]
    pub facts: MessageFacts,
}

impl Message {
    /// Returns its kind, and those of the other events that it tells of.
    pub fn kinds(&self) -> impl Iterator<Item = MessageKind> {
        std::iter::once(self.kind).chain(self.facts.other_kinds.iter().copied())
    }

    /// Whether it tells of damage that the hero has dealt.
    pub fn is_heros_hit(&self) -> bool {
        matches!(self.facts.amount, Some(Amount::DamageDealt(_)))
    }

    /// Returns the text, and how often it came if that was more than once.
    pub fn told_times(&self, times: u32) -> String {
        match times {
            0 | 1 => self.text.to_string(),
            2 => format!("{} Twice.", self.text),
            _ => format!("{} {times} times.", self.text),
        }
    }

    /// Makes the message for a note that the player has typed.
    pub fn note(text: &str, view: View, step: u64) -> Self {
        Self {
            step,
            turn: view.turn(),
            depth: view.depth(),
            kind: MessageKind::Note,
            text: format!("Note: {}", sanitized(text)).into(),
            facts: MessageFacts::default(),
        }
    }
}
