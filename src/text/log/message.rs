//! One message of the log, its kind, and the categories by which the log's screen filters kinds.

use serde::{Deserialize, Serialize};

use crate::game::View;
use crate::text::{MessageFacts, clean};

/// What a message is about, which decides its colour and its category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
// RENAME: MessageKind
pub enum Kind {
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

impl Kind {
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
// RENAME: LogCategory
pub enum Filter {
    #[default]
    All,
    Combat,
    Gold,
    Items,
    Danger,
}

impl Filter {
    /// Every category with its label, in the order of the variants.
    // RENAME: ALL_WITH_LABELS
    pub const NAMED: [(Self, &'static str); 5] = [
        (Self::All, "all"),
        (Self::Combat, "combat"),
        (Self::Gold, "gold"),
        (Self::Items, "items"),
        (Self::Danger, "danger"),
    ];

    /// Returns the category after this one, and the first after the last.
    pub fn next(self) -> Self {
        let index = (self as usize + 1) % Self::NAMED.len();
        let (next, _) = Self::NAMED[index];
        next
    }

    /// Whether the category shows messages of this kind.
    // RENAME: includes
    pub fn admits(self, kind: Kind) -> bool {
        if kind == Kind::Floor {
            return true;
        }
        match self {
            Self::All => true,
            Self::Combat => matches!(kind, Kind::Combat | Kind::Wound | Kind::Kill),
            Self::Gold => kind == Kind::Gold,
            Self::Items => kind == Kind::Items,
            Self::Danger => matches!(kind, Kind::Danger | Kind::Wound),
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
    pub kind: Kind,
    pub text: Box<str>,
    #[serde(
        rename = "gist",
        default,
        skip_serializing_if = "MessageFacts::is_empty"
    )]
    // RENAME: facts
    pub gist: MessageFacts,
}

impl Message {
    /// Makes the message for a note that the player has typed.
    pub fn note(text: &str, view: View, step: u64) -> Self {
        Self {
            step,
            turn: view.turn(),
            depth: view.depth(),
            kind: Kind::Note,
            text: format!("Note: {}", clean(text)).into(),
            gist: MessageFacts::default(),
        }
    }
}
