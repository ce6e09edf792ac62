//! Describes the review of a death.

use super::dashboard::Dashboard;

/// What the review has found, over one moment of the last fight.
pub struct DeathReview<'a> {
    /// The verdict in a few words.
    pub headline: String,
    /// The mistakes, the worst first, or else what went wrong instead. Each is whole sentences.
    pub findings: Vec<&'a str>,
    /// The index of the finding that the player has come to.
    pub chosen: usize,
    /// How the bot went on after the chosen finding's better action.
    pub sequel: Option<&'a str>,
    /// The chance to live through the fight, in order. The last point is the death.
    pub chances: &'a [ChancePoint],
    /// The index of the point that `dashboard` shows, or of the last one before that.
    pub shown: usize,
    /// The moment as it was. Its status line gives the turn, the chance and what was played.
    pub dashboard: Dashboard<'a>,
}

/// One point of the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChancePoint {
    pub step: u64,
    pub turn: u64,
    /// From 0 to 1.
    pub chance: f64,
    /// Whether a finding is about it.
    pub is_marked: bool,
}
