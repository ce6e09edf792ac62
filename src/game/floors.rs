//! Going from floor to floor, and who comes along or after.

use std::sync::Arc;

use super::actors::{self, HERO};
use super::effects::abilities;
use super::hero::{growth, walk};
use super::{Cost, Event, FREE, Game, Outcome, Refusal, ground, mind, senses};
use crate::grid::Pos;
use crate::mapgen::{self, spawn};
use crate::rules::{Ascend, Condition, Flags, MAX_MONSTERS, Role, Rules, Trait, Trigger, Win};
use crate::world::{ActorId, Level, Loot, Monster, Mood};

const WANDERER_TRIES: u32 = 40;

pub fn descend(game: &mut Game) -> Result<Cost, Refusal> {
    check_stairs(game, Role::StairsDown, Refusal::NoStairsDown)?;
    go_to(game, game.level.depth + 1);
    Ok(FREE)
}

pub fn ascend(game: &mut Game) -> Result<Cost, Refusal> {
    check_stairs(game, Role::StairsUp, Refusal::NoStairsUp)?;
    way_up(game)?;
    match floor_above(&game.rules, game.level.depth, game.hero.has_prize) {
        0 => game.finish(Outcome::Won),
        depth => go_to(game, depth),
    }
    Ok(FREE)
}

/// Where the up-stairs of `depth` lead; 0 is out.
pub fn floor_above(rules: &Rules, depth: u32, has_prize: bool) -> u32 {
    let is_guarded = |depth: u32| {
        rules
            .region_at(depth)
            .is_some_and(|it| it.is_last && it.region.guardian.is_some())
    };
    (1..depth)
        .rev()
        .find(|&above| !(has_prize && rules.climb.short) || above == 1 || is_guarded(above))
        .unwrap_or(0)
}

/// Whether this floor's up-stairs would let the hero pass.
pub fn way_up(game: &Game) -> Result<(), Refusal> {
    match game.rules.dungeon.ascend {
        Ascend::Never => Err(Refusal::WayUpSealed),
        _ if game.hero.has_prize => Ok(()),
        Ascend::Always if game.level.depth > 1 => Ok(()),
        // Taking the prize ends the run, so it opens no way.
        _ if game.rules.prize.win == Win::PickUp => Err(Refusal::WayUpSealed),
        Ascend::Always | Ascend::WithPrize => Err(Refusal::NeedsPrize),
    }
}

fn check_stairs(game: &Game, stairs: Role, none_here: Refusal) -> Result<(), Refusal> {
    if game.level.map.role(game.hero.body.pos) != stairs {
        Err(none_here)
    } else if game.hero.body.is(Condition::Levitating) {
        Err(Refusal::Floating)
    } else if walk::is_held(game) {
        Err(Refusal::Held)
    } else {
        Ok(())
    }
}

pub fn go_to(game: &mut Game, depth: u32) {
    let from_above = depth >= game.level.depth;
    let followers = change_floor(game, depth, game.rules.tactics.hunters_follow);
    arrive(
        game,
        if from_above {
            game.level.entrance
        } else {
            game.level.exit
        },
        from_above,
        followers,
    );
}

pub fn land_if_falling(game: &mut Game) {
    if !game.falling {
        return;
    }
    game.falling = false;
    if game.outcome.is_none() {
        let followers = change_floor(game, game.level.depth + 1, false);
        let spot = landing_spot(game, |_, _| true).unwrap_or(game.level.entrance);
        arrive(game, spot, true, followers);
    }
}

/// Returns the monsters that come along.
fn change_floor(game: &mut Game, depth: u32, hunters_follow: bool) -> Vec<Monster> {
    senses::close_eyes(game);
    game.paths.invalidate();
    if depth == game.level.depth {
        return Vec::new();
    }
    let followers = take_followers(game, hunters_follow);
    let next = game
        .away
        .remove(&depth)
        .map_or_else(|| make_floor(game, depth), Arc::unwrap_or_clone);
    let mut left = std::mem::replace(&mut game.level, next);
    if game.rules.dungeon.persistent {
        left.monsters.bury();
        game.away.insert(left.depth, Arc::new(left));
    }
    followers
}

fn take_followers(game: &mut Game, hunters_follow: bool) -> Vec<Monster> {
    let rules = game.rules();
    let hero = game.hero.body.pos;
    let mut followers = Vec::new();
    let living = game
        .level
        .monsters
        .iter()
        .filter(|monster| monster.body.is_alive());
    for id in living.map(|monster| monster.id).collect::<Vec<ActorId>>() {
        let monster = &game.level.monsters[id];
        let kind = &rules.monsters[&monster.kind];
        let can_climb = !kind.has(Trait::Stationary)
            && !kind.has(Trait::Aquatic)
            && monster.mood != Mood::Captive;
        let is_on_heels = monster.mood == Mood::Hunting
            && monster.body.pos.distance(hero) == 1
            && !monster.body.is_helpless();
        if rules.climb.pursuer == Some(monster.kind) {
            game.level.monsters.dismiss(id);
        } else if can_climb
            && (monster.is_ally()
                || (hunters_follow && is_on_heels && !rules.is_guardian(monster.kind)))
        {
            followers.push(game.level.monsters.dismiss(id));
        }
    }
    followers
}

fn make_floor(game: &mut Game, depth: u32) -> Level {
    let visits = game.visits.entry(depth).or_default();
    let mut level = mapgen::floor(&game.rules, &game.setup.seed, depth, *visits);
    *visits += 1;
    level
        .loot
        .retain(|placed| !(placed.loot == Loot::Prize && game.hero.has_prize));
    level
}

fn arrive(game: &mut Game, pos: Pos, from_above: bool, followers: Vec<Monster>) {
    let depth = game.level.depth;
    game.hero.body.pos = pos;
    game.hero.felt = None;
    if let Some(id) = game.level.monsters.at(pos) {
        match actors::room_near(game, pos, i32::MAX) {
            Some(cell) => game.level.monsters.put(id, cell),
            None => _ = game.level.monsters.dismiss(id),
        }
    }
    ground::put(game, HERO, pos);
    game.tell(Event::Arrived { depth, from_above });
    for follower in followers {
        if let Some(id) =
            actors::room_near(game, pos, i32::MAX).and_then(|cell| admit(game, follower, cell))
            && !game.level.monsters[id].is_ally()
        {
            senses::tell_of(game, id, Event::Followed);
        }
    }
    for (_, monster) in game
        .fallen
        .extract_if(.., |(floor, _)| *floor == depth)
        .collect::<Vec<_>>()
    {
        if let Some(cell) = landing_spot(game, |game, cell| {
            monster.is_ally() || !game.vision.in_line(cell)
        }) {
            admit(
                game,
                Monster {
                    mood: Mood::Wandering,
                    trail: 0,
                    spotted: false,
                    ..monster
                },
                cell,
            );
        }
    }
    if depth > game.tally.deepest {
        break_new_ground(game);
    }
    if game.hero.has_prize {
        game.turns_to_pursuer = game.rules.climb.pursuer_delay + 1;
        rouse_floor(game);
    }
}

fn admit(game: &mut Game, mut monster: Monster, pos: Pos) -> Option<ActorId> {
    monster.body.pos = pos;
    monster.leader = None;
    monster.rival = None;
    monster.windup = None;
    monster.grip = 0;
    (game.level.monsters.len() < MAX_MONSTERS).then(|| game.level.monsters.add(monster))
}

fn break_new_ground(game: &mut Game) {
    let region_at = |depth: u32| game.rules.region_at(depth).map(|stretch| stretch.id);
    if let Some(region) =
        region_at(game.level.depth).filter(|&it| Some(it) != region_at(game.tally.deepest))
    {
        game.tell(Event::EnteredRegion(region));
    }
    game.tally.deepest = game.level.depth;
    growth::call_companion(game);
    abilities::trigger(game, HERO, Trigger::Arrive, HERO.into());
}

/// On the way up, the deep has got there first, and a guardian that was spared is waiting.
fn rouse_floor(game: &mut Game) {
    let rules = game.rules();
    if game.level.is_roused || game.level.depth == rules.dungeon.floors {
        return;
    }
    game.level.is_roused = true;
    for guardian in game
        .level
        .monsters
        .iter_mut()
        .filter(|it| rules.is_guardian(it.kind) && it.body.is_alive())
    {
        guardian.regrade(guardian.grade + guardian.grade * rules.climb.guardian_percent / 100);
        guardian.body.hp = guardian.body.max_hp;
        guardian.mood = Mood::Hunting;
        guardian.trail = rules.ai.trail_turns;
    }
    for _ in 0..rules
        .climb
        .ambush
        .roll(&mut game.rng)
        .min(MAX_MONSTERS as i32)
    {
        add_wanderer(game, rules.dungeon.floors, Mood::Wandering);
    }
}

/// A random bare cell that `suits`, from which the stairs can be reached without finding a secret.
pub fn landing_spot(game: &mut Game, suits: impl Fn(&Game, Pos) -> bool) -> Option<Pos> {
    let mut cells = game.level.distances().reached().to_vec();
    while let Some(pos) = game.rng.take(&mut cells) {
        let level = &game.level;
        let is_bare = level.trap_at(pos).is_none() && level.loot_at(pos).next().is_none();
        let is_plain = level.map.role(pos) != Role::Stall && !level.map.has(pos, Flags::HARM);
        if is_bare && is_plain && game.is_vacant(pos) && suits(game, pos) {
            return Some(pos);
        }
    }
    None
}

pub fn schedule_wanderer(game: &mut Game) {
    let spawn = &game.rules.spawn;
    let turns = if game.hero.has_prize {
        spawn.chase_turns
    } else {
        spawn.wanderer_turns
    };
    game.turns_to_wanderer = turns.roll(&mut game.rng) as u32;
}

/// Counts down to the next wanderer and to the pursuer.
pub fn await_arrivals(game: &mut Game) {
    if counts_down(&mut game.turns_to_wanderer) {
        let spawn = &game.rules.spawn;
        let floors = game.rules.dungeon.floors;
        let (deeper, mood) = if game.hero.has_prize {
            (spawn.chase_depth, Mood::Hunting)
        } else {
            (0, Mood::Wandering)
        };
        add_wanderer(game, (game.level.depth + deeper).min(floors), mood);
        schedule_wanderer(game);
    }
    if counts_down(&mut game.turns_to_pursuer) {
        add_pursuer(game);
    }
}

/// Whether it has just run out.
fn counts_down(turns: &mut u32) -> bool {
    let is_due = *turns == 1;
    *turns = turns.saturating_sub(1);
    is_due
}

fn add_wanderer(game: &mut Game, depth: u32, mood: Mood) -> Option<ActorId> {
    let rules = game.rules();
    if game.level.monsters.len() >= rules.spawn.wanderer_limit.min(MAX_MONSTERS) {
        return None;
    }
    let pos = spot_out_of_sight(game)?;
    let kind = spawn::monster_kind(
        &rules,
        depth,
        |kind| !kind.has(Trait::Resident),
        &mut game.rng,
    )?;
    let trail = if mood == Mood::Hunting {
        rules.ai.trail_turns
    } else {
        0
    };
    // A wanderer has nothing, or waiting for them would be a way to get rich.
    let monster = spawn::monster(&rules, kind, depth, pos, &mut game.rng);
    Some(game.level.monsters.add(Monster {
        loot: Vec::new(),
        disguise: None,
        mood,
        trail,
        ..monster
    }))
}

fn spot_out_of_sight(game: &mut Game) -> Option<Pos> {
    (0..WANDERER_TRIES).find_map(|_| {
        let area = game.rng.pick(&game.level.rooms)?.area;
        let pos = Pos::new(
            game.rng.between(area.x, area.right()),
            game.rng.between(area.y, area.bottom()),
        );
        (game.is_vacant(pos) && game.level.is_firm(pos) && !game.vision.in_line(pos)).then_some(pos)
    })
}

/// It comes the way that the prize has come.
fn add_pursuer(game: &mut Game) -> Option<()> {
    let rules = game.rules();
    let kind = rules.climb.pursuer.filter(|&kind| rules.admits(kind))?;
    let pos = actors::room_near(game, game.level.exit, i32::MAX)?;
    let pursuer = spawn::monster(&rules, kind, game.level.depth, pos, &mut game.rng);
    let id = admit(game, pursuer, pos)?;
    mind::alert(&mut game.level.monsters[id], rules.ai.trail_turns);
    game.tell(Event::Pursued(kind));
    Some(())
}
