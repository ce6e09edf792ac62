//! Seeded randomness that is the same on every platform and in every version.

mod dice;
mod seed;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

pub use dice::Dice;
pub use seed::Seed;

/// Each use has its own stream, so that how the hero plays never changes a floor.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Floor {
        depth: u32,
        visit: u32,
    },
    Appearances,
    Play,
    /// What the seed settles for the whole run about one thing, known by the hash of its name.
    Fate(u64),
}

/// Only raw bits come from `rand`, whose ways of sampling may change between versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn stream(seed: &Seed, stream: Stream) -> Self {
        let label = match stream {
            Stream::Floor { depth, visit } => u64::from(visit) << 32 | u64::from(depth) << 2,
            Stream::Appearances => 1,
            Stream::Play => 2,
            Stream::Fate(subject) => subject << 2 | 3,
        };
        Self::new(Self::new(seed.number()).0.next_u64() ^ label)
    }

    /// From 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_wide(bound as u64) as usize
    }

    fn below_wide(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Both ends included. An empty range gives `low`.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as usize) as i32
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        chance >= 100 || (chance > 0 && self.below(100) < chance as usize)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// Removes and returns one of `choices`.
    pub fn take<T>(&mut self, choices: &mut Vec<T>) -> Option<T> {
        (!choices.is_empty()).then(|| choices.swap_remove(self.below(choices.len())))
    }

    /// `None` if no choice has any weight.
    pub fn weighted<T>(
        &mut self,
        mut choices: impl Iterator<Item = (T, u32)> + Clone,
    ) -> Option<T> {
        let total = choices.clone().map(|(_, weight)| u64::from(weight)).sum();
        let roll = self.below_wide(total);
        let mut passed = 0;
        choices.find_map(|(choice, weight)| {
            passed += u64::from(weight);
            (roll < passed).then_some(choice)
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// FNV-1a: unlike the standard library's hash, it never changes.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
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
    fn weights_are_followed_and_zero_is_never() {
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
