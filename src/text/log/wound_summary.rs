//! Tells all the wounds of a busy turn in one short sentence, for where their own do not fit.

use std::cmp::Reverse;

use super::{LogEntry, Message, MessageKind};
use crate::text::{Amount, MessageFacts};

/// The damage that one source has done to the hero.
struct Share<'a> {
    source: &'a str,
    damage: u64,
    /// A repeated line may go back to earlier turns, so it keeps its count and is not added up.
    count: u32,
}

impl<'a> Share<'a> {
    fn of(entry: &'a LogEntry) -> Option<Self> {
        let facts = &entry.message.facts;
        let Some(Amount::DamageTaken(damage @ 1..)) = facts.amount else {
            return None;
        };
        Some(Self {
            source: facts.through.as_deref().or(facts.source.as_deref())?,
            damage,
            count: entry.count,
        })
    }

    fn text(&self) -> String {
        let text = format!("{} {}", self.source, self.damage);
        match self.count {
            1 => text,
            count => format!("{text} ×{count}"),
        }
    }
}

/// Replaces the hero's wounds with "Damage to you: hellhound 44, imp 13.", where the last one was.
pub fn with_wounds_summed(news: &[&LogEntry]) -> Vec<LogEntry> {
    let last_wound = news.iter().rposition(|entry| Share::of(entry).is_some());
    let mut entries = Vec::new();
    for (index, &entry) in news.iter().enumerate() {
        if Some(index) == last_wound {
            let message = Message {
                kind: MessageKind::Wound,
                text: summary(news).into(),
                facts: MessageFacts::default(),
                ..entry.message
            };
            entries.push(LogEntry { message, count: 1 });
        } else if Share::of(entry).is_none() {
            entries.push(entry.clone());
        }
    }
    entries
}

fn summary(news: &[&LogEntry]) -> String {
    let mut shares: Vec<Share> = Vec::new();
    for share in news.iter().filter_map(|entry| Share::of(entry)) {
        let same_source = shares
            .iter_mut()
            .find(|other| other.source == share.source && other.count == 1);
        match same_source {
            Some(other) if share.count == 1 => other.damage += share.damage,
            _ => shares.push(share),
        }
    }
    shares.sort_by_key(|share| Reverse(share.damage));
    let texts: Vec<String> = shares.iter().map(Share::text).collect();
    format!("Damage to you: {}.", texts.join(", "))
}
