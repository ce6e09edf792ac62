//! Applies [`Effect`]s to a target. This is the one list of what each effect does.

use super::damage::Damage;
use super::melee::{self, BlowModifier};
use super::{damage, motion, terrain_change, theft};
use crate::game::query::{effects, stats, terrain};
use crate::game::resolve::changes::body::{self, Healing};
use crate::game::resolve::changes::monsters::{self, Summoning};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::{EffectSource, Target, blaming};
use crate::game::resolve::changes::{
    awareness, conditions, enchanting, gear, growth, identify, loot, notes, rolls, search,
};
use crate::game::state::HERO;
use crate::game::{Event, Game};
use crate::rules::{Effect, EffectRoll, percent_of};
use crate::world::EquipSlot;

/// Runs something that can set off further effects, unless too many are going on already.
///
/// This is the one bound on chains. Every effect goes through it, and so does terrain that burns.
pub fn nested(game: &mut Game, run: impl FnOnce(&mut Game) -> Noticed) -> Noticed {
    if game.chain.is_exhausted() {
        return Noticed::No;
    }
    game.chain.enter();
    let noticed = run(game);
    game.chain.leave();
    noticed
}

/// Applies each effect that passes its chance and its saving throw.
pub fn all(
    game: &mut Game,
    effects: &[EffectRoll],
    source: EffectSource,
    target: Target,
) -> Noticed {
    let mut noticed = Noticed::No;
    for roll in effects {
        if takes_hold(game, roll, target) {
            noticed |= one(game, roll.effect, source, target);
        }
    }
    noticed
}

/// Rolls the effect's chance and the target's saving throw. It rolls nothing where the effect could
/// do nothing.
pub fn takes_hold(game: &mut Game, roll: &EffectRoll, target: Target) -> bool {
    let can_apply = match target {
        Target::Actor(actor) => game.is_alive(actor),
        Target::Cell(pos) if roll.element().is_some() => {
            terrain::reacts_to_elements(&game.level.map, pos)
        }
        Target::Cell(_) => roll.effect.affects_empty_cells(),
    };
    if game.is_over() || game.chain.is_exhausted() || !can_apply {
        return false;
    }
    if let Some(chance) = roll.chance
        && !rolls::chance(game, chance)
    {
        return false;
    }
    match (roll.save, target) {
        (Some(save), Target::Actor(actor)) => !rolls::resists(game, actor, save),
        _ => true,
    }
}

/// Applies one effect, with no roll for its chance.
pub fn one(game: &mut Game, effect: Effect, source: EffectSource, target: Target) -> Noticed {
    if game.rehearsal.is_some() {
        one_with_notes(game, effect, source, target)
    } else {
        one_in_chain(game, effect, source, target)
    }
}

fn one_in_chain(game: &mut Game, effect: Effect, source: EffectSource, target: Target) -> Noticed {
    nested(game, |game| {
        let noticed = blaming(game, source.culprit, |game| {
            try_one(game, effect, source, target)
        });
        noticed.unwrap_or(Noticed::No)
    })
}

/// Applies an effect in a rehearsal, and notes whether it was wasted or did harm.
fn one_with_notes(
    game: &mut Game,
    effect: Effect,
    source: EffectSource,
    target: Target,
) -> Noticed {
    let Target::Actor(actor) = target else {
        notes::may_have_effect(game);
        return one_in_chain(game, effect, source, target);
    };
    let is_immune = actor != HERO && effects::is_immune(game, actor, effect);
    let cannot_be_moved = actor != HERO
        && source.actor == Some(HERO)
        && effects::has_no_landing(game, HERO, actor, effect);
    let hero_before = game.hero.clone();
    let noticed = one_in_chain(game, effect, source, target);

    let is_needless = actor == HERO && effect.is_restorative() && game.hero == hero_before;
    if is_immune || cannot_be_moved || is_needless {
        notes::wasted(game, actor, Some(effect));
        return noticed;
    }
    notes::may_have_effect(game);
    // Damage is noted where it is dealt, since it can also reach others than its target.
    let is_damage = matches!(effect, Effect::Damage { .. });
    if effect.is_harmful() && !is_damage && noticed == Noticed::Yes {
        notes::harm(game, actor, source);
    }
    noticed
}

/// Returns `None` if the effect needs another sort of target. Each arm says with `?` what it needs.
fn try_one(
    game: &mut Game,
    effect: Effect,
    source: EffectSource,
    target: Target,
) -> Option<Noticed> {
    let pos = target.pos(game);
    let creature = target.actor();
    let hero = creature.filter(|&actor| actor == HERO);
    let monster = creature.filter(|&actor| actor != HERO);
    // The creature that causes the effect, if it is alive and is not the target itself.
    let user = source
        .actor
        .filter(|&user| Some(user) != creature && game.is_alive(user));
    // The monster that causes the effect, if the hero is the target.
    let heros_attacker = if hero.is_some() {
        source.actor.filter(|&actor| actor != HERO)
    } else {
        None
    };

    let noticed = match effect {
        // Effects on a cell, whether or not anybody stands there.
        Effect::Damage {
            amount,
            element,
            per_level,
            percent,
        } => {
            let level = source.actor.map_or(0, |actor| stats::level(game, actor));
            let points = rolls::amount_for_level(&mut game.rng, amount, per_level, level);
            damage::strike(
                game,
                Damage {
                    points,
                    percent,
                    element,
                },
                source,
                target,
            )
        }
        Effect::Lay { terrain, radius } => terrain_change::lay_around(game, pos, terrain, radius),
        Effect::Transform { from, into } => terrain_change::transform_all(game, from, into, source),
        Effect::Leap => motion::leap(game, source.actor?, pos),
        Effect::Summon {
            monster: kind,
            count,
            turns,
        } => monsters::summon(game, Summoning { kind, count, turns }, pos, source),

        // Effects on any creature.
        Effect::Heal {
            amount,
            per_level,
            overflow,
        } => {
            let healing = Healing {
                amount,
                per_level,
                overflow,
            };
            body::heal(game, creature?, healing, source)
        }
        Effect::Inflict { condition, turns } => {
            conditions::roll_and_inflict(game, creature?, condition, turns, source)
        }
        Effect::Cure { condition } => conditions::cure(game, creature?, condition),
        Effect::DrainMaxHp { amount } => {
            let creature = creature?;
            let amount = amount.roll(&mut game.rng);
            damage::drain_max_hp(game, creature, amount, source)
        }
        Effect::GainMaxHp { amount } => {
            let creature = creature?;
            let amount = amount.roll(&mut game.rng);
            body::raise_max_hp(game, creature, amount)
        }
        Effect::Recharge { amount } => {
            let creature = creature?;
            let points = amount.roll(&mut game.rng) as u32;
            body::recharge(game, creature, points)
        }
        Effect::Quicken => body::quicken(game, creature?),
        Effect::Strike { percent } => {
            // The hero's blow grows with the enchantments on the power. A monster's is left alone
            // here, because `melee::hit` scales it for depth already.
            let scale = if user? == HERO {
                source.damage_percent
            } else {
                100
            };
            let percent = percent_of(percent as i32, scale) as u32;
            melee::hit(game, user?, creature?, BlowModifier::sure(percent));
            Noticed::Yes
        }
        Effect::Teleport => motion::teleport(game, creature?),
        Effect::Blink { range } => motion::blink(game, creature?, range),
        Effect::Pull => motion::pull(game, user?, creature?),
        Effect::Swap => motion::swap(game, user?, creature?),
        Effect::Push { cells } => motion::push(game, creature?, cells, source),
        Effect::Fall => motion::fall(game, creature?, source),
        Effect::CreateMonster => monsters::create_beside(game, game.pos_of(creature?)),
        Effect::Aggravate => {
            // It must land on a creature, though it does not matter on which.
            creature?;
            awareness::aggravate(game, source)
        }

        // Effects on a monster.
        Effect::Polymorph => monsters::polymorph(game, monster?),
        Effect::Cancel => monsters::cancel(game, monster?),
        Effect::Split => monsters::split(game, monster?),
        Effect::Expire => monsters::vanish(game, monster?),
        Effect::Distract => awareness::distract(game, monster?),
        Effect::Rouse => awareness::rouse(game, monster?),

        // Effects of a monster on the hero.
        Effect::Grab { amount } => melee::grab_hero(game, heros_attacker?, amount),
        Effect::StealGold { stashes } => theft::steal_gold(game, heros_attacker?, stashes),
        Effect::StealItem => theft::steal_item(game, heros_attacker?),

        // All the remaining effects work only on the hero.
        _ if hero.is_none() => return None,
        Effect::GainStrength { amount } => {
            let gain = amount.roll(&mut game.rng);
            body::change_strength(game, gain)
        }
        Effect::LoseStrength { amount } => {
            let loss = amount.roll(&mut game.rng);
            body::change_strength(game, -loss)
        }
        Effect::RestoreStrength => {
            body::change_strength(game, game.hero.peak_strength - game.hero.strength)
        }
        Effect::GainXp { amount } => {
            let xp = amount.roll(&mut game.rng) as u32;
            growth::gain_xp(game, xp);
            // A little experience cannot be felt.
            Noticed::No
        }
        Effect::GainLevel => growth::gain_level(game),
        Effect::DrainLevel => damage::drain_level(game, source),
        Effect::DrainLife => damage::drain_life(game, source),
        Effect::GainPerk => growth::grant_perk(game),
        Effect::GainGold { stashes } => loot::find_stashes(game, stashes),
        Effect::Nourish { amount } => {
            let turns = amount.roll(&mut game.rng);
            body::nourish(game, turns, source)
        }
        Effect::Mend => body::mend(game),
        Effect::Detect { what } => search::detect(game, what, source),
        Effect::MapFloor => {
            search::map_floor(game);
            report::unless_passive(game, source, Event::FloorMapped)
        }
        Effect::Search => search::search_nearby(game),
        Effect::Light => search::light_room(game, source),
        Effect::Identify => identify::grant_free_identification(game, source),
        Effect::Enchant => enchanting::grant(game, 1),
        Effect::ReclaimEnchantments => enchanting::reclaim(game),
        Effect::EnchantWeapon => gear::enchant(game, EquipSlot::Weapon),
        Effect::EnchantArmor => gear::enchant(game, EquipSlot::Armor),
        Effect::InscribeWeapon => gear::inscribe(game, EquipSlot::Weapon),
        Effect::InscribeArmor => gear::inscribe(game, EquipSlot::Armor),
        Effect::ProtectArmor => gear::make_rustproof(game),
        Effect::RemoveCurse => gear::remove_curses(game, source),
        Effect::Rust => gear::rust(game),
        Effect::Refill { amount } => gear::refill_wands(game, amount),
    };
    Some(noticed)
}
