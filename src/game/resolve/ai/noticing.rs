//! How a monster notices the hero, wakes up, and loses the trail again.

use crate::game::query::{actors, stats, stealth};
use crate::game::resolve::changes::{awareness, report};
use crate::game::state::HERO;
use crate::game::{Event, Game};
use crate::rules::{Condition, MonsterKind, MonsterTrait, Talent};
use crate::world::{ActorId, Mood};

/// A watchful monster notices the hero from at least this far, which is beyond any weapon's reach.
const WATCH_RANGE: i32 = 5;

/// Whether a monster perceives its enemy on this action.
#[derive(Clone, Copy, PartialEq)]
pub enum Contact {
    InSight,
    OutOfSight,
}

pub fn look_for_hero(game: &mut Game, id: ActorId, kind: &MonsterKind) -> Contact {
    if notices_hero(game, id, kind) {
        Contact::InSight
    } else {
        Contact::OutOfSight
    }
}

fn notices_hero(game: &mut Game, id: ActorId, kind: &MonsterKind) -> bool {
    let monster = &game.level.monsters[id];
    let hero = game.hero.body.pos;
    let pos = monster.body.pos;
    let radius = if monster.body.is(Condition::Blind) {
        1
    } else {
        game.rules.ai.notice_radius
    };
    if !game.vision.has_line_to(pos) || !pos.is_within(radius, hero) {
        return false;
    }
    let Some(stealth_range) = stealth::notice_range(game) else {
        return true;
    };
    if kind.has(MonsterTrait::Relentless) {
        return true;
    }

    let distance = pos.distance(hero);
    if is_on_watch(game, kind) && matches!(monster.mood, Mood::Asleep | Mood::Wandering) {
        return distance <= stealth_range.max(WATCH_RANGE);
    }
    match monster.mood {
        // Stealth is no help against a monster that is alert. Only an invisible hero, whose range is
        // 0, can shake it off, by getting out of its reach.
        Mood::Hunting | Mood::Fleeing => stealth_range > 0 || distance == 1,
        Mood::Wandering => {
            distance <= stealth_range && game.rng.percent(game.rules.stealth.notice_chance)
        }
        Mood::Asleep | Mood::Captive => distance <= stealth_range,
    }
}

/// Gives a sleeping monster its chance to wake up.
pub fn maybe_wake(game: &mut Game, id: ActorId, kind: &MonsterKind, contact: Contact) {
    let monster = &game.level.monsters[id];
    if contact == Contact::OutOfSight || monster.disguise.is_some() || is_hero_silent(game) {
        return;
    }
    let sleeps_lightly =
        monster.is_guard || kind.has(MonsterTrait::Mean) || kind.has(MonsterTrait::Greedy);
    let chance = if is_on_watch(game, kind) {
        100
    } else if sleeps_lightly {
        game.rules.ai.mean_wake_chance
    } else {
        game.rules.ai.wake_chance
    };
    if game.rng.percent(chance) {
        update_mood(game, id, contact);
        if game.level.monsters[id].is_spotted {
            report::if_seen(game, id, Event::Woke);
        }
    }
}

/// Whether the kind is watchful, and the hero is noticeable from more than one cell away. Only
/// stealth better than that gets past a watchful monster.
fn is_on_watch(game: &Game, kind: &MonsterKind) -> bool {
    kind.has(MonsterTrait::Watchful) && stealth::notice_range(game).is_none_or(|range| range > 1)
}

fn is_hero_silent(game: &Game) -> bool {
    let hero = &game.hero.body;
    hero.is(Condition::Levitating)
        || hero.is(Condition::Invisible)
        || stats::has_talent(game, HERO, Talent::Stealth)
}

/// Keeps a monster hunting or fleeing for as long as it has the hero's trail.
pub fn update_mood(game: &mut Game, id: ActorId, contact: Contact) {
    let is_frightened = awareness::is_frightened(game, id);
    let knows_where_hero_is =
        contact == Contact::InSight || actors::has_trait(game, id, MonsterTrait::Relentless);
    let monster = &mut game.level.monsters[id];
    monster.hunt_turns_left = if knows_where_hero_is {
        game.rules.ai.trail_turns
    } else {
        monster.hunt_turns_left.saturating_sub(1)
    };

    let was_hunting = monster.mood == Mood::Hunting;
    monster.mood = if monster.hunt_turns_left == 0 {
        Mood::Wandering
    } else if is_frightened {
        Mood::Fleeing
    } else {
        Mood::Hunting
    };
    if monster.mood == Mood::Hunting && !was_hunting {
        // This turn's distance maps reach only as far as the monsters that were hunting already.
        game.paths.invalidate();
        awareness::alert_pack(game, id);
    }
}
