//! The odds of a fight. They come from the formulas that decide it, fed only with what the hero knows.

use super::View;
use crate::game::perceived::SeenMonster;
use crate::game::query::attack::{self, Attack};
use crate::game::query::perception;
use crate::game::query::stats::{self, Enchantments};
use crate::game::state::HERO;
use crate::rng::Dice;
use crate::rules::{Condition, Stat, Talent};
use crate::world::{ActorId, Slot};

/// What one side's attack on the other can be expected to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// The chance, from 0 to 1, that each part of the attack hits.
    pub hit_chance: f64,
    /// The middle of the range of damage, if every part hits.
    pub typical_damage: f64,
    pub max_damage: i32,
}

impl Odds {
    /// `damage_with(Dice::min)` must give the attack's lowest damage, and `damage_with(Dice::max)`
    /// its highest.
    fn new(hit_chance: f64, damage_with: impl Fn(fn(Dice) -> i32) -> i32) -> Self {
        let min_damage = damage_with(Dice::min);
        let max_damage = damage_with(Dice::max);
        Self {
            hit_chance,
            typical_damage: f64::from(min_damage).midpoint(max_damage.into()),
            max_damage,
        }
    }
}

impl View<'_> {
    /// The odds of the hero's melee attack on `monster`.
    pub fn odds_against(self, monster: &SeenMonster) -> Odds {
        let target = self.actor_for(monster);
        let attack = Attack::melee(self.game, self.rules(), HERO, target, Enchantments::Known);
        self.odds_of_hero(attack, monster)
    }

    /// The odds of throwing or firing the item in `slot` at `monster`.
    pub fn missile_odds(self, slot: Slot, monster: &SeenMonster) -> Option<Odds> {
        let rules = self.rules();
        let missile = self.game.hero.pack.get(slot)?;
        let target = self.actor_for(monster);
        let attack = Attack::missile(self.game, rules, missile, target, Enchantments::Known);
        let mut odds = self.odds_of_hero(attack, monster);
        let talents = &rules.monsters[&monster.kind].powers;
        if talents.contains(&Talent::Deflect) && !attack.always_hits {
            odds.hit_chance = 0.0;
        }
        Some(odds)
    }

    /// The odds of the melee attack of `monster` on the hero.
    pub fn odds_from(self, monster: &SeenMonster) -> Odds {
        let game = self.game;
        let rules = self.rules();
        let kind = &rules.monsters[&monster.kind];
        let attacker = self.actor_for(monster);
        let attack = attacker
            .map(|attacker| Attack::melee(game, rules, attacker, Some(HERO), Enchantments::All));

        let accuracy = attack.map_or(kind.level, |attack| attack.accuracy);
        let roll_needed = attack::roll_needed_to_hit(game, accuracy, HERO);
        Odds::new(rules.combat.chance_of_at_least(roll_needed), |roll| {
            let mut total: i32 = 0;
            for &dice in &kind.damage {
                let damage = match attack {
                    Some(attack) => attack.damage_for_roll(game, roll(dice)),
                    None => rules.monster_damage(roll(dice), self.depth()),
                };
                total = total.saturating_add(damage);
            }
            attack::after_might_and_soak(game, total, attacker, HERO)
        })
    }

    /// Finds the real monster behind `seen`. It returns `None` for one that is only imagined, or
    /// mistaken for another; the odds then use the plain numbers of its apparent kind.
    pub(super) fn actor_for(self, seen: &SeenMonster) -> Option<ActorId> {
        let id = self.game.level.monsters.at(seen.pos)?;
        let monster = &self.game.level.monsters[id];
        let is_as_seen = monster.kind == seen.kind
            && monster.mood == seen.mood
            && perception::perceives(self.game, monster)
            && !self.is(Condition::Hallucinating);
        is_as_seen.then_some(id)
    }

    fn odds_of_hero(self, attack: Attack, monster: &SeenMonster) -> Odds {
        let game = self.game;
        let combat = &self.rules().combat;
        let kind = &self.rules().monsters[&monster.kind];
        let target = self.actor_for(monster);

        let hit_chance = if attack.always_hits {
            1.0
        } else {
            let armor = match target {
                Some(target) => stats::total(game, target, Stat::Armor),
                None => kind.armor + kind.stats.of(Stat::Armor),
            };
            combat.chance_of_at_least(combat.roll_needed_to_hit(
                attack.accuracy,
                armor,
                monster.is_helpless(),
            ))
        };
        Odds::new(hit_chance, |roll| {
            let parts = attack.dice.iter();
            let total = parts
                .map(|&dice| attack.damage_for_roll(game, roll(dice)))
                .sum();
            match target {
                Some(target) => attack::after_might_and_soak(game, total, Some(HERO), target),
                None => total,
            }
        })
    }
}
