//! Sets abilities off, and delivers their effects to the cells that they cover.

use super::{apply, projectiles};
use crate::game::query::stats::{self, NamedAbility};
use crate::game::query::{actors, enchanting, perception, shapes};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::{EffectSource, Target};
use crate::game::resolve::changes::{notes, rolls};
use crate::game::state::HERO;
use crate::game::{Event, Game, Means, Who};
use crate::grid::Pos;
use crate::rules::{Ability, Shape, TargetFilter, Trigger};
use crate::world::{ActorId, Creature};

/// Sets off each of the user's abilities that has this trigger, is ready, and passes its chance.
pub fn trigger(game: &mut Game, user: ActorId, trigger: Trigger, target: Target) {
    // This runs for every step and blow, and mostly finds nothing. The rules are shared between
    // the threads of a simulation, so taking a handle to them each time would be slow.
    if stats::abilities_with(game, &game.rules, user, trigger).is_empty() {
        return;
    }
    let rules = game.shared_rules();
    for named in stats::abilities_with(game, &rules, user, trigger) {
        let ability = named.ability;
        if !game.is_over()
            && can_react(game.body(user), trigger)
            && game.body(user).cooldown(named.name) == 0
            && stats::circumstance_holds(game, user, target.actor(), ability.when)
            && rolls::chance(game, ability.chance)
        {
            start_cooldown(game.body_mut(user), named);
            use_now(game, user, named, target);
        }
    }
}

fn can_react(user: &Creature, trigger: Trigger) -> bool {
    match trigger {
        Trigger::Death => true,
        // The helpless cannot strike back.
        Trigger::Struck | Trigger::Dodge => user.is_alive() && user.can_act(),
        _ => user.is_alive(),
    }
}

pub fn start_cooldown(user: &mut Creature, named: NamedAbility) {
    if named.ability.once {
        user.cooldowns.push((named.name, Creature::SPENT));
    } else if named.ability.cooldown > 0 {
        user.cooldowns.push((named.name, named.ability.cooldown));
    }
}

/// Reports that a creature uses an ability, and performs it.
pub fn use_now(game: &mut Game, user: ActorId, named: NamedAbility, target: Target) -> Noticed {
    report_use(game, user, named);
    let source = source_of(game, user, named);
    perform(game, named.ability, source, target)
}

/// Lets an announced blow fall on the cells that were marked, whoever stands there now.
pub fn land_announced(game: &mut Game, user: ActorId, named: NamedAbility, cells: &[Pos]) {
    report_use(game, user, named);
    let source = source_of(game, user, named);
    affect_area(game, named.ability, source, cells);
    affect_user_afterwards(game, named.ability, source);
}

fn source_of(game: &Game, user: ActorId, named: NamedAbility) -> EffectSource {
    let ability = named.ability;
    let mut source = EffectSource::actor(game, user);
    source.means = Means::Ability(named.name);
    if user != HERO && !ability.ignores_damage_scaling {
        source.damage_percent = game.rules.monster_damage_percent(game.level.depth);
    }
    if user == HERO {
        let enchantments = enchanting::on_power(game, named.name);
        source.damage_percent = game.rules.enchanting.damage_percent_with(enchantments);
    }
    source.is_passive = ability.trigger == Trigger::Turn && ability.shape == Shape::User;
    source
}

/// An ability that is used by choice is always reported. One that is set off by a trigger is
/// reported only if it has a message.
fn report_use(game: &mut Game, user: ActorId, named: NamedAbility) {
    let ability = named.ability;
    let who = perception::who(game, user);
    let is_chosen = ability.trigger == Trigger::Use;
    let has_message = !ability.message.is_empty();
    // The hero can tell that something unseen has taken aim.
    let is_perceived = who != Who::Unseen
        || (ability.shape.is_aimed() && game.vision.has_line_to(game.pos_of(user)));

    // Of the abilities that are used by choice, only a monster's `breath` ignores damage scaling.
    let is_breath = is_chosen && ability.ignores_damage_scaling;

    if ability.trigger == Trigger::Gaze && !has_message {
        game.report(Event::Gazed(who));
    } else if is_breath {
        game.report(Event::Breathed(who, ability.element()));
    } else if is_perceived && (is_chosen || has_message) {
        game.report(Event::AbilityUsed {
            who,
            name: named.name,
            message: ability.message.clone(),
        });
    }
}

/// Delivers an ability's effects by its shape, and then its `then` effects to its user.
pub fn perform(
    game: &mut Game,
    ability: &Ability,
    source: EffectSource,
    target: Target,
) -> Noticed {
    // Finding the cells can be costly, and nothing would be applied to them.
    if game.chain.is_exhausted() {
        return Noticed::No;
    }
    let noticed = deliver(game, ability, source, target);
    noticed | affect_user_afterwards(game, ability, source)
}

fn deliver(game: &mut Game, ability: &Ability, source: EffectSource, target: Target) -> Noticed {
    let aim = target.pos(game);
    match ability.shape {
        Shape::Target | Shape::Friend => {
            if ability.trigger == Trigger::Use {
                notes::reached_cells(game, &[aim]);
            }
            affect(game, ability, source, target)
        }
        Shape::User => {
            let user = match source.actor {
                Some(actor) => Target::Actor(actor),
                None => Target::at(game, source.pos),
            };
            affect(game, ability, source, user)
        }
        Shape::Beam | Shape::Shot | Shape::Bolt if aim == source.pos => Noticed::No,
        Shape::Beam => projectiles::beam(game, &ability.effects, source, aim, ability.range),
        Shape::Bolt => projectiles::bolt(game, &ability.effects, source, aim, ability.range),
        Shape::Shot => projectiles::shot(game, ability, source, aim),
        Shape::Line | Shape::Cone | Shape::Burst | Shape::Blast => {
            let cells = shapes::cells_on_map(&game.level.map, ability, source.pos, aim);
            affect_area(game, ability, source, &cells)
        }
    }
}

fn affect_user_afterwards(game: &mut Game, ability: &Ability, source: EffectSource) -> Noticed {
    // The ability's flash of lightning, if it had one, is over.
    game.chain.shocked.clear();
    let target = match source.actor {
        Some(user) if game.is_alive(user) => Target::Actor(user),
        _ => Target::Cell(source.pos),
    };
    apply::all(game, &ability.then, source, target)
}

fn affect_area(game: &mut Game, ability: &Ability, source: EffectSource, cells: &[Pos]) -> Noticed {
    // The targets are settled first, so that nobody is pushed onto a later cell and struck twice.
    let targets: Vec<Target> = cells.iter().map(|&pos| Target::at(game, pos)).collect();
    notes::may_have_effect(game);
    let mut noticed = report::area(game, cells, ability.element());
    for target in targets {
        noticed |= affect(game, ability, source, target);
    }
    noticed
}

/// Applies the ability's effects to one target, unless the ability spares it.
pub fn affect(game: &mut Game, ability: &Ability, source: EffectSource, target: Target) -> Noticed {
    let mut target = target;
    if let Target::Actor(victim) = target {
        if spares(game, ability, source.actor, victim) {
            return Noticed::No;
        }
        // Where the victim has just died, the effects that work on terrain still apply.
        if !game.is_alive(victim) {
            target = Target::Cell(game.pos_of(victim));
        } else if is_aimed_at(ability, source, victim) {
            notes::struck(game, victim);
        }
    }
    apply::all(game, &ability.effects, source, target)
}

/// Whether the ability reaches the victim as a target, rather than as its own user.
fn is_aimed_at(ability: &Ability, source: EffectSource, victim: ActorId) -> bool {
    let is_meant_for_user = matches!(ability.shape, Shape::User | Shape::Target | Shape::Friend);
    !(is_meant_for_user && source.actor == Some(victim))
}

fn spares(game: &Game, ability: &Ability, user: Option<ActorId>, victim: ActorId) -> bool {
    if ability.shape == Shape::User {
        return false;
    }
    let is_enemy = user.is_none_or(|user| actors::are_enemies(game, user, victim));
    match ability.only {
        // A monster is safe from its own blast. The hero is not.
        TargetFilter::All => {
            ability.shape == Shape::Blast && user == Some(victim) && victim != HERO
        }
        TargetFilter::Foes => !is_enemy,
        TargetFilter::Friends => is_enemy,
    }
}
