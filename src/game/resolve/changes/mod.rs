//! Simple changes to a game. None of them deals damage or sets off an ability.

pub mod arrivals;
pub mod awareness;
pub mod body;
pub mod conditions;
pub mod enchanting;
pub mod gear;
pub mod growth;
pub mod identify;
pub mod loot;
pub mod monsters;
pub mod notes;
pub mod placement;
pub mod report;
pub mod rolls;
pub mod search;
pub mod sight;
pub mod source;
