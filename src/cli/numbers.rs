//! Writes the numbers of a report.

pub use crate::text::with_commas;

/// Writes a count with its noun, as in "1 game" and "1,000 games".
pub fn count_of(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_commas(count))
}

/// Writes a share, as in "12.5%".
pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// Writes an interval between two shares of 1, as in "10.2 to 14.9%".
pub fn percent_interval(low: f64, high: f64) -> String {
    format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high)
}
