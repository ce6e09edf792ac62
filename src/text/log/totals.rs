use std::fmt;

use super::Entry;
use crate::text::{Amount, counted};

/// What some lines of the log add up to, with their repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub lines: usize,
    pub gold_found: u64,
    pub gold_lost: u64,
    pub dealt: u64,
    pub taken: u64,
    pub healed: u64,
}

impl Totals {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut totals = Self::default();
        entries.into_iter().for_each(|entry| totals.add(entry));
        totals
    }

    pub fn add(&mut self, entry: &Entry) {
        self.lines += 1;
        let Some(amount) = entry.message.gist.amount else {
            return;
        };
        let total = match amount {
            Amount::Found(_) => &mut self.gold_found,
            Amount::Lost(_) => &mut self.gold_lost,
            Amount::Dealt(_) => &mut self.dealt,
            Amount::Taken(_) => &mut self.taken,
            Amount::Healed(_) => &mut self.healed,
        };
        *total = total.saturating_add(amount.number().saturating_mul(entry.count.into()));
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.lines, "line"))?;
        let sums = [
            (self.gold_found, "gold found"),
            (self.gold_lost, "gold spent or lost"),
            (self.dealt, "damage dealt"),
            (self.taken, "damage taken"),
            (self.healed, "HP healed"),
        ];
        sums.iter()
            .filter(|(sum, _)| *sum > 0)
            .try_for_each(|(sum, what)| write!(f, ", {sum} {what}"))
    }
}
