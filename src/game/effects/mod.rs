//! Carries out [`Effect`]s. Each returns whether the hero noticed it, which is how items are learnt.

pub mod abilities;
pub mod conditions;
mod hero;
mod monsters;
pub mod motion;
pub mod shapes;

pub use monsters::has_room_for_more;

use super::actors::{self, HERO};
use super::fight::melee::{self, Force};
use super::fight::{harm, strike};
use super::hero::{gear, growth, loot, search};
use super::{Cause, Event, Game, ground, mind, senses, stats};
use crate::grid::Pos;
use crate::rng::Dice;
use crate::rules::{Effect, EffectRoll, Element, Id};
use crate::world::{ActorId, Gear};

/// Who or what causes an effect.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub actor: Option<ActorId>,
    pub pos: Pos,
    pub cause: Cause,
    /// Scales its damage.
    pub percent: u32,
    /// It works every turn, so only its rare results are told, and its conditions do not add up.
    pub passive: bool,
}

impl Origin {
    pub fn at(pos: Pos, cause: Cause) -> Self {
        Self {
            actor: None,
            pos,
            cause,
            percent: 100,
            passive: false,
        }
    }

    pub fn of(game: &Game, actor: ActorId) -> Self {
        Self {
            actor: Some(actor),
            ..Self::at(game.body(actor).pos, actors::cause(game, actor))
        }
    }

    pub fn item(game: &Game, kind: Id) -> Self {
        Self {
            cause: Cause::Item(kind),
            ..Self::of(game, HERO)
        }
    }

    /// Terrain or fire, whose harm grows with depth.
    pub fn ground(game: &Game, pos: Pos, cause: Cause) -> Self {
        Self {
            percent: game.rules.tactics.harm_percent(game.level.depth),
            ..Self::at(pos, cause)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// And the cell where it stands.
    Actor(ActorId),
    /// Only the ground there.
    Cell(Pos),
}

impl From<ActorId> for Target {
    fn from(actor: ActorId) -> Self {
        Self::Actor(actor)
    }
}

impl Target {
    /// Whoever stands on `pos`, or else the cell.
    pub fn at(game: &Game, pos: Pos) -> Self {
        game.actor_at(pos).map_or(Self::Cell(pos), Self::Actor)
    }

    pub fn actor(self) -> Option<ActorId> {
        if let Self::Actor(actor) = self {
            Some(actor)
        } else {
            None
        }
    }

    pub fn pos(self, game: &Game) -> Pos {
        match self {
            Self::Actor(actor) => game.body(actor).pos,
            Self::Cell(pos) => pos,
        }
    }
}

/// Bounds what one action or turn can set off, whatever a config makes effects cause.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    depth: u32,
    links: u32,
    /// Those that lightning has reached through water. One flash reaches each only once.
    pub shocked: Vec<ActorId>,
}

impl Chain {
    const MAX_DEPTH: u32 = 6;
    const MAX_LINKS: u32 = 3000;

    pub fn reset(&mut self) {
        self.links = 0;
        self.shocked.clear();
    }
}

/// Runs `link` as something set off by something else, unless the chain has grown too long.
pub fn chained(game: &mut Game, link: impl FnOnce(&mut Game) -> bool) -> bool {
    let chain = &mut game.chain;
    if chain.depth >= Chain::MAX_DEPTH || (chain.depth > 0 && chain.links >= Chain::MAX_LINKS) {
        return false;
    }
    chain.links += u32::from(chain.depth > 0);
    chain.depth += 1;
    let noticed = link(game);
    game.chain.depth -= 1;
    noticed
}

/// Applies each effect that passes its chance and its saving throw.
pub fn cast(game: &mut Game, rolls: &[EffectRoll], origin: Origin, target: Target) -> bool {
    let mut noticed = false;
    for roll in rolls {
        if takes_hold(game, roll, target) {
            noticed |= apply(game, roll.effect, origin, target);
        }
    }
    noticed
}

pub fn takes_hold(game: &mut Game, roll: &EffectRoll, target: Target) -> bool {
    let actor = target.actor();
    game.outcome.is_none()
        && actor.map_or_else(
            || roll.effect.reaches_cells(),
            |actor| game.body(actor).is_alive(),
        )
        && (actor.is_some()
            || roll.element().is_none()
            || ground::elements::answers(&game.level.map, target.pos(game)))
        && roll.chance.is_none_or(|chance| game.rng.percent(chance))
        && !roll
            .save
            .zip(actor)
            .is_some_and(|(save, actor)| strike::resists(game, actor, save))
}

/// The one list of all verbs. Each says whom it can reach, and does nothing to others.
pub fn apply(game: &mut Game, effect: Effect, origin: Origin, target: Target) -> bool {
    let pos = target.pos(game);
    let actor = target.actor();
    let quietly = origin.passive;
    let on_hero = actor == Some(HERO);
    let monster = actor.filter(|&actor| actor != HERO);
    let thief = origin.actor.filter(|&actor| actor != HERO && on_hero);
    let both = origin
        .actor
        .zip(actor)
        .filter(|&(by, on)| by != on && game.body(by).is_alive());
    match effect {
        Effect::Damage {
            amount,
            element,
            per_level,
        } => damage(game, amount, per_level, element, origin, target),
        Effect::Heal {
            amount,
            per_level,
            overflow,
        } => actor.is_some_and(|it| heal(game, it, amount, per_level, overflow, quietly)),
        Effect::Inflict { condition, turns } => {
            actor.is_some_and(|it| conditions::roll(game, it, condition, turns, quietly))
        }
        Effect::Cure { condition } => actor.is_some_and(|it| conditions::cure(game, it, condition)),
        Effect::DrainMaxHp { amount } => actor.is_some_and(|it| {
            let amount = amount.roll(&mut game.rng);
            harm::drain_max_hp(game, it, amount, origin)
        }),
        Effect::GainMaxHp { amount } => actor.is_some_and(|it| gain_max_hp(game, it, amount)),
        Effect::Strike { percent } => both.is_some_and(|(by, on)| {
            melee::hit(
                game,
                by,
                on,
                Force {
                    percent,
                    is_sure: true,
                },
            );
            true
        }),
        Effect::Quicken => actor.is_some_and(|it| motion::quicken(game, it)),
        Effect::Recharge { amount } => actor.is_some_and(|it| recharge(game, it, amount)),

        Effect::Teleport => actor.is_some_and(|it| motion::teleport(game, it)),
        Effect::Blink { range } => actor.is_some_and(|it| motion::blink(game, it, range)),
        Effect::Pull => both.is_some_and(|(by, on)| motion::pull(game, by, on)),
        Effect::Swap => both.is_some_and(|(by, on)| motion::swap(game, by, on)),
        Effect::Push { cells } => actor.is_some_and(|it| motion::push(game, it, cells, origin)),
        Effect::Leap => origin.actor.is_some_and(|by| motion::leap(game, by, pos)),
        Effect::Fall => actor.is_some_and(|it| motion::fall(game, it, origin)),

        Effect::Lay { terrain, radius } => ground::change::lay_around(game, pos, terrain, radius),
        Effect::Transform { from, into } => ground::change::transform(game, from, into),

        Effect::CreateMonster => actor.is_some() && monsters::create(game, pos),
        Effect::Summon {
            monster,
            count,
            turns,
        } => monsters::summon(game, origin, pos, monster, count, turns),
        Effect::Aggravate => actor.is_some() && monsters::aggravate(game, quietly),
        Effect::Polymorph => monster.is_some_and(|it| monsters::polymorph(game, it)),
        Effect::Cancel => monster.is_some_and(|it| monsters::cancel(game, it)),
        Effect::Split => monster.is_some_and(|it| monsters::split(game, it)),
        Effect::Distract => monster.is_some_and(|it| mind::distract(game, it)),
        Effect::Rouse => monster.is_some_and(|it| mind::rouse(game, it)),
        Effect::Expire => monster.is_some_and(|it| monsters::expire(game, it)),
        Effect::Grab { amount } => thief.is_some_and(|by| monsters::grab(game, by, amount)),
        Effect::StealGold { stashes } => {
            thief.is_some_and(|by| monsters::steal_gold(game, by, stashes))
        }
        Effect::StealItem => thief.is_some_and(|by| monsters::steal_item(game, by)),

        Effect::GainStrength { amount } => on_hero && hero::roll_strength(game, amount, 1),
        Effect::LoseStrength { amount } => on_hero && hero::roll_strength(game, amount, -1),
        Effect::RestoreStrength => on_hero && hero::restore_strength(game),
        Effect::GainXp { amount } => on_hero && hero::gain_xp(game, amount),
        Effect::GainLevel => on_hero && growth::gain_level(game),
        Effect::DrainLevel => on_hero && hero::drain_level(game, origin),
        Effect::GainPerk => on_hero && growth::grant_perk(game),
        Effect::GainGold { stashes } => on_hero && loot::find_gold(game, stashes),
        Effect::Nourish { amount } => on_hero && hero::nourish(game, amount, quietly),
        Effect::DrainLife => on_hero && hero::drain_life(game, origin),
        Effect::Mend => on_hero && hero::mend(game),

        Effect::Detect { what } => {
            on_hero && search::detect(game, what) && announce(game, Event::Detected(what), quietly)
        }
        Effect::MapFloor => {
            on_hero && search::map_floor(game) && announce(game, Event::FloorMapped, quietly)
        }
        Effect::Search => on_hero && search::search(game),
        Effect::Light => {
            on_hero && search::light_room(game) && announce(game, Event::RoomLit, quietly)
        }
        Effect::Identify => on_hero && hero::gain_insight(game, quietly),

        Effect::EnchantWeapon => on_hero && gear::enchant(game, Gear::Weapon),
        Effect::EnchantArmor => on_hero && gear::enchant(game, Gear::Armor),
        Effect::InscribeWeapon => on_hero && gear::inscribe(game, Gear::Weapon),
        Effect::InscribeArmor => on_hero && gear::inscribe(game, Gear::Armor),
        Effect::ProtectArmor => on_hero && gear::protect(game),
        Effect::RemoveCurse => {
            on_hero && gear::uncurse(game) && announce(game, Event::Uncursed, quietly)
        }
        Effect::Rust => on_hero && gear::rust(game),
        Effect::Refill { amount } => on_hero && gear::refill(game, amount),
    }
}

/// Always true: even what is not told has been noticed.
fn announce(game: &mut Game, event: Event, quietly: bool) -> bool {
    if !quietly {
        game.tell(event);
    }
    true
}

/// `amount`, plus `per_level` for each of `level` levels.
fn roll_by_level(game: &mut Game, amount: Dice, per_level: Dice, level: i32) -> i32 {
    (0..level).fold(amount.roll(&mut game.rng), |sum, _| {
        sum.saturating_add(per_level.roll(&mut game.rng))
    })
}

fn damage(
    game: &mut Game,
    amount: Dice,
    per_level: Dice,
    element: Option<Element>,
    origin: Origin,
    target: Target,
) -> bool {
    let pos = target.pos(game);
    let level = origin.actor.map_or(0, |actor| stats::level(game, actor));
    let damage = roll_by_level(game, amount, per_level, level);
    let is_spent =
        |actor: &ActorId| element == Some(Element::Lightning) && game.chain.shocked.contains(actor);
    let victim = target.actor().filter(|actor| !is_spent(actor));
    let noticed = victim.is_some_and(|victim| harm::hurt(game, victim, damage, element, origin));
    let touches = element.filter(|_| !origin.passive);
    noticed
        | touches.is_some_and(|element| {
            ground::elements::touch(game, pos, element, damage, origin, victim)
        })
}

fn heal(
    game: &mut Game,
    target: ActorId,
    amount: Dice,
    per_level: Dice,
    overflow: Dice,
    quietly: bool,
) -> bool {
    let amount = roll_by_level(game, amount, per_level, stats::level(game, target));
    let overflow = overflow.roll(&mut game.rng);
    let gained = game.body_mut(target).heal(amount);
    if quietly {
        return gained > 0;
    }
    let noticed = senses::tell_of(game, target, |who| Event::Healed(who, gained));
    if gained < amount && overflow > 0 {
        grow(game, target, overflow);
    }
    noticed
}

fn gain_max_hp(game: &mut Game, target: ActorId, amount: Dice) -> bool {
    let amount = amount.roll(&mut game.rng);
    grow(game, target, amount);
    target == HERO
}

fn grow(game: &mut Game, target: ActorId, amount: i32) {
    game.body_mut(target).grow(amount);
    if target == HERO {
        game.tell(Event::MaxHpChanged(amount));
    }
}

fn recharge(game: &mut Game, target: ActorId, amount: Dice) -> bool {
    let points = amount.roll(&mut game.rng) as u32;
    if target == HERO {
        growth::recharge(game, points)
    } else {
        _ = game.body_mut(target).recharge(points)
    }
    target == HERO
}
