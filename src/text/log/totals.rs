//! Adds up the gold, damage and healing in lines of the log.

use std::fmt;

use super::LogEntry;
use crate::text::{Amount, counted};

/// The sums over some entries of the log, repeats included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LogTotals {
    pub lines: usize,
    pub gold_found: u64,
    pub gold_lost: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
    pub healed: u64,
}

impl LogTotals {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a LogEntry>) -> Self {
        let mut totals = Self::default();
        for entry in entries {
            totals.add(entry);
        }
        totals
    }

    pub fn add(&mut self, entry: &LogEntry) {
        self.lines += 1;
        let Some(amount) = entry.message.facts.amount else {
            return;
        };
        let total = match amount {
            Amount::GoldFound(_) => &mut self.gold_found,
            Amount::GoldLost(_) => &mut self.gold_lost,
            Amount::DamageDealt(_) => &mut self.damage_dealt,
            Amount::DamageTaken(_) => &mut self.damage_taken,
            Amount::Healed(_) => &mut self.healed,
        };
        let with_repeats = amount.number().saturating_mul(entry.count.into());
        *total = total.saturating_add(with_repeats);
    }
}

/// Lists the sums that are not zero: "3 lines, 8 damage dealt".
impl fmt::Display for LogTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.lines, "line"))?;
        for (sum, label) in [
            (self.gold_found, "gold found"),
            (self.gold_lost, "gold spent or lost"),
            (self.damage_dealt, "damage dealt"),
            (self.damage_taken, "damage taken"),
            (self.healed, "HP healed"),
        ] {
            if sum > 0 {
                write!(f, ", {sum} {label}")?;
            }
        }
        Ok(())
    }
}
