//! What the hero perceives and remembers, and the view that shows only that.

mod creatures;
mod odds;
mod outlook;
mod perceived;
mod sight;
mod view;

pub use creatures::{foes_in_line, sees, tell_of, who};
pub use odds::Odds;
pub use outlook::PowerView;
pub use perceived::{
    HeroView, Intent, ItemView, LootView, SeenLoot, SeenMonster, item_view, loot_view,
};
pub use sight::{
    Vision, close_eyes, is_in_the_dark, lasting, look_around, remember_loot, update_sight,
};
pub use view::View;
