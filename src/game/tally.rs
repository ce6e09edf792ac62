//! Statistics of a run, for its end screen and its score.

use std::collections::{BTreeMap, BTreeSet};

use super::event::Cause;
use crate::rules::Id;
use crate::world::Hero;

/// Past this many samples, neighbours are merged, so that a long run takes no more room than a
/// short one.
const MAX_SAMPLES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// How many monsters of each kind the hero has killed.
    pub kills: BTreeMap<Id, u32>,
    /// Kills of unknown kind. Only version 1.0 counted any this way.
    pub unseen_kills: u32,
    pub gold_found: u64,
    /// The deepest floor reached.
    pub deepest: u32,
    /// The history of the run, with one sample for each `turns_per_sample` turns.
    pub samples: Vec<HistorySample>,
    pub turns_per_sample: u64,
    /// How many guardians have been killed.
    pub guardians: u32,
    /// Their kinds, whoever killed them. Versions before 1.2 did not note these.
    pub guardians_killed: BTreeSet<Id>,
    /// The damage of the hero's wounds, by what the log blames them on.
    pub damage_taken: BTreeMap<Cause, u64>,
    /// The figures of each floor, by depth.
    pub floors: BTreeMap<u32, FloorTally>,
    /// The kinds of monster that the hero has seen.
    pub met: BTreeSet<Id>,
    /// The turn on which the hero took the prize.
    pub prize_turn: Option<u64>,
    /// The closest call with the prize in hand. Those of `floors` are from before.
    pub closest_with_prize: Option<CloseCall>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloorTally {
    pub turns: u64,
    pub kills: u32,
    pub gold: u64,
    pub damage_taken: u64,
    pub floor_type: Option<Id>,
    /// The wound that left the hero with the smallest share of HP here, but alive.
    pub closest_call: Option<CloseCall>,
}

/// What a wound left of the hero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloseCall {
    pub hp: i32,
    pub max_hp: i32,
    pub cause: Cause,
    pub depth: u32,
}

impl CloseCall {
    pub fn is_closer_than(self, other: Self) -> bool {
        // This compares the two fractions `hp / max_hp` without dividing.
        i64::from(self.hp) * i64::from(other.max_hp) < i64::from(other.hp) * i64::from(self.max_hp)
    }
}

/// How the hero stood during a few turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HistorySample {
    /// The lowest HP in those turns, so that close calls show in the chart.
    pub hp: i32,
    pub gold: u64,
    pub depth: u32,
}

impl HistorySample {
    fn of(hero: &Hero, depth: u32) -> Self {
        Self {
            hp: hero.body.hp,
            gold: hero.gold,
            depth,
        }
    }

    /// Merges this sample with the one after it.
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
            samples: vec![HistorySample::of(hero, depth)],
            turns_per_sample: 1,
            ..Self::default()
        }
    }

    pub(super) fn floor_mut(&mut self, depth: u32) -> &mut FloorTally {
        self.floors.entry(depth).or_default()
    }

    pub(super) fn count_kill(&mut self, kind: Id, depth: u32) {
        *self.kills.entry(kind).or_default() += 1;
        self.floor_mut(depth).kills += 1;
    }

    pub(super) fn count_gold(&mut self, amount: u64, depth: u32) {
        self.gold_found = self.gold_found.saturating_add(amount);
        self.floor_mut(depth).gold += amount;
    }

    pub(super) fn count_damage(&mut self, cause: Cause, damage: i32, depth: u32) {
        if damage > 0 {
            *self.damage_taken.entry(cause).or_default() += damage as u64;
            self.floor_mut(depth).damage_taken += damage as u64;
        }
    }

    pub(super) fn note_close_call(&mut self, call: CloseCall) {
        let closest = if self.prize_turn.is_some() {
            &mut self.closest_with_prize
        } else {
            &mut self.floor_mut(call.depth).closest_call
        };
        if call.hp > 0 && closest.is_none_or(|closest| call.is_closer_than(closest)) {
            *closest = Some(call);
        }
    }

    /// Adds the hero's present state to the history.
    pub(super) fn record_sample(&mut self, turn: u64, hero: &Hero, depth: u32) {
        while (turn / self.turns_per_sample) as usize >= MAX_SAMPLES {
            self.halve_samples();
        }
        let now = HistorySample::of(hero, depth);
        let index = (turn / self.turns_per_sample) as usize;
        self.samples.resize(index + 1, now);
        self.samples[index] = self.samples[index].followed_by(now);
    }

    fn halve_samples(&mut self) {
        // An odd sample at the end is merged with itself.
        let merge = |pair: &[HistorySample]| pair[0].followed_by(pair[pair.len() - 1]);
        self.samples = self.samples.chunks(2).map(merge).collect();
        self.turns_per_sample *= 2;
    }
}
