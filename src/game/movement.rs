//! Walking, and what the hero finds underfoot.

use super::effects::Source;
use super::{Actor, Cause, Cost, Event, FREE, Game, ONE_ACTION, Outcome, Refusal};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Win};
use crate::world::{Loot, Placed, Tile};

impl Game {
    pub(super) fn step(&mut self, mut dir: Dir) -> Result<Cost, Refusal> {
        let confused = self.hero.body.is(Condition::Confused);
        if confused && self.rng.percent(self.rules.combat.confused_step_chance) {
            dir = self.random_dir();
        }
        let to = self.hero.body.pos.step(dir);
        if let Some(index) = self.level.monster_at(to) {
            self.hero_attacks(index);
        } else if !self.level.is_open(to) {
            if !confused {
                return Err(Refusal::Wall);
            }
            self.tell(Event::Stumbled);
        } else if self.is_hero_held() {
            self.tell(Event::Struggled);
        } else {
            self.put_hero(to);
            self.collect_loot();
            self.spring_trap();
            if self.at_stall() {
                self.tell(Event::AtStall);
            }
        }
        Ok(ONE_ACTION)
    }

    pub(super) fn random_dir(&mut self) -> Dir {
        Dir::ALL[self.rng.below(Dir::ALL.len())]
    }

    pub(super) fn put_hero(&mut self, pos: Pos) {
        self.hero.body.pos = pos;
        self.level.monsters.iter_mut().for_each(|monster| monster.grip = 0);
        self.update_sight();
    }

    pub(super) fn is_hero_held(&self) -> bool {
        let hero = &self.hero.body;
        let gripping = self.level.monsters.iter().filter(|monster| monster.grip > 0).map(|monster| &monster.body);
        hero.is(Condition::Held) || gripping.into_iter().any(|body| body.is_alive() && body.pos.distance(hero.pos) == 1)
    }

    /// Open ground with nobody on it.
    pub(super) fn is_vacant(&self, pos: Pos) -> bool {
        self.level.is_open(pos) && pos != self.hero.body.pos && self.level.monster_at(pos).is_none()
    }

    pub(super) fn at_stall(&self) -> bool {
        self.level.tiles[self.hero.body.pos] == Tile::Stall
    }

    pub(super) fn pick_up(&mut self) -> Result<Cost, Refusal> {
        let here: Vec<&Placed> = self.level.loot_at(self.hero.body.pos).collect();
        if here.is_empty() {
            return Err(Refusal::NothingHere);
        } else if self.hero.body.is(Condition::Levitating) {
            return Err(Refusal::Floating);
        } else if !here.iter().any(|placed| self.fits(&placed.loot)) {
            return Err(Refusal::PackFull);
        }
        self.collect_loot();
        Ok(if self.outcome.is_some() { FREE } else { ONE_ACTION })
    }

    pub(super) fn fits(&self, loot: &Loot) -> bool {
        match loot {
            Loot::Item(item) => self.hero.pack.place_for(item, &self.rules).is_some(),
            Loot::Stash | Loot::Coins(_) | Loot::Prize => true,
        }
    }

    pub(super) fn collect_loot(&mut self) {
        let hero = self.hero.body.pos;
        let mut here: Vec<Placed> = self.level.loot.extract_if(.., |placed| placed.pos == hero).collect();
        // The prize can end the run, so it comes last.
        here.sort_by_key(|placed| placed.loot == Loot::Prize);
        for placed in here {
            if !self.collect(placed) {
                self.level.loot.push(placed);
            }
        }
    }

    /// Returns whether the loot is gone from the floor.
    fn collect(&mut self, placed: Placed) -> bool {
        let rules = self.rules();
        match placed.loot {
            loot if self.hero.body.is(Condition::Levitating) => {
                self.tell(Event::FloatedOver(self.loot_view(&loot, placed.pos)));
                return false;
            }
            Loot::Stash => {
                let amount = self.roll_gold(1);
                self.gain_gold(amount);
            }
            Loot::Coins(amount) => self.gain_gold(amount),
            Loot::Prize => self.take_prize(),
            Loot::Item(item) if placed.discarded && rules.items[&item.kind].scares => {
                self.tell(Event::Crumbled(self.item_view(&item)));
                self.learn_kind(item);
            }
            Loot::Item(item) => {
                let slot = self.hero.pack.add(item, &rules);
                let view = self.item_view(&item);
                self.tell(slot.map_or(Event::NoRoomFor(view), |slot| Event::PickedUp(slot, view)));
                return slot.is_some();
            }
        }
        true
    }

    pub(super) fn roll_gold(&mut self, stashes: u32) -> u64 {
        (0..stashes).map(|_| self.rules.gold.roll(self.level.depth, self.hero.level, &mut self.rng)).sum()
    }

    fn gain_gold(&mut self, amount: u64) {
        self.hero.gold = self.hero.gold.saturating_add(amount);
        self.tell(Event::FoundGold(amount));
    }

    fn take_prize(&mut self) {
        self.hero.has_prize = true;
        self.tell(Event::FoundPrize);
        self.schedule_wanderer();
        if self.rules.prize.win == Win::PickUp {
            self.finish(Outcome::Won);
        }
    }

    fn spring_trap(&mut self) {
        let Some(index) = self.level.trap_at(self.hero.body.pos) else { return };
        if self.hero.body.is(Condition::Levitating) || self.outcome.is_some() {
            return;
        }
        let rules = self.rules();
        self.level.traps[index].found = true;
        let id = self.level.traps[index].kind;
        let kind = &rules.traps[&id];
        self.tell(Event::TrapSprung(id));
        if kind.attack_level == 0 || self.lands(kind.attack_level, Actor::Hero) {
            self.cast(&kind.effects, Source::new(None, Cause::Trap(id)), Actor::Hero);
        } else {
            self.tell(Event::TrapMissed);
        }
    }

    /// Returns whether anything was found.
    pub(super) fn search(&mut self) -> bool {
        let rules = self.rules();
        let hazards = &rules.hazards;
        let impaired = self.hero.body.is(Condition::Blind) || self.hero.body.is(Condition::Hallucinating);
        let chance = |base: u32| if impaired { base * hazards.impaired_search_percent / 100 } else { base };
        let told = self.events.len();
        for pos in self.hero.body.pos.neighbors() {
            if self.level.secret_doors.contains(&pos) && self.rng.percent(chance(hazards.find_door_chance)) {
                self.reveal_door(pos);
                self.tell(Event::FoundDoor);
            }
            let hidden = self.level.trap_at(pos).filter(|&index| !self.level.traps[index].found);
            if let Some(index) = hidden
                && self.rng.percent(chance(hazards.find_trap_chance))
            {
                self.level.traps[index].found = true;
                self.tell(Event::FoundTrap(self.level.traps[index].kind));
            }
        }
        self.events.len() > told
    }

    pub(super) fn reveal_door(&mut self, pos: Pos) {
        self.level.secret_doors.retain(|&door| door != pos);
        self.level.tiles[pos] = Tile::Door;
        self.level.chart.learn(pos, Tile::Door);
        self.sight.invalidate();
        self.paths.invalidate();
    }
}
