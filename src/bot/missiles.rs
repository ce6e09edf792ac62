//! Throws and fires missiles.

use super::foe::Foe;
use super::items::kind_of;
use crate::game::{Action, View};
use crate::rules::{Condition, ItemClass, ItemKind};
use crate::world::Slot;

/// A stack of missiles in the pack, with what one of them would do to a foe.
pub struct Missile {
    slot: Slot,
    /// The average damage of a shot, misses included.
    pub damage: f64,
}

/// Throws or fires the best missile at a foe that is not adjacent, if the line to it is clear.
pub fn shoot(view: View, foe: &Foe) -> Option<Action> {
    let range = view.rules().combat.throw_range;
    if foe.distance < 2 || view.is(Condition::Confused) || !is_clear_shot(view, foe, range) {
        return None;
    }
    let missile = best_missile(view, foe)?;
    Some(Action::Throw(missile.slot, foe.pos()))
}

/// Returns the missile that would do most damage to `foe`, if any would do some.
pub fn best_missile(view: View, foe: &Foe) -> Option<Missile> {
    view.pack()
        .filter(|(_, item)| item.class == ItemClass::Weapon && item.gear.is_none())
        .filter(|(_, item)| kind_of(item, view.rules()).is_some_and(ItemKind::stacks))
        .filter_map(|(slot, _)| {
            let odds = view.missile_odds(slot, &foe.seen)?;
            let damage = odds.hit_chance * odds.typical_damage;
            Some(Missile { slot, damage })
        })
        .filter(|missile| missile.damage > 0.0)
        .max_by(|a, b| a.damage.total_cmp(&b.damage))
}

/// Whether the foe is within `range`, and is the first creature in the line of fire.
pub fn is_clear_shot(view: View, foe: &Foe, range: i32) -> bool {
    let monsters = view.monsters();
    let bounces = false;
    let first_hit = view
        .flight(foe.pos(), range, bounces)
        .into_iter()
        .find(|&pos| monsters.iter().any(|monster| monster.pos == pos));
    first_hit == Some(foe.pos())
}
