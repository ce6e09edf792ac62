//! Reads the review of a death: the verdict, the findings and the moment that is shown.

use super::past;
use super::reading::{Focus, Reading};
use super::words::with_full_stop;
use crate::screen::DeathReview;
use crate::text::capitalized;

pub fn reading(review: &DeathReview) -> Reading {
    let mut reading = Reading::titled(&capitalized(&review.headline));
    // The findings are read one at a time, as the player comes to them. The headline counts them.
    let finding = review.findings.get(review.chosen).copied();
    reading.body.extend(finding.map(with_full_stop));
    reading.body.extend(review.sequel.map(with_full_stop));
    reading.focus = Some(Focus {
        text: review.dashboard.status.text.clone(),
        detail: past::situation(&review.dashboard).join(" "),
        is_in_body: false,
    });
    reading
}
