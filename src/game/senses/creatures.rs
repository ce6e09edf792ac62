//! Which creatures the hero can make out, and as what.

use crate::game::actors::{self, HERO};
use crate::game::{Event, Game, Who, ground, stats};
use crate::grid::Pos;
use crate::rng::stable_hash;
use crate::rules::{Condition, Flags, Id, Talent, Trait};
use crate::world::{ActorId, Monster};

/// With the hero's own eyes, and for what it is.
pub fn sees(game: &Game, monster: &Monster) -> bool {
    game.level.chart.is_lit(monster.body.pos)
        && monster.disguise.is_none()
        && !is_hidden(game, monster)
}

fn is_hidden(game: &Game, monster: &Monster) -> bool {
    let hero = &game.hero.body;
    let pos = monster.body.pos;
    let is_invisible = monster.body.is(Condition::Invisible)
        || actors::has_trait(monster, Trait::Invisible, &game.rules);
    let is_submerged = game.level.map.has(pos, Flags::DEEP)
        && pos.distance(hero.pos) > 1
        && ground::swims(game, monster.id);
    (is_submerged && !monster.is_ally())
        || (is_invisible
            && !hero.is(Condition::SeeInvisible)
            && !stats::has_knack(game, HERO, Talent::SeeInvisible))
}

pub fn perceives(game: &Game, monster: &Monster) -> bool {
    sees(game, monster)
        || (game.hero.body.is(Condition::SenseMonsters) && monster.disguise.is_none())
}

pub fn who(game: &Game, actor: ActorId) -> Who {
    match game.monster(actor) {
        None => Who::Hero,
        Some(monster) if perceives(game, monster) => {
            Who::Monster(apparent_kind(game, monster), monster.body.pos)
        }
        Some(_) => Who::Unseen,
    }
}

/// Tells an event about `actor` if the hero can perceive it. Returns whether it was told.
pub fn tell_of(game: &mut Game, actor: ActorId, event: impl FnOnce(Who) -> Event) -> bool {
    let who = who(game, actor);
    if who != Who::Unseen {
        game.tell(event(who));
    }
    who != Who::Unseen
}

pub fn apparent_kind(game: &Game, monster: &Monster) -> Id {
    let kinds = &game.rules.monsters;
    let illusion = hallucination(game, monster.body.pos)
        .and_then(|noise| kinds.keys().nth(noise % kinds.len()));
    illusion.copied().unwrap_or(monster.kind)
}

/// Noise for what a hallucinating hero sees at `pos`. It leaves the random state alone.
pub fn hallucination(game: &Game, pos: Pos) -> Option<usize> {
    let noise = || {
        stable_hash(&[
            game.turn as u8,
            pos.x as u8,
            pos.y as u8,
            (game.turn >> 8) as u8,
        ]) as u32
            >> 8
    };
    game.hero
        .body
        .is(Condition::Hallucinating)
        .then(|| noise() as usize)
}

/// The hero's foes within `range` with a clear line, seen or not, in reading order.
pub fn foes_in_line(game: &Game, range: i32) -> Vec<ActorId> {
    let is_in_reach =
        |pos: Pos| game.vision.in_line(pos) && pos.distance(game.hero.body.pos) <= range;
    let living = game
        .level
        .monsters
        .iter()
        .filter(|it| it.body.is_alive() && !it.is_ally() && is_in_reach(it.body.pos));
    let mut found: Vec<(Pos, ActorId)> = living.map(|it| (it.body.pos, it.id)).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, id)| id).collect()
}
