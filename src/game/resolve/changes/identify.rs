//! Teaches the hero what items are.

use super::report::{self, Noticed};
use super::source::EffectSource;
use crate::game::query::perception::item_view;
use crate::game::{Event, Game};
use crate::world::{Item, Slot};

/// The `identify` effect: lets the hero choose one item to identify, whenever the player likes.
pub fn grant_free_identification(game: &mut Game, source: EffectSource) -> Noticed {
    game.hero.free_identifications = game.hero.free_identifications.saturating_add(1);
    report::unless_passive(game, source, Event::CanIdentify)
}

/// Makes the item's kind known, but not the item's own bonuses or charges.
pub fn kind_of(game: &mut Game, item: Item) {
    let single = Item { count: 1, ..item };
    let was = item_view(game, &single);
    game.knowledge.identified.insert(item.kind);
    if was.kind.is_none() && !game.is_over() {
        let is = item_view(game, &single);
        game.report(Event::Identified { was, is });
    }
}

/// Makes everything known about one item of the pack.
pub fn fully(game: &mut Game, slot: Slot) {
    let Some(item) = game.hero.pack.get_mut(slot) else {
        return;
    };
    let before = *item;
    item.identified = true;
    item.curse_known = true;
    let after = *item;

    let was = item_view(game, &before);
    game.knowledge.identified.insert(after.kind);
    if !was.is_fully_known() {
        let is = item_view(game, &after);
        game.report(Event::Identified { was, is });
    }
}
