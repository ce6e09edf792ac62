//! Effects that mean something only for the hero.

use super::effects::Source;
use super::{Actor, Event, Game};
use crate::rules::{Class, Condition, Effect, Power, Sought};
use crate::world::{Gear, Item, Loot, Tile};

/// Far beyond play, and low enough that the sums of an attack cannot overflow.
const MAX_ENCHANTMENT: i32 = 10_000_000;

impl Game {
    pub(super) fn affect_hero(&mut self, effect: Effect, source: Source) -> bool {
        let rng = &mut self.rng;
        match (effect, source.actor) {
            (Effect::GainStrength { amount }, _) => {
                let amount = amount.roll(rng);
                self.change_strength(amount)
            }
            (Effect::LoseStrength { amount }, _) => {
                let amount = amount.roll(rng);
                self.change_strength(-amount)
            }
            (Effect::RestoreStrength, _) => self.change_strength(self.hero.peak_strength - self.hero.strength),
            (Effect::GainXp { amount }, _) => {
                let amount = amount.roll(rng);
                self.gain_xp(amount as u32);
                false
            }
            (Effect::GainLevel, _) => self.gain_level(),
            (Effect::DrainLevel, _) => self.drain_level(source),
            (Effect::Nourish { amount }, _) => {
                let turns = amount.roll(rng);
                self.nourish(turns, source.passive)
            }
            (Effect::Detect { what }, _) => self.detect(what, source.passive),
            (Effect::MapFloor, _) => {
                self.map_floor();
                self.announce(Event::FloorMapped, source.passive)
            }
            (Effect::Search, _) => self.search(),
            (Effect::Light, _) => self.light_room(source.passive),
            (Effect::Identify, _) => {
                self.hero.insights = self.hero.insights.saturating_add(1);
                self.announce(Event::InsightGained, source.passive)
            }
            (Effect::EnchantWeapon, _) => self.enchant(Gear::Weapon),
            (Effect::EnchantArmor, _) => self.enchant(Gear::Armor),
            (Effect::ProtectArmor, _) => self.alter_gear(Gear::Armor, Event::Protected, |armor| armor.rustproof = true),
            (Effect::RemoveCurse, _) => {
                let equipped = self.hero.pack.items_mut().filter(|item| item.gear.is_some());
                equipped.for_each(|item| item.cursed = false);
                self.announce(Event::Uncursed, source.passive)
            }
            (Effect::Rust, _) => self.rust(),
            (Effect::Fall, _) => {
                self.falling =
                    self.level.depth < self.rules.dungeon.floors && !self.hero.body.is(Condition::Levitating);
                self.falling
            }
            (Effect::DrainLife, _) => self.drain_life(source),
            (Effect::Grab { amount }, Some(Actor::Monster(index))) => self.grab(index, amount),
            (Effect::StealGold { stashes }, Some(Actor::Monster(index))) => self.steal_gold(index, stashes),
            (Effect::StealItem, Some(Actor::Monster(index))) => self.steal_item(index),
            _ => false,
        }
    }

    fn announce(&mut self, event: Event, quietly: bool) -> bool {
        if !quietly {
            self.tell(event);
        }
        true
    }

    fn change_strength(&mut self, change: i32) -> bool {
        if change < 0 && self.hero.has_power(Power::SustainStrength, &self.rules) {
            return self.announce(Event::StrengthKept, false);
        }
        let (hero, player) = (&mut self.hero, &self.rules.player);
        let before = hero.strength;
        hero.strength = (before + change).max(player.strength_min).min(player.strength_max);
        hero.peak_strength = hero.peak_strength.max(hero.strength);
        let change = hero.strength - before;
        change != 0 && self.announce(Event::StrengthChanged(change), false)
    }

    pub(super) fn gain_level(&mut self) -> bool {
        let Some(needed) = self.rules.player.xp_for(self.hero.level + 1) else { return false };
        self.gain_xp(needed.saturating_sub(self.hero.xp));
        true
    }

    fn drain_level(&mut self, source: Source) -> bool {
        let sinks = self.hero.level > 1;
        if sinks {
            self.hero.level -= 1;
            self.tell(Event::LevelChanged { level: self.hero.level, up: false });
        }
        self.hero.xp = self.rules.player.xp_for(self.hero.level).unwrap_or(self.hero.xp);
        let amount = self.rules.player.hp_per_level.roll(&mut self.rng);
        self.drain_max_hp(Actor::Hero, amount, source.cause) | sinks
    }

    fn nourish(&mut self, turns: i32, quietly: bool) -> bool {
        let hunger = &self.rules.hunger;
        self.hero.food = (self.hero.food.max(0) + turns * 100).min(hunger.max * 100);
        self.announce(Event::StomachChanged(self.hero.stomach(hunger)), quietly)
    }

    fn detect(&mut self, what: Sought, quietly: bool) -> bool {
        let rules = self.rules();
        let wanted = |loot: &Loot| match (what, loot) {
            (Sought::Food, Loot::Item(item)) => rules.items[&item.kind].class == Class::Food,
            (Sought::Magic, Loot::Item(item)) => rules.items[&item.kind].class.is_magic() || item.bonus != 0,
            (Sought::Magic, Loot::Prize) => true,
            _ => false,
        };
        self.remember_loot(wanted) && self.announce(Event::Detected(what), quietly)
    }

    pub(super) fn map_floor(&mut self) {
        while let Some(&door) = self.level.secret_doors.first() {
            self.reveal_door(door);
        }
        let level = &mut self.level;
        level.traps.iter_mut().for_each(|trap| trap.found = true);
        for pos in level.tiles.bounds().cells() {
            if level.tiles[pos] != Tile::Rock || pos.neighbors().iter().any(|&beside| level.is_open(beside)) {
                level.chart.learn(pos, level.tiles[pos]);
            }
        }
    }

    fn light_room(&mut self, quietly: bool) -> bool {
        let hero = self.hero.body.pos;
        self.level.rooms.iter_mut().filter(|room| room.area.contains(hero)).for_each(|room| room.dark = false);
        self.sight.invalidate();
        !self.hero.body.is(Condition::Blind) && self.announce(Event::RoomLit, quietly)
    }

    fn enchant(&mut self, gear: Gear) -> bool {
        let to_damage = gear == Gear::Weapon && self.rng.below(2) == 0;
        self.alter_gear(gear, Event::Enchanted, |item: &mut Item| {
            let bonus = if to_damage { &mut item.damage_bonus } else { &mut item.bonus };
            *bonus += i32::from(*bonus < MAX_ENCHANTMENT);
            (item.cursed, item.identified) = (false, true);
        })
    }

    fn rust(&mut self) -> bool {
        let Some((_, armor)) = self.hero.pack.worn(Gear::Armor) else { return false };
        if armor.rustproof || self.hero.has_power(Power::Rustproof, &self.rules) {
            self.alter_gear(Gear::Armor, Event::RustResisted, |_| ())
        } else {
            // Even a ruin is better than nothing.
            self.rules.items[&armor.kind].armor + armor.bonus > 1
                && self.alter_gear(Gear::Armor, Event::Rusted, |armor| armor.bonus -= 1)
        }
    }

    fn drain_life(&mut self, source: Source) -> bool {
        let victims = self.monsters_in_line(self.rules.sight.radius);
        let paid = self.hero.body.hp / 2;
        if victims.is_empty() || paid == 0 {
            return false;
        }
        self.hurt(Actor::Hero, paid, None, source.cause);
        let share = paid / victims.len() as i32;
        for index in victims {
            self.hurt(Actor::Monster(index), share, None, source.cause);
        }
        true
    }

    /// The monsters within `range` with a clear line to the hero, seen or not, in reading order.
    pub(super) fn monsters_in_line(&self, range: i32) -> Vec<usize> {
        let pos = |index: &usize| self.level.monsters[*index].body.pos;
        let in_reach =
            |index: &usize| self.sight.in_line(pos(index)) && pos(index).distance(self.hero.body.pos) <= range;
        let living = (0..self.level.monsters.len()).filter(|&index| self.level.monsters[index].body.is_alive());
        let mut found: Vec<usize> = living.filter(in_reach).collect();
        found.sort_by_key(pos);
        found
    }
}
