//! Statistics of a run, kept from the same events that the log reads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, Who};
use crate::rules::Id;
use crate::world::Hero;

/// With more samples than this, neighbours are merged, so a long run costs no more than a short one.
const MAX_SAMPLES: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub kills: BTreeMap<Id, u32>,
    pub unseen_kills: u32,
    pub gold_found: u64,
    pub deepest: u32,
    /// One for each `turns_per_sample` turns.
    pub samples: Vec<Sample>,
    turns_per_sample: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// The lowest in its stretch of turns, so that close calls show.
    pub hp: i32,
    pub gold: u64,
    pub depth: u32,
}

impl Sample {
    fn of(hero: &Hero, depth: u32) -> Self {
        Self { hp: hero.body.hp, gold: hero.gold, depth }
    }

    pub fn followed_by(self, next: Self) -> Self {
        Self { hp: self.hp.min(next.hp), ..next }
    }
}

impl Tally {
    pub(super) fn new(hero: &Hero, depth: u32) -> Self {
        let samples = vec![Sample::of(hero, depth)];
        Self { kills: BTreeMap::new(), unseen_kills: 0, gold_found: 0, deepest: depth, samples, turns_per_sample: 1 }
    }

    pub(super) fn count(&mut self, event: &Event) {
        match *event {
            Event::Killed(Who::Monster(kind, _)) => *self.kills.entry(kind).or_default() += 1,
            Event::Killed(_) => self.unseen_kills += 1,
            Event::FoundGold(amount) => self.gold_found = self.gold_found.saturating_add(amount),
            Event::Arrived { depth, .. } => self.deepest = self.deepest.max(depth),
            _ => {}
        }
    }

    pub(super) fn sample(&mut self, turn: u64, hero: &Hero, depth: u32) {
        while (turn / self.turns_per_sample) as usize >= MAX_SAMPLES {
            self.samples = self.samples.chunks(2).map(|pair| pair[0].followed_by(pair[pair.len() - 1])).collect();
            self.turns_per_sample *= 2;
        }
        let (now, index) = (Sample::of(hero, depth), (turn / self.turns_per_sample) as usize);
        self.samples.resize(index + 1, now);
        self.samples[index] = self.samples[index].followed_by(now);
    }
}
