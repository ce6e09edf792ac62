//! Statistics of a run, kept from what is true, whatever the hero made of it.

use std::collections::{BTreeMap, BTreeSet};

use super::Cause;
use crate::rules::Id;
use crate::world::Hero;

/// With more samples than this, neighbours are merged, so a long run costs no more than a short one.
const MAX_SAMPLES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// The hero's own.
    pub kills: BTreeMap<Id, u32>,
    /// Only in a run begun with the first release, which did not count their kinds.
    pub unseen_kills: u32,
    pub gold_found: u64,
    pub deepest: u32,
    /// One for each `turns_per_sample` turns.
    pub samples: Vec<Sample>,
    pub turns_per_sample: u64,
    pub guardians: u32,
    pub damage_taken: BTreeMap<Cause, u64>,
    pub floors: BTreeMap<u32, FloorTally>,
    /// The kinds of monster that the hero has seen.
    pub met: BTreeSet<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloorTally {
    pub turns: u64,
    pub kills: u32,
    pub gold: u64,
    pub damage_taken: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The lowest in its stretch of turns, so that close calls show.
    pub hp: i32,
    pub gold: u64,
    pub depth: u32,
}

impl Sample {
    fn of(hero: &Hero, depth: u32) -> Self {
        Self {
            hp: hero.body.hp,
            gold: hero.gold,
            depth,
        }
    }

    pub fn followed_by(self, next: Self) -> Self {
        Self {
            hp: self.hp.min(next.hp),
            ..next
        }
    }
}

impl Tally {
    pub(super) fn new(hero: &Hero, depth: u32) -> Self {
        Self {
            deepest: depth,
            samples: vec![Sample::of(hero, depth)],
            turns_per_sample: 1,
            ..Self::default()
        }
    }

    pub(super) fn floor(&mut self, depth: u32) -> &mut FloorTally {
        self.floors.entry(depth).or_default()
    }

    pub(super) fn count_kill(&mut self, kind: Id, depth: u32) {
        *self.kills.entry(kind).or_default() += 1;
        self.floor(depth).kills += 1;
    }

    pub(super) fn count_gold(&mut self, amount: u64, depth: u32) {
        self.gold_found = self.gold_found.saturating_add(amount);
        self.floor(depth).gold += amount;
    }

    pub(super) fn count_damage(&mut self, cause: Cause, damage: i32, depth: u32) {
        if damage > 0 {
            *self.damage_taken.entry(cause).or_default() += damage as u64;
            self.floor(depth).damage_taken += damage as u64;
        }
    }

    pub(super) fn sample(&mut self, turn: u64, hero: &Hero, depth: u32) {
        while (turn / self.turns_per_sample) as usize >= MAX_SAMPLES {
            self.samples = self
                .samples
                .chunks(2)
                .map(|pair| pair[0].followed_by(pair[pair.len() - 1]))
                .collect();
            self.turns_per_sample *= 2;
        }
        let now = Sample::of(hero, depth);
        let index = (turn / self.turns_per_sample) as usize;
        self.samples.resize(index + 1, now);
        self.samples[index] = self.samples[index].followed_by(now);
    }
}
