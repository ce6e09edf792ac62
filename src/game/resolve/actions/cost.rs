//! How long an action takes.

/// The time that an action takes, counted in ordinary actions.
pub type ActionCost = u32;

pub const FREE: ActionCost = 0;
pub const ONE_ACTION: ActionCost = 1;
