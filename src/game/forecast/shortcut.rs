//! Recognises the actions that plainly need no rehearsal, such as a step down an empty corridor.
//!
//! Nearly every action of a run is one of these. A test checks that a rehearsal agrees.

use super::Forecast;
use crate::game::action::Action;
use crate::game::query::perception::REACH_RANGE;
use crate::game::query::stats;
use crate::game::state::HERO;
use crate::game::view::View;
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, EffectRoll, Stat, TerrainFlags, Trigger};
use crate::world::HungerLevel;

/// Returns the forecast, if it is plain without a rehearsal.
pub fn forecast(view: View, action: &Action) -> Option<Forecast> {
    let destination = match *action {
        // These take no time. What awaits on another floor cannot be known.
        Action::Descend
        | Action::Ascend
        | Action::Call(..)
        | Action::Identify(_)
        | Action::Buy(_)
        | Action::Perk(_)
        | Action::Enchant(_)
        | Action::Abandon
        | Action::Cheat(_)
        | Action::ApplyRules(_) => return Some(Forecast::uneventful(view.pos())),
        // A helpless hero has no choice to make.
        _ if view.must_wait() || view.outcome().is_some() => {
            return Some(Forecast::uneventful(view.pos()));
        }
        Action::Wait | Action::Search => view.pos(),
        Action::Move(dir) | Action::Walk(dir, _) if is_plain_step(view, dir) => {
            view.pos().step(dir)
        }
        _ => return None,
    };
    let is_calm = is_inert(view, destination)
        && is_hero_untroubled(view)
        && view.marked_cells().is_empty()
        && !is_vent_in_sight(view);
    is_calm.then(|| Forecast::uneventful(destination))
}

/// Whether a step this way cannot turn out to be an attack, a swap or a struggle.
fn is_plain_step(view: View, dir: Dir) -> bool {
    let mut ahead = Vec::new();
    let mut pos = view.pos();
    for _ in 0..REACH_RANGE {
        pos = pos.step(dir);
        ahead.push(pos);
    }
    let monsters = view.monsters();
    !view.is(Condition::Held) && !monsters.iter().any(|monster| ahead.contains(&monster.pos))
}

/// Whether the cell is known to be open, and to do nothing to whoever is on it for one turn.
fn is_inert(view: View, pos: Pos) -> bool {
    view.is_safe_ground(pos)
        && !view
            .terrain_flags(pos)
            .intersects(TerrainFlags::ACTS | TerrainFlags::DEEP)
}

/// Whether the hero's action takes at most one turn, in which nothing of the hero's own does harm.
fn is_hero_untroubled(view: View) -> bool {
    let is_afflicted = [Condition::Burning, Condition::Confused, Condition::Slowed]
        .into_iter()
        .any(|condition| view.is(condition));
    !is_afflicted
        && view.hero().hunger < HungerLevel::Weak
        && stats::total(view.game, HERO, Stat::Speed) >= 0
        && !has_eventful_ability(view, Trigger::Step)
        && !has_eventful_ability(view, Trigger::Turn)
        && !wears_eventful_item(view)
}

fn has_eventful_ability(view: View, trigger: Trigger) -> bool {
    !stats::abilities_with(view.game, view.rules(), HERO, trigger).is_empty()
}

fn wears_eventful_item(view: View) -> bool {
    let is_eventful = |roll: &EffectRoll| !roll.effect.is_restorative();
    view.equipped().any(|(_, item)| {
        let effects = item.kind.map(|kind| &view.rules().items[&kind].effects);
        effects.is_some_and(|effects| effects.iter().any(is_eventful))
    })
}

fn is_vent_in_sight(view: View) -> bool {
    let game = view.game;
    let is_known_vent = |pos: &Pos| view.terrain_flags(*pos).contains(TerrainFlags::VENTS);
    game.level.map.may_have(TerrainFlags::VENTS) && game.vision.cells().iter().any(is_known_vent)
}
