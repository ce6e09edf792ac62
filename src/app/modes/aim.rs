//! What the cursor is for, where it stops, and what it would reach.

use crate::game::{PowerView, View};
use crate::grid::Pos;
use crate::rules::{Effect, Id, Role, Shape};
use crate::world::{Mood, Slot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Look,
    Travel,
    Throw(Slot),
    Zap(Slot),
    Power(Id),
    Close,
    /// The wizard's: terrain, and a monster.
    Lay(Id),
    Summon(Id),
}

/// The nearest threat comes first: a hunter before a sleeper.
pub fn stops(purpose: Purpose, view: View) -> Vec<Pos> {
    let mut monsters = if purpose == Purpose::Look {
        view.monsters()
    } else {
        view.targets()
    };
    monsters.sort_by_key(|monster| {
        (
            monster.is_ally,
            !monster.in_sight,
            purpose == Purpose::Look && monster.mood == Mood::Asleep,
        )
    });
    let monsters = monsters.into_iter().map(|monster| monster.pos);
    let landmarks = [Role::StairsDown, Role::Stall, Role::StairsUp]
        .into_iter()
        .filter_map(|tile| view.chart().find(tile));
    let mut things: Vec<Pos> = view.loot().map(|seen| seen.pos).collect();
    things.sort_by_key(|pos| (pos.distance(view.pos()), *pos));
    things.dedup();
    match purpose {
        Purpose::Look => monsters
            .chain(things)
            .chain(landmarks)
            .chain(view.traps().into_iter().map(|(pos, _)| pos))
            .collect(),
        Purpose::Travel => landmarks
            .chain(things)
            .filter(|&pos| pos != view.pos())
            .collect(),
        Purpose::Power(name) => {
            let mut stops: Vec<Pos> = view
                .monsters()
                .iter()
                .filter(|it| it.in_sight)
                .map(|it| it.pos)
                .collect();
            let is_allowed = |pos: Pos| {
                power(name, view).is_some_and(|power| view.check_power(power, pos).is_ok())
            };
            let is_ally = |pos: Pos| view.monsters().iter().any(|it| it.pos == pos && it.is_ally);
            let helps = power(name, view).is_some_and(|power| power.ability.shape == Shape::Friend);
            stops.retain(|&pos| is_ally(pos) == helps);
            stops.sort_by_key(|&pos| !is_allowed(pos));
            if power(name, view).is_some_and(|power| {
                power
                    .ability
                    .effects
                    .iter()
                    .any(|it| it.effect == Effect::Leap)
            }) {
                stops.splice(..0, safest_landing(view, is_allowed));
                stops.retain(|&pos| is_allowed(pos));
            }
            stops
        }
        Purpose::Close => view
            .closable()
            .into_iter()
            .map(|dir| view.pos().step(dir))
            .collect(),
        Purpose::Lay(_) | Purpose::Summon(_) => Vec::new(),
        Purpose::Throw(_) | Purpose::Zap(_) => monsters.collect(),
    }
}

/// The cell furthest from the enemies in view that a leap can reach.
fn safest_landing(view: View, is_allowed: impl Fn(Pos) -> bool) -> Option<Pos> {
    let enemies = view.enemies();
    let gap = |pos: &Pos| enemies.iter().map(|enemy| enemy.pos.distance(*pos)).min();
    let cells = view
        .chart()
        .bounds()
        .cells()
        .filter(|&pos| view.chart().is_lit(pos) && view.is_safe_ground(pos));
    cells
        .filter(|&pos| !enemies.is_empty() && is_allowed(pos))
        .max_by_key(gap)
}

/// The cells that the missile would cross, as far as the hero can tell.
pub fn flight(purpose: Purpose, target: Pos, view: View) -> Vec<Pos> {
    let rules = view.rules();
    let (range, bounces) = match purpose {
        Purpose::Look | Purpose::Travel | Purpose::Close | Purpose::Lay(_) | Purpose::Summon(_) => {
            return Vec::new();
        }
        Purpose::Power(name) => {
            return power(name, view)
                .map(|power| view.power_cells(power, target))
                .unwrap_or_default();
        }
        Purpose::Throw(_) => (rules.combat.throw_range, false),
        Purpose::Zap(slot) => match view
            .item(slot)
            .and_then(|wand| wand.kind)
            .map(|kind| &rules.items[&kind])
        {
            Some(kind) => (kind.range, kind.delivery == Shape::Bolt),
            None => (view.pos().distance(target), false),
        },
    };
    let mut path = view.flight(target, range, bounces);
    let monsters = view.monsters();
    if let Some(hit) = path
        .iter()
        .position(|&pos| monsters.iter().any(|monster| monster.pos == pos))
        .filter(|_| !bounces)
    {
        path.truncate(hit + 1);
    }
    path
}

pub fn power(name: Id, view: View) -> Option<PowerView> {
    view.powers().into_iter().find(|power| power.name == name)
}
