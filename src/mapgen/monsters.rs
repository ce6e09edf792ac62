//! Places a floor's monsters: single ones, packs, uniques, the region's guardian, and those of vaults.

use super::builder::{CellUse, LevelBuilder};
use super::populate::RoomCells;
use super::spawn;
use super::vault_plans::Presence;
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rng::{Rng, Seed, Stream, stable_hash};
use crate::rules::{
    Faction, Id, LegendEntry, MAX_MONSTERS, MonsterKind, MonsterTrait, PackKind, Rules,
    TerrainFlags,
};
use crate::world::{ActorId, Level, Monster, Mood};

/// This is added to both depths when a monster is scaled from one to the other, so that a guardian
/// that is moved up to floor 1 keeps some strength.
const SCALING_DEPTH_OFFSET: u32 = 2;
/// A follower stands at most this many steps from its leader, and a guardian from the exit.
const MAX_STEPS_AWAY: i32 = 6;
/// A random captive has none of these traits, since it could not follow or help the hero.
const TRAITS_UNFIT_FOR_ALLIES: [MonsterTrait; 4] = [
    MonsterTrait::Stationary,
    MonsterTrait::Disguised,
    MonsterTrait::Invisible,
    MonsterTrait::Resident,
];

/// The result of one roll for a floor's monsters.
#[derive(Clone, Copy)]
enum Group<'a> {
    Alone(Id),
    Pack(&'a PackKind),
}

/// The ground that a monster can be placed on.
#[derive(Clone, Copy)]
enum Habitat {
    Land,
    Water,
}

/// Places the guardian, and then the floor's share of monsters, uniques first. The `encounter_monsters`
/// monsters of its encounters are placed already, and count towards that share.
pub fn place_all(
    builder: &mut LevelBuilder,
    seed: &Seed,
    encounter_monsters: usize,
    cells: &mut RoomCells,
    rng: &mut Rng,
) {
    let rules = builder.rules;
    let depth = builder.level.depth;
    place_guardian(builder, rng);

    let already_placed = builder.level.monsters.len();
    let count = builder.monster_count().saturating_sub(encounter_monsters);
    if builder.is_first_visit() {
        let mut uniques = uniques_at(rules, seed, depth, Roaming::InThisRun);
        uniques.truncate(count);
        let is_lair = builder.floor_type.is_some_and(|it| it.lair);
        if is_lair && already_placed + count < MAX_MONSTERS {
            uniques.extend(lair_owner(rules, seed, depth));
        }
        let monsters = &mut builder.level.monsters;
        for id in uniques {
            if let Some(pos) = cells.take(rng)
                && monsters.at(pos).is_none()
            {
                monsters.add(spawn::monster(rules, id, depth, pos, rng));
            }
        }
    }
    place_groups(builder, already_placed + count, cells, rng);
}

/// Adds random monsters and packs until the floor has `total` monsters, or no cell is left.
fn place_groups(builder: &mut LevelBuilder, total: usize, cells: &mut RoomCells, rng: &mut Rng) {
    let rules = builder.rules;
    let mut deep_cells = free_deep_cells(builder);
    let level = &mut builder.level;

    while level.monsters.len() < total
        && let Some(room_cell) = cells.take(rng)
    {
        let still_wanted = total - level.monsters.len();
        let Some(group) = choose_group(rules, level.depth, still_wanted, &deep_cells, rng) else {
            break;
        };
        let id = match group {
            Group::Alone(id) => id,
            Group::Pack(pack) => pack.leader,
        };
        let pos = match Habitat::of(&rules.monsters[&id]) {
            Habitat::Land => Some(room_cell),
            Habitat::Water => rng.take(&mut deep_cells),
        };
        let Some(pos) = pos.filter(|&pos| level.monsters.at(pos).is_none()) else {
            continue;
        };

        let mut monster = spawn::monster(rules, id, level.depth, pos, rng);
        if monster.disguise.is_none() && !rng.percent(rules.spawn.asleep_chance) {
            monster.mood = Mood::Wandering;
        }
        let leader = level.monsters.add(monster);
        if let Group::Pack(pack) = group {
            add_followers(level, rules, pack, leader, still_wanted - 1, rng);
        }
    }
}

impl Habitat {
    fn of(kind: &MonsterKind) -> Self {
        if kind.has(MonsterTrait::Aquatic) {
            Self::Water
        } else {
            Self::Land
        }
    }
}

/// Returns the deep water outside the vaults, where aquatic monsters can start.
fn free_deep_cells(builder: &LevelBuilder) -> Vec<Pos> {
    let map = &builder.level.map;
    if !map.may_have(TerrainFlags::DEEP) {
        return Vec::new();
    }
    let is_free_and_deep =
        |&pos: &Pos| map.has_any(pos, TerrainFlags::DEEP) && builder.uses[pos] == CellUse::Free;
    map.bounds().cells().filter(is_free_and_deep).collect()
}

/// Picks by weight among the kinds of this depth, and the packs that can be as small as `max_monsters`.
fn choose_group<'a>(
    rules: &'a Rules,
    depth: u32,
    max_monsters: usize,
    deep_cells: &[Pos],
    rng: &mut Rng,
) -> Option<Group<'a>> {
    let can_live_here = |id: Id| {
        let lacks_water = rules.monsters[&id].has(MonsterTrait::Aquatic) && deep_cells.is_empty();
        rules.allows_monster(id) && !lacks_water
    };

    let mut choices = Vec::new();
    for (&id, kind) in rules.monsters.iter() {
        if can_live_here(id) {
            choices.push((Group::Alone(id), kind.weight_at(depth)));
        }
    }
    for pack in rules.packs.values() {
        if can_live_here(pack.leader)
            && !pack.is_encounter()
            && can_place_pack(rules, pack, depth, max_monsters)
        {
            choices.push((Group::Pack(pack), pack.weight));
        }
    }
    rng.weighted(choices.iter().copied())
}

/// Returns whether the pack belongs on this floor, and can be as small as `max_monsters`.
pub fn can_place_pack(rules: &Rules, pack: &PackKind, depth: u32, max_monsters: usize) -> bool {
    let has_leader = rules.allows_monster(pack.leader) && is_common(&rules.monsters[&pack.leader]);
    let suits_depth = (pack.min_depth..=pack.max_depth).contains(&depth);
    let smallest_size = 1 + pack.count.min() as usize;
    has_leader && suits_depth && smallest_size <= max_monsters
}

/// Returns whether a kind can appear at random, any number of times.
fn is_common(kind: &MonsterKind) -> bool {
    kind.weight > 0 && !kind.unique
}

/// Places a pack's followers around their leader, asleep or awake as the leader is.
pub fn add_followers(
    level: &mut Level,
    rules: &Rules,
    pack: &PackKind,
    leader: ActorId,
    max_followers: usize,
    rng: &mut Rng,
) {
    level.monsters[leader].leader = Some(leader);
    let leader_pos = level.monsters[leader].body.pos;
    let mood = level.monsters[leader].mood;

    let count = (pack.count.roll(rng) as usize).min(max_followers);
    let is_allowed = |id: &Id| rules.allows_monster(*id) && is_common(&rules.monsters[id]);
    let kinds = pack.followers.iter().copied().filter(is_allowed);
    // The followers' kinds are taken in turn.
    for id in kinds.cycle().take(count) {
        let habitat = Habitat::of(&rules.monsters[&id]);
        let Some(pos) = free_cell_near(level, leader_pos, habitat) else {
            break;
        };
        let mut follower = spawn::monster(rules, id, level.depth, pos, rng);
        follower.mood = mood;
        follower.leader = Some(leader);
        level.monsters.add(follower);
    }
}

/// Finds the empty cell of this habitat that is nearest to `origin`, and not beside the entrance.
fn free_cell_near(level: &Level, origin: Pos, habitat: Habitat) -> Option<Pos> {
    DistanceMap::default().flood(level.bounds(), origin, MAX_STEPS_AWAY, |pos| {
        let suits_habitat = match habitat {
            Habitat::Land => level.is_walkable(pos),
            Habitat::Water => level.map.has_any(pos, TerrainFlags::WET),
        };
        let is_free = level.monsters.at(pos).is_none() && pos.distance(level.entrance) > 1;
        if suits_habitat && is_free {
            Reach::Goal
        } else {
            Reach::open_if(level.is_open(pos))
        }
    })
}

/// The seed decides for each unique whether it roams this run's dungeon. One that does not can
/// still be met in a lair.
#[derive(Clone, Copy, PartialEq)]
enum Roaming {
    InThisRun,
    NotInThisRun,
}

/// Returns the unique that a lair at this depth would hold.
pub fn lair_owner(rules: &Rules, seed: &Seed, depth: u32) -> Option<Id> {
    let absent = uniques_at(rules, seed, depth, Roaming::NotInThisRun);
    let can_appear = |id: &Id| rules.monsters[id].weight > 0 && rules.monster_count(depth) > 0;
    absent.into_iter().find(can_appear)
}

/// Returns the uniques whose home is this floor. The seed alone gives each unique one floor, so that
/// floors need not know of each other.
fn uniques_at(rules: &Rules, seed: &Seed, depth: u32, roaming: Roaming) -> Vec<Id> {
    let mut uniques = Vec::new();
    for (&id, kind) in rules.monsters.iter() {
        if !kind.unique {
            continue;
        }
        let mut run_rng = Rng::stream(seed, Stream::PerRun(stable_hash(id.as_str().as_bytes())));
        let deepest = kind.max_depth.min(rules.dungeon.floors);
        let home_depth = run_rng.between(kind.min_depth as i32, deepest as i32);
        // The weight of a unique is its percent chance of being in a run.
        let this_one = if run_rng.percent(kind.weight) {
            Roaming::InThisRun
        } else {
            Roaming::NotInThisRun
        };
        if this_one == roaming
            && home_depth == depth as i32
            && rules.allows_monster(id)
            && !has_fixed_place(rules, id)
        {
            uniques.push(id);
        }
    }
    uniques
}

/// Returns whether a region or a vault with a `floor` already places this monster.
fn has_fixed_place(rules: &Rules, id: Id) -> bool {
    rules.is_guardian(id)
        || rules
            .vaults
            .values()
            .any(|vault| vault.floor.is_some() && vault.has_monster(id))
}

/// On a region's last floor, puts its guardian by the exit, unless a vault has already placed it.
fn place_guardian(builder: &mut LevelBuilder, rng: &mut Rng) {
    let level = &builder.level;
    if let Some(floor_region) = builder.region
        && floor_region.is_last_floor
        && let Some(id) = floor_region.region.guardian
        && !has_monster_of_kind(level, id)
        && let Some(pos) = free_cell_near(level, level.exit, Habitat::Land)
    {
        let entry = LegendEntry {
            monster: Some(id),
            ..LegendEntry::default()
        };
        place_vault_monster(builder, &entry, pos, Presence::Required, rng);
    }
}

fn has_monster_of_kind(level: &Level, id: Id) -> bool {
    level.monsters.iter().any(|monster| monster.kind == id)
}

/// Places the monster of a vault's legend entry: the one that it names if the rules allow that, or
/// else its random `guard`.
pub fn place_vault_monster(
    builder: &mut LevelBuilder,
    entry: &LegendEntry,
    pos: Pos,
    presence: Presence,
    rng: &mut Rng,
) {
    let monster = match entry.monster {
        Some(id) if may_place_named(builder, id, presence) => {
            Some(spawn_named(builder, id, pos, rng))
        }
        _ => spawn_guard(builder, entry, pos, rng),
    };
    let Some(mut monster) = monster else {
        return;
    };

    if entry.captive {
        monster.faction = Faction::Hero;
        monster.mood = Mood::Captive;
        monster.disguise = None;
    }
    if builder.level.is_open(pos) && builder.level.monsters.len() < MAX_MONSTERS {
        builder.level.monsters.add(monster);
    }
}

/// Returns whether the rules allow a monster that a vault names.
fn may_place_named(builder: &LevelBuilder, id: Id, presence: Presence) -> bool {
    let rules = builder.rules;
    let depth = builder.level.depth;
    let is_required = presence == Presence::Required;

    // `spawn.only` limits the monsters that come by chance. A vault that names its `floor` is no
    // matter of chance, so its monsters are exempt.
    let is_in_vault_of_this_floor = is_required
        && rules
            .vaults
            .values()
            .any(|vault| vault.floor == Some(depth) && vault.has_monster(id));
    if !rules.allows_monster(id) && !is_in_vault_of_this_floor {
        return false;
    }

    let kind = &rules.monsters[&id];
    if kind.unique {
        is_required && builder.is_first_visit() && !has_monster_of_kind(&builder.level, id)
    } else {
        rules.monster_count(depth) > 0 && (is_required || kind.weight > 0)
    }
}

/// Returns the strength, in percent, of a monster that belongs to the region at `depth`. Regions are
/// stretched to fit `dungeon.floors`, so it is scaled from the depth that it was designed for.
pub fn strength_in_region(rules: &Rules, depth: u32) -> u32 {
    let floor_region = rules.region_at(depth);
    let designed_depth = floor_region.map_or(depth, |floor_region| floor_region.nominal_depth);
    100 * (depth + SCALING_DEPTH_OFFSET) / (designed_depth + SCALING_DEPTH_OFFSET)
}

/// Makes a monster that a vault names.
fn spawn_named(builder: &LevelBuilder, id: Id, pos: Pos, rng: &mut Rng) -> Monster {
    let rules = builder.rules;
    let depth = builder.level.depth;
    let mut monster = spawn::monster(rules, id, depth, pos, rng);

    let current_vault = builder.level.vaults.last();
    let has_fixed_floor =
        current_vault.is_some_and(|(vault, _)| rules.vaults[vault].floor.is_some());
    // A vault that names its floor was designed for this very depth, so only a guardian is scaled.
    if !has_fixed_floor || rules.is_guardian(id) {
        monster.set_strength_percent(strength_in_region(rules, depth));
    }
    monster
}

/// Makes the random monster that a legend entry's `guard` asks for, unless floors have no monsters.
fn spawn_guard(
    builder: &LevelBuilder,
    entry: &LegendEntry,
    pos: Pos,
    rng: &mut Rng,
) -> Option<Monster> {
    let rules = builder.rules;
    let depth = builder.level.depth;
    let floors_deeper = entry.guard?;
    if rules.monster_count(depth) == 0 {
        return None;
    }

    let is_suitable = |kind: &MonsterKind| {
        let is_useless_as_ally = TRAITS_UNFIT_FOR_ALLIES.iter().any(|&unfit| kind.has(unfit));
        !entry.captive || !is_useless_as_ally
    };
    let id = spawn::monster_kind(rules, depth + floors_deeper, is_suitable, rng)?;
    Some(spawn::monster(rules, id, depth, pos, rng))
}
