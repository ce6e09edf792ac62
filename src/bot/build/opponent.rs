//! The average monster that a build is measured against.

use crate::game::View;

/// A build is chosen for the monsters that live this many floors further down.
const FLOORS_AHEAD: u32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Opponent {
    pub level: f64,
    pub armor: f64,
    pub hp: f64,
    /// The damage of its attack, if every part hits.
    pub damage: f64,
}

impl Opponent {
    /// Averages the kinds of the floors just ahead, weighted by how common they are.
    pub fn lying_ahead(view: View) -> Self {
        let rules = view.rules();
        let depth = (view.tally().deepest + FLOORS_AHEAD).min(rules.dungeon.floors);
        let mut sum = Self::default();
        let mut total_weight = 0.0;
        for (_, kind) in rules.monsters.iter() {
            if kind.weight_at(depth) == 0 || kind.unique {
                continue;
            }
            let weight = f64::from(kind.weight);
            total_weight += weight;
            sum.level += weight * f64::from(kind.level);
            sum.armor += weight * f64::from(kind.armor);
            sum.hp += weight * kind.hp.mean();
            sum.damage += weight * kind.damage.iter().map(|dice| dice.mean()).sum::<f64>();
        }

        let average = |sum: f64| sum / f64::max(total_weight, 1.0);
        let hp = rules.monster_hp(average(sum.hp).ceil() as i32, depth);
        let damage = rules.monster_damage(average(sum.damage).ceil() as i32, depth);
        Self {
            level: average(sum.level),
            armor: average(sum.armor),
            hp: hp.max(1).into(),
            damage: damage.max(1).into(),
        }
    }
}
