//! Every message of a run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Gist, clean};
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
    #[serde(default, skip_serializing_if = "Gist::is_empty")]
    pub gist: Gist,
}

impl Message {
    /// The player's own words.
    pub fn note(text: &str, view: View, step: u64) -> Self {
        let (turn, depth) = (view.turn(), view.depth());
        Self { step, turn, depth, kind: Kind::Info, text: clean(text).into(), gist: Gist::default() }
    }
}

/// A message, with its repeats folded in. Its step and turn are those of the last repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub message: Message,
    pub count: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log(Vec<Entry>);

impl Log {
    pub fn push(&mut self, message: Message) {
        match self.0.last_mut() {
            Some(last) if last.message.text == message.text && last.message.depth == message.depth => {
                *last = Entry { message, count: last.count.saturating_add(1) };
            }
            _ => self.0.push(Entry { message, count: 1 }),
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The positions of the entries that pass `filter` and contain `needle`.
    pub fn select(&self, filter: Filter, needle: Option<&Needle>) -> Vec<usize> {
        let wanted =
            |message: &Message| filter.admits(message.kind) && needle.is_none_or(|it| it.find(&message.text).is_some());
        (0..self.0.len()).filter(|&index| wanted(&self.0[index].message)).collect()
    }
}

/// Text to search for, in any case.
#[derive(Clone, Debug)]
pub struct Needle(String);

impl Needle {
    /// `None` for empty text.
    pub fn new(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self(text.chars().map(lower).collect()))
    }

    /// The bytes of the first match.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        let needle = self.0.as_bytes();
        if self.0.is_ascii() {
            let starts = memchr::memchr2_iter(needle[0], needle[0].to_ascii_uppercase(), text.as_bytes());
            let matches = |range: &Range<usize>| {
                text.as_bytes().get(range.clone()).is_some_and(|it| it.eq_ignore_ascii_case(needle))
            };
            return starts.map(|start| start..start + needle.len()).find(matches);
        }
        if text.is_ascii() {
            return None;
        }
        text.char_indices().find_map(|(start, _)| {
            let mut rest = text[start..].chars();
            self.0
                .chars()
                .all(|wanted| rest.next().map(lower) == Some(wanted))
                .then(|| start..text.len() - rest.as_str().len())
        })
    }
}

fn lower(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_repeats_in_a_row_fold() {
        let mut log = Log::default();
        for (turn, text) in (1..).zip(["miss", "miss", "miss", "hit", "miss"]) {
            log.push(Message {
                step: turn,
                turn,
                depth: 1,
                kind: Kind::Combat,
                text: text.into(),
                gist: Gist::default(),
            });
        }
        let folded: Vec<_> = log.entries().iter().map(|it| (it.message.turn, &*it.message.text, it.count)).collect();
        assert_eq!(folded, [(3, "miss", 3), (4, "hit", 1), (5, "miss", 1)]);
    }

    #[test]
    fn search_ignores_case_in_any_script() {
        let find = |needle, text: &'static str| Needle::new(needle).unwrap().find(text).map(|range| &text[range]);
        assert_eq!(find("ORC", "The big Orc hits."), Some("Orc"));
        assert_eq!(find("жук", "Welcome, ЖУК."), Some("ЖУК"));
        assert_eq!(find("orcs", "The orc"), None);
    }
}
