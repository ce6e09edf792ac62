//! Going from floor to floor.

use std::sync::Arc;

use super::{Cost, Event, FREE, Game, Outcome, Refusal};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::mapgen;
use crate::rules::{Ascend, Condition, Win};
use crate::world::{Level, Loot, Tile};

impl Game {
    pub(super) fn descend(&mut self) -> Result<Cost, Refusal> {
        self.check_stairs(Tile::StairsDown, Refusal::NoStairsDown)?;
        self.go_to_floor(self.level.depth + 1);
        Ok(FREE)
    }

    pub(super) fn ascend(&mut self) -> Result<Cost, Refusal> {
        self.check_stairs(Tile::StairsUp, Refusal::NoStairsUp)?;
        self.way_up()?;
        if self.level.depth == 1 {
            self.finish(Outcome::Won);
        } else {
            self.go_to_floor(self.level.depth - 1);
        }
        Ok(FREE)
    }

    /// Whether this floor's up-stairs would let the hero pass.
    pub(super) fn way_up(&self) -> Result<(), Refusal> {
        match self.rules.dungeon.ascend {
            Ascend::Never => Err(Refusal::WayUpSealed),
            _ if self.hero.has_prize => Ok(()),
            Ascend::Always if self.level.depth > 1 => Ok(()),
            // Taking the prize ends the run, so it opens no way.
            _ if self.rules.prize.win == Win::PickUp => Err(Refusal::WayUpSealed),
            Ascend::Always | Ascend::WithPrize => Err(Refusal::NeedsPrize),
        }
    }

    fn check_stairs(&self, stairs: Tile, none_here: Refusal) -> Result<(), Refusal> {
        if self.level.tiles[self.hero.body.pos] != stairs {
            Err(none_here)
        } else if self.hero.body.is(Condition::Levitating) {
            Err(Refusal::Floating)
        } else if self.is_hero_held() {
            Err(Refusal::Held)
        } else {
            Ok(())
        }
    }

    pub(super) fn go_to_floor(&mut self, depth: u32) {
        let from_above = depth >= self.level.depth;
        self.swap_floor(depth);
        self.arrive(if from_above { self.level.entrance } else { self.level.exit }, from_above);
    }

    pub(super) fn land_if_falling(&mut self) {
        if std::mem::take(&mut self.falling) && self.outcome.is_none() {
            self.swap_floor(self.level.depth + 1);
            let spot = self.landing_spot().unwrap_or(self.level.entrance);
            self.arrive(spot, true);
        }
    }

    fn arrive(&mut self, pos: Pos, from_above: bool) {
        self.hero.body.pos = pos;
        self.push_aside(pos);
        self.put_hero(pos);
        self.tell(Event::Arrived { depth: self.level.depth, from_above });
    }

    fn swap_floor(&mut self, depth: u32) {
        self.close_eyes();
        self.paths.invalidate();
        if depth == self.level.depth {
            return;
        }
        let next = self.away.remove(&depth).map_or_else(|| self.make_floor(depth), Arc::unwrap_or_clone);
        let mut left = std::mem::replace(&mut self.level, next);
        if self.rules.dungeon.persistent {
            left.monsters.retain(|monster| monster.body.is_alive());
            self.away.insert(left.depth, Arc::new(left));
        }
    }

    fn make_floor(&mut self, depth: u32) -> Level {
        let visits = self.visits.entry(depth).or_default();
        let mut level = mapgen::floor(&self.rules, &self.setup.seed, depth, *visits);
        *visits += 1;
        level.loot.retain(|placed| !(placed.loot == Loot::Prize && self.hero.has_prize));
        level
    }

    /// Moves a monster that stands on `pos` to the nearest vacant cell.
    fn push_aside(&mut self, pos: Pos) {
        let Some(index) = self.level.monster_at(pos) else { return };
        let reach = |cell: Pos| {
            if self.is_vacant(cell) { Reach::Goal } else { Reach::open_if(self.level.is_open(cell)) }
        };
        match DistanceMap::default().flood(self.level.tiles.bounds(), pos, i32::MAX, reach) {
            Some(cell) => self.level.monsters[index].body.pos = cell,
            None => _ = self.level.monsters.remove(index),
        }
    }

    /// A random bare cell from which the stairs can be reached without finding a secret.
    pub(super) fn landing_spot(&mut self) -> Option<Pos> {
        let mut cells = self.level.distances().reached().to_vec();
        while let Some(pos) = self.rng.take(&mut cells) {
            let bare = self.level.trap_at(pos).is_none() && self.level.loot_at(pos).next().is_none();
            if bare && self.is_vacant(pos) && self.level.tiles[pos] != Tile::Stall {
                return Some(pos);
            }
        }
        None
    }
}
