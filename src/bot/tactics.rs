//! A turn with monsters on the attack.

use super::appraise::kind_of;
use super::foe::{Foe, cost_of_all, damage_of};
use super::retreat::Retreat;
use super::walker::step_at;
use super::{footwork, magic, powers};
use crate::game::{Action, HeroView, View};
use crate::grid::Pos;
use crate::rules::{Class, Condition, Effect, Talent};
use crate::world::{Gear, Slot};

/// A fight that would cost more than this share of the hit points left is being lost.
const LOSING: f64 = 0.7;
/// One that would cost more than this share is worth missiles and good ground.
const SERIOUS: f64 = 0.15;
const WORTH_A_POWER: f64 = 0.08;

/// `foes` are attacking, the nearest first. `None` means that it is best to let them come.
pub fn fight(
    view: View,
    hero: &HeroView,
    foes: &[Foe],
    marked: &[Pos],
    retreat: &mut Retreat,
) -> Option<Action> {
    let hp = f64::from(hero.hp);
    let cost = cost_of_all(foes);
    let adjacent = || foes.iter().filter(|foe| foe.distance == 1);
    let next_round = |foe: &Foe| match foe.announced() {
        Some(blow) if marked.contains(&hero.pos) => damage_of(&blow.effects),
        Some(_) => 0.0,
        None if foe.distance == 1 => foe.worst,
        None if foe.keeps_away() => 2.0 * foe.harm,
        None => 0.0,
    };
    let is_critical = foes.iter().map(next_round).sum::<f64>() >= hp;
    let is_losing = is_critical || cost > LOSING * hp;
    retreat.call_off();
    let mut strikers = foes
        .iter()
        .filter(|foe| foe.seen.intent.is_some())
        .peekable();
    let falls_first = !is_critical
        && strikers.peek().is_some()
        && strikers.all(|foe| foe.distance == 1 && foe.turns < 1.0);
    if let Some(action) = footwork::dodge(view, marked, foes).filter(|_| !falls_first) {
        return Some(action);
    }
    if is_losing && !magic::is_warded(view) {
        let last_resort = || is_critical.then(|| magic::rescue(view, hero, foes))?;
        let way_out = retreat.by_stairs(view, hero, foes).or_else(last_resort);
        let tide = || {
            powers::use_best(view, hero, foes).or_else(|| magic::turn_the_tide(view, hero, foes))
        };
        if let Some(action) = way_out
            .or_else(tide)
            .or_else(|| powers::throw_cloud(view, hero, foes))
        {
            return Some(action);
        }
    } else if let Some(action) = (cost > WORTH_A_POWER * hp)
        .then(|| powers::use_best(view, hero, foes))
        .flatten()
    {
        return Some(action);
    }
    let is_outnumbered = foes.iter().filter(|foe| !foe.keeps_away()).count() > 1
        && cost > 2.0 * SERIOUS * hp
        && !magic::is_warded(view);
    if let Some(action) = is_outnumbered
        .then(|| retreat.by_passage(view, foes))
        .flatten()
    {
        return Some(action);
    }
    let is_pinned = foes.len() > 1 && cost > 2.0 * SERIOUS * hp && adjacent().next().is_none();
    if let Some(action) = is_pinned.then(|| retreat.by_cover(view, foes)).flatten() {
        return Some(action);
    }
    if let Some(action) = spare_armor(view, foes) {
        return Some(action);
    }
    let urgency = |foe: &&Foe| {
        (foe.harm
            + if foe.is_nasty() || foe.is_a_leader() {
                2.0
            } else {
                0.01
            })
            / foe.turns
    };
    let from_afar = |foe: &Foe| {
        let lunge = hero
            .pos
            .toward(foe.seen.pos)
            .filter(|&dir| view.strikes_ahead(dir));
        let lunge = lunge
            .filter(|&dir| view.is_safe_ground(hero.pos.step(dir)))
            .map(Action::Move);
        lunge.or_else(|| {
            (cost > SERIOUS * hp || foe.is_nasty() || foe.keeps_away()).then(|| shoot(view, foe))?
        })
    };
    match adjacent().max_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
        Some(foe) => step_at(view, foe.seen.pos),
        None => foes.iter().find_map(from_afar),
    }
}

/// Throws or fires the best missile, if there is a clear line.
pub fn shoot(view: View, foe: &Foe) -> Option<Action> {
    let rules = view.rules();
    if foe.distance < 2
        || view.is(Condition::Confused)
        || !magic::is_clear_shot(view, foe, rules.combat.throw_range)
    {
        return None;
    }
    best_missile(view, foe).map(|(slot, _)| Action::Throw(slot, foe.seen.pos))
}

/// With the damage that it does on average.
pub fn best_missile(view: View, foe: &Foe) -> Option<(Slot, f64)> {
    let rules = view.rules();
    let spare = view
        .pack()
        .filter(|(_, item)| item.class == Class::Weapon && item.gear.is_none());
    let missiles = spare.filter(|(_, item)| kind_of(item, rules).is_some_and(|kind| kind.stacks()));
    let damage = |slot| {
        view.missile_odds(slot, &foe.seen)
            .map_or(0.0, |odds| odds.hit_chance * odds.typical_damage)
    };
    missiles
        .map(|(slot, _)| (slot, damage(slot)))
        .filter(|it| it.1 > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Armour comes off for foes that can only rust it.
fn spare_armor(view: View, foes: &[Foe]) -> Option<Action> {
    let rusts = |foe: &Foe| {
        foe.distance <= 3
            && foe
                .kind
                .on_hit
                .iter()
                .any(|roll| roll.effect == Effect::Rust)
    };
    if !foes.iter().any(rusts) || foes.iter().any(|foe| foe.harm > 0.0) {
        return None;
    }
    let (slot, armor) = view.worn(Gear::Armor)?;
    let mut kinds = view
        .equipped()
        .filter_map(|(_, item)| kind_of(&item, view.rules()));
    let is_proof = armor.detail.is_some_and(|it| it.rustproof)
        || kinds.any(|it| it.powers.contains(&Talent::Rustproof));
    (!is_proof && armor.cursed != Some(true)).then_some(Action::Unequip(slot))
}
