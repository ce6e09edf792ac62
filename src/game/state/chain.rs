//! The limit on effects that set off other effects.

use crate::game::event::Culprit;
use crate::world::ActorId;

/// How many effects may be nested inside each other.
const MAX_DEPTH: u32 = 7;
/// How many effects one action or turn may have inside other effects.
const MAX_NESTED: u32 = 3000;
/// How many effects one action or turn may have in all.
const MAX_TOTAL: u32 = 20_000;

/// Counts the effects that one action or turn has set off, so that no config can make them go on
/// for ever.
#[derive(Clone, Debug, Default)]
pub struct EffectChain {
    /// How many effects are being applied now, one inside the other.
    depth: u32,
    /// How many effects have been set off by other effects since the last reset.
    nested: u32,
    /// How many effects have been applied since the last reset.
    total: u32,
    /// Who is behind the effect that is being applied, and so behind all that it sets off.
    pub culprit: Option<Culprit>,
    /// The actors that the current flash of lightning has reached through water. It hurts each once.
    pub shocked: Vec<ActorId>,
}

impl EffectChain {
    /// Starts the count again, for a new action or turn.
    pub fn reset(&mut self) {
        self.nested = 0;
        self.total = 0;
        self.shocked.clear();
    }

    /// Whether one more effect would pass a limit.
    pub fn is_exhausted(&self) -> bool {
        let is_nested = self.depth > 0;
        self.depth >= MAX_DEPTH
            || self.total >= MAX_TOTAL
            || (is_nested && self.nested >= MAX_NESTED)
    }

    pub fn enter(&mut self) {
        if self.depth > 0 {
            self.nested += 1;
        }
        self.total += 1;
        self.depth += 1;
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }
}
