//! Reports events, but only those that the hero can perceive.

use std::ops::{BitOr, BitOrAssign};

use super::notes;
use super::source::EffectSource;
use crate::game::query::perception;
use crate::game::{Event, Game, Who};
use crate::grid::Pos;
use crate::rules::Element;
use crate::world::ActorId;

/// Whether the hero could tell that an effect did something.
///
/// This is how items are identified by use: a wand whose effect is noticed becomes known. Results
/// are combined with `|`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noticed {
    No,
    Yes,
}

impl Noticed {
    pub fn when(condition: bool) -> Self {
        if condition { Self::Yes } else { Self::No }
    }
}

impl BitOr for Noticed {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        if self == Self::Yes { self } else { other }
    }
}

impl BitOrAssign for Noticed {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Reports an event that the hero cannot miss.
pub fn always(game: &mut Game, event: Event) -> Noticed {
    game.report(event);
    Noticed::Yes
}

/// Reports an event about `actor`, if the hero can perceive that actor.
pub fn if_seen(game: &mut Game, actor: ActorId, event: impl FnOnce(Who) -> Event) -> Noticed {
    match perception::who(game, actor) {
        Who::Unseen => Noticed::No,
        who => always(game, event(who)),
    }
}

/// Reports an event, unless its source acts every turn and would flood the log. The hero notices
/// it either way.
pub fn unless_passive(game: &mut Game, source: EffectSource, event: Event) -> Noticed {
    if !source.is_passive {
        game.report(event);
    }
    Noticed::Yes
}

/// Whether the hero notices a change to this cell.
pub fn is_cell_seen(game: &Game, pos: Pos) -> Noticed {
    Noticed::when(game.level.known_map.is_in_sight(pos))
}

/// Reports the part of a missile's path that the hero can see.
pub fn flight(game: &mut Game, path: &[Pos], element: Option<Element>) -> Noticed {
    cells_in_sight(game, path, |path| Event::Flew { path, element })
}

/// Reports the part of a blast that the hero can see.
pub fn area(game: &mut Game, cells: &[Pos], element: Option<Element>) -> Noticed {
    cells_in_sight(game, cells, |cells| Event::Covered { cells, element })
}

fn cells_in_sight(
    game: &mut Game,
    cells: &[Pos],
    event: impl FnOnce(Vec<Pos>) -> Event,
) -> Noticed {
    // A forecast lists every cell that an action reaches, whether it is in sight or not.
    notes::reached_cells(game, cells);
    let mut seen = cells.to_vec();
    seen.retain(|&pos| game.level.known_map.is_in_sight(pos));
    if seen.is_empty() {
        return Noticed::No;
    }
    always(game, event(seen))
}
