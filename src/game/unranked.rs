//! The two ways to bend a run, at the price of its rank: cheats, and new rules.

use std::sync::Arc;

use super::{Cheat, Cost, Event, FREE, Game, Outcome, Refusal};
use crate::mapgen::spawn;
use crate::rules::{Rules, Win};
use crate::world::{Loot, Placed};

impl Game {
    pub(super) fn cheat(&mut self, cheat: Cheat) -> Result<Cost, Refusal> {
        let rules = self.rules();
        match cheat {
            _ if !self.setup.wizard => return Err(Refusal::NotWizard),
            Cheat::Jump(depth) if !(1..=rules.dungeon.floors).contains(&depth) => {
                return Err(Refusal::NoSuchFloor { floors: rules.dungeon.floors });
            }
            Cheat::Create(id) if !rules.items.contains_key(&id) => return Err(Refusal::NoSuchItem),
            Cheat::Jump(depth) => self.go_to_floor(depth),
            Cheat::Reveal => {
                self.map_floor();
                self.remember_loot(|_| true);
            }
            Cheat::Heal => {
                let hero = &mut self.hero;
                hero.body.hp = hero.body.max_hp;
                hero.body.conditions.retain(|(condition, _)| !condition.is_harmful());
                hero.strength = hero.peak_strength;
                hero.food = rules.hunger.max * 100;
            }
            Cheat::LevelUp => _ = self.gain_level(),
            Cheat::Create(id) => {
                let item = spawn::item(&rules, id, &mut self.rng);
                self.level.loot.push(Placed::new(self.hero.body.pos, Loot::Item(item)));
                self.collect_loot();
            }
        }
        self.tell(Event::Cheated);
        Ok(FREE)
    }

    /// What exists keeps its state, and new rolls use the new numbers.
    pub(super) fn apply_rules(&mut self, rules: Rules) -> Result<Cost, Refusal> {
        let (floors, new_floors) = (self.rules.dungeon.floors, rules.dungeon.floors);
        if new_floors != floors && self.tally.deepest >= floors.min(new_floors) {
            return Err(Refusal::FloorsFixed { floors });
        }
        let rules = rules.keeping_kinds_of(&self.rules);
        if let Some((&id, _)) = self.rules.items.iter().find(|(id, kind)| rules.items[id].class != kind.class) {
            return Err(Refusal::ClassFixed(id));
        }
        self.knowledge.assign_looks(&rules, &mut self.rng);
        self.rules = Arc::new(rules);
        self.ranked = false;
        self.sight.invalidate();
        self.schedule_wanderer();
        self.tell(Event::RulesChanged);
        // The way up may be sealed now, so a prize in hand must count.
        if self.hero.has_prize && self.rules.prize.win == Win::PickUp {
            self.finish(Outcome::Won);
        }
        Ok(FREE)
    }
}
