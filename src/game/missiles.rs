//! Things that fly: missiles, beams and bolts.

use super::combat::Strike;
use super::effects::Source;
use super::{Actor, Cause, Cost, Event, Game, ONE_ACTION, Refusal};
use crate::grid::{Pos, Ray};
use crate::rules::{Class, Condition, Element, Magic};
use crate::world::{Gear, Item, Loot, Placed, Slot};

impl Game {
    pub(super) fn check_target(&self, target: Pos) -> Result<(), Refusal> {
        if target == self.hero.body.pos || !self.level.tiles.contains(target) { Err(Refusal::NoTarget) } else { Ok(()) }
    }

    /// Where the hero really aims.
    pub(super) fn aim(&mut self, target: Pos) -> Pos {
        let astray = self.hero.body.is(Condition::Confused) && self.rng.percent(self.rules.combat.confused_aim_chance);
        if astray { self.hero.body.pos.step(self.random_dir()) } else { target }
    }

    fn trace(&self, (from, to): (Pos, Pos), range: i32, bounces: bool) -> Vec<Pos> {
        let solid = |pos: Pos| !self.level.is_open(pos);
        Ray::aimed(from, to, solid).path(range, bounces, solid)
    }

    /// Returns whether the hero saw any of it.
    fn show_flight(&mut self, path: &[Pos], element: Option<Element>) -> bool {
        let path: Vec<Pos> = path.iter().copied().filter(|&pos| self.level.chart.is_lit(pos)).collect();
        let seen = !path.is_empty();
        if seen {
            self.tell(Event::Flew { path, element });
        }
        seen
    }

    /// Flies from the hero until it meets something. Returns the last cell and the monster on it.
    fn fly(&mut self, target: Pos, range: i32) -> (Vec<Pos>, Option<usize>) {
        let mut path = self.trace((self.hero.body.pos, target), range, false);
        let hit = path.iter().enumerate().find_map(|(step, &pos)| Some((step, self.level.monster_at(pos)?)));
        if let Some((step, _)) = hit {
            path.truncate(step + 1);
        }
        (path, hit.map(|(_, index)| index))
    }

    pub(super) fn throw(&mut self, slot: Slot, target: Pos) -> Result<Cost, Refusal> {
        let held = self.loose_item_in(slot)?;
        self.check_target(target)?;
        if held.gear == Some(Gear::Armor) {
            return Err(Refusal::AlreadyEquipped(self.item_view(&held)));
        }
        let rules = self.rules();
        let missile = self.hero.pack.take(slot, 1).ok_or(Refusal::NoSuchItem)?;
        let (kind, view) = (&rules.items[&missile.kind], self.item_view(&missile));
        let target = self.aim(target);
        let (path, victim) = self.fly(target, rules.combat.throw_range);
        self.show_flight(&path, None);
        if kind.class == Class::Potion {
            self.tell(Event::Shattered(view));
            if let Some(index) = victim {
                self.provoke(index);
                if self.cast(&kind.effects, Source::item(missile.kind), Actor::Monster(index)) {
                    self.learn_kind(missile);
                }
            }
            return Ok(ONE_ACTION);
        }
        let hit = victim.is_some_and(|index| self.strike_with_missile(missile, index));
        let is_spent = hit && kind.class == Class::Weapon && kind.stacks();
        if !is_spent {
            let pos = path.last().copied().unwrap_or(self.hero.body.pos);
            // Only a weapon is thrown to be used again. Throwing anything else is a way to drop it.
            self.level.loot.push(Placed { pos, loot: Loot::Item(missile), discarded: kind.class != Class::Weapon });
        }
        Ok(ONE_ACTION)
    }

    /// A missile that needs a bow does only its melee damage without one.
    pub(super) fn missile_strike(&self, missile: &Item, counts: impl Fn(&Item) -> bool) -> Strike {
        let items = &self.rules.items;
        let fires_it = |bow: &&Item| items[&bow.kind].fires == Some(missile.kind);
        let bow = self.hero.pack.worn(Gear::Bow).map(|(_, bow)| bow).filter(fires_it);
        let needs_bow = bow.is_none() && items.values().any(|kind| kind.fires == Some(missile.kind));
        let dice = if needs_bow { items[&missile.kind].damage } else { items[&missile.kind].thrown };
        self.strike_with(dice, std::iter::once(missile).chain(bow).filter(|item| counts(item)))
    }

    /// Returns whether it hit.
    fn strike_with_missile(&mut self, missile: Item, index: usize) -> bool {
        let (rules, target) = (self.rules(), Actor::Monster(index));
        let damage = self.roll_strike(self.missile_strike(&missile, |_| true), index);
        // Beyond the hero's sight, a miss cannot be told from an empty cell.
        if damage.is_some() || self.perceives(&self.level.monsters[index]) {
            self.tell(Event::MissileHit { missile: self.item_view(&missile), target: self.who(target), damage });
        }
        if let Some(damage) = damage {
            self.wound(target, damage, Cause::Hero);
            let kind = &rules.items[&missile.kind];
            if kind.class == Class::Weapon {
                self.cast(&kind.effects, Source::item(missile.kind), target);
            }
        }
        damage.is_some()
    }

    /// A beam cannot be seen, only what it does.
    pub(super) fn shoot_beam(&mut self, effects: &[Magic], source: Source, target: Pos, range: i32) -> bool {
        let Some(index) = self.fly(target, range).1 else { return false };
        self.provoke(index);
        self.cast(effects, source, Actor::Monster(index))
    }

    /// A bolt bounces off walls and flies on until it strikes someone who does not avoid it.
    pub(super) fn shoot_bolt(&mut self, effects: &[Magic], source: Source, line: (Pos, Pos), range: i32) -> bool {
        let mut path = self.trace(line, range, true);
        let mut noticed = false;
        for (step, &pos) in path.iter().enumerate() {
            let hero = (pos == self.hero.body.pos).then_some(Actor::Hero);
            let Some(target) = hero.or_else(|| self.level.monster_at(pos).map(Actor::Monster)) else {
                continue;
            };
            if Some(target) == source.actor {
                noticed |= self.tell_of(target, Event::Rebounded);
            }
            let striking: Vec<&Magic> = effects.iter().filter(|magic| self.takes_hold(magic, target)).collect();
            if striking.is_empty() {
                noticed |= self.tell_of(target, Event::Resisted);
                if let (Actor::Monster(index), Some(Actor::Hero)) = (target, source.actor) {
                    self.provoke(index);
                }
                continue;
            }
            for magic in striking {
                if self.body(target).is_alive() {
                    noticed |= self.apply(magic.effect, source, target);
                }
            }
            path.truncate(step + 1);
            break;
        }
        self.show_flight(&path, effects.iter().find_map(Magic::element)) | noticed
    }
}
