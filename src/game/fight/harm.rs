//! Wounds and deaths.

use crate::game::actors::{self, HERO};
use crate::game::effects::{Origin, Target, abilities, conditions};
use crate::game::hero::{growth, loot};
use crate::game::{Cause, Event, Game, Outcome, Who, ground, mind, senses, stats};
use crate::rules::{Condition, Element, Faction, Stat, Talent, Trait, Trigger, scaled};
use crate::world::{ActorId, Loot, Mood, Placed};

/// Below this percent of its hit points, a creature counts as wounded.
const WOUNDED: u32 = 34;
/// A fire eater heals one part in this many of the damage.
const FIRE_EATEN: i32 = 3;

/// `damage` after the might of who deals it, and the soak of who takes it.
pub fn adjusted(game: &Game, damage: i32, by: Option<ActorId>, target: ActorId) -> i32 {
    if actors::kind(game, target).is_some_and(|kind| kind.has(Trait::Relentless)) {
        return 0;
    }
    let might = by.map_or(0, |by| {
        stats::stat_against(game, by, Stat::Might, Some(target), stats::ALL)
    });
    let soak = stats::stat_against(game, target, Stat::Soak, by, stats::ALL).min(90);
    if might == 0 && soak == 0 {
        return damage;
    }
    scaled(
        scaled(damage, (100 + might).max(0) as u32),
        (100 - soak) as u32,
    )
    .max(damage.min(1))
}

/// Damage that is no blow. Returns whether the hero noticed.
pub fn hurt(
    game: &mut Game,
    target: ActorId,
    damage: i32,
    element: Option<Element>,
    origin: Origin,
) -> bool {
    let damage = adjusted(game, scaled(damage, origin.percent), origin.actor, target);
    mind::provoke(game, target, origin);
    if element.is_some_and(|element| stats::is_immune(game, target, element)) {
        if element == Some(Element::Fire) && stats::has_knack(game, target, Talent::FireEater) {
            game.body_mut(target).heal((damage / FIRE_EATEN).max(1));
        }
        // The ground does this every turn, which is no news.
        return origin.actor.is_some() && senses::tell_of(game, target, Event::Resisted);
    }
    let by_hero = origin.actor == Some(HERO);
    let noticed = senses::tell_of(game, target, |who| Event::Hurt {
        who,
        damage,
        element,
        by_hero,
    });
    wound(game, target, damage, origin);
    if element == Some(Element::Cold) {
        conditions::cure(game, target, Condition::Burning);
    }
    noticed
}

pub fn wound(game: &mut Game, target: ActorId, damage: i32, origin: Origin) {
    let is_spared = target == HERO && game.hero.was_whole && game.rules.fairness.last_stand;
    let body = game.body_mut(target);
    if !body.is_alive() {
        return;
    }
    let hp = body.hp;
    let was_sound = body.health_percent() >= WOUNDED;
    body.hp = (hp - damage).max(is_spared.into());
    let lost = hp - body.hp;
    let is_alive = body.is_alive();
    let is_wounded = body.health_percent() < WOUNDED;
    if target == HERO {
        game.tally
            .count_damage(origin.cause, lost, game.level.depth);
    }
    if is_spared && damage >= hp && hp > 1 {
        game.tell(Event::Endured);
    }
    match target {
        HERO if !is_alive => return perish(game, origin.cause),
        HERO => {}
        _ if !is_alive => return slay(game, target, origin),
        _ => mind::take_fright(game, target),
    }
    if was_sound && is_wounded {
        abilities::trigger(
            game,
            target,
            Trigger::Wounded,
            origin.actor.unwrap_or(target).into(),
        );
    }
}

pub fn perish(game: &mut Game, cause: Cause) {
    game.hero.body.hp = 0;
    game.finish(Outcome::Died(cause));
}

fn slay(game: &mut Game, victim: ActorId, origin: Origin) {
    let rules = game.rules();
    let who = senses::who(game, victim);
    let dead = game.level.monsters.dismiss(victim);
    let kind = &rules.monsters[&dead.kind];
    let pos = dead.body.pos;
    let mut dropped = std::mem::take(&mut game.level.monsters[victim].loot);
    if kind.gold_stashes > 0 && !dead.conjured {
        dropped.push(Loot::Coins(loot::roll_gold(game, kind.gold_stashes)));
    }
    for loot in dropped {
        ground::drop_loot(game, Placed::new(pos, loot));
    }

    // The ground kills for the hero when its victim was after the hero, or in sight.
    let is_lured = origin.actor.is_none() && (dead.mood == Mood::Hunting || who != Who::Unseen);
    let by_hero = origin.actor == Some(HERO) || is_lured;
    let by_ally = origin
        .actor
        .is_some_and(|killer| actors::side(game, killer) == Faction::Hero);
    if origin.actor == Some(HERO) || who != Who::Unseen || dead.is_ally() {
        game.tell(Event::Killed(if dead.is_ally() {
            Who::Monster(dead.kind, pos)
        } else {
            who
        }));
    }
    game.tally.guardians += u32::from(rules.is_guardian(dead.kind));
    if dead.faction != Faction::Hero && (by_hero || by_ally) {
        if by_hero {
            game.tally.count_kill(dead.kind, game.level.depth);
        }
        if !dead.conjured {
            let xp = scaled(kind.xp as i32, dead.grade)
                + scaled(dead.body.max_hp, rules.combat.extra_xp_percent(kind.level));
            growth::gain_xp(game, xp as u32);
            growth::recharge(game, rules.growth.recharge_per_kill);
        }
    }
    abilities::trigger(game, victim, Trigger::Death, Target::Cell(pos));
    if let Some(killer) = origin.actor {
        abilities::trigger(game, killer, Trigger::Kill, Target::Cell(pos));
    }
}

pub fn drain_max_hp(game: &mut Game, target: ActorId, amount: i32, origin: Origin) -> bool {
    if amount == 0 {
        return false;
    } else if target != HERO {
        let body = game.body_mut(target);
        body.max_hp = (body.max_hp - amount).max(1);
        let noticed = hurt(game, target, amount, None, origin);
        let body = game.body_mut(target);
        body.hp = body.hp.min(body.max_hp);
        return noticed;
    }
    game.tell(Event::MaxHpChanged(-amount));
    let hero = &mut game.hero;
    let left =
        (hero.body.max_hp - amount).max((hero.was_whole && game.rules.fairness.last_stand).into());
    hero.drained = hero.drained.saturating_add(hero.body.max_hp - left);
    hero.body.hp = (hero.body.hp - amount).max(1).min(left);
    hero.body.max_hp = left;
    if left == 0 {
        perish(game, origin.cause);
    }
    true
}
