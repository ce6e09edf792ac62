//! Effects on the hero's body.

use super::{Origin, announce};
use crate::game::actors::HERO;
use crate::game::fight::harm;
use crate::game::hero::growth;
use crate::game::{Event, Game, senses, stats};
use crate::rng::Dice;
use crate::rules::Talent;

pub fn roll_strength(game: &mut Game, amount: Dice, sign: i32) -> bool {
    let change = sign * amount.roll(&mut game.rng);
    change_strength(game, change)
}

pub fn restore_strength(game: &mut Game) -> bool {
    change_strength(game, game.hero.peak_strength - game.hero.strength)
}

fn change_strength(game: &mut Game, change: i32) -> bool {
    if change < 0 && stats::has_knack(game, HERO, Talent::SustainStrength) {
        return announce(game, Event::StrengthKept, false);
    }
    let hero = &mut game.hero;
    let player = &game.rules.player;
    let before = hero.strength;
    hero.strength = (before + change)
        .max(player.strength_min)
        .min(player.strength_max);
    hero.peak_strength = hero.peak_strength.max(hero.strength);
    let change = hero.strength - before;
    change != 0 && announce(game, Event::StrengthChanged(change), false)
}

/// Nobody notices a little experience.
pub fn gain_xp(game: &mut Game, amount: Dice) -> bool {
    let xp = amount.roll(&mut game.rng);
    growth::gain_xp(game, xp as u32);
    false
}

pub fn drain_level(game: &mut Game, origin: Origin) -> bool {
    let sinks = game.hero.level > 1;
    if sinks {
        game.hero.level -= 1;
        game.tell(Event::LevelChanged {
            level: game.hero.level,
            up: false,
        });
    }
    game.hero.xp = game
        .rules
        .player
        .xp_for(game.hero.level)
        .unwrap_or(game.hero.xp);
    let amount = game.rules.player.hp_per_level.roll(&mut game.rng);
    let drained = game.hero.drained;
    let noticed = harm::drain_max_hp(game, HERO, amount, origin);
    // The level brings these hit points back, so mending must not.
    game.hero.drained = drained;
    noticed | sinks
}

pub fn nourish(game: &mut Game, amount: Dice, quietly: bool) -> bool {
    let turns = amount.roll(&mut game.rng);
    let hunger = &game.rules.hunger;
    game.hero.food = (game.hero.food.max(0) + turns * 100).min(hunger.max * 100);
    let stomach = game.hero.stomach(hunger);
    announce(game, Event::StomachChanged(stomach), quietly)
}

pub fn gain_insight(game: &mut Game, quietly: bool) -> bool {
    game.hero.insights = game.hero.insights.saturating_add(1);
    announce(game, Event::InsightGained, quietly)
}

pub fn drain_life(game: &mut Game, origin: Origin) -> bool {
    let victims = senses::foes_in_line(game, game.rules.sight.radius);
    let paid = game.hero.body.hp / 2;
    if victims.is_empty() || paid == 0 {
        return false;
    }
    harm::hurt(game, HERO, paid, None, origin);
    let share = paid / victims.len() as i32;
    for victim in victims {
        harm::hurt(game, victim, share, None, origin);
    }
    true
}

pub fn mend(game: &mut Game) -> bool {
    let hero = &mut game.hero;
    for item in hero.pack.items_mut() {
        item.bonus += std::mem::take(&mut item.rust);
    }
    hero.body.grow(std::mem::take(&mut hero.drained));
    hero.strength = hero.peak_strength;
    announce(game, Event::Mended, false)
}
