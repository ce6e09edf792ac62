//! Lists what the hero could have done at a moment, from what the hero knew.

use std::cmp::Reverse;

use super::fight::Moment;
use super::tries::{self, DiceSet};
use crate::game::{Action, PowerView, View};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Effect, ItemClass};

/// A power or a wand is tried on this many of the nearest enemies.
const MAX_TARGETS: usize = 3;
/// A leap is tried onto this many cells away from the enemies.
const MAX_LANDINGS: usize = 3;
/// With a very full pack, the last options are left out. Those are the throws.
const MAX_OPTIONS: usize = 48;

/// Lists the actions that the game accepts, other than the one played. The bot's own comes first.
pub fn list(moment: &Moment) -> Vec<Action> {
    let view = moment.view();
    let mut targets: Vec<Pos> = view.targets().iter().map(|enemy| enemy.pos).collect();
    targets.extend(view.unseen_attacker());
    targets.truncate(MAX_TARGETS);

    let mut candidates = vec![tries::bots_choice(moment), Action::Descend, Action::Ascend];
    candidates.extend(Dir::ALL.map(Action::Move));
    candidates.push(Action::Wait);
    candidates.extend(view.closable_doors().into_iter().map(Action::Close));
    for power in view.powers() {
        let aims = aims_of(power, &targets, view).into_iter();
        candidates.extend(aims.map(|aim| Action::Power(power.name, aim)));
    }
    candidates.extend(item_uses(view, &targets));
    if let Some(&nearest) = targets.first() {
        candidates.extend(throws(view, nearest));
    }

    // A refusal could give a hidden fact away, so it is asked of a game that was dealt again.
    let dealt = tries::deal(moment, DiceSet::Picking, 0);
    let mut options: Vec<Action> = Vec::new();
    for action in candidates {
        if !is_same_action(&action, &moment.played)
            && !options.iter().any(|known| is_same_action(known, &action))
            && dealt.clone().act(action.clone()).is_ok()
            && view.forecast(&action).futility.is_none()
        {
            options.push(action);
        }
    }
    options.truncate(MAX_OPTIONS);
    options
}

/// Whether two actions are the same, but for what a step picks up.
pub fn is_same_action(first: &Action, second: &Action) -> bool {
    match (first, second) {
        (Action::Move(a) | Action::Walk(a, _), Action::Move(b) | Action::Walk(b, _)) => a == b,
        _ => first == second,
    }
}

fn aims_of(power: PowerView, targets: &[Pos], view: View) -> Vec<Pos> {
    if !power.ability.shape.is_aimed() {
        return vec![view.pos()];
    }
    let mut aims = targets.to_vec();
    let effects = &power.ability.effects;
    if effects.iter().any(|roll| roll.effect == Effect::Leap) {
        let in_range = Rect::around(view.pos(), power.ability.range).cells();
        let mut landings: Vec<Pos> = in_range
            .filter(|&pos| view.is_safe_ground(pos) && view.check_power(power, pos).is_ok())
            .collect();
        let distance_to_enemies = |pos: Pos| {
            let distances = targets.iter().map(|enemy| enemy.distance_squared(pos));
            distances.min()
        };
        landings.sort_by_key(|&pos| Reverse(distance_to_enemies(pos)));
        aims.extend(landings.into_iter().take(MAX_LANDINGS));
    }
    aims
}

fn item_uses(view: View, targets: &[Pos]) -> Vec<Action> {
    let mut uses = Vec::new();
    for (slot, item) in view.pack() {
        match item.class {
            ItemClass::Potion | ItemClass::Scroll | ItemClass::Food => uses.push(Action::Use(slot)),
            ItemClass::Wand if item.needs_target(view.rules()) => {
                uses.extend(targets.iter().map(|&aim| Action::Zap(slot, aim)));
            }
            ItemClass::Wand => uses.push(Action::Zap(slot, view.pos())),
            ItemClass::Weapon | ItemClass::Armor | ItemClass::Ring => {}
        }
    }
    uses
}

/// Lists the throws of missiles, and of known potions that are meant for enemies.
fn throws(view: View, aim: Pos) -> Vec<Action> {
    let mut throws = Vec::new();
    for (slot, item) in view.pack() {
        let Some(kind) = item.kind.map(|id| &view.rules().items[&id]) else {
            continue;
        };
        let is_worth_throwing = match kind.class {
            ItemClass::Weapon => kind.stacks(),
            ItemClass::Potion => {
                !kind.splash.is_empty() || kind.effects.iter().any(|roll| roll.effect.is_harmful())
            }
            _ => false,
        };
        if is_worth_throwing {
            throws.push(Action::Throw(slot, aim));
        }
    }
    throws
}
