//! Throws and fires missiles.

use super::effects::expected_damage;
use super::foe::Foe;
use super::hero_state::innate_bonuses;
use super::items::kind_of;
use crate::game::{Action, View};
use crate::rules::{Condition, ItemClass, ItemKind, Trigger};
use crate::world::Slot;

/// A stack of missiles in the pack, with what one of them would do to a foe.
pub struct Missile {
    pub slot: Slot,
    /// The average damage of a shot, misses included.
    pub damage: f64,
}

/// Throws or fires the best missile at a foe that is not adjacent, if it would reach the foe.
pub fn shoot(view: View, foe: &Foe) -> Option<Action> {
    if foe.is_adjacent() || view.is(Condition::Confused) {
        return None;
    }
    let action = Action::Throw(best_missile(view, foe)?.slot, foe.pos());
    let forecast = view.forecast(&action);
    (forecast.is_harmless() && forecast.struck.contains(&foe.pos())).then_some(action)
}

/// Returns the missile that would do most damage to `foe`, if any would do some.
pub fn best_missile(view: View, foe: &Foe) -> Option<Missile> {
    view.pack()
        .filter(|(_, item)| item.class == ItemClass::Weapon && item.gear.is_none())
        .filter(|(_, item)| kind_of(item, view.rules()).is_some_and(ItemKind::stacks))
        .filter_map(|(slot, _)| {
            let odds = view.missile_odds(slot, &foe.seen)?;
            let damage = odds.hit_chance * (odds.typical_damage + damage_added_to_shots(view));
            Some(Missile { slot, damage })
        })
        .filter(|missile| missile.damage > 0.0)
        .max_by(|a, b| a.damage.total_cmp(&b.damage))
}

/// Returns the damage that the abilities of the hero's class and perks add to a missile that hits.
fn damage_added_to_shots(view: View) -> f64 {
    let abilities = innate_bonuses(view).flat_map(|bonuses| bonuses.abilities);
    abilities
        .filter(|ability| ability.trigger == Trigger::Shot)
        .map(|ability| expected_damage(&ability.effects, view.hero().level))
        .sum()
}
