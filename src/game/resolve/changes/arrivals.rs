//! Monsters that come to a floor after it was made: wanderers, lookouts on the way up, and the
//! pursuer who follows the prize.

use super::awareness;
use crate::game::query::actors;
use crate::game::{Event, Game};
use crate::grid::{ANY_DISTANCE, Pos};
use crate::mapgen::spawn;
use crate::rules::{MAX_MONSTERS, MonsterKind, MonsterTrait};
use crate::world::{ActorId, Monster, Mood};

/// How many random cells are tried for a wanderer before it is given up.
const WANDERER_TRIES: u32 = 40;

/// Rolls how long it is until the next wanderer.
pub fn schedule_wanderer(game: &mut Game) {
    let spawn = &game.rules.spawn;
    let turns = if game.hero.has_prize {
        spawn.chase_turns
    } else {
        spawn.wanderer_turns
    };
    game.turns_to_wanderer = turns.roll(&mut game.rng) as u32;
}

/// Gives the hero the full head start on the pursuer.
pub fn schedule_pursuer(game: &mut Game) {
    // The pursuer comes on the turn after the delay. That also keeps a delay of 0 apart from a
    // count of 0, which means that nobody is coming.
    game.turns_to_pursuer = game.rules.climb.pursuer_delay + 1;
    game.pursuit.enters_at = None;
}

/// Passes one turn of the wait for the next wanderer and for the pursuer.
pub fn count_down(game: &mut Game) {
    if game.turns_to_wanderer > 0 {
        game.turns_to_wanderer -= 1;
        if game.turns_to_wanderer == 0 {
            add_scheduled_wanderer(game);
            schedule_wanderer(game);
        }
    }
    if game.turns_to_pursuer > 0 {
        game.turns_to_pursuer -= 1;
        if game.turns_to_pursuer == 0 {
            add_pursuer(game);
        }
    }
}

/// Once the hero has the prize, wanderers come from deeper down, and are hunting already.
fn add_scheduled_wanderer(game: &mut Game) {
    let rules = game.shared_rules();
    let depth = game.level.depth;
    let added = if game.hero.has_prize {
        let deeper = (depth + rules.spawn.chase_depth).min(rules.dungeon.floors);
        add_wanderer(game, deeper, Mood::Hunting)
    } else {
        add_wanderer(game, depth, Mood::Wandering)
    };

    // A pursuer is there to hurry the hero, so waiting for wanderers must earn nothing then.
    let is_pursued = game.hero.has_prize && rules.climb.pursuer.is_some();
    let gives_xp = rules.spawn.wanderer_xp && !is_pursued;
    if let Some(id) = added {
        // A monster that counts as conjured gives no reward.
        game.level.monsters[id].is_conjured = !gives_xp;
    }
}

/// Adds a monster that is typical of `depth`, out of the hero's sight.
pub fn add_wanderer(game: &mut Game, depth: u32, mood: Mood) -> Option<ActorId> {
    let rules = game.shared_rules();
    if game.level.monsters.len() >= rules.spawn.wanderer_limit.min(MAX_MONSTERS) {
        return None;
    }
    let pos = random_cell_out_of_sight(game)?;

    let can_wander =
        |kind: &MonsterKind| !kind.has(MonsterTrait::Resident) && !kind.has(MonsterTrait::Aquatic);
    let kind = spawn::monster_kind(&rules, depth, can_wander, &mut game.rng)?;

    let mut monster = spawn::monster(&rules, kind, depth, pos, &mut game.rng);
    // A wanderer carries nothing, or waiting for them would be a way to get rich.
    monster.loot.clear();
    monster.disguise = None;
    monster.mood = mood;
    monster.hunt_turns_left = if mood == Mood::Hunting {
        rules.ai.trail_turns
    } else {
        0
    };
    Some(game.level.monsters.add(monster))
}

fn random_cell_out_of_sight(game: &mut Game) -> Option<Pos> {
    for _ in 0..WANDERER_TRIES {
        let area = game.rng.pick(&game.level.rooms)?.area;
        let x = game.rng.between(area.x, area.right());
        let y = game.rng.between(area.y, area.bottom());
        let pos = Pos::new(x, y);
        if game.is_vacant(pos) && game.level.is_walkable(pos) && !game.vision.has_line_to(pos) {
            return Some(pos);
        }
    }
    None
}

/// Brings in the pursuer where the hero entered the floor. On the climb that is the down-stairs
/// (`exit`). `enters_at` names the cell if the hero has come back to an earlier floor.
pub fn add_pursuer(game: &mut Game) {
    let rules = game.shared_rules();
    let Some(kind) = rules.climb.pursuer else {
        return;
    };
    if !rules.allows_monster(kind) {
        return;
    }
    let entry = game.pursuit.enters_at.unwrap_or(game.level.exit);
    let Some(pos) = actors::free_cell_near(game, entry, ANY_DISTANCE) else {
        return;
    };
    let mut pursuer = spawn::monster(&rules, kind, game.level.depth, pos, &mut game.rng);
    if game.pursuit.enters_at.is_some() {
        hold_back_phase_abilities(&mut pursuer, &rules.monsters[&kind]);
    }
    if let Some(id) = add_from_other_floor(game, pursuer, pos) {
        awareness::alert(&mut game.level.monsters[id], rules.ai.trail_turns);
        game.report(Event::Pursued(kind));
    }
}

/// Puts the phases' abilities on cooldown for a pursuer who follows the hero back over the stairs.
/// Otherwise the hero could rest on the stairs, and leave each time that the pursuer announces a blow.
fn hold_back_phase_abilities(pursuer: &mut Monster, kind: &MonsterKind) {
    let of_phases = kind.phases.iter().flat_map(|phase| &phase.abilities);
    for ability in of_phases.filter(|ability| ability.cooldown > 0) {
        let name = ability.key(pursuer.kind);
        pursuer.body.cooldowns.push((name, ability.cooldown));
    }
}

/// Adds a monster to this floor, without its ties to the last one. Returns `None` if the floor is full.
pub fn add_from_other_floor(game: &mut Game, mut monster: Monster, pos: Pos) -> Option<ActorId> {
    if actors::is_floor_full(game) {
        return None;
    }
    monster.body.pos = pos;
    monster.leader = None;
    monster.rival = None;
    monster.windup = None;
    monster.grab_hits = 0;
    Some(game.level.monsters.add(monster))
}
