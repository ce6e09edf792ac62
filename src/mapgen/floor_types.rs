//! Decides which types of floor the stairs offer, and gives a floor what its type adds.

use super::builder::LevelBuilder;
use super::monsters;
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{FloorType, Id, Rules};

/// The types for a floor are drawn from the random stream with this number plus the depth.
const FIRST_STREAM: u64 = 2 << 32;
const STAIRS_PER_FLOOR: usize = 2;

/// Returns the types that the floor at `depth` can have in this run: two, or else none.
pub fn offered_at(rules: &Rules, seed: &Seed, depth: u32) -> Vec<Id> {
    if rules.floor_types.is_empty() || !rules.can_have_floor_type(depth) {
        return Vec::new();
    }
    let mut candidates: Vec<(Id, u32)> = Vec::new();
    for (&id, floor_type) in rules.floor_types.iter() {
        if suits_floor(floor_type, rules, seed, depth) {
            candidates.push((id, floor_type.weight));
        }
    }

    let mut rng = Rng::stream(seed, Stream::PerRun(FIRST_STREAM + u64::from(depth)));
    let mut offered = Vec::new();
    while offered.len() < STAIRS_PER_FLOOR
        && let Some(drawn) = rng.weighted(candidates.iter().copied())
    {
        candidates.retain(|&(id, _)| id != drawn);
        offered.push(drawn);
    }
    offered
}

fn suits_floor(floor_type: &FloorType, rules: &Rules, seed: &Seed, depth: u32) -> bool {
    let region = rules.region_at(depth);
    let suits_region = floor_type.regions.is_empty()
        || region.is_some_and(|region| floor_type.regions.contains(&region.id));
    let suits_depth = (floor_type.min_depth..=floor_type.max_depth).contains(&depth);
    // A lair is offered only if some unique is left to live in it.
    let lacks_owner = floor_type.lair && monsters::lair_owner(rules, seed, depth).is_none();
    suits_region && suits_depth && !lacks_owner
}

pub fn darken_rooms(builder: &mut LevelBuilder, rng: &mut Rng) {
    let Some(floor_type) = builder.floor_type else {
        return;
    };
    for room in &mut builder.level.rooms {
        room.dark |= rng.percent(floor_type.dark_chance);
    }
}
