//! Deals the monsters that the hero cannot know of, and the hit points of those not yet wounded.

use crate::game::query::{actors, perception};
use crate::game::state::Game;
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rules::MonsterTrait;
use crate::world::{ActorId, Loot, Monster, Mood, PlacedLoot};

/// Whether something that the hero cannot see has attacked in the last few turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnseenAttacks {
    None,
    Recent,
}

/// How well the hero knows where one monster is.
enum Whereabouts {
    Perceived,
    /// The hero can work out about where it is: it sleeps where it was seen, or it gives chase.
    Inferred,
    /// The hero has met it, but it may have roamed anywhere.
    LostFromSight,
    Unknown,
}

pub fn deal(game: &mut Game, attacks: UnseenAttacks) {
    let mut roamers = Vec::new();
    let ids: Vec<ActorId> = game.living_monsters().map(|monster| monster.id).collect();
    for id in ids {
        match whereabouts(game, &game.level.monsters[id], attacks) {
            Whereabouts::Perceived => deal_hit_points(game, id),
            Whereabouts::Inferred => {}
            Whereabouts::LostFromSight => roamers.push(id),
            Whereabouts::Unknown => remove(game, id),
        }
    }
    game.level.monsters.remove_dead();

    let mut hiding_places = hiding_places(game);
    for id in roamers {
        if let Some(pos) = game.rng.take(&mut hiding_places) {
            game.level.monsters.move_to(id, pos);
        }
    }
    add_unmet_monsters(game, hiding_places);
}

fn whereabouts(game: &Game, monster: &Monster, attacks: UnseenAttacks) -> Whereabouts {
    if perception::perceives(game, monster) {
        return Whereabouts::Perceived;
    }
    if has_given_itself_away(game, monster, attacks) {
        return Whereabouts::Inferred;
    }
    if !monster.is_spotted {
        return Whereabouts::Unknown;
    }
    let kind = &game.rules.monsters[&monster.kind];
    let stays_put = kind.has(MonsterTrait::Stationary) || kind.has(MonsterTrait::Aquatic);
    if monster.mood == Mood::Wandering && !stays_put {
        Whereabouts::LostFromSight
    } else {
        Whereabouts::Inferred
    }
}

fn has_given_itself_away(game: &Game, monster: &Monster, attacks: UnseenAttacks) -> bool {
    let rules = &game.rules;
    let is_follower = monster.is_ally() && monster.mood != Mood::Captive;
    let is_expected = rules.is_guardian(monster.kind) || rules.climb.pursuer == Some(monster.kind);
    let has_marked_a_known_cell = !game.view().cells_marked_by(monster).is_empty();
    let may_be_the_attacker = attacks == UnseenAttacks::Recent
        && monster.mood == Mood::Hunting
        && game.vision.has_line_to(monster.body.pos);
    is_follower
        || is_expected
        || has_marked_a_known_cell
        || may_be_the_attacker
        || monster.grab_hits > 0
}

/// A wounded monster keeps its hit points, which follow from the damage and its health bar.
fn deal_hit_points(game: &mut Game, id: ActorId) {
    let depth = game.level.depth;
    let monster = &mut game.level.monsters[id];
    if monster.body.hp < monster.body.max_hp || monster.is_conjured || monster.is_ally() {
        return;
    }
    let body = &mut monster.body;
    let mut dealt = spawn::monster(&game.rules, monster.kind, depth, body.pos, &mut game.rng);
    dealt.set_strength_percent(monster.strength_percent);
    body.max_hp = dealt.body.max_hp;
    body.hp = dealt.body.max_hp;
}

/// Removes a monster. One in disguise leaves the item that the hero took it for.
fn remove(game: &mut Game, id: ActorId) {
    let monster = game.level.monsters.remove(id);
    let pos = monster.body.pos;
    let is_seen = game
        .level
        .remembered_loot
        .iter()
        .any(|seen| seen.pos == pos);
    if is_seen && let Some(item) = monster.disguise {
        game.level.loot.push(PlacedLoot::new(pos, Loot::Item(item)));
    }
}

fn hiding_places(game: &Game) -> Vec<Pos> {
    let is_hiding_place = |&pos: &Pos| {
        game.level.is_walkable(pos) && !game.vision.has_line_to(pos) && game.is_vacant(pos)
    };
    game.level
        .bounds()
        .cells()
        .filter(is_hiding_place)
        .collect()
}

/// Adds as many monsters as such a floor has, less those that the hero has met on it.
fn add_unmet_monsters(game: &mut Game, hiding_places: Vec<Pos>) {
    let rules = game.shared_rules();
    let depth = game.level.depth;
    let kills = game.tally.floors.get(&depth).map_or(0, |floor| floor.kills);
    let enemies = game.living_monsters().filter(|monster| !monster.is_ally());
    let met = kills as usize + enemies.count();

    let known_map = &game.level.known_map;
    let (mut explored, mut unexplored): (Vec<Pos>, Vec<Pos>) = hiding_places
        .into_iter()
        .partition(|&pos| known_map.tile(pos).is_known());

    for _ in met..rules.monster_count(depth) {
        let is_asleep = game.rng.percent(rules.spawn.asleep_chance);
        // A sleeper in an explored place would have been seen. One that is awake is equally likely
        // to be on any hidden cell.
        let is_in_explored =
            !is_asleep && game.rng.below(explored.len() + unexplored.len()) < explored.len();
        let places = if is_in_explored {
            &mut explored
        } else {
            &mut unexplored
        };
        if !actors::is_floor_full(game)
            && let Some(pos) = game.rng.take(places)
            && let Some(mut monster) = spawn::any_monster(&rules, depth, pos, &mut game.rng)
        {
            if !is_asleep && monster.disguise.is_none() {
                monster.mood = Mood::Wandering;
            }
            game.level.monsters.add(monster);
        }
    }
}
