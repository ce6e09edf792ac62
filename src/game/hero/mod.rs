//! What only the hero does.

pub mod gear;
pub mod growth;
pub mod items;
pub mod loot;
pub mod powers;
pub mod search;
pub mod throw;
pub mod trade;
pub mod walk;
