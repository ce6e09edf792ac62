//! Reads the review of a death: the verdict, the findings and the moment that is shown.

use super::reading::{Focus, Reading};
use super::words::with_full_stop;
use crate::screen::DeathReview;

pub fn reading(review: &DeathReview) -> Reading {
    let mut reading = Reading::titled(&review.headline);
    // The findings are read one at a time, as the player comes to them.
    if let Some(finding) = review.findings.get(review.chosen) {
        let number = review.chosen + 1;
        let count = review.findings.len();
        let line = format!("Finding {number} of {count}. {finding}");
        reading.body.push(line);
    }
    reading.body.extend(review.sequel.map(with_full_stop));
    reading.focus = Some(Focus {
        text: review.dashboard.status.text.clone(),
        ..Focus::default()
    });
    reading
}
