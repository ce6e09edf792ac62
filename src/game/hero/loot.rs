//! Taking what lies underfoot.

use super::items;
use crate::game::actors::HERO;
use crate::game::{Cost, Event, FREE, Game, ONE_ACTION, Outcome, Refusal, floors, senses, stats};
use crate::rules::{Class, Condition, Stat, Win};
use crate::world::{Loot, Placed};

/// What a step picks up.
#[derive(Clone, Copy, Debug)]
pub enum Taking<'a> {
    All,
    /// Also leaves the prize, what the hero has dropped, and what is one of a choice.
    AllBut(&'a [Class]),
}

pub fn pick_up(game: &mut Game) -> Result<Cost, Refusal> {
    let here: Vec<&Placed> = game.level.loot_at(game.hero.body.pos).collect();
    if here.is_empty() {
        return Err(Refusal::NothingHere);
    } else if game.hero.body.is(Condition::Levitating) {
        return Err(Refusal::Floating);
    } else if !here.iter().any(|placed| fits(game, &placed.loot)) {
        return Err(Refusal::PackFull);
    }
    collect_where(game, |_, _| true);
    Ok(if game.outcome.is_some() {
        FREE
    } else {
        ONE_ACTION
    })
}

pub fn fits(game: &Game, loot: &Loot) -> bool {
    match loot {
        Loot::Item(item) => game.hero.pack.place_for(item, &game.rules).is_some(),
        Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) | Loot::Prize | Loot::Key => true,
    }
}

pub fn collect_all(game: &mut Game, taking: Taking) {
    collect_where(game, |game, placed| match (taking, placed.loot) {
        _ if is_weighty(game, placed) => false,
        (Taking::AllBut(left), Loot::Item(item)) => {
            !placed.discarded && !left.contains(&game.rules.items[&item.kind].class)
        }
        _ => true,
    });
}

/// Whether taking it has such consequences that only the `pick_up` action does.
pub fn is_weighty(game: &Game, placed: &Placed) -> bool {
    placed.lent || (placed.loot == Loot::Prize && game.rules.climb.pursuer.is_some())
}

fn collect_where(game: &mut Game, is_wanted: impl Fn(&Game, &Placed) -> bool) {
    let hero = game.hero.body.pos;
    let mut here: Vec<Placed> = game
        .level
        .loot
        .extract_if(.., |placed| placed.pos == hero)
        .collect();
    // The prize can end the run, so it comes last.
    here.sort_by_key(|placed| placed.loot == Loot::Prize);
    for placed in here {
        let is_wanted = is_wanted(game, &placed);
        if !is_wanted && !placed.discarded {
            game.tell(Event::PassedOver(senses::loot_view(
                game,
                &placed.loot,
                hero,
            )));
        }
        if !is_wanted || !collect(game, placed) {
            game.level.loot.push(placed);
        }
    }
}

/// Returns whether the loot is gone from the floor.
fn collect(game: &mut Game, placed: Placed) -> bool {
    match placed.loot {
        loot if game.hero.body.is(Condition::Levitating) => {
            game.tell(Event::FloatedOver(senses::loot_view(
                game, &loot, placed.pos,
            )));
            return false;
        }
        Loot::Stash => _ = find_gold(game, 1),
        Loot::Coins(amount) => gain_gold(game, amount, true),
        Loot::Stolen(amount) => gain_gold(game, amount, false),
        Loot::Prize => take_prize(game),
        Loot::Key => {
            game.hero.keys += 1;
            game.tell(Event::FoundKey);
        }
        Loot::Item(item) if placed.discarded && game.rules.items[&item.kind].scares => {
            game.tell(Event::Crumbled(senses::item_view(game, &item)));
            items::learn_kind(game, item);
        }
        Loot::Item(item) => {
            let slot = game.hero.pack.add(item, &game.rules);
            let view = senses::item_view(game, &item);
            game.tell(slot.map_or(Event::NoRoomFor(view), |slot| Event::PickedUp(slot, view)));
            game.knowledge
                .known
                .extend(slot.filter(|_| item.labelled).map(|_| item.kind));
            if slot.is_some() && placed.lent {
                withdraw_the_rest(game, placed);
            }
            return slot.is_some();
        }
    }
    true
}

fn withdraw_the_rest(game: &mut Game, taken: Placed) {
    let level = &mut game.level;
    let vault = level
        .vaults
        .iter()
        .map(|(_, room)| room.area)
        .find(|area| area.contains(taken.pos));
    let is_withdrawn =
        |placed: &Placed| placed.lent && vault.is_some_and(|area| area.contains(placed.pos));
    let before = level.loot.len();
    level.loot.retain(|placed| !is_withdrawn(placed));
    level.remembered.retain(|placed| !is_withdrawn(placed));
    if level.loot.len() < before {
        game.tell(Event::Withdrawn);
    }
}

pub fn roll_gold(game: &mut Game, stashes: u32) -> u64 {
    (0..stashes)
        .map(|_| {
            game.rules
                .gold
                .roll(game.level.depth, game.hero.level, &mut game.rng)
        })
        .sum()
}

pub fn find_gold(game: &mut Game, stashes: u32) -> bool {
    let amount = roll_gold(game, stashes);
    gain_gold(game, amount, true);
    true
}

/// Gold that was the hero's before is no find, or a thief could be milked for score.
fn gain_gold(game: &mut Game, mut amount: u64, is_a_find: bool) {
    if is_a_find {
        amount = amount * (100 + stats::stat(game, HERO, Stat::Gold)).max(0) as u64 / 100;
        game.tally.count_gold(amount, game.level.depth);
    }
    game.hero.gold = game.hero.gold.saturating_add(amount);
    game.tell(Event::FoundGold(amount));
}

fn take_prize(game: &mut Game) {
    game.hero.has_prize = true;
    game.turns_to_pursuer = game.rules.climb.pursuer_delay + 1;
    game.tell(Event::FoundPrize);
    floors::schedule_wanderer(game);
    if game.rules.prize.win == Win::PickUp {
        game.finish(Outcome::Won);
    }
}
