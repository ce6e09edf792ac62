//! What happens to a creature every turn by itself: healing, hunger, worn magic, and conditions
//! running out.

use super::changes::report::Noticed;
use super::changes::source::{EffectSource, blaming};
use super::changes::{conditions, identify, monsters, report};
use super::effects::damage::Damage;
use super::effects::{abilities, apply, damage, elements};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game};
use crate::rules::{Condition, Element, TerrainFlags, Trigger};
use crate::world::{ActorId, EquipSlot, FOOD_PER_TURN, HungerLevel, Item, Slot};

/// Applies the effects of worn rings and armour, and identifies gear that has given itself away or
/// has been equipped for long enough.
pub fn apply_equipment(game: &mut Game) {
    let rules = game.shared_rules();
    for item in game.hero.pack.items_mut() {
        if item.equipped_in.is_some() && !item.identified {
            item.turns_worn = item.turns_worn.saturating_add(1);
        }
    }

    let is_worn =
        |item: &Item| matches!(item.equipped_in, Some(EquipSlot::Ring | EquipSlot::Armor));
    let has_effects = |item: &Item| is_worn(item) && !rules.items[&item.kind].effects.is_empty();
    let equipped = game.hero.pack.equipped();
    // The gear that may do something this turn, or become known.
    let active: Vec<(Slot, Item)> = equipped
        .filter(|(_, item)| !item.identified || has_effects(item))
        .map(|(slot, item)| (slot, *item))
        .collect();

    for (slot, item) in active {
        let mut noticed = Noticed::No;
        if has_effects(&item) {
            let source = EffectSource::item(game, item.kind).passive();
            noticed = apply::all(game, &rules.items[&item.kind].effects, source, HERO.into());
        }
        let familiar_after = rules.loot.familiar_turns;
        let is_familiar = familiar_after > 0 && item.turns_worn >= familiar_after;
        if noticed == Noticed::Yes || is_familiar {
            identify::fully(game, slot);
        }
    }
    abilities::trigger(game, HERO, Trigger::Turn, HERO.into());
}

pub fn heal_over_time(game: &mut Game) {
    let hero = &mut game.hero;
    let healing = &game.rules.healing;
    let interval = healing.interval_at(hero.level);
    hero.quiet_turns = hero.quiet_turns.saturating_add(1);
    if interval > 0 && hero.quiet_turns >= interval && !hero.body.is(Condition::Poisoned) {
        hero.quiet_turns = 0;
        // Each level above `faster_above_level` can heal one HP more. Below it, the range is empty
        // and gives 1.
        let most = 1 + hero.level - healing.faster_above_level;
        hero.body.heal(game.rng.between(1, most));
    }
}

pub fn use_food(game: &mut Game) {
    if !game.rules.hunger.enabled {
        return;
    }
    let rules = game.shared_rules();
    let hunger = &rules.hunger;
    let before = game.hero.hunger_level(hunger);
    game.hero.food -= food_per_turn(game);
    let after = game.hero.hunger_level(hunger);
    if after != before {
        game.report(Event::HungerChanged(after));
    }

    if game.hero.food < -hunger.starve_after * FOOD_PER_TURN {
        starve(game);
    } else if before == HungerLevel::Fainting
        && game.hero.body.can_act()
        && game.rng.percent(hunger.faint_chance)
    {
        let source = EffectSource::at(game.hero.body.pos, Cause::Hunger);
        conditions::roll_and_inflict(game, HERO, Condition::Fainted, hunger.faint_turns, source);
    }
}

/// Returns the food that the hero uses each turn, in hundredths of a turn's worth.
fn food_per_turn(game: &Game) -> i32 {
    let is_fed_by_prize = game.hero.has_prize && game.rules.hunger.prize_feeds;
    let mut food = if is_fed_by_prize { 0 } else { FOOD_PER_TURN };
    for (_, item) in game.hero.pack.equipped() {
        food += game.rules.items[&item.kind].hunger;
    }
    food.max(0)
}

fn starve(game: &mut Game) {
    if game.rules.fairness.last_stand {
        // Starving counts as a wound here, so that a hero at full health still gets a turn to eat.
        let source = EffectSource::at(game.hero.body.pos, Cause::Hunger);
        damage::report_and_lose_hp(game, HERO, game.hero.body.hp, None, source);
    } else {
        damage::kill_hero(game, Cause::Hunger);
    }
}

pub fn age_hero_conditions(game: &mut Game) {
    if game.hero.body.is(Condition::Frozen) {
        game.hero.frozen_turns += 1;
    } else {
        game.hero.frozen_turns = 0;
    }
    if game.hero.frozen_turns > game.rules.combat.freeze_limit {
        damage::kill_hero(game, Cause::Cold);
    } else {
        age_conditions(game, HERO);
    }
}

/// Passes one turn of the actor's conditions, and ends those that have run out.
pub fn age_conditions(game: &mut Game, actor: ActorId) {
    if game.body(actor).is(Condition::Burning) && game.is_alive(actor) {
        burn(game, actor);
    }
    for condition in game.body_mut(actor).tick_conditions() {
        end_condition(game, actor, condition);
    }
}

fn end_condition(game: &mut Game, actor: ActorId, condition: Condition) {
    if condition == Condition::Fading {
        if game.is_alive(actor) {
            monsters::vanish(game, actor);
        }
    } else if condition != Condition::Steady && game.is_alive(actor) {
        report::if_seen(game, actor, |who| Event::ConditionEnded(who, condition));
    }

    // One who was helpless is safe from it for a while, so that it cannot be kept up for ever.
    let steady_turns = game.rules.fairness.steady_turns;
    if steady_turns > 0 && (condition.stops_acting() || condition == Condition::Stuck) {
        game.body_mut(actor)
            .inflict_at_least(Condition::Steady, steady_turns);
    }
}

fn burn(game: &mut Game, actor: ActorId) {
    let pos = game.pos_of(actor);
    // Somebody who stands in flames is hurt by those instead. A forecast counts the burn anyway,
    // since the flames may go out first.
    if game.level.map.has_any(pos, TerrainFlags::HOT) && game.rehearsal.is_none() {
        return;
    }
    let burn = Damage {
        points: game.rules.tactics.burn_damage.roll(&mut game.rng),
        percent: game.rules.tactics.burn_percent,
        element: Some(Element::Fire),
    };
    let mut source = EffectSource::terrain(game, pos, Cause::Fire);
    source.culprit = game.blame.burning.get(actor);
    damage::deal(game, actor, burn, source);
    blaming(game, source.culprit, |game| {
        elements::maybe_ignite(game, pos)
    });
}
