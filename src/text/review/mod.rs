//! Reviews a finished run, in the sections below the score on the
//! end screen and in the summary file.

mod figures;
mod hero;
mod section;

pub use section::Section;

use super::{Entry, Log};
use crate::game::{Outcome, View};
use section::ReviewRow;

/// How many of the log's last lines the review shows.
const LAST_LINES: usize = 6;

/// Makes the sections of the review. Those with nothing to say are left out.
pub fn review(view: View, log: &Log) -> Vec<Section> {
    let mut last_turns = Section::new("The last turns", last_lines(log));
    let mut unused = Section::new("Left unused", hero::unused_means(view));
    if let Some(Outcome::Died(_)) = view.outcome() {
        last_turns.explains_a_death = true;
        unused.explains_a_death = true;
    }

    let mut sections = vec![
        last_turns,
        unused,
        Section::new("Damage taken", figures::damage_by_source(view, log)),
        Section::new("The build", hero::build(view)),
        Section::new("The pack", hero::pack(view)),
        Section::new("Floors", figures::floor_table(view, log)),
    ];
    sections.retain(|section| !section.rows.is_empty());
    sections
}

/// Quotes the end of the log, without the misses. The very last line is left out too, because it
/// is the ending, which is shown above the review.
fn last_lines(log: &Log) -> Vec<ReviewRow> {
    let newest_first = log.entries().iter().rev().skip(1);
    let mut rows: Vec<ReviewRow> = newest_first
        .filter(|entry| !entry.message.gist.is_miss)
        .take(LAST_LINES)
        .map(quote)
        .collect();
    rows.reverse();
    rows
}

fn quote(entry: &Entry) -> ReviewRow {
    let text = entry.text() + &entry.aside();
    ReviewRow::new(entry.message.turn, text).styled_as(entry.message.kind)
}
