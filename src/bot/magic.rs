//! Potions, scrolls and wands in a fight.

use super::appraise::{can_use, gives, healing, hindrance, is_fighting_aid, kind_of, usable};
use super::chores::use_on_self;
use super::foe::{Foe, chance_of, cost_of_all, mean_damage, usual_cost};
use crate::game::{Action, HeroView, ItemView, LootView, View};
use crate::rules::{Class, Condition, Delivery, Effect, EffectRoll, Element, Flags, ItemKind};

/// Magic that spares less of a monster's harm than this is no better than a blow.
const WORTH_A_TURN: f64 = 0.25;
/// Turns of fighting that a blow on the unaware saves.
const SNEAK_TURNS: f64 = 2.5;

/// The best thing to do when the next round may be the last.
pub fn rescue(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    let harm: f64 = foes
        .iter()
        .filter(|foe| foe.distance == 1)
        .map(|foe| foe.harm)
        .sum();
    let potion = || heal(view, hero, harm);
    let escape = || use_first(view, |effect| effect == Effect::Teleport);
    // Healing only buys time, and a long fight would drink the pack dry.
    let is_long = cost_of_all(foes) > f64::from(hero.max_hp);
    let way_out = if is_long {
        escape().or_else(potion)
    } else {
        potion().or_else(escape)
    };
    ward(view)
        .or(way_out)
        .or_else(|| hinder(view, foes))
        .or_else(|| gamble(view, foes))
}

/// Turns a fight that is going badly, before it comes to a rescue.
pub fn turn_the_tide(view: View, hero: &HeroView, foes: &[Foe]) -> Option<Action> {
    let is_aid = |effect: Effect| match effect {
        Effect::Inflict {
            condition: Condition::SeeInvisible,
            ..
        } => {
            foes.iter().any(|foe| !foe.seen.in_sight)
                && !view.is(Condition::Blind)
                && !view.is(Condition::SeeInvisible)
        }
        Effect::Inflict { condition, .. } => is_fighting_aid(condition) && !view.is(condition),
        _ => false,
    };
    let is_close = foes.iter().any(|foe| foe.distance <= 2);
    let is_hopeless =
        is_close && foes.iter().map(Foe::cost).sum::<f64>() > 1.5 * f64::from(hero.hp);
    hinder(view, foes)
        .or_else(|| use_first(view, is_aid).filter(|_| is_close))
        .or_else(|| ward(view).filter(|_| is_hopeless))
}

/// Whether something that keeps monsters off lies underfoot.
pub fn is_warded(view: View) -> bool {
    let here = view.pos();
    view.loot_where(move |pos| pos == here)
        .any(|it| match it.loot {
            LootView::Item(item) => kind_of(&item, view.rules()).is_some_and(|kind| kind.scares),
            _ => false,
        })
}

/// The strongest healing, if it restores at least `enough`.
pub fn heal(view: View, hero: &HeroView, enough: f64) -> Option<Action> {
    let restored =
        |kind: &ItemKind| healing(kind, hero.level).min(f64::from(hero.max_hp - hero.hp));
    let remedies = usable(view).filter(|(_, kind)| restored(kind) > enough);
    remedies
        .max_by(|a, b| restored(a.1).total_cmp(&restored(b.1)))
        .map(|(slot, kind)| use_on_self(view, slot, kind))
}

fn ward(view: View) -> Option<Action> {
    let mut spare = view.pack().filter(|(_, item)| item.gear.is_none());
    let (slot, _) =
        spare.find(|(_, item)| kind_of(item, view.rules()).is_some_and(|kind| kind.scares))?;
    (!is_warded(view) && !view.is(Condition::Hallucinating)).then_some(Action::Drop(slot))
}

fn use_first(view: View, wanted: impl Fn(Effect) -> bool) -> Option<Action> {
    usable(view)
        .find(|(_, kind)| gives(kind, &wanted))
        .map(|(slot, kind)| use_on_self(view, slot, kind))
}

/// The wand or scroll that does most against the worst of the foes.
fn hinder(view: View, foes: &[Foe]) -> Option<Action> {
    let foe = foes
        .iter()
        .filter(|foe| foe.seen.in_sight && foe.can_be_killed())
        .max_by(|a, b| a.cost().total_cmp(&b.cost()))?;
    let reaches = |kind: &ItemKind| match kind.delivery {
        Delivery::User => false,
        Delivery::Nearby => foe.distance <= kind.range,
        Delivery::Beam => kind.class == Class::Wand && is_clear_shot(view, foe, kind.range),
        Delivery::Bolt => {
            let rebounds = view
                .flight(foe.seen.pos, kind.range, true)
                .contains(&view.pos());
            kind.class == Class::Wand && is_clear_shot(view, foe, kind.range) && !rebounds
        }
    };
    let is_wet = view.ground(view.pos()).contains(Flags::WET);
    let shocks = |kind: &ItemKind| {
        is_wet
            && kind
                .effects
                .iter()
                .any(|it| it.element() == Some(Element::Lightning))
    };
    let spared = |kind: &ItemKind| {
        kind.effects
            .iter()
            .map(|roll| relief(view, roll, foe))
            .sum::<f64>()
    };
    let options = usable(view)
        .filter(|(_, kind)| reaches(kind) && !shocks(kind))
        .map(|(slot, kind)| (slot, kind, spared(kind)));
    let (slot, kind, spared) = options.max_by(|a, b| a.2.total_cmp(&b.2))?;
    let blow = if foe.distance == 1 {
        1.0 / foe.turns
    } else {
        0.0
    };
    let action = if kind.class == Class::Wand {
        Action::Zap(slot, foe.seen.pos)
    } else {
        Action::Use(slot)
    };
    (spared > blow.max(WORTH_A_TURN)).then_some(action)
}

/// The share of the foe's cost that an effect takes away.
pub fn relief(view: View, roll: &EffectRoll, foe: &Foe) -> f64 {
    let combat = &view.rules().combat;
    let resisted = roll.save.map_or(0.0, |save| {
        combat.chance_of(combat.roll_to_resist(save, foe.kind.level, 0))
    });
    let share = match roll.effect {
        Effect::Damage {
            element: Some(element),
            ..
        } if foe.kind.immune.contains(&element) => 0.0,
        Effect::Damage { .. } | Effect::Strike { .. } if !foe.can_be_killed() => 0.0,
        Effect::Damage { .. } => (mean_damage(roll, view.hero().level) / foe.hp).min(1.0),
        Effect::Strike { percent } => f64::from(percent) / 100.0 / foe.turns,
        Effect::Distract => {
            (SNEAK_TURNS / foe.turns).min(1.0) * if foe.distance == 1 { 1.0 } else { 0.2 }
        }
        Effect::Pull if foe.keeps_away() => {
            f64::from(foe.distance - 1) / (foe.turns + f64::from(foe.distance))
        }
        Effect::Inflict { condition, .. } if foe.kind.resists.contains(&condition) => 0.0,
        Effect::Inflict { condition, turns } if foe.seen.condition != Some(condition) => {
            hindrance(condition) * (turns.mean() / foe.turns).min(1.0)
        }
        Effect::Teleport => 0.8,
        Effect::Polymorph => {
            0.9 - usual_cost(view, view.rules().dungeon.floors.div_ceil(2)) / foe.cost().max(1.0)
        }
        _ => 0.0,
    };
    share * chance_of(roll) * (1.0 - resisted)
}

/// With nothing known to help, anything unknown might.
fn gamble(view: View, foes: &[Foe]) -> Option<Action> {
    let foe = foes
        .first()
        .filter(|foe| foes.len() > 1 || foe.turns > 2.0)?;
    let is_untried = |item: &ItemView| item.kind.is_none() && can_use(view, item);
    let (slot, item) = view
        .pack()
        .filter(|(_, item)| is_untried(item))
        .min_by_key(|(_, item)| item.class)?;
    Some(if item.class == Class::Wand {
        Action::Zap(slot, foe.seen.pos)
    } else {
        Action::Use(slot)
    })
}

/// Whether the foe is the first creature in the line of fire.
pub fn is_clear_shot(view: View, foe: &Foe, range: i32) -> bool {
    let others = view.monsters();
    let mut flight = view.flight(foe.seen.pos, range, false).into_iter();
    flight.find(|&pos| others.iter().any(|other| other.pos == pos)) == Some(foe.seen.pos)
}
