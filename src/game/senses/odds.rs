//! The odds of a fight, from the same formulas that decide it, and from only what the hero knows.

use super::creatures::perceives;
use super::perceived::knows_details;
use super::{SeenMonster, View};
use crate::game::actors::HERO;
use crate::game::fight::harm;
use crate::game::fight::strike::{self, Strike};
use crate::game::stats;
use crate::rng::Dice;
use crate::rules::{Condition, Stat, Talent};
use crate::world::{ActorId, Slot};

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
        let game = self.game;
        let target = self.identify(monster);
        self.odds_of(
            Strike::melee(game, self.rules(), HERO, target, &|item| {
                knows_details(game, item)
            }),
            monster,
        )
    }

    /// Throwing or firing the item in `slot` at `monster`.
    pub fn missile_odds(self, slot: Slot, monster: &SeenMonster) -> Option<Odds> {
        let game = self.game;
        let missile = self.game.hero.pack.get(slot)?;
        let strike = Strike::missile(
            game,
            self.rules(),
            missile,
            self.identify(monster),
            &|item| knows_details(game, item),
        );
        let odds = self.odds_of(strike, monster);
        let deflects = !strike.is_sure
            && self.rules().monsters[&monster.kind]
                .powers
                .contains(&Talent::Deflect);
        Some(if deflects {
            Odds {
                hit_chance: 0.0,
                ..odds
            }
        } else {
            odds
        })
    }

    /// The melee attack of `monster` on the hero.
    pub fn odds_from(self, monster: &SeenMonster) -> Odds {
        let game = self.game;
        let rules = self.rules();
        let attacker = self.identify(monster);
        let kind = &rules.monsters[&monster.kind];
        let strike =
            attacker.map(|attacker| Strike::melee(game, rules, attacker, Some(HERO), stats::ALL));
        let total = |roll: fn(Dice) -> i32| {
            let blow = |dice: &Dice| {
                strike.map_or(rules.spawn.damage(roll(*dice), self.depth()), |it| {
                    it.blow(game, roll(*dice))
                })
            };
            harm::adjusted(
                game,
                kind.damage.iter().map(blow).fold(0, i32::saturating_add),
                attacker,
                HERO,
            )
        };
        let needed = strike::roll_needed(
            game,
            strike.map_or(kind.level, |strike| strike.accuracy),
            HERO,
        );
        let least = total(Dice::min);
        let most = total(Dice::max);
        Odds {
            hit_chance: rules.combat.chance_of(needed),
            typical_damage: f64::from(least).midpoint(most.into()),
            max_damage: most,
        }
    }

    /// `None` for one that is imagined or mistaken for another. Its kind's plain numbers stand in then.
    fn identify(self, seen: &SeenMonster) -> Option<ActorId> {
        let monsters = &self.game.level.monsters;
        let is_as_seen =
            |&id: &ActorId| monsters[id].kind == seen.kind && perceives(self.game, &monsters[id]);
        monsters
            .at(seen.pos)
            .filter(is_as_seen)
            .filter(|&id| monsters[id].mood == seen.mood && !self.is(Condition::Hallucinating))
    }

    fn odds_of(self, strike: Strike, monster: &SeenMonster) -> Odds {
        let game = self.game;
        let rules = self.rules();
        let target = self.identify(monster);
        let kind = &rules.monsters[&monster.kind];
        let armor = target.map_or(kind.armor + kind.stats.of(Stat::Armor), |target| {
            stats::stat(game, target, Stat::Armor)
        });
        let needed = rules
            .combat
            .roll_to_hit(strike.accuracy, armor, monster.is_helpless());
        let dealt = |roll: fn(Dice) -> i32| {
            let blow = strike
                .dice
                .iter()
                .map(|&dice| strike.blow(game, roll(dice)))
                .sum();
            target.map_or(blow, |target| {
                harm::adjusted(game, blow, Some(HERO), target)
            })
        };
        Odds {
            hit_chance: if strike.is_sure {
                1.0
            } else {
                rules.combat.chance_of(needed)
            },
            typical_damage: f64::from(dealt(Dice::min)).midpoint(dealt(Dice::max).into()),
            max_damage: dealt(Dice::max),
        }
    }
}
