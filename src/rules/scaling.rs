//! How many monsters a floor has, how strong they are and how rich its stashes are, once its depth
//! and its region have had their say.

use super::{Region, Rules, gain_at_depth, percent_of, round_down};
use crate::rng::Rng;

impl Rules {
    /// Returns how many monsters a new floor has, besides its guardian and those of its vaults.
    pub fn monster_count(&self, depth: u32) -> usize {
        let floors_below_first = f64::from(depth.saturating_sub(1));
        let count = self.spawn.count + self.spawn.count_per_depth * floors_below_first;
        let percent = self.with_region_percent(100, depth, |region| region.count_percent);
        round_down(count * (f64::from(percent) / 100.0)) as usize
    }

    /// Returns the hit points, at this depth, of a monster whose dice gave `roll`.
    pub fn monster_hp(&self, roll: i32, depth: u32) -> i32 {
        let hp = roll + gain_at_depth(self.spawn.hp_per_depth, depth);
        let percent =
            self.with_region_percent(self.spawn.hp_percent, depth, |region| region.hp_percent);
        percent_of(hp, percent).max(1)
    }

    /// Returns the damage, at this depth, of a hit whose dice gave `roll`. A harmless touch stays harmless.
    pub fn monster_damage(&self, roll: i32, depth: u32) -> i32 {
        if roll == 0 {
            return 0;
        }
        let damage = roll + gain_at_depth(self.spawn.damage_per_depth, depth);
        percent_of(damage, self.monster_damage_percent(depth))
    }

    /// Returns the percent of their usual damage that monsters' hits and abilities do at this depth.
    pub fn monster_damage_percent(&self, depth: u32) -> u32 {
        self.with_region_percent(self.spawn.damage_percent, depth, |region| {
            region.damage_percent
        })
    }

    /// Rolls the gold in one stash at this depth, for a hero of this `level`.
    pub fn roll_stash(&self, depth: u32, level: i32, rng: &mut Rng) -> u64 {
        let percent =
            self.with_region_percent(self.gold.percent, depth, |region| region.gold_percent);
        self.gold.roll(depth, level, percent, rng)
    }

    /// Multiplies `percent` by one of the percents of the region at `depth`, if there is a region.
    fn with_region_percent(
        &self,
        percent: u32,
        depth: u32,
        of_region: impl Fn(&Region) -> u32,
    ) -> u32 {
        match self.region_at(depth) {
            Some(floor_region) => percent_of(percent as i32, of_region(floor_region.region)) as u32,
            None => percent,
        }
    }
}
