//! A turn with monsters on the attack.

use super::appraise::kind_of;
use super::foe::{Foe, cost_of_all};
use super::magic;
use super::retreat::Retreat;
use super::walker::step_at;
use crate::game::{Action, HeroView, View};
use crate::rules::{Class, Condition, Effect, Knack};
use crate::world::Gear;

/// A fight that would cost more than this share of the hit points left is being lost.
const LOSING: f64 = 0.7;
/// One that would cost more than this share is worth missiles and good ground.
const SERIOUS: f64 = 0.15;

/// `foes` are attacking, the nearest first. `None` means that it is best to let them come.
pub fn fight(view: View, hero: &HeroView, foes: &[Foe], retreat: &mut Retreat) -> Option<Action> {
    let (hp, cost) = (f64::from(hero.hp), cost_of_all(foes));
    let adjacent = || foes.iter().filter(|foe| foe.distance == 1);
    let is_critical = adjacent().map(|foe| foe.worst).sum::<f64>() >= hp;
    let is_losing = is_critical || cost > LOSING * hp;
    retreat.call_off();
    if is_losing && !magic::is_warded(view) {
        let last_resort = || is_critical.then(|| magic::rescue(view, hero, foes))?;
        let way_out = retreat.by_stairs(view, hero, foes).or_else(last_resort);
        if let Some(action) = way_out.or_else(|| magic::turn_the_tide(view, hero, foes)) {
            return Some(action);
        }
    }
    let is_outnumbered = foes.len() > 1 && cost > 2.0 * SERIOUS * hp && !magic::is_warded(view);
    if let Some(action) = is_outnumbered.then(|| retreat.by_passage(view, foes)).flatten() {
        return Some(action);
    }
    if let Some(action) = spare_armor(view, foes) {
        return Some(action);
    }
    let urgency = |foe: &&Foe| (foe.harm + if foe.is_nasty() { 2.0 } else { 0.01 }) / foe.turns;
    match adjacent().max_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
        Some(foe) => step_at(view, foe.seen.pos),
        None => foes.iter().filter(|foe| cost > SERIOUS * hp || foe.is_nasty()).find_map(|foe| shoot(view, foe)),
    }
}

/// Throws or fires the best missile, if there is a clear line.
pub fn shoot(view: View, foe: &Foe) -> Option<Action> {
    let rules = view.rules();
    if foe.distance < 2 || view.is(Condition::Confused) || !magic::is_clear_shot(view, foe, rules.combat.throw_range) {
        return None;
    }
    let spare = view.pack().filter(|(_, item)| item.class == Class::Weapon && item.gear.is_none());
    let missiles = spare.filter(|(_, item)| kind_of(item, rules).is_some_and(|kind| kind.stacks()));
    let damage = |slot| view.missile_odds(slot, &foe.seen).map_or(0.0, |odds| odds.hit_chance * odds.typical_damage);
    let (slot, damage) = missiles.map(|(slot, _)| (slot, damage(slot))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (damage > 0.0).then_some(Action::Throw(slot, foe.seen.pos))
}

/// Armour comes off for foes that can only rust it.
fn spare_armor(view: View, foes: &[Foe]) -> Option<Action> {
    let rusts = |foe: &Foe| foe.distance <= 3 && foe.kind.on_hit.iter().any(|roll| roll.effect == Effect::Rust);
    if !foes.iter().any(rusts) || foes.iter().any(|foe| foe.harm > 0.0) {
        return None;
    }
    let (slot, armor) = view.worn(Gear::Armor)?;
    let mut kinds = view.equipped().filter_map(|(_, item)| kind_of(&item, view.rules()));
    let is_proof = armor.detail.is_some_and(|it| it.rustproof) || kinds.any(|it| it.powers.contains(&Knack::Rustproof));
    (!is_proof && armor.cursed != Some(true)).then_some(Action::Unequip(slot))
}
