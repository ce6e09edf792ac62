//! Finds the messages of the log that have not been spoken yet.

use crate::screen::LogTail;
use crate::text::{Amount, LogEntry, Message, MessageKind};

/// A message, and how often it has come since it was last spoken.
pub struct NewsItem<'a> {
    pub message: &'a Message,
    times: u32,
}

impl NewsItem<'_> {
    /// Gives the message without who caused a fire or a gas, which is the same on every turn.
    pub fn text(&self) -> String {
        let mut text = self.message.told_times(self.times);
        if let Some(culprit) = &self.message.facts.caused_by {
            for article in ["the ", ""] {
                text = text.replace(&format!(", caused by {article}{culprit}"), "");
            }
        }
        text
    }

    /// Whether it only says that something has come into view.
    pub fn is_sighting(&self) -> bool {
        let message = self.message;
        message.facts.is_sighting || message.text.starts_with("You see stairs down.")
    }

    pub fn is_miss_of_hero(&self) -> bool {
        let text = &self.message.text;
        self.message.facts.is_miss && (text.ends_with(" misses.") || text.ends_with(" misses you."))
    }

    pub fn is_healing(&self) -> bool {
        matches!(self.message.facts.amount, Some(Amount::Healed(_)))
    }

    fn gold_found(&self) -> Option<u64> {
        match self.message.facts.amount {
            Some(Amount::GoldFound(gold)) => Some(gold.saturating_mul(self.times.into())),
            _ => None,
        }
    }
}

/// Takes the finds of gold out of `news`, and tells their sum.
pub fn take_gold(news: &mut Vec<NewsItem>) -> Option<String> {
    let finds = news.iter().filter_map(NewsItem::gold_found);
    let sum = finds.reduce(u64::saturating_add)?;
    news.retain(|item| item.gold_found().is_none());
    Some(format!("You find {sum} gold."))
}

/// The last entry that has been spoken.
pub struct Bookmark {
    index: usize,
    entry: LogEntry,
}

impl Bookmark {
    pub fn at_end(tail: LogTail) -> Option<Self> {
        let entries = tail.log.entries();
        Some(Self {
            entry: entries.last()?.clone(),
            index: entries.len() - 1,
        })
    }

    /// Whether `tail` is still of the log that it was set in, and not of another run.
    pub fn is_in(&self, tail: LogTail) -> bool {
        tail.log.entries().get(self.index).is_some_and(|now| {
            let was_repeated =
                now.count > self.entry.count && now.message.text == self.entry.message.text;
            *now == self.entry || was_repeated
        })
    }
}

/// Returns what is worth telling of the messages after `bookmark`, or without one of the last action.
///
/// Of the actions before the last, which the autopilot or a macro took, that is only what was
/// grave, and what was gained or lost.
pub fn since<'a>(bookmark: Option<&Bookmark>, tail: LogTail<'a>) -> Vec<NewsItem<'a>> {
    let entries = tail.log.entries();
    let first = match bookmark {
        Some(bookmark) => bookmark.index,
        None => entries.partition_point(|entry| entry.message.step < tail.news_from),
    };

    let mut news = Vec::new();
    for (index, entry) in entries.iter().enumerate().skip(first) {
        let message = &entry.message;
        let times = match bookmark {
            Some(bookmark) if index == first => entry.count - bookmark.entry.count,
            Some(_) => entry.count,
            // The earlier repeats may be of any age.
            None => 1,
        };
        let is_lasting = !matches!(
            message.kind,
            MessageKind::Info | MessageKind::Combat | MessageKind::Note
        );
        let is_of_last_action = message.step >= tail.news_from;
        if times > 0 && (is_of_last_action || is_lasting) && !tail.rules.hides(message, tail.log) {
            news.push(NewsItem { message, times });
        }
    }
    news
}
