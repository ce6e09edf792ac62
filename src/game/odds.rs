//! The odds of a fight, from the same formulas that decide it, and from only what the hero knows.

use super::combat::Strike;
use super::{SeenMonster, View};
use crate::rng::Dice;
use crate::rules::MonsterKind;
use crate::world::Slot;

/// One side's attack on the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// From 0 to 1, for each attack of a round.
    pub hit_chance: f64,
    /// Of a round in which every attack hits.
    pub typical_damage: f64,
    pub max_damage: i32,
}

impl View<'_> {
    /// The hero's melee attack on `monster`.
    pub fn odds_against(self, monster: &SeenMonster) -> Odds {
        self.odds_of(self.game.melee_strike(|item| self.game.knows_details(item)), monster)
    }

    /// Throwing or firing the item in `slot` at `monster`.
    pub fn missile_odds(self, slot: Slot, monster: &SeenMonster) -> Option<Odds> {
        let missile = self.game.hero.pack.get(slot)?;
        Some(self.odds_of(self.game.missile_strike(missile, |item| self.game.knows_details(item)), monster))
    }

    /// The attack of a monster of this kind on the hero.
    pub fn odds_from(self, kind: &MonsterKind) -> Odds {
        let (rules, hero) = (self.rules(), &self.game.hero);
        let needed = rules.combat.roll_to_hit(kind.level, hero.armor(rules), hero.body.is_helpless());
        let total = |roll: fn(Dice) -> i32| {
            kind.damage
                .iter()
                .fold(0, |sum: i32, &dice| sum.saturating_add(rules.spawn.damage(roll(dice), self.depth())))
        };
        let (least, most) = (total(Dice::min), total(Dice::max));
        Odds {
            hit_chance: rules.combat.chance_of(needed),
            typical_damage: (f64::from(least) + f64::from(most)) / 2.0,
            max_damage: most,
        }
    }

    fn odds_of(self, strike: Strike, monster: &SeenMonster) -> Odds {
        let rules = self.rules();

        let needed =
            rules.combat.roll_to_hit(strike.accuracy, rules.monsters[&monster.kind].armor, monster.is_helpless());
        Odds {
            hit_chance: rules.combat.chance_of(needed),
            typical_damage: (strike.dice.mean() + f64::from(strike.bonus)).max(0.0),
            max_damage: (strike.dice.max() + strike.bonus).max(0),
        }
    }
}
