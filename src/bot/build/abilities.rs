//! Estimates what the abilities of a build add to a fight, in turns of plain melee.

use super::Totals;
use crate::bot::effects::{
    chance_of, damage_prevented_by, mean_at_level, mean_damage, share_gained_by,
};
use crate::game::View;
use crate::rules::{Ability, Effect, EffectRoll, Shape, Trigger};

/// The points of recharge that the hero gains for each turn of fighting, exploring included.
const RECHARGE_PER_TURN: f64 = 1.6;
/// No power finds a use on a larger share of turns than this.
const MAX_POWER_RATE: f64 = 0.25;
/// A condition is of use for at most this many turns, as the fight is then over.
const USEFUL_TURNS: f64 = 4.0;

/// An exchange of blows between the hero and the typical monster.
pub struct Melee {
    /// The damage of a blow of the hero's that hits.
    pub blow: f64,
    /// The factor on all damage that the hero deals.
    pub might: f64,
    pub chance_to_hit: f64,
    pub chance_to_be_hit: f64,
    /// The damage that the hero takes in a turn.
    pub damage_taken: f64,
    pub opponent_hp: f64,
}

impl Melee {
    pub fn damage_per_turn(&self) -> f64 {
        self.blow * self.chance_to_hit
    }

    fn kills_per_turn(&self) -> f64 {
        self.damage_per_turn() / (self.opponent_hp + self.blow / 2.0)
    }
}

pub fn turns_gained_per_turn(view: View, totals: &Totals, melee: &Melee) -> f64 {
    let abilities = || totals.sources.iter().flat_map(|source| source.abilities);
    let powers = abilities().filter(|ability| ability.trigger == Trigger::Use);
    let judge = Judge {
        view,
        melee,
        powers_per_turn: powers.map(power_rate).sum(),
    };

    let mut gained = 0.0;
    for ability in abilities() {
        let rate = judge.uses_per_turn(ability) * totals.share_of_turns(ability.when);
        gained += rate * judge.turns_gained_by(ability);
    }
    gained.max(-0.9)
}

fn power_rate(power: &Ability) -> f64 {
    if power.once {
        return 0.0;
    }
    (RECHARGE_PER_TURN / f64::from(power.cooldown + 1)).min(MAX_POWER_RATE)
}

struct Judge<'a> {
    view: View<'a>,
    melee: &'a Melee,
    powers_per_turn: f64,
}

impl Judge<'_> {
    fn uses_per_turn(&self, ability: &Ability) -> f64 {
        let melee = self.melee;
        let occasions = match ability.trigger {
            Trigger::Use => return power_rate(ability),
            Trigger::Turn => 1.0,
            Trigger::Hit => melee.chance_to_hit,
            Trigger::Struck => 0.8 * melee.chance_to_be_hit,
            Trigger::Dodge => 0.8 * (1.0 - melee.chance_to_be_hit),
            Trigger::Kill => 0.7 * melee.kills_per_turn(),
            Trigger::Power => self.powers_per_turn,
            Trigger::Step => 0.2,
            Trigger::Sneak | Trigger::Shot => 0.08,
            // These are rare, but they come just when the hero is in trouble.
            Trigger::Wounded | Trigger::Consume => 0.12,
            Trigger::Collide | Trigger::Arrive => 0.02,
            Trigger::Gaze | Trigger::Death | Trigger::Bump | Trigger::Burn => 0.0,
        };
        let rate = occasions * f64::from(ability.chance) / 100.0;
        if ability.once {
            0.0
        } else if ability.cooldown > 0 && ability.trigger != Trigger::Wounded {
            rate.min(power_rate(ability))
        } else {
            rate
        }
    }

    fn turns_gained_by(&self, ability: &Ability) -> f64 {
        let on_hero = |rolls: &[EffectRoll]| -> f64 {
            let gain = |roll: &EffectRoll| chance_of(roll) * self.gain_on_hero(roll.effect);
            rolls.iter().map(gain).sum()
        };
        let on_target = if ability.shape == Shape::User {
            on_hero(&ability.effects)
        } else {
            let gain = |roll: &EffectRoll| chance_of(roll) * self.gain_on_foe(roll.effect);
            foes_reached(ability) * ability.effects.iter().map(gain).sum::<f64>()
        };
        let gained = on_target + on_hero(&ability.then);
        if ability.trigger == Trigger::Use {
            // A power takes the place of a blow, but is used only at its best moments.
            (gained - 0.7).max(0.1)
        } else {
            gained
        }
    }

    fn gain_on_foe(&self, effect: Effect) -> f64 {
        let melee = self.melee;
        let turns_for = |damage: f64| damage.min(melee.opponent_hp) / melee.damage_per_turn();
        match effect {
            Effect::Damage { .. } => {
                turns_for(melee.might * mean_damage(effect, self.view.hero().level))
            }
            Effect::Strike { percent } => turns_for(melee.blow * f64::from(percent) / 100.0),
            Effect::Inflict { condition, turns } => {
                0.7 * damage_prevented_by(condition) * turns.mean().min(USEFUL_TURNS)
            }
            Effect::Distract | Effect::Teleport | Effect::Polymorph => 1.5,
            Effect::Push { .. } | Effect::Pull | Effect::Leap | Effect::Lay { .. } => 0.3,
            _ => 0.0,
        }
    }

    fn gain_on_hero(&self, effect: Effect) -> f64 {
        let level = self.view.hero().level;
        match effect {
            Effect::Heal {
                amount, per_level, ..
            } => 0.7 * mean_at_level(amount, per_level, level) / self.melee.damage_taken,
            Effect::Inflict { condition, turns } => {
                share_gained_by(self.view.rules(), condition) * turns.mean().min(USEFUL_TURNS)
            }
            Effect::Summon { count, .. } => 2.0 * count.mean(),
            Effect::Quicken | Effect::Blink { .. } | Effect::Teleport => 1.0,
            Effect::Recharge { amount } => 0.4 * amount.mean().min(8.0) * self.powers_per_turn,
            _ => -mean_damage(effect, level) / self.melee.damage_taken,
        }
    }
}

/// Estimates how many foes an ability reaches when it is used well.
fn foes_reached(ability: &Ability) -> f64 {
    let in_area = 1.2 + 0.15 * f64::from(ability.radius.min(4));
    match ability.shape {
        // The foe that was killed is gone, and there may be no other.
        Shape::Burst | Shape::Blast if ability.trigger == Trigger::Kill => in_area - 1.0,
        Shape::Burst | Shape::Blast | Shape::Cone => in_area,
        Shape::Line => 1.2,
        Shape::Target | Shape::Beam | Shape::Shot | Shape::Bolt => 1.0,
        Shape::User | Shape::Friend => 0.0,
    }
}
