//! A histogram whose size does not grow with the number of values in it.

use std::collections::BTreeMap;

/// Each value below this has a bucket of its own. Larger values share a bucket if they agree in
/// their first three digits.
const EXACT_BELOW: u64 = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram {
    /// The buckets, by the lowest value that each could hold.
    buckets: BTreeMap<u64, Bucket>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bucket {
    count: u64,
    sum: u128,
}

impl Histogram {
    pub fn add(&mut self, value: u64) {
        let mut bucket_width = 1;
        while value / bucket_width >= EXACT_BELOW {
            bucket_width *= 10;
        }
        let bucket = self
            .buckets
            .entry(value - value % bucket_width)
            .or_default();
        bucket.count += 1;
        bucket.sum += u128::from(value);
    }

    pub fn mean(&self) -> f64 {
        let sum: u128 = self.buckets.values().map(|bucket| bucket.sum).sum();
        sum as f64 / self.count().max(1) as f64
    }

    /// Returns the value that `percent` of all values do not exceed. It is right to within 1%.
    pub fn percentile(&self, percent: u64) -> u64 {
        let rank = (self.count() * percent).div_ceil(100);
        let mut count_so_far = 0;
        for (value, count) in self.values() {
            count_so_far += count;
            if count_so_far >= rank {
                return value;
            }
        }
        0
    }

    /// Returns the middle value, or `None` if there are no values.
    pub fn median(&self) -> Option<u64> {
        if self.buckets.is_empty() {
            None
        } else {
            Some(self.percentile(50))
        }
    }

    /// Returns each bucket's average value and its count, from the smallest value up.
    pub fn values(&self) -> impl Iterator<Item = (u64, u64)> {
        self.buckets.values().map(|bucket| {
            let average = bucket.sum / u128::from(bucket.count);
            (average as u64, bucket.count)
        })
    }

    fn count(&self) -> u64 {
        self.buckets.values().map(|bucket| bucket.count).sum()
    }
}
