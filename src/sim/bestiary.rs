//! The monsters as they will be met: on which floors, how often, and how strong after all scaling.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::mapgen;
use crate::rng::{Rng, Seed};
use crate::rules::{Ability, Effect, Id, MonsterKind, Region, Rules, Stat, percent_of};

/// A floor's monsters are counted on as many floors as have this many cells, within the limits below.
const CELLS_TO_SAMPLE: i32 = 1_000_000;
const MIN_SAMPLED_FLOORS: i32 = 20;
const MAX_SAMPLED_FLOORS: i32 = 500;
/// This many stashes are rolled for a region's average.
const SAMPLED_STASHES: usize = 1000;

/// A kind of monster, with its figures on one floor.
#[derive(Clone, Debug, PartialEq)]
pub struct BestiaryEntry {
    pub id: Id,
    /// The floors on which it is usually met. A vault's guard can be met higher up.
    pub floors: RangeInclusive<u32>,
    /// Its mean hit points.
    pub hp: f64,
    /// The mean damage of a round in which all of its blows hit.
    pub damage: f64,
    pub speed: i32,
    /// The mean damage of each of its kind's `abilities_in_any_phase`, apart from what they take by percent.
    pub ability_damage: Vec<f64>,
}

impl BestiaryEntry {
    /// Works out a kind's figures on the first of its floors. Returns `None` if it is never met.
    pub fn on_first_floor(rules: &Rules, id: Id) -> Option<Self> {
        let floors = floors_of(rules, id)?;
        let depth = *floors.start();
        let is_regions_own =
            rules.is_guardian(id) || regions_with_hall_of(rules, id).next().is_some();
        let strength = if is_regions_own {
            mapgen::strength_in_region(rules, depth)
        } else {
            100
        };
        Some(Self::new(rules, id, floors, depth, strength.into()))
    }

    fn new(
        rules: &Rules,
        id: Id,
        floors: RangeInclusive<u32>,
        depth: u32,
        strength_percent: f64,
    ) -> Self {
        let kind = &rules.monsters[&id];
        let might = (strength_percent + f64::from(kind.stats.of(Stat::Might))).max(0.0) / 100.0;
        let level = percent_of(kind.level, strength_percent as u32);
        let ability_damage = |ability| mean_ability_damage(rules, ability, level, depth) * might;
        Self {
            id,
            floors,
            hp: mean_hp(rules, kind, depth) * strength_percent / 100.0,
            damage: mean_damage(rules, kind, depth) * might,
            speed: (kind.speed + kind.stats.of(Stat::Speed)).max(1),
            ability_damage: kind.abilities_in_any_phase().map(ability_damage).collect(),
        }
    }
}

/// Lists every kind that can be met, from the shallowest down.
pub fn bestiary(rules: &Rules) -> Vec<BestiaryEntry> {
    let ids = rules.monsters.keys();
    let mut entries: Vec<_> = ids
        .filter_map(|&id| BestiaryEntry::on_first_floor(rules, id))
        .collect();
    entries.sort_by_key(|entry| (*entry.floors.start(), *entry.floors.end()));
    entries
}

/// The monsters that generated floors of one depth begin with. Packs, vaults and lakes all have a
/// say in that, so it is counted, and not worked out from the weights.
#[derive(Clone, Debug)]
pub struct FloorCensus {
    pub floors_counted: u64,
    pub monsters_counted: u64,
    /// Each kind with its share of the monsters, from 0 to 1. The commonest is first.
    pub kinds: Vec<(BestiaryEntry, f64)>,
}

impl FloorCensus {
    /// Counts the monsters at `depth`, on seeds that count up from `first_seed`.
    pub fn take(rules: &Rules, depth: u32, first_seed: &Seed) -> Self {
        #[derive(Default)]
        struct Count {
            monsters: u64,
            strength_sum: u64,
        }

        let cells = rules.dungeon.width * rules.dungeon.height;
        let floors_counted =
            (CELLS_TO_SAMPLE / cells).clamp(MIN_SAMPLED_FLOORS, MAX_SAMPLED_FLOORS) as u64;
        let mut counts: BTreeMap<Id, Count> = BTreeMap::new();
        for index in 0..floors_counted {
            let level = mapgen::generate_floor(rules, &first_seed.plus(index), depth, 0);
            for monster in level.monsters.iter() {
                let count = counts.entry(monster.kind).or_default();
                count.monsters += 1;
                count.strength_sum += u64::from(monster.strength_percent);
            }
        }

        let monsters_counted: u64 = counts.values().map(|count| count.monsters).sum();
        let mut kinds = Vec::new();
        for (id, count) in counts {
            let floors = floors_of(rules, id).unwrap_or(depth..=depth);
            let strength = count.strength_sum as f64 / count.monsters as f64;
            let share = count.monsters as f64 / monsters_counted as f64;
            kinds.push((
                BestiaryEntry::new(rules, id, floors, depth, strength),
                share,
            ));
        }
        kinds.sort_by(|(_, share), (_, other_share)| other_share.total_cmp(share));
        Self {
            floors_counted,
            monsters_counted,
            kinds,
        }
    }
}

/// The averages over a region's floors. They leave out guardians, uniques and what vaults hold.
#[derive(Clone, Debug, PartialEq)]
pub struct RegionFigures {
    pub floors: RangeInclusive<u32>,
    pub monsters_per_floor: f64,
    pub hp: f64,
    pub damage: f64,
    pub gold_per_stash: f64,
}

impl RegionFigures {
    /// Returns `None` if the dungeon is too short for this region to have a floor.
    pub fn of(rules: &Rules, id: Id) -> Option<Self> {
        let is_in_region = |&depth: &u32| rules.region_at(depth).is_some_and(|at| at.id == id);
        let depths: Vec<u32> = (1..=rules.dungeon.floors).filter(is_in_region).collect();
        let floors = *depths.first()?..=*depths.last()?;

        let mut monsters = 0;
        let mut total_weight = 0.0;
        let mut hp = 0.0;
        let mut damage = 0.0;
        for &depth in &depths {
            monsters += rules.monster_count(depth);
            for (&id, kind) in rules.monsters.iter() {
                let weight = f64::from(kind.weight_at(depth));
                if weight > 0.0 && rules.allows_monster(id) {
                    let entry = BestiaryEntry::new(rules, id, floors.clone(), depth, 100.0);
                    total_weight += weight;
                    hp += weight * entry.hp;
                    damage += weight * entry.damage;
                }
            }
        }

        let mut rng = Rng::new(1);
        let stash_depths = depths.iter().cycle().take(SAMPLED_STASHES);
        let gold: u64 = stash_depths
            .map(|&depth| rules.roll_stash(depth, 1, &mut rng))
            .sum();
        Some(Self {
            floors,
            monsters_per_floor: monsters as f64 / depths.len() as f64,
            hp: hp / total_weight.max(1.0),
            damage: damage / total_weight.max(1.0),
            gold_per_stash: gold as f64 / SAMPLED_STASHES as f64,
        })
    }
}

fn mean_hp(rules: &Rules, kind: &MonsterKind, depth: u32) -> f64 {
    kind.hp.mean_of(|roll| rules.monster_hp(roll, depth))
}

fn mean_damage(rules: &Rules, kind: &MonsterKind, depth: u32) -> f64 {
    let bonus = kind.stats.of(Stat::Damage);
    let damage_for_roll = |roll| (rules.monster_damage(roll, depth) + bonus).max(0);
    let blows = kind.damage.iter();
    blows.map(|dice| dice.mean_of(damage_for_roll)).sum()
}

fn mean_ability_damage(rules: &Rules, ability: &Ability, level: i32, depth: u32) -> f64 {
    let mut damage = 0.0;
    for roll in &ability.effects {
        if let Effect::Damage {
            amount, per_level, ..
        } = roll.effect
        {
            damage += amount.mean() + per_level.mean() * f64::from(level);
        }
    }
    if ability.ignores_damage_scaling {
        damage
    } else {
        damage * f64::from(rules.monster_damage_percent(depth)) / 100.0
    }
}

/// Returns the floors on which a kind is usually met. One that is only ever summoned has the floors
/// of its summoners.
fn floors_of(rules: &Rules, id: Id) -> Option<RangeInclusive<u32>> {
    own_floors(rules, id).or_else(|| {
        let summoners = rules.monsters.iter();
        let summoners = summoners.filter(|(_, kind)| kind.summoned_monsters().any(|it| it == id));
        let floors = summoners.filter_map(|(&summoner, _)| own_floors(rules, summoner));
        span_of(floors.flatten())
    })
}

/// Returns the floors on which a kind is placed or rolled.
fn own_floors(rules: &Rules, id: Id) -> Option<RangeInclusive<u32>> {
    let kind = &rules.monsters[&id];
    let last_floor = rules.dungeon.floors;
    let vaults = rules.vaults.values().filter(|vault| vault.has_monster(id));
    let mut depths: Vec<u32> = vaults.filter_map(|vault| vault.floor).collect();

    if rules.allows_monster(id) {
        let guarded = rules.regions.values();
        let guarded = guarded.filter(|region| region.guardian == Some(id));
        for region in guarded.chain(regions_with_hall_of(rules, id)) {
            depths.extend(last_floor_of(rules, region));
        }
        let has_one_place = kind.unique && !depths.is_empty();
        if kind.weight > 0 && !has_one_place {
            let rolled = kind.min_depth..=kind.max_depth.min(last_floor);
            depths.extend(rolled.filter(|&depth| rules.monster_count(depth) > 0));
        }
        if rules.climb.pursuer == Some(id) {
            depths.extend([1, last_floor]);
        }
    }
    span_of(depths.into_iter().filter(|&depth| depth <= last_floor))
}

fn regions_with_hall_of(rules: &Rules, monster: Id) -> impl Iterator<Item = &Region> {
    let has_monster = move |hall: &Id| rules.vaults[hall].has_monster(monster);
    let regions = rules.regions.values();
    regions.filter(move |region| region.halls.iter().any(has_monster))
}

fn last_floor_of(rules: &Rules, region: &Region) -> Option<u32> {
    (1..=rules.dungeon.floors).rfind(|&depth| {
        // No two regions end on the same floor.
        let here = rules.region_at(depth);
        here.is_some_and(|here| here.region.max_depth == region.max_depth)
    })
}

fn span_of(depths: impl Iterator<Item = u32>) -> Option<RangeInclusive<u32>> {
    let depths: Vec<u32> = depths.collect();
    Some(*depths.iter().min()?..=*depths.iter().max()?)
}
