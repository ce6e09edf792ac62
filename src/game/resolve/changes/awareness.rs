//! Changes a monster's mood: it wakes, starts hunting, loses the trail or takes fright.

use super::report::{self, Noticed};
use super::source::EffectSource;
use crate::game::query::actors;
use crate::game::state::HERO;
use crate::game::{Event, Game};
use crate::rules::{Condition, Faction, MonsterTrait};
use crate::world::{ActorId, Monster, Mood};

/// Sets a monster hunting the hero for `trail_turns`, unless it is a captive, an ally or fleeing.
pub fn alert(monster: &mut Monster, trail_turns: u32) {
    monster.hunt_turns_left = trail_turns;
    if monster.mood == Mood::Captive {
        return;
    }
    if monster.is_ally() {
        monster.mood = Mood::Wandering;
    } else if monster.mood != Mood::Fleeing {
        monster.mood = Mood::Hunting;
    }
}

/// Sets the members of the caller's pack hunting, if they are within earshot.
pub fn alert_pack(game: &mut Game, caller: ActorId) {
    let ai = &game.rules.ai;
    let pos = game.pos_of(caller);
    let Some(leader) = game.level.monsters[caller].leader else {
        return;
    };
    for monster in game.level.monsters.iter_mut() {
        if monster.leader == Some(leader) && monster.body.pos.distance(pos) <= ai.notice_radius {
            alert(monster, ai.trail_turns);
        }
    }
}

/// Lets a monster react to being attacked. It wakes, breaks free of being held, and drops its
/// disguise. It then hunts the hero, unless terrain or a third party is plainly to blame.
pub fn provoke(game: &mut Game, target: ActorId, source: EffectSource) {
    if target == HERO {
        return;
    }
    unmask(game, target);
    let attacking_monster = source
        .actor
        .filter(|&attacker| attacker != HERO && actors::are_enemies(game, target, attacker));
    // The hero is blamed for an ally's attack, and for any other that no enemy monster made.
    // Terrain and traps have no actor.
    let blames_hero = match attacking_monster {
        Some(attacker) => actors::side(game, attacker) == Faction::Hero,
        None => source.actor.is_some(),
    };

    let monster = &mut game.level.monsters[target];
    monster.body.cure(Condition::Held);
    monster.body.cure(Condition::Asleep);
    if attacking_monster.is_some() {
        monster.rival = attacking_monster;
    }
    if blames_hero {
        // It has no more patience for waiting with its pack.
        monster.turns_waited = u32::MAX;
        alert(monster, game.rules.ai.trail_turns);
        if game.rules.tactics.packs_stand_together {
            alert_pack(game, target);
        }
    } else if monster.mood == Mood::Asleep {
        monster.mood = Mood::Wandering;
    }
}

/// Ends a monster's disguise as an item, if it has one.
pub fn unmask(game: &mut Game, actor: ActorId) {
    if actor == HERO || game.level.monsters[actor].disguise.is_none() {
        return;
    }
    game.level.monsters[actor].disguise = None;
    let noticed = report::if_seen(game, actor, Event::Unmasked);
    game.level.monsters[actor].is_spotted = noticed == Noticed::Yes;
}

/// The `rouse` effect: wakes a monster and sets it hunting. A disguised one keeps still.
pub fn rouse(game: &mut Game, id: ActorId) -> Noticed {
    let monster = &mut game.level.monsters[id];
    if monster.disguise.is_some() {
        return Noticed::No;
    }
    let was_asleep = monster.mood == Mood::Asleep;
    alert(monster, game.rules.ai.trail_turns);
    if !was_asleep {
        return Noticed::No;
    }
    report::if_seen(game, id, Event::Woke)
}

/// The `aggravate` effect: sets every monster on the floor hunting, for long enough to get here.
pub fn aggravate(game: &mut Game, source: EffectSource) -> Noticed {
    let ai = &game.rules.ai;
    let trail_turns = ai.trail_turns.max(ai.path_limit as u32);
    for monster in game.level.monsters.iter_mut() {
        if monster.disguise.is_none() {
            alert(monster, trail_turns);
        }
    }
    if source.is_passive {
        return Noticed::No;
    }
    report::always(game, Event::Aggravated)
}

/// The `distract` effect: a hunting monster forgets the hero.
pub fn distract(game: &mut Game, id: ActorId) -> Noticed {
    let is_relentless = actors::has_trait(game, id, MonsterTrait::Relentless);
    let monster = &mut game.level.monsters[id];
    if monster.mood != Mood::Hunting || monster.is_ally() || is_relentless {
        return Noticed::No;
    }
    monster.mood = Mood::Wandering;
    monster.hunt_turns_left = 0;
    monster.windup = None;
    monster.grab_hits = 0;
    report::if_seen(game, id, Event::LostTrail)
}

/// Makes an enemy flee, if it has just become frightened.
pub fn flee_if_frightened(game: &mut Game, id: ActorId) {
    let monster = &game.level.monsters[id];
    if monster.mood != Mood::Fleeing && !monster.is_ally() && is_frightened(game, id) {
        game.level.monsters[id].mood = Mood::Fleeing;
        report::if_seen(game, id, Event::Fled);
    }
}

pub fn is_frightened(game: &Game, id: ActorId) -> bool {
    let body = game.body(id);
    let is_badly_hurt = body.health_percent() < game.rules.ai.flee_percent;
    body.is(Condition::Afraid)
        || (is_badly_hurt && actors::has_trait(game, id, MonsterTrait::Timid))
}
