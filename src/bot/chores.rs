//! Looking after the pack while nothing attacks: eating, equipping, identifying.

use std::cell::LazyCell;

use super::appraise::{self, can_use, feeds, gain, gives, is_lasting_gain, kind_of, rival, usable};
use crate::game::{Action, HeroView, ItemView, View};
use crate::rules::{Class, Effect, ItemKind, Role};
use crate::world::{Gear, HungerLevel, Slot};

/// A change of gear takes time and may bring a curse, so it has to gain at least this.
const WORTH_CHANGING: f64 = 0.25;

pub fn next(view: View, hero: &HeroView) -> Option<Action> {
    let insight = || {
        most_puzzling(view)
            .filter(|_| hero.insights > 0)
            .map(Action::Identify)
    };
    insight()
        .or_else(|| equip(view, hero))
        .or_else(|| improve(view, hero))
        .or_else(|| experiment(view, hero))
}

/// Any perk will do. Which one goes by the turn, so that a simulation tries them all.
pub fn choose_perk(view: View) -> Option<Action> {
    let choices = view.perk_choices();
    choices
        .get(view.turn() as usize % choices.len().max(1))
        .copied()
        .map(Action::Perk)
}

pub fn eat(view: View, hero: &HeroView) -> Option<Action> {
    if hero.stomach == HungerLevel::Fed {
        return None;
    }
    let food = usable(view).filter(|(_, kind)| feeds(kind));
    food.min_by_key(|(_, kind)| !gives(kind, |_| true))
        .map(|(slot, kind)| use_on_self(view, slot, kind))
}

pub fn use_on_self(view: View, slot: Slot, kind: &ItemKind) -> Action {
    if kind.class == Class::Wand {
        Action::Zap(slot, view.pos())
    } else {
        Action::Use(slot)
    }
}

/// The item that is most worth identifying. Potions and scrolls can be learnt by use instead.
pub fn most_puzzling(view: View) -> Option<Slot> {
    let interest = |item: &ItemView| match (item.class, kind_of(item, view.rules())) {
        (Class::Armor | Class::Weapon, Some(kind))
            if item.gear.is_none() && gain(view, item, kind) > 0.0 =>
        {
            4
        }
        (Class::Ring, kind) if kind.is_none_or(|kind| kind.boosts.is_some()) => 3,
        (Class::Wand, None) => 2,
        (Class::Potion, None) => 1,
        _ => 0,
    };
    let puzzles = view
        .pack()
        .filter(|(_, item)| !item.is_fully_known())
        .map(|(slot, item)| (interest(&item), slot));
    puzzles
        .filter(|&(interest, _)| interest > 0)
        .max()
        .map(|(_, slot)| slot)
}

fn equip(view: View, hero: &HeroView) -> Option<Action> {
    let rules = view.rules();
    let meals = LazyCell::new(|| {
        if rules.hunger.enabled {
            appraise::meals(view)
        } else {
            u32::MAX
        }
    });
    // A ring that burns food goes on only with food to spare, and comes off when there is none.
    let affordable = |kind: &ItemKind| kind.class != Class::Ring || kind.hunger <= 0 || *meals >= 2;
    let greedy = |(_, item): &(Slot, ItemView)| {
        item.cursed != Some(true) && kind_of(item, rules).is_some_and(|kind| !affordable(kind))
    };
    if let Some((slot, _)) = view
        .equipped()
        .find(greedy)
        .filter(|_| *meals == 0 && hero.stomach != HungerLevel::Fed)
    {
        return Some(Action::Unequip(slot));
    }
    let spare = view.pack().filter(|(_, item)| {
        item.class.is_gear() && item.gear.is_none() && item.cursed != Some(true)
    });
    let upgrades = spare.filter_map(|(slot, item)| {
        let kind = kind_of(&item, rules).filter(|kind| !kind.cursed && affordable(kind))?;
        let gear = Gear::for_kind(kind)?;
        let gain = gain(view, &item, kind);
        let action = match rival(view, gear) {
            Some((_, old, _)) if old.cursed == Some(true) => return None,
            Some((old, ..)) if gear == Gear::Ring => Action::Unequip(old),
            _ => Action::Equip(slot),
        };
        (gain >= WORTH_CHANGING).then_some((gain, action))
    });
    upgrades
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, action)| action)
}

/// Uses what does good now and would do no more later.
fn improve(view: View, hero: &HeroView) -> Option<Action> {
    let is_timely = |effect: Effect| match effect {
        Effect::Identify => hero.insights == 0 && most_puzzling(view).is_some(),
        Effect::RestoreStrength => hero.strength_lost > 0,
        Effect::Mend => appraise::needs_mending(view),
        Effect::RemoveCurse => view.equipped().any(|(_, item)| item.cursed == Some(true)),
        Effect::MapFloor => is_lost_in_the_deep(view, hero),
        _ => is_lasting_gain(effect),
    };
    let mut timely = usable(view).filter(|(_, kind)| gives(kind, is_timely) && !feeds(kind));
    timely
        .next()
        .map(|(slot, kind)| use_on_self(view, slot, kind))
}

/// Maps are saved for the floors where wandering costs most.
fn is_lost_in_the_deep(view: View, hero: &HeroView) -> bool {
    let floors = view.rules().dungeon.floors;
    let is_deep = (floors * 3 / 4..floors).contains(&view.depth());
    is_deep && !hero.has_prize && view.chart().find(Role::StairsDown).is_none()
}

/// Tries an unknown potion or scroll, when a bad one would do least harm.
fn experiment(view: View, hero: &HeroView) -> Option<Action> {
    let is_fit = hero.hp >= hero.max_hp - hero.max_hp / 5
        && !view.conditions().any(|(it, _)| it.is_harmful());
    if !is_fit || !view.enemies().is_empty() {
        return None;
    }
    let mut unknown = view
        .pack()
        .filter(|(_, item)| item.kind.is_none() && item.class != Class::Wand);
    unknown
        .find(|(_, item)| can_use(view, item))
        .map(|(slot, _)| Action::Use(slot))
}
