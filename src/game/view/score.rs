//! The score of a run.

use super::View;
use crate::game::event::Outcome;

impl View<'_> {
    /// Adds up gold and the points for progress. Under rules that count the gold in hand, a winner
    /// also gets the worth of the pack.
    pub fn score(self) -> u64 {
        let progress = self.points_for_progress();
        if self.rules().score.gold_found {
            return self.tally().gold_found.saturating_add(progress);
        }
        let score = self.game.hero.gold.saturating_add(progress);
        if self.outcome() == Some(Outcome::Won) {
            score.saturating_add(self.worth_of_pack())
        } else {
            score
        }
    }

    fn points_for_progress(self) -> u64 {
        let rules = self.rules();
        let tally = self.tally();
        // The first floor earns nothing.
        let mut points = u64::from(rules.score.per_floor) * u64::from(tally.deepest - 1);
        points += u64::from(rules.score.per_guardian) * u64::from(tally.guardians);
        if self.game.hero.has_prize {
            points += u64::from(rules.score.prize_taken);
        }
        if self.outcome() == Some(Outcome::Won) {
            points += u64::from(rules.prize.worth);
        }
        points
    }

    /// Items of a kind that the hero never identified count for less.
    fn worth_of_pack(self) -> u64 {
        let rules = self.rules();
        let mut total: u64 = 0;
        for (_, item) in self.game.hero.pack.iter() {
            let percent = if self.game.knowledge.knows(item.kind, rules) {
                100
            } else {
                rules.loot.unknown_worth_percent
            };
            let worth = item.worth(rules).saturating_mul(percent.into()) / 100;
            total = total.saturating_add(worth);
        }
        total
    }
}
