//! Noticing the hero, forgetting the hero, and taking fright.

use crate::game::actors::{self, HERO};
use crate::game::effects::Origin;
use crate::game::{Event, Game, senses, stats};
use crate::rules::{Condition, Faction, MonsterKind, Stat, Talent, Trait};
use crate::world::{ActorId, Monster, Mood, Stance};

/// How far away the unaware notice the hero. `None` where the rules have no stealth.
pub fn stealth_range(game: &Game) -> Option<i32> {
    let stealth = &game.rules.stealth;
    let hero = &game.hero;
    if stealth.range == 0 {
        return None;
    } else if hero.body.is(Condition::Invisible) {
        return Some(0);
    }
    let is_in_glare =
        game.level.map.tile(hero.body.pos).glow.level > 0 || hero.body.is(Condition::Burning);
    let light = match is_in_glare {
        true => stealth.glare,
        false if senses::is_in_the_dark(&game.level, hero.body.pos) => -stealth.dark,
        false => 0,
    };
    let stillness = if hero.stance == Stance::Still {
        stealth.still
    } else {
        0
    };
    Some(
        (stealth.range + light - stillness + stats::stat(game, HERO, Stat::Noise))
            .clamp(1, game.rules.ai.notice_radius),
    )
}

pub fn notices_hero(game: &mut Game, id: ActorId, kind: &MonsterKind) -> bool {
    let monster = &game.level.monsters[id];
    let hero = game.hero.body.pos;
    let pos = monster.body.pos;
    let mood = monster.mood;
    let radius = if monster.body.is(Condition::Blind) {
        1
    } else {
        game.rules.ai.notice_radius
    };
    if !game.vision.in_line(pos) || !pos.within(radius, hero) {
        return false;
    }
    match (stealth_range(game), mood) {
        _ if kind.has(Trait::Relentless) => true,
        (None, _) => true,
        // A hunter can lose even an invisible hero only by distance.
        (Some(range), Mood::Hunting | Mood::Fleeing) => range > 0 || pos.distance(hero) == 1,
        (Some(range), Mood::Wandering) => {
            pos.distance(hero) <= range && game.rng.percent(game.rules.stealth.notice_chance)
        }
        (Some(range), Mood::Asleep | Mood::Captive) => pos.distance(hero) <= range,
    }
}

/// A sleeper's turn.
pub fn stir(game: &mut Game, id: ActorId, kind: &MonsterKind, notices: bool) {
    let monster = &game.level.monsters[id];
    let hero = &game.hero.body;
    let ai = &game.rules.ai;
    let quiet = hero.is(Condition::Levitating) || hero.is(Condition::Invisible);
    if !notices
        || monster.disguise.is_some()
        || quiet
        || stats::has_knack(game, HERO, Talent::Stealth)
    {
        return;
    }
    let eager = monster.guard || kind.has(Trait::Mean) || kind.has(Trait::Greedy);
    if game.rng.percent(if eager {
        ai.mean_wake_chance
    } else {
        ai.wake_chance
    }) {
        update_mood(game, id, true);
        if game.level.monsters[id].spotted {
            senses::tell_of(game, id, Event::Woke);
        }
    }
}

pub fn update_mood(game: &mut Game, id: ActorId, notices: bool) {
    let alert = if is_frightened(game, id) {
        Mood::Fleeing
    } else {
        Mood::Hunting
    };
    let rules = &game.rules;
    let monster = &mut game.level.monsters[id];
    let knows = notices || rules.monsters[&monster.kind].has(Trait::Relentless);
    monster.trail = if knows {
        rules.ai.trail_turns
    } else {
        monster.trail.saturating_sub(1)
    };
    let before = monster.mood;
    monster.mood = if monster.trail > 0 {
        alert
    } else {
        Mood::Wandering
    };
    if monster.mood == Mood::Hunting && before != Mood::Hunting {
        // This turn's maps reach only as far as those who were hunting already.
        game.paths.invalidate();
        call_the_pack(game, id);
    }
}

fn call_the_pack(game: &mut Game, id: ActorId) {
    let trail = game.rules.ai.trail_turns;
    let caller = &game.level.monsters[id];
    let (Some(leader), pos) = (caller.leader, caller.body.pos) else {
        return;
    };
    let earshot = game.rules.ai.notice_radius;
    for member in game
        .level
        .monsters
        .iter_mut()
        .filter(|it| it.leader == Some(leader) && it.body.pos.distance(pos) <= earshot)
    {
        alert(member, trail);
    }
}

/// Sets it hunting the hero, unless it flees or is on the hero's side.
pub fn alert(monster: &mut Monster, trail: u32) {
    monster.trail = trail;
    monster.mood = match monster.mood {
        Mood::Captive => Mood::Captive,
        _ if monster.is_ally() => Mood::Wandering,
        Mood::Fleeing => Mood::Fleeing,
        Mood::Asleep | Mood::Wandering | Mood::Hunting => Mood::Hunting,
    };
}

/// An attack wakes a monster, frees it, and ends its disguise. It blames the hero, unless the ground
/// or a third party is plainly at fault.
pub fn provoke(game: &mut Game, target: ActorId, by: Origin) {
    if target == HERO {
        return;
    }
    unmask(game, target);
    let rival = by
        .actor
        .filter(|&other| other != HERO && actors::are_foes(game, target, other));
    let is_blameless =
        by.actor.is_none() || rival.is_some_and(|rival| actors::side(game, rival) != Faction::Hero);
    let monster = &mut game.level.monsters[target];
    monster.body.cure(Condition::Held);
    monster.body.cure(Condition::Asleep);
    monster.rival = rival.or(monster.rival);
    if !is_blameless {
        monster.waited = u32::MAX;
        alert(monster, game.rules.ai.trail_turns);
    } else if monster.mood == Mood::Asleep {
        monster.mood = Mood::Wandering;
    }
}

pub fn unmask(game: &mut Game, actor: ActorId) {
    if actor != HERO && game.level.monsters[actor].disguise.take().is_some() {
        game.level.monsters[actor].spotted = senses::tell_of(game, actor, Event::Unmasked);
    }
}

pub fn rouse(game: &mut Game, id: ActorId) -> bool {
    let monster = &mut game.level.monsters[id];
    let wakes = monster.mood == Mood::Asleep && monster.disguise.is_none();
    if monster.disguise.is_none() {
        alert(monster, game.rules.ai.trail_turns);
    }
    wakes && senses::tell_of(game, id, Event::Woke)
}

pub fn distract(game: &mut Game, id: ActorId) -> bool {
    let monster = &mut game.level.monsters[id];
    let forgets = monster.mood == Mood::Hunting
        && !monster.is_ally()
        && !game.rules.monsters[&monster.kind].has(Trait::Relentless);
    if forgets {
        monster.mood = Mood::Wandering;
        monster.trail = 0;
        monster.windup = None;
        monster.grip = 0;
    }
    forgets && senses::tell_of(game, id, Event::LostTrail)
}

pub fn take_fright(game: &mut Game, id: ActorId) {
    let monster = &game.level.monsters[id];
    if monster.mood != Mood::Fleeing && !monster.is_ally() && is_frightened(game, id) {
        game.level.monsters[id].mood = Mood::Fleeing;
        senses::tell_of(game, id, Event::Fled);
    }
}

fn is_frightened(game: &Game, id: ActorId) -> bool {
    let monster = &game.level.monsters[id];
    let is_timid = game.rules.monsters[&monster.kind].has(Trait::Timid);
    monster.body.is(Condition::Afraid)
        || (is_timid && monster.body.health_percent() < game.rules.ai.flee_percent)
}
