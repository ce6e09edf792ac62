//! Builds planned vaults into a floor, and places the keys and levers that they need.

use super::builder::{CellUse, LevelBuilder};
use super::vault_plans::{Presence, VaultPlan};
use super::{cave, monsters, spawn};
use crate::grid::{Dir, Pos};
use crate::rng::Rng;
use crate::rules::{LegendEntry, Rules, TerrainFlags, TerrainRole};
use crate::world::{Item, Loot, PlacedLoot, Room, Trap};

/// Something that gets the hero past a vault's obstacle, and so must be put outside the vault.
pub enum Remedy<'a> {
    Key,
    /// An entry of the vault's `remedies`, such as a lever or a potion.
    Entry(&'a LegendEntry),
}

/// Builds the vault if it has found a place, and returns the remedies that it needs.
pub fn build<'a>(
    builder: &mut LevelBuilder,
    plan: &VaultPlan<'a>,
    rng: &mut Rng,
) -> Vec<Remedy<'a>> {
    let Some(area) = plan.area else {
        return Vec::new();
    };
    let room = Room {
        area,
        dark: plan.vault.dark,
    };
    builder.level.vaults.push((plan.id, room));

    let mut remedies: Vec<Remedy> = plan.vault.remedies.iter().map(Remedy::Entry).collect();
    let mut open_cells = Vec::new();
    for pos in area.cells() {
        let glyph = plan.drawing[pos.offset(-area.x, -area.y)];
        // A space is not part of the vault, and leaves the cell as it is.
        if glyph == ' ' {
            continue;
        }
        build_cell(builder, plan, pos, glyph, rng);
        if builder.level.map.has_any(pos, TerrainFlags::LOCKED) {
            remedies.push(Remedy::Key);
        }
        if !builder.level.map.role(pos).is_wall() {
            open_cells.push(pos);
        }
    }

    builder.is_single_vault = plan.is_whole_floor;
    if plan.is_whole_floor {
        let level = &mut builder.level;
        level.rooms = cave::sectors_as_rooms(level.bounds(), |pos| level.is_walkable(pos));
    } else {
        clear_entrances(builder, &open_cells);
    }
    remedies
}

fn build_cell(builder: &mut LevelBuilder, plan: &VaultPlan, pos: Pos, glyph: char, rng: &mut Rng) {
    builder.uses[pos] = CellUse::Vault;
    builder.set_ground(pos, TerrainRole::Floor);
    if let Some(entry) = plan.vault.legend_entry(glyph) {
        place_contents(builder, entry, pos, plan.presence, rng);
        return;
    }
    match glyph {
        '#' => builder.set_ground(pos, TerrainRole::Wall),
        '+' => builder.place_door(pos),
        '*' => builder.level.loot.push(PlacedLoot::new(pos, Loot::Stash)),
        '<' => builder.entrance = Some(pos),
        '>' => builder.exit = Some(pos),
        _ => {}
    }
}

/// Opens the cells just outside a vault's ways in, so that tunnels will lead to them.
fn clear_entrances(builder: &mut LevelBuilder, open_vault_cells: &[Pos]) {
    for pos in open_vault_cells {
        for dir in Dir::STRAIGHT {
            let beside = pos.step(dir);
            if builder.can_change(beside) {
                builder.uses[beside] = CellUse::KeptClear;
                builder.set_ground(beside, TerrainRole::Floor);
            }
        }
    }
}

/// Places the terrain, monster, item and trap of one legend entry.
fn place_contents(
    builder: &mut LevelBuilder,
    entry: &LegendEntry,
    pos: Pos,
    presence: Presence,
    rng: &mut Rng,
) {
    for &id in &entry.terrain {
        builder.add_terrain(pos, id);
    }
    monsters::place_vault_monster(builder, entry, pos, presence, rng);

    let level = &mut builder.level;
    if let Some(item) = roll_item(builder.rules, entry, level.depth, rng) {
        let mut placed = PlacedLoot::new(pos, Loot::Item(item));
        placed.lent = entry.lent;
        level.loot.push(placed);
    }
    if let Some(kind) = entry.trap {
        level.traps.push(Trap {
            pos,
            kind,
            found: false,
        });
    }
}

/// Makes the item that a legend entry names, or else a random one of its `loot` classes.
fn roll_item(rules: &Rules, entry: &LegendEntry, depth: u32, rng: &mut Rng) -> Option<Item> {
    if let Some(id) = entry.item {
        let mut item = spawn::item(rules, id, rng);
        if entry.fine {
            item = spawn::make_fine(rules, item, depth, rng);
        }
        return Some(item);
    }
    let class = rng.pick(&entry.loot)?;
    if entry.fine {
        spawn::fine_item(rules, class, depth, rng)
    } else {
        spawn::item_of_class(rules, class, depth, rng)
    }
}

/// Puts each remedy where the hero can walk from the stairs without passing an obstacle or a secret door.
pub fn place_remedies(builder: &mut LevelBuilder, remedies: &[Remedy], rng: &mut Rng) {
    if remedies.is_empty() {
        return;
    }
    let level = &builder.level;
    let reachable = level.distances_from_entrance();
    let mut candidates = builder.free_cells(level.bounds());
    candidates.retain(|&pos| {
        reachable.get(pos).is_some() && pos != level.exit && level.monsters.at(pos).is_none()
    });

    for remedy in remedies {
        let Some(pos) = take_cell_off_the_path(builder, &mut candidates, rng) else {
            return;
        };
        match remedy {
            Remedy::Key => builder.level.loot.push(PlacedLoot::new(pos, Loot::Key)),
            Remedy::Entry(entry) => place_contents(builder, entry, pos, Presence::Random, rng),
        }
        builder.uses[pos] = CellUse::KeptClear;
    }
}

/// Takes random candidates until one is room floor that can be walked round. A lever is solid, so
/// it must not stand in the only way through.
fn take_cell_off_the_path(
    builder: &LevelBuilder,
    candidates: &mut Vec<Pos>,
    rng: &mut Rng,
) -> Option<Pos> {
    let map = &builder.level.map;
    loop {
        let pos = rng.take(candidates)?;
        if map.role(pos) == TerrainRole::Floor && map.can_be_walked_round(pos) {
            return Some(pos);
        }
    }
}
