//! Who is on whose side, and where there is room for somebody new.

use crate::game::event::Cause;
use crate::game::state::{Game, HERO};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rules::{Condition, Faction, MAX_MONSTERS, MonsterTrait, Rules, TerrainFlags};
use crate::world::{ActorId, Monster, Mood};

/// The most summoned monsters that one summoner can have at a time.
const MAX_SUMMONED_BY_ONE: usize = 4;
/// The most summoned monsters that one side can have on a floor.
const MAX_SUMMONED_BY_SIDE: usize = 24;

pub fn side(game: &Game, actor: ActorId) -> Faction {
    game.monster(actor)
        .map_or(Faction::Hero, Monster::current_faction)
}

/// Whether the two would fight. Nobody fights a captive.
pub fn are_enemies(game: &Game, one: ActorId, other: ActorId) -> bool {
    side(game, one) != side(game, other) && !is_captive(game, one) && !is_captive(game, other)
}

pub fn is_captive(game: &Game, actor: ActorId) -> bool {
    game.monster(actor)
        .is_some_and(|monster| monster.mood == Mood::Captive)
}

pub fn adjacent_enemies(game: &Game, actor: ActorId) -> impl Iterator<Item = ActorId> {
    let neighbors = game.pos_of(actor).neighbors_clockwise().into_iter();
    neighbors
        .filter_map(|pos| game.actor_at(pos))
        .filter(move |&other| are_enemies(game, actor, other))
}

/// Returns the cause that is recorded for damage done by this actor.
pub fn as_cause(game: &Game, actor: ActorId) -> Cause {
    match game.monster(actor) {
        Some(monster) => Cause::Monster(monster.kind),
        None => Cause::Hero,
    }
}

/// Whether the actor is a monster whose kind has this trait. For the traits that can be cancelled,
/// use [`has_magic_trait`].
pub fn has_trait(game: &Game, actor: ActorId, wanted: MonsterTrait) -> bool {
    game.monster_kind(actor)
        .is_some_and(|kind| kind.has(wanted))
}

/// Whether the monster has a trait that the `cancel` effect takes away, and has not been cancelled.
pub fn has_magic_trait(monster: &Monster, wanted: MonsterTrait, rules: &Rules) -> bool {
    !monster.is_cancelled && rules.monsters[&monster.kind].has(wanted)
}

/// Whether the actor flies or levitates, out of reach of the ground and of what lies on it.
pub fn is_airborne(game: &Game, actor: ActorId) -> bool {
    game.body(actor).is(Condition::Levitating) || has_trait(game, actor, MonsterTrait::Flying)
}

/// Finds the vacant, harmless cell that is nearest to `pos` on foot, at most `max_steps` away.
pub fn free_cell_near(game: &Game, pos: Pos, max_steps: i32) -> Option<Pos> {
    let is_free = |cell: Pos| {
        game.is_vacant(cell)
            && !game
                .level
                .map
                .has_any(cell, TerrainFlags::HARM | TerrainFlags::DEEP)
    };
    if is_free(pos) {
        return Some(pos);
    }
    DistanceMap::default().flood(game.level.bounds(), pos, max_steps, |cell| {
        if is_free(cell) {
            Reach::Goal
        } else {
            Reach::open_if(game.level.is_open(cell))
        }
    })
}

/// Whether the floor has as many monsters as it can hold.
pub fn is_floor_full(game: &Game) -> bool {
    game.level.monsters.len() >= MAX_MONSTERS
}

/// Whether `summoner` may bring in one more monster. `None` stands for terrain or a trap.
pub fn can_summon_more(game: &Game, summoner: Option<ActorId>) -> bool {
    let summoner_side = summoner.map(|summoner| side(game, summoner));
    let mut on_that_side = 0;
    let mut by_that_summoner = 0;
    for monster in game.living_monsters().filter(|monster| monster.is_conjured) {
        if summoner_side.is_none_or(|side| monster.faction == side) {
            on_that_side += 1;
        }
        // Every conjured ally counts against the hero's limit, whoever summoned it.
        let is_own = if summoner == Some(HERO) {
            monster.is_ally()
        } else {
            monster.leader == summoner
        };
        if is_own {
            by_that_summoner += 1;
        }
    }
    !is_floor_full(game)
        && on_that_side < MAX_SUMMONED_BY_SIDE
        && by_that_summoner < MAX_SUMMONED_BY_ONE
}

/// Whether something keeps the hero from walking: a condition, or a monster's grip.
pub fn is_hero_held(game: &Game) -> bool {
    let hero = &game.hero.body;
    let is_gripping =
        |monster: &Monster| monster.grab_hits > 0 && monster.body.pos.distance(hero.pos) == 1;
    hero.is(Condition::Held) || hero.is(Condition::Stuck) || game.living_monsters().any(is_gripping)
}
