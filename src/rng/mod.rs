//! Seeded randomness that is the same on every platform and in every version.

mod dice;
mod seed;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

pub use dice::{Dice, DiceError};
pub use seed::Seed;

/// A purpose for random numbers. Each has its own sequence, so that how the hero plays never
/// changes a floor.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// Generates one floor.
    Floor { depth: u32, visit: u32 },
    /// Decides how unidentified items look.
    Appearances,
    /// Decides everything that happens during play.
    Play,
    /// Decides one thing for the whole run, such as which floor has a unique monster. The number
    /// tells such things apart.
    PerRun(u64),
}

/// A random number generator. It takes only raw bits from `rand`, whose ways of sampling may change
/// between versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns the generator that a run with this `seed` uses for one purpose.
    pub fn stream(seed: &Seed, stream: Stream) -> Self {
        // The two lowest bits say which kind of stream it is, and the others hold its numbers.
        let stream_bits = match stream {
            Stream::Floor { depth, visit } => (u64::from(visit) << 32) | (u64::from(depth) << 2),
            Stream::Appearances => 1,
            Stream::Play => 2,
            Stream::PerRun(subject) => (subject << 2) | 3,
        };
        // Without scrambling, neighbouring seeds would share streams.
        let scrambled_seed = Self::new(seed.number()).0.next_u64();
        Self::new(scrambled_seed ^ stream_bits)
    }

    /// Returns a number from 0 up to, but not including, `bound`. A bound of 0 gives 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    /// Treats 64 random bits as a fraction from 0 to 1, and multiplies `bound` by it.
    fn below_u64(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Returns a number from `low` to `high`, both included. An empty range gives `low`.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as usize) as i32
    }

    /// Returns true `chance` times in 100. It draws no number if the result is certain.
    pub fn percent(&mut self, chance: u32) -> bool {
        chance >= 100 || (chance > 0 && self.below(100) < chance as usize)
    }

    /// Returns one of `choices`, or `None` if there are none. It draws a number either way.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// Removes one of `choices` and returns it. This changes the order of the others.
    pub fn take<T>(&mut self, choices: &mut Vec<T>) -> Option<T> {
        if choices.is_empty() {
            return None;
        }
        let index = self.below(choices.len());
        Some(choices.swap_remove(index))
    }

    /// Picks among `(choice, weight)` pairs, with chances in proportion to the weights. Returns
    /// `None` if no choice has any weight.
    pub fn weighted<T>(&mut self, choices: impl Iterator<Item = (T, u32)> + Clone) -> Option<T> {
        let total = choices.clone().map(|(_, weight)| u64::from(weight)).sum();
        let roll = self.below_u64(total);

        let mut weight_so_far = 0;
        for (choice, weight) in choices {
            weight_so_far += u64::from(weight);
            if roll < weight_so_far {
                return Some(choice);
            }
        }
        None
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Hashes `bytes` with FNV-1a. Unlike the standard library's hash, its result never changes.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;

    let mut hash = OFFSET_BASIS;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_give_the_rolls_they_always_gave() {
        let rolls = |seed: &str, stream| {
            let mut rng = Rng::stream(&seed.parse().unwrap(), stream);
            [(); 4].map(|()| rng.below(1000))
        };
        let floor = Stream::Floor { depth: 3, visit: 0 };
        assert_eq!(rolls("7", Stream::Play), [432, 617, 661, 87]);
        assert_eq!(rolls("7", floor), [487, 206, 409, 763]);
        assert_eq!(rolls("moria", floor), [175, 748, 165, 760]);
    }

    #[test]
    fn choices_follow_their_weights_and_a_weight_of_zero_is_never_chosen() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 3];
        for _ in 0..4000 {
            counts[rng.weighted([(0, 0), (1, 1), (2, 3)].into_iter()).unwrap()] += 1;
        }
        assert_eq!(counts[0], 0);
        assert!((900..1100).contains(&counts[1]), "{counts:?}");
        assert_eq!(rng.weighted([((), 0)].into_iter()), None);
    }
}
