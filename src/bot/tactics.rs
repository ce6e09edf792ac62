//! Makes the skilled bot's plans for a fight: where to go, over the next few turns, and why.

use super::fight::Plan;
use super::foe::{Foe, cost_of_all};
use super::hero_state::is_health_below;
use super::items::{is_known_cursed, is_on_ward};
use super::retreat::Retreat;
use crate::game::{Action, HeroView, View};
use crate::grid::Dir;
use crate::rules::{Effect, MonsterTrait, Talent, TerrainFlags};
use crate::world::EquipSlot;

// The more that a fight would cost, as a share of the HP that the hero can spend on it, the further
// the hero goes to avoid it.
const WORTH_BETTER_GROUND: f64 = 0.15;
const LOSING: f64 = 0.8;

// These are the shares of a fight's cost that are saved by getting there.
const SAVED_BY_GETTING_AWAY: f64 = 0.7;
const SAVED_BY_BETTER_GROUND: f64 = 0.15;

/// Below this health the hero shuts a door on beasts, to rest behind it.
const SHUT_DOOR_BELOW_PERCENT: i64 = 60;
/// Armor comes off when a monster that rusts it is this near.
const RUST_ALERT_DISTANCE: i32 = 3;

/// Makes a plan against `foes`, or returns `None` if the hero does best to stand and fight.
pub fn plan(
    view: View,
    hero: &HeroView,
    foes: &[Foe],
    hp_to_spend: f64,
    retreat: &mut Retreat,
) -> Option<Plan> {
    retreat.cancel();
    if is_on_ward(view) {
        return None;
    }
    let cost = cost_of_all(foes);
    if cost > LOSING * hp_to_spend
        && let Some(action) = retreat.flee_to_stairs(view, hero, foes)
    {
        return Some(Plan {
            action,
            share_saved: SAVED_BY_GETTING_AWAY,
        });
    }
    if is_health_below(hero, SHUT_DOOR_BELOW_PERCENT)
        && let Some(action) = shut_door_on(view, foes)
    {
        return Some(Plan {
            action,
            share_saved: SAVED_BY_GETTING_AWAY,
        });
    }
    if cost > WORTH_BETTER_GROUND * hp_to_spend
        && let Some(action) = seek_better_ground(view, foes, retreat)
    {
        return Some(Plan {
            action,
            share_saved: SAVED_BY_BETTER_GROUND,
        });
    }
    let action = save_armor_from_rust(view, foes)?;
    Some(Plan {
        action,
        share_saved: 1.0,
    })
}

/// Backs into a passage when outnumbered, or out of the archers' sight before melee begins.
fn seek_better_ground(view: View, foes: &[Foe], retreat: &mut Retreat) -> Option<Action> {
    let melee_foes = foes.iter().filter(|foe| !foe.keeps_away()).count();
    if melee_foes > 1
        && let Some(action) = retreat.flee_to_passage(view, foes)
    {
        return Some(action);
    }
    if foes.len() > 1 && !foes.iter().any(Foe::is_adjacent) {
        return retreat.flee_to_cover(view, foes);
    }
    None
}

/// Shuts a door that stands between the hero and the foes, if none of them can open it.
fn shut_door_on(view: View, foes: &[Foe]) -> Option<Action> {
    let is_beast_at_bay = |foe: &Foe| foe.kind.has(MonsterTrait::Beast) && !foe.is_adjacent();
    if !foes.iter().all(is_beast_at_bay) {
        return None;
    }
    let terrain = &view.rules().terrain;
    let shuts_them_out = |dir: &Dir| {
        let door = view.pos().step(*dir);
        let layers = view.known_map().tile(door).cell.exposed(terrain);
        let mut when_shut = layers.filter_map(|(_, kind)| kind.closes_to);
        when_shut.any(|shut| terrain[&shut].flags.contains(TerrainFlags::STOPS_BEASTS))
            && foes
                .iter()
                .all(|foe| foe.pos().distance(door) < foe.distance)
            && view.loot_where(move |pos| pos == door).next().is_none()
            && view.monsters().iter().all(|monster| monster.pos != door)
    };
    let dir = view.closable_doors().into_iter().find(shuts_them_out)?;
    Some(Action::Close(dir))
}

/// Takes off the armor if the foes can do nothing but rust it.
fn save_armor_from_rust(view: View, foes: &[Foe]) -> Option<Action> {
    let threatens_rust = |foe: &Foe| {
        let mut on_hit = foe.kind.on_hit.iter();
        on_hit.any(|roll| roll.effect == Effect::Rust) && foe.distance <= RUST_ALERT_DISTANCE
    };
    if !foes.iter().any(threatens_rust) || foes.iter().any(|foe| foe.damage_per_turn > 0.0) {
        return None;
    }

    let (slot, armor) = view.worn(EquipSlot::Armor)?;
    let is_rustproof = armor.detail.is_some_and(|detail| detail.rustproof);
    if is_rustproof || view.has_talent(Talent::Rustproof) || is_known_cursed(&armor) {
        return None;
    }
    Some(Action::Unequip(slot))
}
