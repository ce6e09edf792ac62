//! The handlers of the hero's actions. Each returns what the action costs, or why it is refused.

pub mod cheats;
pub mod cost;
pub mod equipment;
pub mod item_use;
pub mod new_rules;
pub mod powers;
pub mod throwing;
pub mod trade;
pub mod walking;
