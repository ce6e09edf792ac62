//! Chooses the skilled bot's action in a turn when monsters are attacking.

use super::effects::base_damage;
use super::foe::{Foe, cost_of_all};
use super::items::{is_known_cursed, kind_of};
use super::retreat::Retreat;
use super::walker::step_or_attack;
use super::{dodging, magic, missiles, powers};
use crate::game::{Action, HeroView, View};
use crate::grid::Pos;
use crate::rules::{Effect, Talent};
use crate::world::EquipSlot;

// The more that a fight would cost, as a share of the hero's HP, the more the bot spends on it.
const WORTH_A_POWER: f64 = 0.08;
const WORTH_MISSILES: f64 = 0.15;
const WORTH_BETTER_GROUND: f64 = 0.3;
const LOSING: f64 = 0.7;

/// Armor comes off when a monster that rusts it is this near.
const RUST_ALERT_DISTANCE: i32 = 3;

/// Chooses an action against `foes`, which are attacking and are listed nearest first.
/// `None` means that it is best to let them come.
pub fn fight(
    view: View,
    hero: &HeroView,
    foes: &[Foe],
    marked: &[Pos],
    retreat: &mut Retreat,
) -> Option<Action> {
    let hp = f64::from(hero.hp);
    let cost = cost_of_all(foes);
    let is_on_marked_cell = marked.contains(&hero.pos);
    let next_turn_damage: f64 = foes
        .iter()
        .map(|foe| next_turn_damage(foe, is_on_marked_cell))
        .sum();
    let may_die_next_turn = next_turn_damage >= hp;
    retreat.cancel();

    if (may_die_next_turn || !can_kill_announcers_first(foes))
        && let Some(action) = dodging::dodge(view, marked, foes)
    {
        return Some(action);
    }

    let is_losing = may_die_next_turn || cost > LOSING * hp;
    if is_losing && !magic::is_on_ward(view) {
        if let Some(action) = retreat.flee_to_stairs(view, hero, foes) {
            return Some(action);
        }
        if may_die_next_turn && let Some(action) = magic::last_resort(view, hero, foes) {
            return Some(action);
        }
        if let Some(action) = spend_any_resource(view, hero, foes) {
            return Some(action);
        }
    } else if cost > WORTH_A_POWER * hp
        && let Some(action) = powers::use_best(view, hero, foes)
    {
        return Some(action);
    }

    if cost > WORTH_BETTER_GROUND * hp
        && let Some(action) = seek_better_ground(view, foes, retreat)
    {
        return Some(action);
    }
    if let Some(action) = save_armor_from_rust(view, foes) {
        return Some(action);
    }
    if let Some(foe) = most_urgent_adjacent(foes) {
        return step_or_attack(view, foe.pos());
    }

    for foe in foes {
        if let Some(action) = strike_with_reach(view, foe) {
            return Some(action);
        }
        let is_worth_a_missile =
            cost > WORTH_MISSILES * hp || foe.has_special_hit() || foe.keeps_away();
        if is_worth_a_missile && let Some(action) = missiles::shoot(view, foe) {
            return Some(action);
        }
    }
    None
}

/// Estimates the damage that the foe does before the hero acts again, if things go badly.
fn next_turn_damage(foe: &Foe, is_on_marked_cell: bool) -> f64 {
    match foe.announced_attack() {
        Some(attack) if is_on_marked_cell => base_damage(&attack.effects),
        Some(_) => 0.0,
        None if foe.is_adjacent() => foe.bad_turn_damage,
        None if foe.keeps_away() => 2.0 * foe.damage_per_turn,
        None => 0.0,
    }
}

/// Whether attacks have been announced, but only by adjacent foes that one hit is likely to kill.
fn can_kill_announcers_first(foes: &[Foe]) -> bool {
    let announcers = || foes.iter().filter(|foe| foe.seen.intent.is_some());
    announcers().next().is_some()
        && announcers().all(|foe| foe.is_adjacent() && foe.turns_to_kill < 1.0)
}

fn spend_any_resource(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    powers::use_best(view, hero, foes)
        .or_else(|| magic::improve_odds(view, hero, foes))
        .or_else(|| powers::throw_potion(view, hero, foes))
}

/// Backs into a passage when outnumbered, or out of the archers' sight before melee begins.
fn seek_better_ground(view: View, foes: &[Foe], retreat: &mut Retreat) -> Option<Action> {
    let melee_foes = foes.iter().filter(|foe| !foe.keeps_away()).count();
    if melee_foes > 1
        && !magic::is_on_ward(view)
        && let Some(action) = retreat.flee_to_passage(view, foes)
    {
        return Some(action);
    }
    if foes.len() > 1 && !foes.iter().any(Foe::is_adjacent) {
        return retreat.flee_to_cover(view, foes);
    }
    None
}

/// Returns the adjacent foe whose death removes most danger for each turn spent on it.
fn most_urgent_adjacent<'a>(foes: &'a [Foe<'a>]) -> Option<&'a Foe<'a>> {
    let urgency = |foe: &Foe| {
        // The small default lets harmless foes be ranked by how quickly they die.
        let other_danger = if foe.has_special_hit() || foe.supports_others() {
            2.0
        } else {
            0.01
        };
        (foe.damage_per_turn + other_danger) / foe.turns_to_kill
    };
    foes.iter()
        .filter(|foe| foe.is_adjacent())
        .max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
}

/// Attacks a foe that is a few cells away, if the hero's weapon can.
fn strike_with_reach(view: View, foe: &Foe) -> Option<Action> {
    let dir = view.pos().toward(foe.pos())?;
    // A lunge takes the hero one step forward.
    let can_strike = view.strikes_ahead(dir) && view.is_safe_ground(view.pos().step(dir));
    can_strike.then_some(Action::Move(dir))
}

/// Takes off the armor if the foes can do nothing but rust it.
fn save_armor_from_rust(view: View, foes: &[Foe]) -> Option<Action> {
    let threatens_rust = |foe: &Foe| {
        let rusts = foe
            .kind
            .on_hit
            .iter()
            .any(|roll| roll.effect == Effect::Rust);
        rusts && foe.distance <= RUST_ALERT_DISTANCE
    };
    if !foes.iter().any(threatens_rust) || foes.iter().any(|foe| foe.damage_per_turn > 0.0) {
        return None;
    }

    let (slot, armor) = view.worn(EquipSlot::Armor)?;
    let is_rustproof = armor.detail.is_some_and(|detail| detail.rustproof);
    let is_protected_by_gear = view
        .equipped()
        .filter_map(|(_, item)| kind_of(&item, view.rules()))
        .any(|kind| kind.powers.contains(&Talent::Rustproof));
    if is_rustproof || is_protected_by_gear || is_known_cursed(&armor) {
        return None;
    }
    Some(Action::Unequip(slot))
}
