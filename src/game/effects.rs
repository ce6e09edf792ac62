//! Carries out [`Effect`]s. Each returns whether the hero noticed it, which is how items are learnt.

use super::{Actor, Cause, Event, Game, Who};
use crate::grid::Pos;
use crate::rules::{Condition, Effect, Element, Id, Magic};

/// Where an effect comes from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub actor: Option<Actor>,
    pub cause: Cause,
    /// From worn gear. It works every turn, so only its rare results are told.
    pub passive: bool,
}

impl Source {
    pub fn new(actor: Option<Actor>, cause: Cause) -> Self {
        Self { actor, cause, passive: false }
    }

    pub fn item(kind: Id) -> Self {
        Self::new(Some(Actor::Hero), Cause::Item(kind))
    }

    pub fn worn(kind: Id) -> Self {
        Self { passive: true, ..Self::item(kind) }
    }
}

impl Game {
    /// Applies each effect that passes its chance and its saving throw.
    pub(super) fn cast(&mut self, effects: &[Magic], source: Source, target: Actor) -> bool {
        let mut noticed = false;
        for magic in effects {
            if self.takes_hold(magic, target) {
                noticed |= self.apply(magic.effect, source, target);
            }
        }
        noticed
    }

    pub(super) fn takes_hold(&mut self, magic: &Magic, target: Actor) -> bool {
        self.outcome.is_none()
            && self.body(target).is_alive()
            && magic.chance.is_none_or(|chance| self.rng.percent(chance))
            && !magic.save.is_some_and(|save| self.resists(target, save))
    }

    pub(super) fn apply(&mut self, effect: Effect, source: Source, target: Actor) -> bool {
        match (effect, target) {
            (Effect::Damage { amount, element }, _) => {
                let damage = amount.roll(&mut self.rng);
                self.hurt(target, damage, element, source.cause)
            }
            (Effect::Heal { amount, per_level, overflow }, _) => {
                let level = match target {
                    Actor::Hero => self.hero.level,
                    Actor::Monster(index) => self.rules.monsters[&self.level.monsters[index].kind].level,
                };
                let amount = (0..level).fold(amount.roll(&mut self.rng), |sum, _| sum + per_level.roll(&mut self.rng));
                let overflow = overflow.roll(&mut self.rng);
                self.heal(target, amount, overflow, source.passive)
            }
            (Effect::Inflict { condition, turns }, _) => {
                let turns = turns.roll(&mut self.rng) as u32;
                // The hero has already had this turn, so it does not count.
                let grace = u32::from(target == Actor::Hero && turns > 0);
                if !self.body(target).is(condition) {
                    self.inflict(target, condition, turns + grace)
                } else if source.passive {
                    self.body_mut(target).renew_boon(condition, turns + grace);
                    false
                } else {
                    self.inflict(target, condition, turns)
                }
            }
            (Effect::Cure { condition }, _) => self.cure(target, condition),
            (Effect::DrainMaxHp { amount }, _) => {
                let amount = amount.roll(&mut self.rng);
                self.drain_max_hp(target, amount, source.cause)
            }
            (Effect::Teleport, _) => self.landing_spot().is_some_and(|pos| self.teleport(target, pos)),
            (Effect::Pull, _) => {
                let spot =
                    source.actor.filter(|&actor| actor != target).and_then(|actor| self.spot_between(actor, target));
                spot.is_some_and(|pos| self.teleport(target, pos))
            }
            (Effect::CreateMonster, _) => self.create_monster(target),
            (Effect::Aggravate, _) => self.aggravate(source.passive),
            (Effect::Polymorph, Actor::Monster(index)) => self.polymorph(index),
            (Effect::Cancel, Actor::Monster(index)) => self.cancel(index),
            (_, Actor::Monster(_)) => false,
            (_, Actor::Hero) => self.affect_hero(effect, source),
        }
    }

    pub(super) fn hurt(&mut self, target: Actor, damage: i32, element: Option<Element>, cause: Cause) -> bool {
        if let Actor::Monster(index) = target {
            self.provoke(index);
            let monster = &self.level.monsters[index];
            if element.is_some_and(|element| self.rules.monsters[&monster.kind].immune.contains(&element)) {
                return self.tell_of(target, Event::Resisted);
            }
        }
        let noticed = self.tell_of(target, |who| Event::Hurt { who, damage, element });
        self.wound(target, damage, cause);
        noticed
    }

    fn heal(&mut self, target: Actor, amount: i32, overflow: i32, quietly: bool) -> bool {
        let gained = self.body_mut(target).heal(amount);
        if quietly {
            return gained > 0;
        }
        let noticed = self.tell_of(target, |who| Event::Healed(who, gained));
        if gained < amount && overflow > 0 {
            self.body_mut(target).grow(overflow);
            if target == Actor::Hero {
                self.tell(Event::MaxHpChanged(overflow));
            }
        }
        noticed
    }

    pub(super) fn inflict(&mut self, target: Actor, condition: Condition, turns: u32) -> bool {
        let body = self.body(target);
        // Only frost piles up on the helpless. It ends in death; anything else might never end.
        let piles_up = condition == Condition::Frozen && body.is(condition);
        if turns == 0 || (condition.stops_acting() && !body.can_act() && !piles_up) {
            return false;
        }
        let opposite = match condition {
            Condition::Hasted => Some(Condition::Slowed),
            Condition::Slowed => Some(Condition::Hasted),
            _ => None,
        };
        let is_new = !body.is(condition);
        if let Some(opposite) = opposite.filter(|&opposite| body.is(opposite)) {
            return self.cure(target, opposite);
        }
        let noticed = if is_new {
            self.tell_of(target, |who| Event::ConditionBegan(who, condition))
        } else {
            self.who(target) != Who::Unseen
        };
        self.body_mut(target).inflict(condition, turns);
        self.update_sight();
        noticed
    }

    fn cure(&mut self, target: Actor, condition: Condition) -> bool {
        self.body_mut(target).cure(condition) && self.tell_of(target, |who| Event::ConditionEnded(who, condition))
    }

    pub(super) fn drain_max_hp(&mut self, target: Actor, amount: i32, cause: Cause) -> bool {
        if amount == 0 {
            return false;
        } else if target != Actor::Hero {
            let body = self.body_mut(target);
            body.max_hp = (body.max_hp - amount).max(1);
            return self.hurt(target, amount, None, cause);
        }
        self.tell(Event::MaxHpChanged(-amount));
        let body = &mut self.hero.body;
        body.max_hp = (body.max_hp - amount).max(0);
        body.hp = (body.hp - amount).max(1).min(body.max_hp);
        if body.max_hp == 0 {
            self.perish(cause);
        }
        true
    }

    pub(super) fn teleport(&mut self, target: Actor, pos: Pos) -> bool {
        let is_near = target != Actor::Hero && pos.distance(self.hero.body.pos) == 1;
        let noticed = self.tell_of(target, if is_near { Event::Pulled } else { Event::Teleported });
        match target {
            Actor::Hero => {
                self.hero.body.cure(Condition::Held);
                self.put_hero(pos);
            }
            Actor::Monster(index) => {
                self.unmask(index);
                let monster = &mut self.level.monsters[index];
                (monster.body.pos, monster.grip) = (pos, 0);
            }
        }
        self.paths.invalidate();
        noticed
    }

    /// The vacant cell beside `near` that is closest to `far`.
    fn spot_between(&self, near: Actor, far: Actor) -> Option<Pos> {
        let vacant = self.body(near).pos.neighbors().into_iter().filter(|&pos| self.is_vacant(pos));
        vacant.min_by_key(|pos| pos.distance_squared(self.body(far).pos))
    }
}
