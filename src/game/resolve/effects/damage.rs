//! Wounds, drains and deaths.

use super::{abilities, elements, phases};
use crate::game::query::{actors, attack, perception, stats};
use crate::game::resolve::changes::report::{self, Noticed};
use crate::game::resolve::changes::source::{EffectSource, Target};
use crate::game::resolve::changes::{awareness, conditions, growth, notes, placement, rolls};
use crate::game::state::HERO;
use crate::game::wound_log::{LoggedWound, Victim};
use crate::game::{Cause, CloseCall, Event, Game, Outcome, Who, WoundSource};
use crate::rules::{Condition, Element, Faction, Talent, Trigger, percent_of};
use crate::world::{ActorId, Loot, Monster, Mood, PlacedLoot};

/// Falling below this percent of its HP sets off a creature's `wounded` abilities.
const WOUNDED_PERCENT: u32 = 34;
/// A fire eater heals by the fire's damage divided by this.
const FIRE_EATER_DIVISOR: i32 = 3;

/// Damage that has been rolled, before it is scaled for its source and its victim.
#[derive(Clone, Copy)]
pub struct Damage {
    pub points: i32,
    /// This percent of the victim's maximum HP is added to the points.
    pub percent: u32,
    pub element: Option<Element>,
}

impl Damage {
    pub fn plain(points: i32) -> Self {
        Self {
            points,
            percent: 0,
            element: None,
        }
    }
}

/// The `damage` effect. Its element also acts on the terrain under the target.
pub fn strike(game: &mut Game, damage: Damage, source: EffectSource, target: Target) -> Noticed {
    let pos = target.pos(game);
    let element = damage.element;

    // Somebody whom this flash has reached through water already is not struck again.
    let is_shocked_already =
        |actor: &ActorId| element == Some(Element::Lightning) && game.chain.shocked.contains(actor);
    let victim = target.actor().filter(|actor| !is_shocked_already(actor));
    let mut noticed = Noticed::No;
    if let Some(victim) = victim {
        noticed |= deal(game, victim, damage, source);
    }
    // Damage that repeats every turn, as from standing in flames, leaves terrain alone. Fire
    // spreads by its own rules, in `changing_terrain`.
    if let Some(element) = element
        && !source.is_passive
    {
        noticed |= elements::strike_cell(game, pos, element, damage, source, victim);
    }
    noticed
}

/// Deals and reports damage that does not come from a melee blow or a missile.
pub fn deal(game: &mut Game, target: ActorId, rolled: Damage, source: EffectSource) -> Noticed {
    if !game.is_alive(target) {
        return Noticed::No;
    }
    let element = rolled.element;
    let damage = percent_of(rolled.points, source.damage_percent)
        + attack::share_of_max_hp(game, target, rolled.percent);
    let damage = attack::after_might_and_soak(game, damage, source.actor, target);
    awareness::provoke(game, target, source);

    if element.is_some_and(|element| stats::is_immune(game, target, element)) {
        if element == Some(Element::Fire) && stats::has_talent(game, target, Talent::FireEater) {
            let healing = (damage / FIRE_EATER_DIVISOR).max(1);
            game.body_mut(target).heal(healing);
        }
        // Terrain would be resisted every turn, which is not worth a message.
        if source.actor.is_none() {
            return Noticed::No;
        }
        return report::if_seen(game, target, Event::Resisted);
    }

    let noticed = report_and_lose_hp(game, target, damage, element, source);
    if element == Some(Element::Cold) {
        conditions::cure(game, target, Condition::Burning);
    }
    noticed
}

/// Reports a wound whose damage is final, and takes the HP.
pub fn report_and_lose_hp(
    game: &mut Game,
    target: ActorId,
    damage: i32,
    element: Option<Element>,
    source: EffectSource,
) -> Noticed {
    let hp_left = hero_hp_after(game, target, damage);
    let noticed = report::if_seen(game, target, |who| Event::Hurt {
        who,
        damage,
        element,
        source: source.as_perceived(),
        hp_left,
    });
    lose_hp(game, target, damage, source);
    noticed
}

/// Returns the HP that this damage would leave the hero, or `None` if the target is a monster.
pub fn hero_hp_after(game: &Game, target: ActorId, damage: i32) -> Option<i32> {
    if target != HERO {
        return None;
    }
    let lowest_hp = if has_last_stand(game) { 1 } else { 0 };
    Some((game.hero.body.hp - damage).max(lowest_hp))
}

/// Takes HP from a creature, and handles its death. The caller has scaled and reported the damage.
pub fn lose_hp(game: &mut Game, target: ActorId, damage: i32, source: EffectSource) {
    if !game.is_alive(target) {
        return;
    }
    let has_last_stand = target == HERO && has_last_stand(game);
    let hp_after = match hero_hp_after(game, target, damage) {
        Some(hp) => hp,
        None => (game.body(target).hp - damage).max(phases::lowest_hp(game, target)),
    };
    let body = game.body_mut(target);
    let hp_before = body.hp;
    let was_wounded = body.health_percent() < WOUNDED_PERCENT;
    body.hp = hp_after;
    let hp_lost = hp_before - body.hp;
    let is_wounded = body.health_percent() < WOUNDED_PERCENT;

    notes::harm(game, target, source);
    log_wound(game, target, hp_lost, source);
    if target == HERO {
        // The whole damage counts, even beyond the last HP, since that is what the log says.
        let blamed = source.as_perceived().blamed();
        game.tally.count_damage(blamed, damage, game.level.depth);
        let call = CloseCall {
            hp: hp_after,
            max_hp: game.hero.body.max_hp,
            cause: blamed,
            depth: game.level.depth,
        };
        game.tally.note_close_call(call);
    }
    // Only the wound that brings the hero down to 1 HP is reported as a last stand.
    if has_last_stand && damage >= hp_before && hp_before > 1 {
        game.report(Event::LastStand);
    }
    if !game.is_alive(target) {
        if target == HERO {
            kill_hero(game, source.cause);
        } else {
            kill_monster(game, target, source);
        }
        return;
    }

    if target != HERO {
        phases::begin_those_due(game, target);
        awareness::flee_if_frightened(game, target);
    }
    if is_wounded && !was_wounded {
        let attacker = source.actor.unwrap_or(target);
        abilities::trigger(game, target, Trigger::Wounded, attacker.into());
    }
}

fn log_wound(game: &mut Game, target: ActorId, hp_lost: i32, source: EffectSource) {
    if hp_lost <= 0 {
        return;
    }
    let victim = match game.monster(target) {
        None => Victim::Hero,
        Some(monster) if monster.is_ally() => Victim::Ally,
        Some(monster) => Victim::Enemy(monster.kind),
    };
    let wound = LoggedWound {
        turn: game.turn,
        depth: game.level.depth,
        victim,
        source: WoundSource {
            // The true cause, even if the hero could not see the monster.
            cause: source.cause,
            ..source.as_perceived()
        },
        hp_lost,
        hp_left: game.body(target).hp,
        max_hp: game.body(target).max_hp,
    };
    game.wounds.push(wound);
}

/// Whether the hero cannot die before acting again, having last acted at full health.
fn has_last_stand(game: &Game) -> bool {
    game.rules.fairness.last_stand && game.hero.had_full_health
}

pub fn kill_hero(game: &mut Game, cause: Cause) {
    game.hero.body.hp = 0;
    game.finish(Outcome::Died(cause));
}

fn kill_monster(game: &mut Game, victim: ActorId, source: EffectSource) {
    let who = perception::who(game, victim);
    let dead = game.level.monsters.remove(victim);
    let pos = dead.body.pos;
    // The dead stay in the list until the action ends. This one must not keep what it drops.
    game.level.monsters[victim].loot.clear();
    drop_belongings(game, &dead);

    // The hero knows of an ally's death wherever it happens.
    if dead.is_ally() {
        game.report(Event::Killed(
            Who::Monster(dead.kind, pos),
            source.as_perceived(),
        ));
    } else if source.actor == Some(HERO) || who != Who::Unseen {
        game.report(Event::Killed(who, source.as_perceived()));
    }
    if game.rules.is_guardian(dead.kind) {
        game.tally.guardians += 1;
        game.tally.guardians_killed.insert(dead.kind);
    }
    if dead.faction != Faction::Hero {
        reward_kill(game, &dead, who, source);
    }

    abilities::trigger(game, victim, Trigger::Death, Target::Cell(pos));
    if let Some(killer) = source.actor {
        abilities::trigger(game, killer, Trigger::Kill, Target::Cell(pos));
    }
}

fn drop_belongings(game: &mut Game, dead: &Monster) {
    let mut belongings = dead.loot.clone();
    let stashes = game.rules.monsters[&dead.kind].gold_stashes;
    if stashes > 0 && !dead.is_conjured {
        belongings.push(Loot::Coins(rolls::gold(game, stashes)));
    }
    for loot in belongings {
        placement::drop_loot(&mut game.level, PlacedLoot::new(dead.body.pos, loot));
    }
}

/// Counts the kill and gives experience, if the hero or an ally earned it. `who` is how the hero
/// perceived the victim.
fn reward_kill(game: &mut Game, dead: &Monster, who: Who, source: EffectSource) {
    let is_heros_kill = match source.actor {
        Some(killer) => killer == HERO,
        // Terrain kills for the hero if its victim was hunting the hero, or was in sight.
        None => dead.mood == Mood::Hunting || who != Who::Unseen,
    };
    let is_allys_kill = source
        .actor
        .is_some_and(|killer| actors::side(game, killer) == Faction::Hero);
    if is_heros_kill {
        game.tally.count_kill(dead.kind, game.level.depth);
    }
    if (is_heros_kill || is_allys_kill) && !dead.is_conjured {
        let kind = &game.rules.monsters[&dead.kind];
        let xp_for_kind = percent_of(kind.xp as i32, dead.strength_percent);
        let extra_percent = game.rules.combat.extra_xp_percent(kind.level);
        let xp_for_hp = percent_of(dead.body.max_hp, extra_percent);
        growth::gain_xp(game, (xp_for_kind + xp_for_hp) as u32);
        growth::recharge(game, game.rules.growth.recharge_per_kill);
    }
}

/// Lowers a creature's HP and maximum HP. The hero dies of it only when the maximum reaches 0.
pub fn drain_max_hp(
    game: &mut Game,
    target: ActorId,
    amount: i32,
    source: EffectSource,
) -> Noticed {
    if amount == 0 {
        return Noticed::No;
    }
    if target != HERO {
        let body = game.body_mut(target);
        body.max_hp = (body.max_hp - amount).max(1);
        let noticed = deal(game, target, Damage::plain(amount), source);
        let body = game.body_mut(target);
        body.hp = body.hp.min(body.max_hp);
        return noticed;
    }

    game.report(Event::MaxHpChanged(-amount));
    let lowest_max_hp = if has_last_stand(game) { 1 } else { 0 };
    let hero = &mut game.hero;
    let max_hp = (hero.body.max_hp - amount).max(lowest_max_hp);
    hero.drained_max_hp = hero
        .drained_max_hp
        .saturating_add(hero.body.max_hp - max_hp);
    hero.body.hp = (hero.body.hp - amount).max(1).min(max_hp);
    hero.body.max_hp = max_hp;
    if max_hp == 0 {
        kill_hero(game, source.cause);
    }
    Noticed::Yes
}

/// Takes a level from the hero, with the HP that a level gives. At level 1 only the HP are lost.
pub fn drain_level(game: &mut Game, source: EffectSource) -> Noticed {
    let mut noticed = Noticed::No;
    if game.hero.level > 1 {
        game.hero.level -= 1;
        let level = game.hero.level;
        noticed = report::always(game, Event::LevelChanged { level, up: false });
    }
    if let Some(xp) = game.rules.player.xp_for_level(game.hero.level) {
        game.hero.xp = xp;
    }

    let amount = game.rules.player.hp_per_level.roll(&mut game.rng);
    // Regaining the level brings these HP back, so the `mend` effect must not do so too.
    let mendable_hp = game.hero.drained_max_hp;
    noticed |= drain_max_hp(game, HERO, amount, source);
    game.hero.drained_max_hp = mendable_hp;
    noticed
}

/// Takes half of the hero's HP, and shares that much damage among the enemies in line of sight.
pub fn drain_life(game: &mut Game, source: EffectSource) -> Noticed {
    let victims = perception::enemies_in_line(game, game.rules.sight.radius);
    let price = game.hero.body.hp / 2;
    if victims.is_empty() || price == 0 {
        return Noticed::No;
    }
    deal(game, HERO, Damage::plain(price), source);
    let share = price / victims.len() as i32;
    for victim in victims {
        notes::struck(game, victim);
        deal(game, victim, Damage::plain(share), source);
    }
    Noticed::Yes
}
