//! One turn of every monster: its energy, and the choice of what to do.

use super::{ability_use, fighting, noticing, pathfinding, walking};
use crate::game::Game;
use crate::game::query::{actors, rivals, stats};
use crate::game::resolve::changes::rolls;
use crate::game::resolve::effects::{abilities, phases};
use crate::game::resolve::upkeep;
use crate::game::state::{ACTION_ENERGY, HERO};
use crate::grid::ANY_DISTANCE;
use crate::rules::{Condition, MonsterKind, MonsterTrait, Stat, Trigger};
use crate::world::{ActorId, Monster, Mood};

/// An ally with nobody to fight keeps within this many cells of the hero.
const ALLY_FOLLOW_DISTANCE: i32 = 2;
/// An ally with nobody to fight regains all its HP in this many turns.
const ALLY_HEALING_TURNS: u64 = 50;

pub fn move_monsters(game: &mut Game) {
    let rules = game.shared_rules();
    game.paths.begin_turn(&game.level.monsters);
    // Monsters that arrive during this loop are added at the end, and wait for the next turn.
    for index in 0..game.level.monsters.len() {
        let monsters: &[Monster] = &game.level.monsters;
        let monster = &monsters[index];
        // A sleeper that cannot notice the hero, and has no condition to run out, is skipped.
        let is_dormant = monster.mood == Mood::Asleep
            && monster.body.conditions.is_empty()
            && !game.vision.has_line_to(monster.body.pos);
        if monster.body.is_alive() && !is_dormant {
            take_turn(game, monster.id, &rules.monsters[&monster.kind]);
        }
    }
}

/// `kind` is what the monster was when its turn began.
fn take_turn(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    recover(game, id, kind);
    while game.body(id).energy >= ACTION_ENERGY {
        game.body_mut(id).energy -= ACTION_ENERGY;
        let is_able = game.is_alive(id) && !game.body(id).is_helpless();
        if is_able && !game.is_over() && !game.falling {
            act(game, id, kind);
        }
    }
    if game.level.monsters[id].mood != Mood::Asleep {
        abilities::trigger(game, id, Trigger::Turn, id.into());
    }
    upkeep::age_conditions(game, id);
}

/// Gives a monster this turn's regeneration, recharge and energy.
fn recover(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let speed = (kind.speed + stats::total(game, id, Stat::Speed)).max(1);
    let rules = &game.rules;
    let monster = &mut game.level.monsters[id];
    let is_too_sick =
        rules.tactics.poison_stops_regeneration && monster.body.is(Condition::Poisoned);
    if actors::has_magic_trait(monster, MonsterTrait::Regenerates, rules) && !is_too_sick {
        monster.body.heal(rules.healing.regeneration);
    }
    monster.body.recharge(1);
    monster.body.energy += monster.body.speed(speed);
    if monster.is_quickened {
        monster.body.energy += ACTION_ENERGY;
        monster.is_quickened = false;
    }
}

fn act(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let monster = &game.level.monsters[id];
    if monster.mood == Mood::Captive {
        return;
    }
    if monster.windup.is_some() {
        ability_use::continue_windup(game, id);
    } else if game.rehearsal.is_some() {
        // Nothing: a forecast does not guess what a monster will choose.
    } else if monster.is_ally() {
        act_as_ally(game, id, kind);
    } else {
        act_as_enemy(game, id, kind);
    }
}

fn act_as_enemy(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    let contact = noticing::look_for_hero(game, id, kind);
    if game.level.monsters[id].mood == Mood::Asleep {
        noticing::maybe_wake(game, id, kind, contact);
        return;
    }
    noticing::update_mood(game, id, contact);
    if game.level.monsters[id].mood == Mood::Hunting {
        phases::begin_those_due(game, id);
    } else {
        phases::recover(game, id);
    }
    if !game.is_alive(id) {
        return;
    }
    if try_stagger(game, id, kind) || walking::try_escape_harm(game, id, kind) {
        return;
    }

    let rival = update_rival(game, id);
    let mood = game.level.monsters[id].mood;
    if mood == Mood::Fleeing {
        fighting::flee(game, id, kind);
    } else if let Some(rival) = rival {
        fighting::fight(game, id, kind, rival, noticing::Contact::InSight);
    } else if mood == Mood::Hunting {
        fighting::fight(game, id, kind, HERO, contact);
    } else {
        walking::roam(game, id, kind);
    }
}

fn act_as_ally(game: &mut Game, id: ActorId, kind: &MonsterKind) {
    if try_stagger(game, id, kind) || walking::try_escape_harm(game, id, kind) {
        return;
    }
    if let Some(rival) = update_rival(game, id) {
        game.level.monsters[id].mood = Mood::Hunting;
        fighting::fight(game, id, kind, rival, noticing::Contact::InSight);
        return;
    }

    let ally = &mut game.level.monsters[id];
    ally.mood = Mood::Wandering;
    ally.body.heal(ally_healing(game.turn, ally.body.max_hp));
    let pos = ally.body.pos;
    let hero = game.hero.body.pos;
    if pos.distance(hero) > ALLY_FOLLOW_DISTANCE || !game.vision.has_line_to(pos) {
        let dir = pathfinding::step_towards(game, id, hero, ANY_DISTANCE);
        walking::step(game, id, kind, dir);
    }
}

/// Returns the HP that a resting ally regains on this turn. Whole points are spread evenly over the
/// turns, so that an ally with few HP heals as fast in proportion as one with many.
fn ally_healing(turn: u64, max_hp: i32) -> i32 {
    let healed_after = |turns: u64| (turns * max_hp as u64 / ALLY_HEALING_TURNS) as i32;
    let turns = turn % ALLY_HEALING_TURNS;
    healed_after(turns + 1) - healed_after(turns)
}

/// Chooses which other monster this one fights now, and remembers it.
fn update_rival(game: &mut Game, id: ActorId) -> Option<ActorId> {
    if game.paths.other_factions.is_empty() {
        return None;
    }
    let rival = rivals::choose(game, id);
    game.level.monsters[id].rival = rival;
    rival
}

/// Gives a confused, blind or erratic monster its chance to step or strike at random. Returns
/// whether that used its action.
fn try_stagger(game: &mut Game, id: ActorId, kind: &MonsterKind) -> bool {
    let body = game.body(id);
    let pos = body.pos;
    let is_dazed = body.is(Condition::Confused) || body.is(Condition::Blind);
    let chance = if is_dazed {
        game.rules.combat.confused_step_chance
    } else {
        kind.erratic
    };
    if !game.rng.percent(chance) {
        return false;
    }

    let dir = rolls::random_dir(&mut game.rng);
    if let Some(other) = game.actor_at(pos.step(dir))
        && actors::are_enemies(game, id, other)
    {
        fighting::attack_if_adjacent(game, id, other);
    } else if is_dazed {
        walking::step_blindly(game, id, kind, dir);
    } else {
        walking::step(game, id, kind, Some(dir));
    }
    true
}
