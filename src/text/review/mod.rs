//! Reviews a finished run, in the sections below the score on the
//! end screen and in the summary file.

mod figures;
mod hero;
mod section;
mod story;

pub use section::ReviewSection;

use super::{Log, LogEntry};
use crate::game::{Outcome, View};
use section::ReviewRow;

/// How many of the log's last lines the review shows.
const LAST_LINES: usize = 6;

/// Makes the sections of the review. Those with nothing to say are left out.
pub fn review(view: View, log: &Log) -> Vec<ReviewSection> {
    let mut last_turns = ReviewSection::new("The last turns", last_lines(log));
    let mut unused = ReviewSection::new("Left unused", hero::unused_means(view));
    if let Some(Outcome::Died(_)) = view.outcome() {
        last_turns.comes_first = true;
        unused.comes_first = true;
    }

    let mut story = ReviewSection::new("The story", story::chapters(view));
    let mut sections = if view.outcome() == Some(Outcome::Won) {
        story.comes_first = true;
        vec![story]
    } else {
        vec![last_turns, unused, story]
    };
    sections.extend([
        ReviewSection::new("Damage taken", figures::damage_by_source(view, log)),
        ReviewSection::new("The build", hero::build(view)),
        ReviewSection::new("The pack", hero::pack(view)),
        ReviewSection::new("Floors", figures::floor_table(view, log)),
    ]);
    sections.retain(|section| !section.rows.is_empty());
    sections
}

/// Quotes the end of the log, without the misses. The very last line is left out too, because it
/// is the ending, which is shown above the review.
fn last_lines(log: &Log) -> Vec<ReviewRow> {
    let newest_first = log.entries().iter().rev().skip(1);
    let mut rows: Vec<ReviewRow> = newest_first
        .filter(|entry| !entry.message.facts.is_miss)
        .take(LAST_LINES)
        .map(quote)
        .collect();
    rows.reverse();
    rows
}

fn quote(entry: &LogEntry) -> ReviewRow {
    let text = entry.text() + &entry.hp_left_suffix();
    let turn = entry.message.turn;
    let in_words = format!("Turn {turn}: {}", entry.in_words());
    ReviewRow::new(turn, text)
        .styled_as(entry.message.kind)
        .spoken_as(in_words)
}
