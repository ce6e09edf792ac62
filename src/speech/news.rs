//! Finds the messages of the log that have not been spoken yet.

use crate::screen::LogTail;
use crate::text::{LogEntry, Message, MessageKind};

/// A message, and how often it has come since it was last spoken.
pub struct NewsItem<'a> {
    pub message: &'a Message,
    times: u32,
}

impl NewsItem<'_> {
    pub fn text(&self) -> String {
        self.message.told_times(self.times)
    }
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
/// Of the actions before the last, which the autopilot or a macro took, that is only what was grave.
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
        let is_grave = matches!(
            message.kind,
            MessageKind::Wound | MessageKind::Danger | MessageKind::Kill | MessageKind::Floor
        );
        let is_of_last_action = message.step >= tail.news_from;
        if times > 0 && (is_of_last_action || is_grave) && !tail.rules.hides(message, tail.log) {
            news.push(NewsItem { message, times });
        }
    }
    news
}
