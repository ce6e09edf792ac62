//! The effects that change a creature's body without wounding it. Most work only on the hero.

use super::report::{self, Noticed};
use super::source::EffectSource;
use super::{growth, rolls};
use crate::game::query::stats;
use crate::game::state::{ACTION_ENERGY, HERO};
use crate::game::{Event, Game};
use crate::rng::Dice;
use crate::rules::Talent;
use crate::world::{ActorId, FOOD_PER_TURN};

/// Whatever perks the hero has, the monsters get a turn after this many free actions.
const MAX_FREE_ACTIONS: u32 = 3;

/// The dice of the `heal` effect.
pub struct Healing {
    pub amount: Dice,
    pub per_level: Dice,
    /// What is added to the maximum HP, if the healing is more than was needed.
    pub overflow: Dice,
}

pub fn heal(game: &mut Game, target: ActorId, healing: Healing, source: EffectSource) -> Noticed {
    let level = stats::level(game, target);
    let amount = rolls::amount_for_level(&mut game.rng, healing.amount, healing.per_level, level);
    let overflow = healing.overflow.roll(&mut game.rng);
    let gained = game.body_mut(target).heal(amount);
    if source.is_passive {
        return Noticed::when(gained > 0);
    }
    let noticed = report::if_seen(game, target, |who| Event::Healed(who, gained));
    if gained < amount && overflow > 0 {
        raise_max_hp(game, target, overflow);
    }
    noticed
}

pub fn raise_max_hp(game: &mut Game, target: ActorId, amount: i32) -> Noticed {
    game.body_mut(target).gain_max_hp(amount);
    if target != HERO {
        return Noticed::No;
    }
    report::always(game, Event::MaxHpChanged(amount))
}

/// Brings the target's abilities nearer to ready.
pub fn recharge(game: &mut Game, target: ActorId, points: u32) -> Noticed {
    if target == HERO {
        growth::recharge(game, points);
        Noticed::Yes
    } else {
        game.body_mut(target).recharge(points);
        Noticed::No
    }
}

/// Gives the target one extra action.
pub fn quicken(game: &mut Game, target: ActorId) -> Noticed {
    if target != HERO {
        // A monster gets the action with its next turn. If it came at once, a monster that
        // quickens itself could act for ever.
        game.level.monsters[target].is_quickened = true;
        return Noticed::No;
    }
    let hero = &mut game.hero;
    let has_spare_action = hero.body.energy >= 2 * ACTION_ENERGY;
    if hero.free_actions >= MAX_FREE_ACTIONS || has_spare_action {
        return Noticed::No;
    }
    hero.free_actions += 1;
    hero.body.energy += ACTION_ENERGY;
    report::always(game, Event::Quickened)
}

/// Raises or lowers the hero's strength, within the rules' limits.
pub fn change_strength(game: &mut Game, change: i32) -> Noticed {
    if change < 0 && stats::has_talent(game, HERO, Talent::SustainStrength) {
        return report::always(game, Event::StrengthKept);
    }
    let hero = &mut game.hero;
    let player = &game.rules.player;
    let before = hero.strength;
    let after = (before + change)
        .max(player.strength_min)
        .min(player.strength_max);
    hero.strength = after;
    hero.peak_strength = hero.peak_strength.max(after);
    if after == before {
        return Noticed::No;
    }
    report::always(game, Event::StrengthChanged(after - before))
}

/// Adds turns of food.
pub fn nourish(game: &mut Game, turns: i32, source: EffectSource) -> Noticed {
    let hunger = &game.rules.hunger;
    let food = game.hero.food.max(0) + turns * FOOD_PER_TURN;
    game.hero.food = food.min(hunger.max * FOOD_PER_TURN);
    let event = Event::HungerChanged(game.hero.hunger_level(hunger));
    report::unless_passive(game, source, event)
}

/// The `mend` effect: undoes rust, lost strength and drained HP.
pub fn mend(game: &mut Game) -> Noticed {
    let hero = &mut game.hero;
    for item in hero.pack.items_mut() {
        item.bonus += item.rust;
        item.rust = 0;
    }
    hero.body.gain_max_hp(hero.drained_max_hp);
    hero.drained_max_hp = 0;
    hero.strength = hero.peak_strength;
    report::always(game, Event::Mended)
}
