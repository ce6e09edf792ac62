//! Picks up what lies under the hero.

use super::report::Noticed;
use super::{arrivals, identify, rolls};
use crate::game::query::perception::{item_view, loot_view};
use crate::game::query::{items, stats};
use crate::game::state::HERO;
use crate::game::{Event, Game, Outcome};
use crate::rules::{Condition, ItemClass, Rules, Stat, WinCondition};
use crate::world::{Item, Loot, PlacedLoot};

/// What the hero picks up on stepping onto a cell. Loot that needs the pick-up action is always left.
#[derive(Clone, Copy, Debug)]
pub enum AutoPickUp<'a> {
    Everything,
    /// Leaves these classes of item, and anything that the hero dropped.
    Except(&'a [ItemClass]),
    Nothing,
}

impl AutoPickUp<'_> {
    /// What the hero takes on landing somewhere by other means than a step.
    pub const USUAL: Self = Self::Except(&[]);

    fn takes(self, placed: &PlacedLoot, rules: &Rules) -> bool {
        if items::needs_pick_up(rules, placed) {
            return false;
        }
        match (self, placed.loot) {
            (Self::Nothing, _) => false,
            (Self::Except(classes), Loot::Item(item)) => {
                !placed.discarded && !classes.contains(&rules.items[&item.kind].class)
            }
            _ => true,
        }
    }
}

pub fn pick_up_automatically(game: &mut Game, policy: AutoPickUp) {
    pick_up_where(game, |placed, rules| policy.takes(placed, rules));
}

pub fn pick_up_all(game: &mut Game) {
    pick_up_where(game, |_, _| true);
}

fn pick_up_where(game: &mut Game, is_wanted: impl Fn(&PlacedLoot, &Rules) -> bool) {
    let pos = game.hero.body.pos;
    let loot = &mut game.level.loot;
    let mut here: Vec<PlacedLoot> = loot.extract_if(.., |placed| placed.pos == pos).collect();
    // The prize can end the run, so it comes last.
    here.sort_by_key(|placed| placed.loot == Loot::Prize);

    for placed in here {
        if !is_wanted(&placed, &game.rules) {
            if !placed.discarded {
                game.report(Event::PassedOver(loot_view(game, &placed.loot, pos)));
            }
            game.level.loot.push(placed);
        } else if game.hero.body.is(Condition::Levitating) {
            game.report(Event::FloatedOver(loot_view(game, &placed.loot, pos)));
            game.level.loot.push(placed);
        } else {
            take(game, placed);
        }
    }
}

/// Gives the hero loot that has been lifted off the floor.
fn take(game: &mut Game, placed: PlacedLoot) {
    match placed.loot {
        Loot::Stash => {
            find_stashes(game, 1);
        }
        Loot::Coins(amount) => find_gold(game, amount),
        // Gold that was the hero's before counts as no find, or a thief could be milked for score.
        Loot::Stolen(amount) => add_gold(game, amount),
        Loot::Prize => take_prize(game),
        Loot::Key => {
            game.hero.keys += 1;
            game.report(Event::FoundKey);
        }
        Loot::Item(item) => take_item(game, item, placed),
    }
}

/// Puts an item in the pack, or back on the floor if there is no room.
fn take_item(game: &mut Game, item: Item, placed: PlacedLoot) {
    let seen = item_view(game, &item);
    // An item that scares monsters works only once: it crumbles when it is picked up again.
    if placed.discarded && game.rules.items[&item.kind].scares {
        game.report(Event::Crumbled(seen));
        identify::kind_of(game, item);
        return;
    }
    let Some(slot) = game.hero.pack.add(item, &game.rules) else {
        game.report(Event::NoRoomFor(seen));
        game.level.loot.push(placed);
        return;
    };
    game.report(Event::PickedUp(slot, seen));
    if item.kind_revealed {
        game.knowledge.identified.insert(item.kind);
    }
    if placed.lent {
        remove_other_choices(game, placed);
    }
}

/// Some vaults offer a choice of one item. Once it is taken, the others vanish.
fn remove_other_choices(game: &mut Game, taken: PlacedLoot) {
    let level = &mut game.level;
    let mut vaults = level.vaults.iter().map(|(_, room)| room.area);
    let Some(vault) = vaults.find(|area| area.contains(taken.pos)) else {
        return;
    };
    let is_other_choice = |placed: &PlacedLoot| placed.lent && vault.contains(placed.pos);
    let had_others = level.loot.iter().any(is_other_choice);
    level.loot.retain(|placed| !is_other_choice(placed));
    level
        .remembered_loot
        .retain(|placed| !is_other_choice(placed));
    if had_others {
        game.report(Event::OtherChoicesVanished);
    }
}

/// Gives the hero the gold of this many stashes.
pub fn find_stashes(game: &mut Game, stashes: u32) -> Noticed {
    let amount = rolls::gold(game, stashes);
    find_gold(game, amount);
    Noticed::Yes
}

/// Gives the hero gold that is scaled by the `gold` stat and counts towards the score.
fn find_gold(game: &mut Game, amount: u64) {
    let percent = (100 + stats::total(game, HERO, Stat::Gold)).max(0);
    let amount = amount * percent as u64 / 100;
    game.tally.count_gold(amount, game.level.depth);
    add_gold(game, amount);
}

fn add_gold(game: &mut Game, amount: u64) {
    game.hero.gold = game.hero.gold.saturating_add(amount);
    game.report(Event::FoundGold(amount));
}

fn take_prize(game: &mut Game) {
    game.hero.has_prize = true;
    game.tally.prize_turn = Some(game.turn);
    game.pursuit.highest_floor = Some(game.level.depth);
    game.report(Event::FoundPrize);
    arrivals::schedule_pursuer(game);
    arrivals::schedule_wanderer(game);
    if game.rules.prize.win == WinCondition::PickUp {
        game.finish(Outcome::Won);
    }
}
