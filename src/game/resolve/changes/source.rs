//! Where an effect comes from, and what it is applied to.

use crate::game::query::{actors, perception};
use crate::game::state::HERO;
use crate::game::{Cause, Culprit, Game, Means, WoundSource};
use crate::grid::Pos;
use crate::rules::Id;
use crate::world::ActorId;

/// Who or what causes an effect.
#[derive(Clone, Copy, Debug)]
pub struct EffectSource {
    /// The creature that causes it, or `None` for terrain, a trap or a condition.
    pub actor: Option<ActorId>,
    /// Where it comes from. A push leads away from here.
    pub pos: Pos,
    pub cause: Cause,
    pub means: Means,
    /// Who is behind it: the actor, or whoever lit the fire or pushed the victim onto the trap.
    pub culprit: Option<Culprit>,
    /// Its damage is scaled by this.
    pub damage_percent: u32,
    /// Whether it acts every turn, as a ring or a cloud does. The routine results of such a source
    /// are not reported, and the conditions that it gives do not add up.
    pub is_passive: bool,
}

impl EffectSource {
    /// A source that is no creature.
    pub fn at(pos: Pos, cause: Cause) -> Self {
        Self {
            actor: None,
            pos,
            cause,
            means: Means::Direct,
            culprit: None,
            damage_percent: 100,
            is_passive: false,
        }
    }

    pub fn actor(game: &Game, actor: ActorId) -> Self {
        Self {
            actor: Some(actor),
            culprit: Some(perception::who(game, actor).into()),
            ..Self::at(game.pos_of(actor), actors::as_cause(game, actor))
        }
    }

    /// An item that the hero uses or wears.
    pub fn item(game: &Game, kind: Id) -> Self {
        Self {
            cause: Cause::Item(kind),
            ..Self::actor(game, HERO)
        }
    }

    /// Terrain, burning or a collision, whose damage grows with depth.
    ///
    /// The culprit is whoever has just set it off or pushed its victim, or else whoever laid it.
    pub fn terrain(game: &Game, pos: Pos, cause: Cause) -> Self {
        let laid_by = game.blame.cells.get(pos);
        Self {
            culprit: game.chain.culprit.or(laid_by),
            damage_percent: game.rules.tactics.harm_percent(game.level.depth),
            ..Self::at(pos, cause)
        }
    }

    pub fn passive(self) -> Self {
        Self {
            is_passive: true,
            ..self
        }
    }

    /// Returns what the hero can tell of this source. A monster is named only as it appeared.
    pub fn as_perceived(self) -> WoundSource {
        let cause = match (self.cause, self.culprit) {
            (Cause::Monster(_), Some(Culprit::Monster(apparent))) => Cause::Monster(apparent),
            (Cause::Monster(_), _) => Cause::Unseen,
            (other, _) => other,
        };
        WoundSource {
            cause,
            means: self.means,
            culprit: self.culprit,
        }
    }
}

/// Runs something that `culprit` is to blame for, with all that it lays or sets off.
pub fn blaming<T>(
    game: &mut Game,
    culprit: Option<Culprit>,
    run: impl FnOnce(&mut Game) -> T,
) -> T {
    let previous = std::mem::replace(&mut game.chain.culprit, culprit);
    let result = run(game);
    game.chain.culprit = previous;
    result
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A creature, and the cell where it stands.
    Actor(ActorId),
    /// Only the terrain of a cell.
    Cell(Pos),
}

impl From<ActorId> for Target {
    fn from(actor: ActorId) -> Self {
        Self::Actor(actor)
    }
}

impl Target {
    /// Targets whoever stands on `pos`, or the cell if nobody does.
    pub fn at(game: &Game, pos: Pos) -> Self {
        game.actor_at(pos).map_or(Self::Cell(pos), Self::Actor)
    }

    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(actor) => Some(actor),
            Self::Cell(_) => None,
        }
    }

    pub fn pos(self, game: &Game) -> Pos {
        match self {
            Self::Actor(actor) => game.pos_of(actor),
            Self::Cell(pos) => pos,
        }
    }
}
