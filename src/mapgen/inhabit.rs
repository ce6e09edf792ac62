//! Puts monsters on a floor: single ones, packs, uniques, the guardian, and those that vaults post.

use super::populate::Spots;
use super::site::{Claim, Site};
use super::spawn;
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rng::{Rng, Seed, Stream, stable_hash};
use crate::rules::{Faction, Flags, Id, MAX_MONSTERS, MonsterKind, PackKind, Rules, Stamp, Trait};
use crate::world::{ActorId, Level, Monster, Mood};

/// Keeps a guardian that has been squeezed up to floor 1 from dwindling to nothing.
const GRADE_OFFSET: u32 = 2;

#[derive(Clone, Copy)]
enum Encounter<'a> {
    Alone(Id),
    Pack(&'a PackKind),
}

pub fn inhabit(site: &mut Site, seed: &Seed, spots: &mut Spots, rng: &mut Rng) {
    let rules = site.rules;
    let depth = site.level.depth;
    place_guardian(site, rng);
    let count = rules
        .spawn
        .count_at(depth)
        .min(MAX_MONSTERS - site.level.monsters.len());
    let wanted = site.level.monsters.len() + count;
    for id in uniques(rules, seed, depth)
        .filter(|_| site.visit == 0)
        .take(count)
    {
        if let Some(pos) = spots
            .take(rng)
            .filter(|&pos| site.level.monsters.at(pos).is_none())
        {
            site.level
                .monsters
                .add(spawn::monster(rules, id, depth, pos, rng));
        }
    }
    let mut pools = site
        .level
        .bounds()
        .cells()
        .filter(|_| site.level.map.may_have(Flags::DEEP))
        .collect::<Vec<Pos>>();
    pools.retain(|&pos| site.level.map.has(pos, Flags::DEEP) && site.claims[pos] == Claim::Free);
    while site.level.monsters.len() < wanted
        && let Some(spot) = spots.take(rng)
    {
        let room = wanted - site.level.monsters.len();
        let Some(encounter) = choose(rules, depth, room, !pools.is_empty(), rng) else {
            break;
        };
        let id = match encounter {
            Encounter::Alone(id) => id,
            Encounter::Pack(pack) => pack.leader,
        };
        let pos = if rules.monsters[&id].has(Trait::Aquatic) {
            rng.take(&mut pools)
        } else {
            Some(spot)
        };
        let Some(pos) = pos.filter(|&pos| site.level.monsters.at(pos).is_none()) else {
            continue;
        };
        let mut monster = spawn::monster(rules, id, depth, pos, rng);
        if monster.disguise.is_none() && !rng.percent(rules.spawn.asleep_chance) {
            monster.mood = Mood::Wandering;
        }
        let leader = site.level.monsters.add(monster);
        if let Encounter::Pack(pack) = encounter {
            add_followers(site, pack, leader, room - 1, rng);
        }
    }
}

/// `room` is how many more monsters the floor takes.
fn choose<'a>(
    rules: &'a Rules,
    depth: u32,
    room: usize,
    has_pool: bool,
    rng: &mut Rng,
) -> Option<Encounter<'a>> {
    let can_live =
        move |id: Id| rules.admits(id) && (has_pool || !rules.monsters[&id].has(Trait::Aquatic));
    let kinds = rules.monsters.iter().filter(|&(&id, _)| can_live(id));
    let suits = |pack: &&PackKind| {
        let is_led = can_live(pack.leader) && is_common(&rules.monsters[&pack.leader]);
        is_led
            && (pack.min_depth..=pack.max_depth).contains(&depth)
            && room > pack.count.min() as usize
    };
    let packs = rules
        .packs
        .values()
        .filter(suits)
        .map(|pack| (Encounter::Pack(pack), pack.weight));
    rng.weighted(
        kinds
            .map(|(&id, kind)| (Encounter::Alone(id), kind.weight_at(depth)))
            .chain(packs),
    )
}

fn is_common(kind: &MonsterKind) -> bool {
    kind.weight > 0 && !kind.unique
}

fn add_followers(site: &mut Site, pack: &PackKind, leader: ActorId, room: usize, rng: &mut Rng) {
    let rules = site.rules;
    let level = &mut site.level;
    let kinds = pack
        .followers
        .iter()
        .copied()
        .filter(|&id| rules.admits(id) && is_common(&rules.monsters[&id]));
    let near = level.monsters[leader].body.pos;
    let mood = level.monsters[leader].mood;
    level.monsters[leader].leader = Some(leader);
    for id in kinds
        .cycle()
        .take((pack.count.roll(rng) as usize).min(room))
    {
        let Some(pos) = free_cell_near(level, near, rules.monsters[&id].has(Trait::Aquatic)) else {
            break;
        };
        let monster = Monster {
            mood,
            leader: Some(leader),
            ..spawn::monster(rules, id, level.depth, pos, rng)
        };
        level.monsters.add(monster);
    }
}

fn free_cell_near(level: &Level, pos: Pos, in_water: bool) -> Option<Pos> {
    DistanceMap::default().flood(level.bounds(), pos, 6, |cell| {
        let suits = if in_water {
            level.map.has(cell, Flags::WET)
        } else {
            level.is_firm(cell)
        };
        let is_free = level.monsters.at(cell).is_none() && cell.distance(level.entrance) > 1;
        if suits && is_free {
            Reach::Goal
        } else {
            Reach::open_if(level.is_open(cell))
        }
    })
}

/// The seed gives each unique one floor or none, so floors need not know of each other.
fn uniques<'a>(rules: &'a Rules, seed: &'a Seed, depth: u32) -> impl Iterator<Item = Id> + 'a {
    let is_posted = |id: Id| {
        let mut fixed = rules.vaults.values().filter(|vault| vault.floor.is_some());
        rules.is_guardian(id)
            || fixed.any(|vault| vault.legend.values().any(|stamp| stamp.monster == Some(id)))
    };
    let lives_here = move |&(&id, kind): &(&Id, &MonsterKind)| {
        let fate = &mut Rng::stream(seed, Stream::Fate(stable_hash(id.as_str().as_bytes())));
        let home = fate.between(
            kind.min_depth as i32,
            kind.max_depth.min(rules.dungeon.floors) as i32,
        );
        home == depth as i32 && fate.percent(kind.weight) && rules.admits(id) && !is_posted(id)
    };
    rules
        .monsters
        .iter()
        .filter(|(_, kind)| kind.unique)
        .filter(lives_here)
        .map(|(&id, _)| id)
}

/// Where its hall has not fitted, it stands by the way on.
fn place_guardian(site: &mut Site, rng: &mut Rng) {
    let Some(id) = site
        .stretch
        .filter(|it| it.is_last)
        .and_then(|it| it.region.guardian)
    else {
        return;
    };
    if !site.level.monsters.iter().any(|monster| monster.kind == id)
        && let Some(pos) = free_cell_near(&site.level, site.level.exit, false)
    {
        post(
            site,
            &Stamp {
                monster: Some(id),
                ..Stamp::default()
            },
            pos,
            true,
            rng,
        );
    }
}

/// Adds the monster of a vault's cell, if the rules let it be. `is_fixed` vaults bring even the unique.
pub fn post(site: &mut Site, stamp: &Stamp, pos: Pos, is_fixed: bool, rng: &mut Rng) {
    let rules = site.rules;
    let depth = site.level.depth;
    let is_peopled = rules.spawn.count_at(depth) > 0;
    // `spawn.only` narrows what comes by chance, and a vault with a `floor` is no chance.
    let is_drawn_here = |id: Id| {
        let mut drawn = rules
            .vaults
            .values()
            .filter(|vault| is_fixed && vault.floor == Some(depth));
        drawn.any(|vault| vault.legend.values().any(|stamp| stamp.monster == Some(id)))
    };
    let may_come = |&id: &Id| match &rules.monsters[&id] {
        _ if !rules.admits(id) && !is_drawn_here(id) => false,
        kind if kind.unique => {
            is_fixed && site.visit == 0 && !site.level.monsters.iter().any(|it| it.kind == id)
        }
        kind => is_peopled && (is_fixed || kind.weight > 0),
    };
    let mut monster = match (
        stamp.monster.filter(may_come),
        stamp.guard.filter(|_| is_peopled),
    ) {
        (Some(id), _) => {
            let mut monster = spawn::monster(rules, id, depth, pos, rng);
            // What was drawn for a region is as strong as the floor that the region has been moved to.
            let nominal = site.stretch.map_or(depth, |stretch| stretch.nominal_depth);
            let is_the_regions = site
                .level
                .vaults
                .last()
                .is_none_or(|(id, _)| rules.vaults[id].floor.is_none());
            if is_the_regions || rules.is_guardian(id) {
                monster.regrade(100 * (depth + GRADE_OFFSET) / (nominal + GRADE_OFFSET));
            }
            monster
        }
        (None, Some(deeper)) => {
            let suits = |kind: &MonsterKind| {
                !(stamp.captive && kind.traits.iter().any(|it| UNFIT_FOR_ALLIES.contains(it)))
            };
            let Some(id) = spawn::monster_kind(rules, depth + deeper, suits, rng) else {
                return;
            };
            spawn::monster(rules, id, depth, pos, rng)
        }
        (None, None) => return,
    };
    if stamp.captive {
        monster.faction = Faction::Hero;
        monster.mood = Mood::Captive;
        monster.disguise = None;
    }
    if site.level.is_open(pos) && site.level.monsters.len() < MAX_MONSTERS {
        site.level.monsters.add(monster);
    }
}

const UNFIT_FOR_ALLIES: [Trait; 4] = [
    Trait::Stationary,
    Trait::Disguised,
    Trait::Invisible,
    Trait::Resident,
];
