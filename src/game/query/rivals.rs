//! Which other monster a monster would fight. Such a monster is called its rival.

use super::{actors, projectiles};
use crate::game::state::Game;
use crate::rules::{Faction, MonsterTrait};
use crate::world::{ActorId, Monster, Mood};

/// How far a monster looks for a rival.
pub const RIVAL_RANGE: i32 = 6;
/// The hero's allies fight only enemies that are this near to the hero.
const ALLY_LEASH: i32 = RIVAL_RANGE + 2;

/// Returns the nearest monster that this one would rather fight than the hero. Of two that are
/// equally near, it keeps the rival that it has.
pub fn choose(game: &Game, id: ActorId) -> Option<ActorId> {
    let monsters = &game.level.monsters;
    let chooser = &monsters[id];
    let mut candidates: Vec<&Monster> = match chooser.current_faction() {
        // Its only possible rivals are the few allies and wild monsters, which are listed each turn.
        Faction::Dungeon => {
            let others = game.paths.other_factions.iter();
            others.filter_map(|&other| monsters.living(other)).collect()
        }
        Faction::Hero | Faction::Wild => game.living_monsters().collect(),
    };
    candidates.retain(|other| would_fight(game, chooser, other));

    let nearest = candidates.into_iter().min_by_key(|other| {
        let is_new = chooser.rival != Some(other.id);
        (other.body.pos.distance(chooser.body.pos), is_new)
    })?;
    Some(nearest.id)
}

fn would_fight(game: &Game, chooser: &Monster, other: &Monster) -> bool {
    let from = chooser.body.pos;
    let distance = from.distance(other.body.pos);
    let is_active = other.disguise.is_none() && other.mood != Mood::Asleep;
    distance <= search_range(game, chooser, other)
        && actors::are_enemies(game, chooser.id, other.id)
        && is_active
        && may_start_fight(game, chooser, other)
        && !actors::has_trait(game, other.id, MonsterTrait::Relentless)
        && projectiles::is_clear_for(&game.level.map, from, other.body.pos, distance)
}

/// A monster that hunts the hero turns aside only for an enemy that is nearer than the hero, or
/// for the adjacent one that it is fighting already.
fn search_range(game: &Game, chooser: &Monster, other: &Monster) -> i32 {
    if chooser.mood != Mood::Hunting || chooser.is_ally() {
        return RIVAL_RANGE;
    }
    let distance_to_hero = chooser.body.pos.distance(game.hero.body.pos);
    let range = RIVAL_RANGE.min(distance_to_hero - 1);
    if chooser.rival == Some(other.id) {
        range.max(1)
    } else {
        range
    }
}

/// The hero's allies neither start a fight nor attract one, so that they do not spoil a quiet
/// approach. They fight only monsters that are hunting already.
fn may_start_fight(game: &Game, chooser: &Monster, other: &Monster) -> bool {
    if chooser.is_ally() {
        other.mood == Mood::Hunting && other.body.pos.distance(game.hero.body.pos) <= ALLY_LEASH
    } else if other.is_ally() {
        chooser.mood == Mood::Hunting
    } else {
        true
    }
}
