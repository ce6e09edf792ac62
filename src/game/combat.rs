//! Blows, wounds, deaths and experience.

use super::effects::Source;
use super::{Actor, Cause, Event, Game, Who};
use crate::rng::Dice;
use crate::rules::{Boost, Condition, Save, Trait, scaled};
use crate::world::{Gear, Item, Loot, Mood, Placed};

/// The numbers of one of the hero's attacks.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub accuracy: i32,
    pub dice: Dice,
    pub bonus: i32,
}

impl Game {
    /// The hero's melee attack, with the bonuses of only those items that pass `counts`.
    pub(super) fn melee_strike(&self, counts: impl Fn(&Item) -> bool) -> Strike {
        let rules = &self.rules;
        let weapon = self.hero.pack.worn(Gear::Weapon).map(|(_, item)| item);
        let dice = weapon.map_or(rules.player.fists, |item| rules.items[&item.kind].damage);
        let mut strike = self.strike_with(dice, weapon.into_iter().filter(|item| counts(item)));
        strike.accuracy += self.hero.boost(Boost::Hit, rules, &counts);
        strike.bonus += self.hero.boost(Boost::Damage, rules, &counts);
        strike
    }

    pub(super) fn strike_with<'a>(&self, dice: Dice, items: impl Iterator<Item = &'a Item>) -> Strike {
        let (hit, damage) = self.rules.combat.strength_bonus(self.hero.total_strength(&self.rules));
        items.fold(Strike { accuracy: self.hero.level + hit, dice, bonus: damage }, |strike, item| Strike {
            accuracy: strike.accuracy + item.bonus,
            bonus: strike.bonus + item.damage_bonus,
            dice,
        })
    }

    /// Rolls one attack.
    pub(super) fn lands(&mut self, accuracy: i32, target: Actor) -> bool {
        let (armor, asleep) = match target {
            Actor::Hero => (self.hero.armor(&self.rules), false),
            Actor::Monster(index) => {
                let monster = &self.level.monsters[index];
                (self.rules.monsters[&monster.kind].armor, monster.mood == Mood::Asleep)
            }
        };
        let needed = self.rules.combat.roll_to_hit(accuracy, armor, asleep || self.body(target).is_helpless());
        self.rng.between(1, self.rules.combat.die) >= needed
    }

    pub(super) fn resists(&mut self, target: Actor, save: Save) -> bool {
        let (level, protection) = match target {
            Actor::Hero => (self.hero.level, self.hero.boost(Boost::Armor, &self.rules, |_| true)),
            Actor::Monster(index) => (self.rules.monsters[&self.level.monsters[index].kind].level, 0),
        };
        self.rng.between(1, self.rules.combat.die) >= self.rules.combat.roll_to_resist(save, level, protection)
    }

    /// The damage of the hero's `strike`, or `None` for a miss. Either way the monster is roused.
    pub(super) fn roll_strike(&mut self, strike: Strike, index: usize) -> Option<i32> {
        let hit = self.lands(strike.accuracy, Actor::Monster(index));
        self.hero.quiet_turns = 0;
        self.provoke(index);
        hit.then(|| (strike.dice.roll(&mut self.rng) + strike.bonus).max(0))
    }

    pub(super) fn hero_attacks(&mut self, index: usize) {
        if self.level.monsters[index].disguise.is_some() {
            return self.provoke(index);
        }
        let (rules, target) = (self.rules(), Actor::Monster(index));
        let damage = self.roll_strike(self.melee_strike(|_| true), index);
        self.tell(Event::Attacked { by: Who::Hero, target: self.who(target), damage });
        let Some(damage) = damage else { return };
        self.wound(target, damage, Cause::Hero);
        if let Some(weapon) = self.hero.pack.worn(Gear::Weapon).map(|(_, item)| item.kind) {
            self.cast(&rules.items[&weapon].effects, Source::item(weapon), target);
        }
        if self.body(target).is_alive() && self.hero.body.cure(Condition::ConfusingTouch) {
            let turns = rules.combat.touch_turns.roll(&mut self.rng);
            self.inflict(target, Condition::Confused, turns as u32);
        }
    }

    pub(super) fn monster_attacks(&mut self, index: usize) {
        let (rules, attacker) = (self.rules(), Actor::Monster(index));
        self.unmask(index);
        let id = self.level.monsters[index].kind;
        let kind = &rules.monsters[&id];
        self.hero.quiet_turns = 0;
        let mut damage = None;
        for dice in &kind.damage {
            if self.lands(kind.level, Actor::Hero) {
                let blow = rules.spawn.damage(dice.roll(&mut self.rng), self.level.depth);
                damage = Some(blow.saturating_add(damage.unwrap_or(0)));
            }
        }
        self.tell(Event::Attacked { by: self.who(attacker), target: Who::Hero, damage });
        let Some(damage) = damage else { return };
        self.wound(Actor::Hero, damage, Cause::Monster(id));
        if !self.level.monsters[index].cancelled {
            self.cast(&kind.on_hit, Source::new(Some(attacker), Cause::Monster(id)), Actor::Hero);
        }
    }

    /// An attack wakes a monster, frees it, and ends its disguise.
    pub(super) fn provoke(&mut self, index: usize) {
        self.unmask(index);
        let monster = &mut self.level.monsters[index];
        monster.body.cure(Condition::Held);
        monster.body.cure(Condition::Asleep);
        monster.trail = self.rules.ai.trail_turns;
        if monster.mood != Mood::Fleeing {
            monster.mood = Mood::Hunting;
        }
    }

    pub(super) fn unmask(&mut self, index: usize) {
        if self.level.monsters[index].disguise.take().is_some() {
            self.level.monsters[index].spotted = self.tell_of(Actor::Monster(index), Event::Unmasked);
        }
    }

    pub(super) fn wound(&mut self, target: Actor, damage: i32, cause: Cause) {
        let body = self.body_mut(target);
        if !body.is_alive() {
            return;
        }
        body.hp = (body.hp - damage).max(0);
        match target {
            Actor::Hero if !body.is_alive() => self.perish(cause),
            Actor::Hero => {}
            Actor::Monster(index) if !body.is_alive() => self.slay(index, cause),
            Actor::Monster(index) => self.take_fright(index),
        }
    }

    fn take_fright(&mut self, index: usize) {
        if self.level.monsters[index].mood != Mood::Fleeing && self.is_frightened(index) {
            self.level.monsters[index].mood = Mood::Fleeing;
            self.tell_of(Actor::Monster(index), Event::Fled);
        }
    }

    pub(super) fn is_frightened(&self, index: usize) -> bool {
        let monster = &self.level.monsters[index];
        monster.body.health_percent() < self.rules.ai.flee_percent && self.has_trait(monster, Trait::Timid)
    }

    fn slay(&mut self, index: usize, cause: Cause) {
        let rules = self.rules();
        let by_hero = !matches!(cause, Cause::Monster(_));
        let who = self.who(Actor::Monster(index));
        let monster = &mut self.level.monsters[index];
        let (kind, pos, max_hp) = (&rules.monsters[&monster.kind], monster.body.pos, monster.body.max_hp);
        let mut loot = std::mem::take(&mut monster.loot);
        if kind.gold_stashes > 0 {
            loot.push(Loot::Coins(self.roll_gold(kind.gold_stashes)));
        }
        self.level.loot.extend(loot.into_iter().map(|loot| Placed::new(pos, loot)));
        if by_hero || who != Who::Unseen {
            self.tell(Event::Killed(who));
        }
        if by_hero {
            self.gain_xp(kind.xp + scaled(max_hp, rules.combat.extra_xp_percent(kind.level)) as u32);
        }
    }

    pub(super) fn gain_xp(&mut self, xp: u32) {
        self.hero.xp = self.hero.xp.saturating_add(xp);
        while self.outcome.is_none()
            && self.rules.player.xp_for(self.hero.level + 1).is_some_and(|needed| self.hero.xp >= needed)
        {
            self.hero.level += 1;
            self.hero.body.grow(self.rules.player.hp_per_level.roll(&mut self.rng));
            self.tell(Event::LevelChanged { level: self.hero.level, up: true });
        }
    }
}
