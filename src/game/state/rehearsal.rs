//! The notes that are taken while an action is played on a copy of the game, for a forecast.

use crate::game::event::WoundSource;
use crate::grid::Pos;
use crate::rules::Effect;
use crate::world::ActorId;

/// How a rehearsal decides what would otherwise be left to the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Luck {
    /// Every attack hits, every chance comes up, and every saving throw fails.
    #[default]
    AllThatCanHappen,
    /// Only what needs no roll happens.
    OnlyWhatMustHappen,
}

#[derive(Clone, Debug, Default)]
pub struct Rehearsal {
    pub luck: Luck,
    /// Whether `luck` has decided anything. If not, the other kind would give the same result.
    pub has_used_luck: bool,
    /// The cells that a missile or an ability has crossed or covered.
    pub cells: Vec<Pos>,
    /// The creatures that a blow, a missile or an aimed effect has reached.
    pub struck: Vec<ActorId>,
    pub harms: Vec<Harm>,
    /// The attacks and effects that did nothing, for a reason that the hero knows beforehand.
    pub wasted: Vec<Wasted>,
    /// Whether any other attack or effect was tried. An area always counts, as it may hide somebody.
    pub may_have_effect: bool,
    /// Whether terrain has used a harmful ability, as a cask does when it burns.
    pub has_terrain_acted: bool,
    /// Whether the hero has been moved to a cell that the dice pick.
    pub lands_at_random: bool,
}

/// Something bad that has happened to a creature: a wound, a harmful effect, or a sprung trap.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub victim: ActorId,
    pub source: WoundSource,
}

#[derive(Clone, Copy, Debug)]
pub struct Wasted {
    pub target: ActorId,
    /// `None` for a melee blow or a missile.
    pub effect: Option<Effect>,
}
