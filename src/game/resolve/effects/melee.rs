//! One creature attacks another at close quarters. The rules are the same for the hero and monsters.

use super::damage::Damage;
use super::{abilities, apply, damage};
use crate::game::query::attack::{self, Attack};
use crate::game::query::perception;
use crate::game::query::stats::Enchantments;
use crate::game::resolve::changes::report::Noticed;
use crate::game::resolve::changes::source::EffectSource;
use crate::game::resolve::changes::{awareness, conditions, growth, rolls};
use crate::game::state::HERO;
use crate::game::{Event, Game, Who};
use crate::rng::Dice;
use crate::rules::{Condition, Trigger, percent_of};
use crate::world::{ActorId, EquipSlot};

/// How a blow differs from the attacker's usual one.
#[derive(Clone, Copy, Debug)]
pub struct BlowModifier {
    damage_percent: u32,
    always_hits: bool,
}

impl BlowModifier {
    pub const NONE: Self = Self {
        damage_percent: 100,
        always_hits: false,
    };
    pub const LUNGE: Self = Self::sure(200);

    /// A blow that cannot miss, for this percent of the usual damage.
    pub const fn sure(damage_percent: u32) -> Self {
        Self {
            damage_percent,
            always_hits: true,
        }
    }
}

/// Strikes at `target`, and at every other enemy that the attacker's weapon reaches with the same swing.
pub fn attack(game: &mut Game, attacker: ActorId, target: ActorId, modifier: BlowModifier) {
    let others = attack::extra_melee_targets(game, attacker, target);
    hit(game, attacker, target, modifier);
    for other in others {
        if !game.is_over() && game.is_alive(attacker) && game.is_alive(other) {
            hit(game, attacker, other, modifier);
        }
    }
}

/// Rolls one blow at one target, and sets off all that follows from a hit or a miss.
pub fn hit(game: &mut Game, attacker: ActorId, target: ActorId, modifier: BlowModifier) {
    // Touching a disguised monster only unmasks it.
    let target_monster = game.monster(target);
    if target_monster.is_some_and(|monster| monster.disguise.is_some()) {
        awareness::provoke(game, target, EffectSource::actor(game, attacker));
        return;
    }
    awareness::unmask(game, attacker);
    let source = EffectSource::actor(game, attacker);

    let is_sneak_attack = attack::is_sneak_attack(game, attacker, target);
    let damage = roll_blow(game, attacker, target, modifier);
    awareness::provoke(game, target, source);

    let seen_target = perception::who(game, target);
    if is_sneak_attack && seen_target != Who::Unseen {
        game.report(Event::Surprised(seen_target));
    }
    report_blow(game, attacker, target, damage);

    let Some(damage) = damage else {
        abilities::trigger(game, target, Trigger::Dodge, attacker.into());
        return;
    };
    damage::lose_hp(game, target, damage, source);
    if attacker == HERO {
        apply_hero_extras(game, target);
    }
    if is_sneak_attack {
        abilities::trigger(game, attacker, Trigger::Sneak, target.into());
    }
    abilities::trigger(game, attacker, Trigger::Hit, target.into());
    abilities::trigger(game, target, Trigger::Struck, attacker.into());
}

fn roll_blow(
    game: &mut Game,
    attacker: ActorId,
    target: ActorId,
    modifier: BlowModifier,
) -> Option<i32> {
    let rules = game.shared_rules();
    let mut blow = Attack::melee(game, &rules, attacker, Some(target), Enchantments::All);
    blow.damage_percent = percent_of(blow.damage_percent as i32, modifier.damage_percent) as u32;
    blow.always_hits |= modifier.always_hits;
    rolls::attack_damage(game, &blow, target)
}

fn report_blow(game: &mut Game, attacker: ActorId, target: ActorId, damage: Option<i32>) {
    let by = perception::who(game, attacker);
    let seen_target = perception::who(game, target);
    if by != Who::Unseen || seen_target != Who::Unseen {
        game.report(Event::Attacked {
            by,
            target: seen_target,
            damage,
            hp_left: damage.and_then(|damage| damage::hero_hp_after(game, target, damage)),
        });
    }
    if target == HERO && by == Who::Unseen {
        game.hero.unseen_attacker = Some(game.pos_of(attacker));
    }
}

/// Applies what only the hero's hits bring: the weapon's effects, a confusing touch, and recharge.
fn apply_hero_extras(game: &mut Game, target: ActorId) {
    let rules = game.shared_rules();
    if let Some((_, weapon)) = game.hero.pack.worn(EquipSlot::Weapon) {
        let kind = weapon.kind;
        let source = EffectSource::item(game, kind);
        apply::all(game, &rules.items[&kind].effects, source, target.into());
    }
    if game.is_alive(target) && game.hero.body.is(Condition::ConfusingTouch) {
        game.hero.body.cure(Condition::ConfusingTouch);
        let turns = rules.combat.touch_turns.roll(&mut game.rng) as u32;
        conditions::inflict(game, target, Condition::Confused, turns);
    }
    growth::recharge(game, rules.growth.recharge_per_hit);
}

/// The `grab` effect: the monster holds the hero fast, and squeezes harder with each hit.
pub fn grab_hero(game: &mut Game, grabber: ActorId, damage_per_hit: Dice) -> Noticed {
    game.level.monsters[grabber].grab_hits += 1;
    let hits = game.level.monsters[grabber].grab_hits;
    if hits == 1 {
        game.report(Event::Grabbed(perception::who(game, grabber)));
    }
    let amount = damage_per_hit.roll(&mut game.rng).saturating_mul(hits);
    damage::deal(
        game,
        HERO,
        Damage::plain(amount),
        EffectSource::actor(game, grabber),
    )
}
