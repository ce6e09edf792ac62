//! The dice rolls that several rules share.

use super::notes;
use crate::game::Game;
use crate::game::query::actors;
use crate::game::query::attack::{self, Attack};
use crate::game::query::stats;
use crate::game::state::{HERO, Luck};
use crate::grid::{Dir, Pos};
use crate::rng::{Dice, Rng};
use crate::rules::MonsterTrait;
use crate::rules::{Condition, SavingThrow, Stat};
use crate::world::ActorId;

/// Rolls a percent chance on which it depends whether something happens to somebody.
pub fn chance(game: &mut Game, percent: u32) -> bool {
    if percent > 0
        && percent < 100
        && let Some(happens) = rehearsed_result(game)
    {
        return happens;
    }
    game.rng.percent(percent)
}

/// In a rehearsal, decides whether something uncertain happens, in place of a roll.
fn rehearsed_result(game: &mut Game) -> Option<bool> {
    let rehearsal = game.rehearsal.as_mut()?;
    rehearsal.has_used_luck = true;
    Some(rehearsal.luck == Luck::AllThatCanHappen)
}

/// Rolls whether an attack of this accuracy hits `target`.
pub fn hits(game: &mut Game, accuracy: i32, target: ActorId) -> bool {
    if let Some(hits) = rehearsed_result(game) {
        return hits;
    }
    let roll = game.rng.between(1, game.rules.combat.die);
    roll >= attack::roll_needed_to_hit(game, accuracy, target)
}

/// Rolls a saving throw for `target`, and returns whether it succeeds.
pub fn resists(game: &mut Game, target: ActorId, save: SavingThrow) -> bool {
    if let Some(takes_hold) = rehearsed_result(game) {
        return !takes_hold;
    }
    let combat = &game.rules.combat;
    let level = stats::level(game, target);
    let protection = stats::total(game, target, Stat::Protection);
    game.rng.between(1, combat.die) >= combat.roll_needed_to_resist(save, level, protection)
}

/// Rolls an attack. Returns the damage of all its parts that hit, or `None` if all of them miss.
pub fn attack_damage(game: &mut Game, attack: &Attack, target: ActorId) -> Option<i32> {
    let mut total: Option<i32> = None;
    for dice in attack.dice {
        if attack.always_hits || hits(game, attack.accuracy, target) {
            let roll = dice.roll(&mut game.rng);
            let damage = attack.damage_for_roll(game, roll);
            total = Some(total.unwrap_or(0).saturating_add(damage));
        }
    }
    notes::struck(game, target);
    if actors::has_trait(game, target, MonsterTrait::Relentless) {
        notes::wasted(game, target, None);
    } else {
        notes::may_have_effect(game);
    }
    // Fighting interrupts the hero's natural healing.
    if attack.attacker == HERO || target == HERO {
        game.hero.quiet_turns = 0;
    }
    let attacker = Some(attack.attacker);
    total.map(|damage| attack::after_might_and_soak(game, damage, attacker, target))
}

/// Rolls `base` once, and `per_level` once for each level.
pub fn amount_for_level(rng: &mut Rng, base: Dice, per_level: Dice, level: i32) -> i32 {
    let mut amount = base.roll(rng);
    for _ in 0..level {
        amount = amount.saturating_add(per_level.roll(rng));
    }
    amount
}

pub fn random_dir(rng: &mut Rng) -> Dir {
    Dir::ALL[rng.below(Dir::ALL.len())]
}

/// Returns where the hero really aims. A confused hero sometimes aims in a random direction.
pub fn actual_aim(game: &mut Game, intended: Pos) -> Pos {
    let hero = &game.hero.body;
    if hero.is(Condition::Confused) && game.rng.percent(game.rules.combat.confused_aim_chance) {
        hero.pos.step(random_dir(&mut game.rng))
    } else {
        intended
    }
}

/// Rolls the gold of this many stashes on this floor.
pub fn gold(game: &mut Game, stashes: u32) -> u64 {
    let mut total = 0;
    for _ in 0..stashes {
        total += game
            .rules
            .roll_stash(game.level.depth, game.hero.level, &mut game.rng);
    }
    total
}
