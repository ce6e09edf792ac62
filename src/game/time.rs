//! The passing of time.

use super::actors::HERO;
use super::effects::{self, Origin, abilities, conditions};
use super::fight::harm;
use super::hero::items;
use super::{Cause, Cost, Event, FREE, Game, floors, ground, mind, senses, stats};
use crate::rules::{Condition, Effect, Stat, Trigger};
use crate::world::{Gear, HungerLevel, Item, Slot};

/// The energy that one action takes, which is also the hero's speed.
pub const ACTION_ENERGY: i32 = 100;
/// However the rules are tuned, one action returns to the player after this many turns.
const MAX_TURNS_AT_ONCE: usize = 2000;
/// A helpless hero's wait is cut shorter once the monsters have had this many turns between them.
const MAX_WORK_AT_ONCE: usize = 10_000;
const SLOWEST: i32 = 25;

/// The one place where time advances: until the hero is ready and able to act again. For a
/// helpless hero it also pauses at each turn with news, so that the log has a moment for it.
pub fn pass(game: &mut Game, cost: Cost) {
    floors::land_if_falling(game);
    if cost == FREE {
        return;
    }
    for turns in 0..MAX_TURNS_AT_ONCE {
        let body = &game.hero.body;
        let pauses = || {
            turns > 0
                && (!game.events.is_empty() || turns * game.level.monsters.len() > MAX_WORK_AT_ONCE)
        };
        let is_over = if body.can_act() {
            body.energy >= ACTION_ENERGY
        } else {
            pauses()
        };
        if game.outcome.is_some() || is_over {
            break;
        }
        game.turn += 1;
        game.chain.reset();
        game.hero.free_actions = 0;
        game.hero.felt = None;
        game.tally.floor(game.level.depth).turns += 1;
        senses::update_sight(game);
        mind::move_monsters(game);
        upkeep(game);
        floors::land_if_falling(game);
        regain_energy(game);
    }
}

fn regain_energy(game: &mut Game) {
    let change = stats::stat(game, HERO, Stat::Speed);
    let body = &mut game.hero.body;
    let speed = body.speed((ACTION_ENERGY + change).max(SLOWEST));
    // Lost turns are not saved up, but an odd speed must keep its remainder.
    let limit = if change == 0 {
        speed.max(ACTION_ENERGY)
    } else {
        speed + ACTION_ENERGY - 1
    };
    body.energy = (body.energy + speed).min(limit);
}

fn upkeep(game: &mut Game) {
    // Conditions end after all that can start one, so that a hero who comes round gets to act.
    let steps: [fn(&mut Game); 6] = [
        ground::pass_turn,
        wear_gear,
        mend,
        use_food,
        age_hero,
        floors::await_arrivals,
    ];
    for step in steps {
        if game.outcome.is_none() {
            step(game);
        }
    }
}

fn age_hero(game: &mut Game) {
    let hero = &mut game.hero;
    hero.frozen_turns = if hero.body.is(Condition::Frozen) {
        hero.frozen_turns + 1
    } else {
        0
    };
    if hero.frozen_turns > game.rules.combat.freeze_limit {
        return harm::perish(game, Cause::Cold);
    }
    conditions::age(game, HERO);
}

/// Equipped gear works its effects, and in time gives up its secrets.
fn wear_gear(game: &mut Game) {
    let rules = game.rules();
    let is_worn = |item: &Item| matches!(item.gear, Some(Gear::Ring | Gear::Armor));
    for item in game
        .hero
        .pack
        .items_mut()
        .filter(|item| item.gear.is_some() && !item.identified)
    {
        item.turns_worn = item.turns_worn.saturating_add(1);
    }
    let is_busy = |item: &Item| {
        !item.identified || (is_worn(item) && !rules.items[&item.kind].effects.is_empty())
    };
    let busy = game.hero.pack.equipped().filter(|(_, item)| is_busy(item));
    for (slot, item) in busy
        .map(|(slot, item)| (slot, *item))
        .collect::<Vec<(Slot, Item)>>()
    {
        let origin = Origin {
            passive: true,
            ..Origin::item(game, item.kind)
        };
        let noticed = is_worn(&item)
            && effects::cast(game, &rules.items[&item.kind].effects, origin, HERO.into());
        if noticed || (1..=item.turns_worn).contains(&rules.loot.familiar_turns) {
            items::reveal(game, slot);
        }
    }
    abilities::trigger(game, HERO, Trigger::Turn, HERO.into());
}

fn mend(game: &mut Game) {
    let hero = &mut game.hero;
    let healing = &game.rules.healing;
    let interval = healing.interval_at(hero.level);
    hero.quiet_turns = hero.quiet_turns.saturating_add(1);
    if interval > 0 && hero.quiet_turns >= interval && !hero.body.is(Condition::Poisoned) {
        hero.quiet_turns = 0;
        hero.body.heal(
            game.rng
                .between(1, 1 + hero.level - healing.faster_above_level),
        );
    }
}

fn use_food(game: &mut Game) {
    let hunger = &game.rules.hunger;
    let hero = &mut game.hero;
    if !hunger.enabled {
        return;
    }
    let before = hero.stomach(hunger);
    let base = if hero.has_prize && hunger.prize_feeds {
        0
    } else {
        100
    };
    let gear: i32 = hero
        .pack
        .equipped()
        .map(|(_, item)| game.rules.items[&item.kind].hunger)
        .sum();
    hero.food -= (base + gear).max(0);
    let after = hero.stomach(hunger);
    let starves = hero.food < -hunger.starve_after * 100;
    let faint_chance = hunger.faint_chance;
    let turns = hunger.faint_turns;
    if after != before {
        game.tell(Event::StomachChanged(after));
    }
    if starves && game.rules.fairness.last_stand {
        // As a wound, so that a hero in full health still gets a turn to eat.
        harm::wound(
            game,
            HERO,
            game.hero.body.hp,
            Origin::at(game.hero.body.pos, Cause::Hunger),
        );
    } else if starves {
        harm::perish(game, Cause::Hunger);
    } else if before == HungerLevel::Fainting
        && game.hero.body.can_act()
        && game.rng.percent(faint_chance)
    {
        let origin = Origin::at(game.hero.body.pos, Cause::Hunger);
        effects::apply(
            game,
            Effect::Inflict {
                condition: Condition::Fainted,
                turns,
            },
            origin,
            HERO.into(),
        );
    }
}
