//! Uses potions, scrolls and wands in a fight.

use super::effects::{chance_of, damage_prevented_by, is_fighting_aid, mean_damage};
use super::foe::{Foe, cost_of_all, typical_cost};
use super::items::{can_use, expected_healing, kind_of, safely_gives, usable_items, use_item};
use super::missiles::is_clear_shot;
use crate::game::{Action, HeroView, ItemView, LootView, View};
use crate::rules::{
    Condition, Effect, EffectRoll, Element, ItemClass, ItemKind, Shape, TerrainFlags,
};

/// Magic that saves a smaller share of a foe's cost than this is not worth a turn.
const MIN_SHARE_SAVED: f64 = 0.25;
/// The turns of fighting that an attack on an unaware foe saves.
const TURNS_SAVED_BY_SNEAK_ATTACK: f64 = 2.5;
/// A fight is hopeless if it would cost more than this many times the hero's HP.
const HOPELESS_COST_FACTOR: f64 = 1.5;

/// Uses the best item for a moment when the next turn may be the last.
pub fn last_resort(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    drop_ward(view)
        .or_else(|| heal_or_teleport(view, hero, foes))
        .or_else(|| attack_worst_foe(view, foes))
        .or_else(|| gamble_on_unknown_item(view, foes))
}

fn heal_or_teleport(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    let damage_per_turn: f64 = foes
        .iter()
        .filter(|foe| foe.is_adjacent())
        .map(|foe| foe.damage_per_turn)
        .sum();
    let healing = heal(view, hero, damage_per_turn);
    let teleport = use_item_that_gives(view, |effect| effect == Effect::Teleport);

    // Healing only buys time, and a long fight would use up every potion.
    let is_long_fight = cost_of_all(foes) > f64::from(hero.max_hp);
    if is_long_fight {
        teleport.or(healing)
    } else {
        healing.or(teleport)
    }
}

/// Uses an item in a fight that is going badly, before it comes to the last resort.
pub fn improve_odds(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    if let Some(action) = attack_worst_foe(view, foes) {
        return Some(action);
    }
    let is_foe_close = foes.iter().any(|foe| foe.distance <= 2);
    if !is_foe_close {
        return None;
    }
    if let Some(action) = use_item_that_gives(view, |effect| aids_hero(view, effect, foes)) {
        return Some(action);
    }
    let cost: f64 = foes.iter().map(Foe::cost).sum();
    if cost > HOPELESS_COST_FACTOR * f64::from(hero.hp) {
        drop_ward(view)
    } else {
        None
    }
}

/// Whether the effect gives the hero a new condition that helps against these foes.
fn aids_hero(view: View, effect: Effect, foes: &[Foe]) -> bool {
    let Effect::Inflict { condition, .. } = effect else {
        return false;
    };
    if view.is(condition) {
        false
    } else if condition == Condition::SeeInvisible {
        foes.iter().any(|foe| !foe.seen.in_sight) && !view.is(Condition::Blind)
    } else {
        is_fighting_aid(condition)
    }
}

/// Whether the item is a ward, which keeps monsters off the cell where it lies.
fn is_ward(view: View, item: &ItemView) -> bool {
    kind_of(item, view.rules()).is_some_and(|kind| kind.scares)
}

/// Whether the hero stands on an item that keeps monsters off.
pub fn is_on_ward(view: View) -> bool {
    let here = view.pos();
    view.loot_where(move |pos| pos == here)
        .any(|seen| matches!(seen.loot, LootView::Item(item) if is_ward(view, &item)))
}

fn drop_ward(view: View) -> Option<Action> {
    // A hallucinating hero cannot tell whether a ward already lies here.
    if is_on_ward(view) || view.is(Condition::Hallucinating) {
        return None;
    }
    let (slot, _) = view
        .pack()
        .find(|(_, item)| item.gear.is_none() && is_ward(view, item))?;
    Some(Action::Drop(slot))
}

/// Uses the item that heals most, if it would restore more than `min_hp`.
pub fn heal(view: View, hero: &HeroView, min_hp: f64) -> Option<Action> {
    let missing_hp = f64::from(hero.max_hp - hero.hp);
    let restored = |kind: &ItemKind| expected_healing(kind, hero.level).min(missing_hp);
    let (slot, kind) = usable_items(view)
        .filter(|(_, kind)| restored(kind) > min_hp)
        .max_by(|(_, a), (_, b)| restored(a).total_cmp(&restored(b)))?;
    Some(use_item(slot, kind.class, hero.pos))
}

fn use_item_that_gives(view: View, is_wanted: impl Fn(Effect) -> bool) -> Option<Action> {
    let (slot, kind) = usable_items(view).find(|(_, kind)| safely_gives(kind, &is_wanted))?;
    Some(use_item(slot, kind.class, view.pos()))
}

/// Uses the wand or scroll that does most against the costliest foe, if that beats a melee attack.
fn attack_worst_foe(view: View, foes: &[Foe]) -> Option<Action> {
    let foe = foes
        .iter()
        .filter(|foe| foe.seen.in_sight && foe.can_be_killed())
        .max_by(|a, b| a.cost().total_cmp(&b.cost()))?;
    let saved_by = |kind: &ItemKind| total_share_saved(view, &kind.effects, foe);
    let (slot, kind) = usable_items(view)
        .filter(|(_, kind)| safely_reaches(view, kind, foe) && !would_shock_hero(view, kind))
        .max_by(|(_, a), (_, b)| saved_by(a).total_cmp(&saved_by(b)))?;

    let saved_by_melee = if foe.is_adjacent() {
        1.0 / foe.turns_to_kill
    } else {
        0.0
    };
    if saved_by(kind) > saved_by_melee.max(MIN_SHARE_SAVED) {
        Some(use_item(slot, kind.class, foe.pos()))
    } else {
        None
    }
}

/// Whether the item's magic would reach the foe, and not bounce back at the hero.
fn safely_reaches(view: View, kind: &ItemKind, foe: &Foe) -> bool {
    let can_aim = || kind.class == ItemClass::Wand && is_clear_shot(view, foe, kind.range);
    match kind.delivery {
        Shape::Burst => foe.distance <= kind.range,
        Shape::Beam => can_aim(),
        Shape::Bolt => {
            let bounces = true;
            let flight = view.flight(foe.pos(), kind.range, bounces);
            can_aim() && !flight.contains(&view.pos())
        }
        _ => false,
    }
}

/// Whether the item makes lightning while the hero stands in water.
fn would_shock_hero(view: View, kind: &ItemKind) -> bool {
    let is_lightning = |roll: &EffectRoll| roll.element() == Some(Element::Lightning);
    view.terrain_flags(view.pos()).contains(TerrainFlags::WET)
        && kind.effects.iter().any(is_lightning)
}

/// Adds up [`share_saved`] for several effects.
pub fn total_share_saved(view: View, rolls: &[EffectRoll], foe: &Foe) -> f64 {
    rolls.iter().map(|roll| share_saved(view, roll, foe)).sum()
}

/// Estimates the share of the foe's cost that the hero saves by using the effect on it.
pub fn share_saved(view: View, roll: &EffectRoll, foe: &Foe) -> f64 {
    let combat = &view.rules().combat;
    let chance_to_resist = match roll.save {
        Some(save) => {
            combat.chance_of_at_least(combat.roll_needed_to_resist(save, foe.kind.level, 0))
        }
        None => 0.0,
    };
    share_saved_if_it_works(view, roll.effect, foe) * chance_of(roll) * (1.0 - chance_to_resist)
}

fn share_saved_if_it_works(view: View, effect: Effect, foe: &Foe) -> f64 {
    let turns = foe.turns_to_kill;
    match effect {
        Effect::Damage { element, .. } => {
            let is_immune = element.is_some_and(|element| foe.kind.immune.contains(&element));
            if is_immune || !foe.can_be_killed() {
                return 0.0;
            }
            (mean_damage(effect, view.hero().level) / foe.hp).min(1.0)
        }
        Effect::Strike { percent } if foe.can_be_killed() => f64::from(percent) / 100.0 / turns,
        Effect::Distract => {
            let chance_of_sneak_attack = if foe.is_adjacent() { 1.0 } else { 0.2 };
            (TURNS_SAVED_BY_SNEAK_ATTACK / turns).min(1.0) * chance_of_sneak_attack
        }
        // Pulling an archer close saves the turns of walking up to it under fire.
        Effect::Pull if foe.keeps_away() => {
            f64::from(foe.distance - 1) / (turns + f64::from(foe.distance))
        }
        Effect::Inflict {
            condition,
            turns: duration,
        } => {
            if foe.kind.resists.contains(&condition) || foe.seen.condition == Some(condition) {
                return 0.0;
            }
            let share_of_fight = (duration.mean() / turns).min(1.0);
            damage_prevented_by(condition) * share_of_fight
        }
        Effect::Teleport => 0.8,
        // The foe is expected to turn into a monster from the middle of the dungeon.
        Effect::Polymorph => {
            let middle_depth = view.rules().dungeon.floors.div_ceil(2);
            0.9 - typical_cost(view, middle_depth) / foe.cost().max(1.0)
        }
        _ => 0.0,
    }
}

/// Tries an unidentified item when no known one helps, unless the only foe is nearly dead.
fn gamble_on_unknown_item(view: View, foes: &[Foe]) -> Option<Action> {
    let foe = foes.first()?;
    if foes.len() == 1 && foe.turns_to_kill <= 2.0 {
        return None;
    }
    let (slot, item) = view
        .pack()
        .filter(|(_, item)| item.kind.is_none() && can_use(view, item))
        .min_by_key(|(_, item)| item.class)?;
    Some(use_item(slot, item.class, foe.pos()))
}
