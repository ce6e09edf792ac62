//! Places encounters: squads of monsters that hold a room, on ground that suits them.

use std::cmp::Reverse;

use super::builder::LevelBuilder;
use super::{features, monsters, spawn};
use crate::grid::Rect;
use crate::rng::Rng;
use crate::rules::PackKind;

/// An encounter takes one of this many of the largest rooms.
const ROOMS_TO_CHOOSE_FROM: usize = 2;

/// Places the floor's encounters, and returns how many monsters they have in all.
pub fn place_all(builder: &mut LevelBuilder, rng: &mut Rng) -> usize {
    let extra = builder.floor_type.map_or(0, |it| it.extra_encounters);
    let wanted = builder.rules.spawn.encounters + extra;
    if wanted == 0 {
        return 0;
    }

    let mut rooms = rooms_by_size(builder);
    let monsters_before = builder.level.monsters.len();
    let mut placed = 0;
    for _ in 0..wanted {
        let max_monsters = builder.monster_count().saturating_sub(placed);
        if rooms.is_empty() {
            break;
        }
        let Some(pack) = choose_pack(builder, max_monsters, rng) else {
            break;
        };
        let room = rooms.remove(rng.below(rooms.len().min(ROOMS_TO_CHOOSE_FROM)));
        place_in_room(builder, pack, room, max_monsters, rng);
        placed = builder.level.monsters.len() - monsters_before;
    }
    placed
}

/// Lists the rooms by their free ground, largest first. It leaves out the one where the hero arrives.
fn rooms_by_size(builder: &LevelBuilder) -> Vec<Rect> {
    let level = &builder.level;
    let mut rooms: Vec<Rect> = level.rooms.iter().map(|room| room.area).collect();
    rooms.retain(|area| !area.contains(level.entrance));
    rooms.sort_by_cached_key(|&area| Reverse(builder.free_cells_in_room(area).len()));
    rooms
}

fn choose_pack<'a>(
    builder: &LevelBuilder<'a>,
    max_monsters: usize,
    rng: &mut Rng,
) -> Option<&'a PackKind> {
    let rules = builder.rules;
    let depth = builder.level.depth;
    let packs = rules.packs.values().filter(|pack| {
        pack.is_encounter() && monsters::can_place_pack(rules, pack, depth, max_monsters)
    });
    rng.weighted(packs.map(|pack| (pack, pack.weight)))
}

/// Lays the pack's ground, and puts the pack in the middle of it. It sleeps lightly at its post.
fn place_in_room(
    builder: &mut LevelBuilder,
    pack: &PackKind,
    room: Rect,
    max_monsters: usize,
    rng: &mut Rng,
) {
    for feature in &pack.ground {
        features::place_in_room(builder, feature, room, rng);
    }

    let mut cells = builder.free_cells_in_room(room);
    cells.retain(|&pos| builder.level.monsters.at(pos).is_none());
    let middle = cells
        .into_iter()
        .min_by_key(|pos| pos.distance_squared(room.center()));
    let Some(post) = middle else {
        return;
    };

    let rules = builder.rules;
    let level = &mut builder.level;
    let leader = spawn::monster(rules, pack.leader, level.depth, post, rng);
    let leader = level.monsters.add(leader);
    monsters::add_followers(level, rules, pack, leader, max_monsters - 1, rng);
    for monster in level.monsters.iter_mut() {
        if monster.leader == Some(leader) {
            monster.is_guard = true;
        }
    }
}
