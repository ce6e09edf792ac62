//! One actor attacks another.

use super::harm;
use super::strike::{self, Strike};
use crate::game::actors::{self, HERO};
use crate::game::effects::{self, Origin, abilities, conditions};
use crate::game::hero::growth;
use crate::game::{Event, Game, Who, mind, senses, stats};
use crate::rules::{Condition, Talent, Trigger, scaled};
use crate::world::{ActorId, Gear};

/// How a blow differs from the attacker's usual one.
#[derive(Clone, Copy, Debug)]
pub struct Force {
    pub percent: u32,
    pub is_sure: bool,
}

impl Force {
    pub const USUAL: Self = Self {
        percent: 100,
        is_sure: false,
    };
    pub const LUNGE: Self = Self {
        percent: 200,
        is_sure: true,
    };
}

/// A blow at `target`, and at all others that the attacker's weapon reaches with it.
pub fn attack(game: &mut Game, attacker: ActorId, target: ActorId, force: Force) {
    let from = game.body(attacker).pos;
    let to = game.body(target).pos;
    let mut others: Vec<ActorId> = Vec::new();
    if stats::has_knack(game, attacker, Talent::Cleave) {
        others.extend(actors::foes_beside(game, attacker).filter(|&other| other != target));
    }
    if stats::has_knack(game, attacker, Talent::Pierce) {
        let behind = from.toward(to).and_then(|dir| game.actor_at(to.step(dir)));
        others.extend(behind.filter(|&other| actors::are_foes(game, attacker, other)));
    }
    hit(game, attacker, target, force);
    for other in others {
        if game.outcome.is_none() && game.body(attacker).is_alive() && game.body(other).is_alive() {
            hit(game, attacker, other, force);
        }
    }
}

pub fn hit(game: &mut Game, attacker: ActorId, target: ActorId, force: Force) {
    let rules = game.rules();
    let origin = Origin::of(game, attacker);
    if game
        .monster(target)
        .is_some_and(|monster| monster.disguise.is_some())
    {
        return mind::provoke(game, target, origin);
    }
    mind::unmask(game, attacker);
    let is_sneak = strike::is_sneak(game, attacker, target);
    let mut strike = Strike::melee(game, &rules, attacker, Some(target), stats::ALL);
    strike.percent = scaled(strike.percent as i32, force.percent) as u32;
    strike.is_sure |= force.is_sure;
    let damage = strike.roll(game, target);

    let by = senses::who(game, attacker);
    let victim = senses::who(game, target);
    if is_sneak && victim != Who::Unseen {
        game.tell(Event::Surprised(victim));
    }
    if by != Who::Unseen || victim != Who::Unseen {
        game.tell(Event::Attacked {
            by,
            target: victim,
            damage,
        });
    }
    if target == HERO && by == Who::Unseen {
        game.hero.felt = Some(origin.pos);
    }
    let Some(damage) = damage else {
        return abilities::trigger(game, target, Trigger::Dodge, attacker.into());
    };
    harm::wound(game, target, damage, origin);
    if attacker == HERO {
        follow_through(game, target);
    }
    if is_sneak {
        abilities::trigger(game, attacker, Trigger::Sneak, target.into());
    }
    abilities::trigger(game, attacker, Trigger::Hit, target.into());
    abilities::trigger(game, target, Trigger::Struck, attacker.into());
}

/// What only the hero's hits bring: the weapon's effects, a confusing touch, and recharge.
fn follow_through(game: &mut Game, target: ActorId) {
    let rules = game.rules();
    if let Some(weapon) = game.hero.pack.worn(Gear::Weapon).map(|(_, item)| item.kind) {
        effects::cast(
            game,
            &rules.items[&weapon].effects,
            Origin::item(game, weapon),
            target.into(),
        );
    }
    if game.body(target).is_alive() && game.hero.body.cure(Condition::ConfusingTouch) {
        let turns = rules.combat.touch_turns.roll(&mut game.rng);
        conditions::inflict(game, target, Condition::Confused, turns as u32);
    }
    growth::recharge(game, rules.growth.recharge_per_hit);
}
