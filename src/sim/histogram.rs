//! A distribution whose size does not grow with the number of values.

use std::collections::BTreeMap;

/// Values that agree in their first three digits share a bucket.
const EXACT_BELOW: u64 = 1000;

/// Each bucket has the count and the sum of its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram(BTreeMap<u64, (u64, u128)>);

impl Histogram {
    pub fn add(&mut self, value: u64) {
        let unit = (value / EXACT_BELOW)
            .checked_ilog10()
            .map_or(1, |digits| 10_u64.pow(digits + 1));
        let (count, sum) = self.0.entry(value / unit * unit).or_default();
        *count += 1;
        *sum += u128::from(value);
    }

    pub fn mean(&self) -> f64 {
        self.0.values().map(|&(_, sum)| sum).sum::<u128>() as f64 / self.count().max(1) as f64
    }

    /// The value that `percent` of all values do not exceed, right to within one part in 100.
    pub fn percentile(&self, percent: u64) -> u64 {
        let rank = (self.count() * percent).div_ceil(100);
        let mut passed = 0;
        let reached = self.values().find(|&(_, count)| {
            passed += count;
            passed >= rank
        });
        reached.map_or(0, |(value, _)| value)
    }

    /// Each bucket's average with its count, smallest first.
    pub fn values(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0
            .values()
            .map(|&(count, sum)| ((sum / u128::from(count)) as u64, count))
    }

    fn count(&self) -> u64 {
        self.0.values().map(|&(count, _)| count).sum()
    }
}
