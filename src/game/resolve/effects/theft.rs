//! A monster steals from the hero and vanishes.

use super::motion;
use crate::game::query::perception;
use crate::game::resolve::changes::report::Noticed;
use crate::game::resolve::changes::rolls;
use crate::game::{Event, Game};
use crate::world::{ActorId, Loot, Mood, Slot};

pub fn steal_gold(game: &mut Game, thief: ActorId, stashes: u32) -> Noticed {
    let amount = rolls::gold(game, stashes).min(game.hero.gold);
    if amount == 0 {
        return Noticed::No;
    }
    game.hero.gold -= amount;
    game.report(Event::StoleGold(perception::who(game, thief), amount));
    escape_with(game, thief, Loot::Stolen(amount));
    Noticed::Yes
}

/// Steals one magic item that is not equipped.
pub fn steal_item(game: &mut Game, thief: ActorId) -> Noticed {
    let mut tempting: Vec<Slot> = Vec::new();
    for (slot, item) in game.hero.pack.iter() {
        if item.equipped_in.is_none() && game.rules.items[&item.kind].class.is_magic() {
            tempting.push(slot);
        }
    }
    let chosen = game.rng.pick(&tempting);
    let Some(item) = chosen.and_then(|slot| game.hero.pack.take(slot, 1)) else {
        return Noticed::No;
    };
    let who = perception::who(game, thief);
    game.report(Event::StoleItem(who, perception::item_view(game, &item)));
    escape_with(game, thief, Loot::Item(item));
    Noticed::Yes
}

/// The thief teleports and falls asleep elsewhere on the floor, where it can be hunted down.
fn escape_with(game: &mut Game, thief: ActorId, loot: Loot) {
    game.level.monsters[thief].loot.push(loot);
    if let Some(pos) = motion::random_landing_for(game, thief) {
        motion::teleport_to(game, thief, pos);
    }
    let thief = &mut game.level.monsters[thief];
    if !thief.is_ally() {
        thief.mood = Mood::Asleep;
        thief.is_spotted = false;
    }
}
