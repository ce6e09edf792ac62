//! Checks a game that has been read from a file, before the engine is allowed to trust it.
//!
//! A right checksum shows only that a file is as somebody wrote it. The engine looks up ids, indexes
//! by position and divides without asking, so a new stored field of such a sort needs a line here.
//! The ranges are far wider than any run reaches, since a save that fails here cannot be resumed.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::game::{Cause, Culprit, Outcome, Saved, Tally};
use crate::grid::{Pos, Rect};
use crate::rules::{Catalog, Enchanting, Id, MAX_MAP_SIDE, Rules, is_printable};
use crate::world::{Creature, EquipSlot, Hero, Item, Knowledge, Level, Loot, Monster, Slot};

/// The limit on turns, gold and other totals. It leaves room to add to them and to take percentages.
const MAX_TOTAL: u64 = 1 << 54;
/// The limit on counters that go up in small steps.
const MAX_COUNT: u32 = 2_000_000_000;
/// The limit, either way, on energy, food and enchantments, which are added to.
const MAX_SIGNED: i32 = 1 << 29;
/// The limit on the hero's level and strength, which are multiplied.
const MAX_STAT: i32 = 1_000_000;
/// Stairs that a wizard lays on the last floor lead below it, so this many more floors are allowed.
const EXTRA_FLOORS: u32 = 100;

/// What is wrong with a stored game.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum InvalidGame {
    #[error("{what} cannot be {value}")]
    OutOfRange { what: &'static str, value: String },
    #[error("its rules have no {what} `{id}`")]
    UnknownKind { what: &'static str, id: Id },
    #[error("{what} is off the map")]
    OffTheMap { what: &'static str },
    #[error("{0}")]
    Inconsistent(&'static str),
}

type Checked = Result<(), InvalidGame>;

/// Returns the first thing that is wrong with `saved`. Its rules must have been checked already.
pub fn check(saved: &Saved) -> Checked {
    let rules = &*saved.rules;
    let name = &saved.setup.name;
    ensure(
        name.chars().all(is_printable),
        "the hero's name has control characters",
    )?;
    in_range("the turn", saved.turn, 0..=MAX_TOTAL)?;

    check_hero(&saved.hero, saved.level.bounds(), rules)?;
    match saved.outcome {
        None => in_range("a living hero's HP", saved.hero.body.hp, 1..=i32::MAX)?,
        Some(Outcome::Died(cause)) => check_cause(cause, rules)?,
        Some(Outcome::Won | Outcome::Abandoned) => {}
    }
    check_knowledge(&saved.knowledge, rules)?;
    check_tally(&saved.tally, rules)?;
    check_blame(saved)?;
    if let Some(entry) = saved.pursuit.enters_at {
        on_map("the pursuer's way in", entry, saved.level.bounds())?;
    }

    check_floor(&saved.level, rules)?;
    for (&depth, level) in &saved.away {
        ensure(
            depth == level.depth && depth != saved.level.depth,
            "two floors have the same depth",
        )?;
        check_floor(level, rules)?;
    }
    for &visits in saved.visits.values() {
        in_range("the number of visits", visits, 0..=MAX_COUNT)?;
    }
    // These monsters are between floors, so their positions are those of any floor.
    let largest_floor = Rect::new(0, 0, MAX_MAP_SIDE, MAX_MAP_SIDE);
    for (_, monster) in &saved.fallen {
        check_monster(monster, largest_floor, rules)?;
    }
    Ok(())
}

pub fn max_depth(rules: &Rules) -> u32 {
    rules.dungeon.floors + EXTRA_FLOORS
}

fn check_hero(hero: &Hero, bounds: Rect, rules: &Rules) -> Checked {
    on_map("the hero", hero.body.pos, bounds)?;
    check_body(&hero.body)?;
    if let Some(pos) = hero.unseen_attacker {
        on_map("an unseen attacker", pos, bounds)?;
    }

    in_range("the hero's level", hero.level, 1..=MAX_STAT)?;
    in_range("the hero's highest level", hero.peak_level, 0..=MAX_STAT)?;
    for strength in [hero.strength, hero.peak_strength] {
        in_range("the hero's strength", strength, 0..=MAX_STAT)?;
    }
    in_range("the hero's gold", hero.gold, 0..=MAX_TOTAL)?;
    in_range("the hero's food", hero.food, -MAX_SIGNED..=MAX_SIGNED)?;
    in_range("the drained HP", hero.drained_max_hp, 0..=i32::MAX)?;
    for count in [
        hero.frozen_turns,
        hero.perks_due,
        hero.keys,
        hero.free_actions,
        hero.cells_seen,
    ] {
        in_range("a counter of the hero's", count, 0..=MAX_COUNT)?;
    }

    // The list has an entry for each enchantment. This allows for 100 powers at the limit.
    let enchantments = hero.enchanted_powers.len();
    in_range(
        "the enchantments of powers",
        enchantments,
        0..=100 * Enchanting::LIMIT as usize,
    )?;
    if let Some(class) = hero.class {
        exists("class", class, &rules.classes)?;
    }
    for &perk in &hero.perks {
        exists("perk", perk, &rules.perks)?;
    }
    check_pack(hero, rules)
}

fn check_pack(hero: &Hero, rules: &Rules) -> Checked {
    let mut free_slots: Vec<Slot> = Slot::all().collect();
    for (slot, item) in hero.pack.iter() {
        ensure(
            free_slots.contains(&slot),
            "an item in the pack has no letter of its own",
        )?;
        free_slots.retain(|&free| free != slot);
        check_item(item, rules)?;
    }
    Ok(())
}

fn check_body(body: &Creature) -> Checked {
    in_range("a maximum of HP", body.max_hp, 0..=i32::MAX)?;
    in_range("a creature's energy", body.energy, -MAX_SIGNED..=MAX_SIGNED)
}

fn check_monster(monster: &Monster, bounds: Rect, rules: &Rules) -> Checked {
    exists("monster", monster.kind, &rules.monsters)?;
    on_map("a monster", monster.body.pos, bounds)?;
    check_body(&monster.body)?;
    in_range("a monster's HP", monster.body.hp, 1..=i32::MAX)?;
    // Strength is in percent, so this allows a thousand times the usual.
    in_range(
        "a monster's strength",
        monster.strength_percent,
        1..=100_000,
    )?;
    in_range("a monster's grip", monster.grab_hits, 0..=MAX_SIGNED)?;

    if let Some(windup) = &monster.windup {
        for &pos in &windup.cells {
            on_map("an announced blow", pos, bounds.grown(MAX_MAP_SIDE))?;
        }
    }
    if let Some(disguise) = &monster.disguise {
        check_item(disguise, rules)?;
    }
    for loot in &monster.loot {
        check_loot(loot, rules)?;
    }
    Ok(())
}

fn check_item(item: &Item, rules: &Rules) -> Checked {
    exists("item", item.kind, &rules.items)?;
    if let Some(rune) = item.rune {
        exists("rune", rune, &rules.runes)?;
    }
    in_range(
        "an item's enchantments",
        item.enchantments,
        0..=Enchanting::LIMIT,
    )?;
    in_range("the size of a stack", item.count, 1..=u32::MAX)?;
    for bonus in [item.bonus, item.damage_bonus, item.rust] {
        in_range("an enchantment", bonus, -MAX_SIGNED..=MAX_SIGNED)?;
    }

    let can_be_equipped = EquipSlot::for_kind(&rules.items[&item.kind]).is_some();
    ensure(
        item.equipped_in.is_none() || can_be_equipped,
        "an item is equipped that cannot be",
    )?;
    ensure(
        item.last_slot
            .is_none_or(|slot| slot.0.is_ascii_alphabetic()),
        "an item's letter is no letter",
    )
}

fn check_loot(loot: &Loot, rules: &Rules) -> Checked {
    match loot {
        Loot::Item(item) => check_item(item, rules),
        Loot::Coins(gold) | Loot::Stolen(gold) => in_range("a heap of gold", *gold, 0..=MAX_TOTAL),
        Loot::Stash | Loot::Prize | Loot::Key => Ok(()),
    }
}

fn check_floor(level: &Level, rules: &Rules) -> Checked {
    in_range("a floor's depth", level.depth, 1..=max_depth(rules))?;
    let bounds = level.bounds();
    for side in [bounds.width, bounds.height] {
        in_range("the side of a floor", side, 1..=MAX_MAP_SIDE)?;
    }

    on_map("the entrance", level.entrance, bounds)?;
    on_map("the exit", level.exit, bounds)?;
    for exit in &level.exits {
        on_map("an exit", exit.pos, bounds)?;
        exists("floor type", exit.floor_type, &rules.floor_types)?;
    }
    if let Some(floor_type) = level.floor_type {
        exists("floor type", floor_type, &rules.floor_types)?;
    }
    for &door in &level.secret_doors {
        on_map("a secret door", door, bounds)?;
    }
    let vault_rooms = level.vaults.iter().map(|(_, room)| room);
    for room in level.rooms.iter().chain(vault_rooms) {
        check_area(room.area, bounds)?;
    }

    for monster in level.monsters.iter() {
        check_monster(monster, bounds, rules)?;
    }
    for placed in level.loot.iter().chain(&level.remembered_loot) {
        on_map("an item", placed.pos, bounds)?;
        check_loot(&placed.loot, rules)?;
    }
    for trap in &level.traps {
        on_map("a trap", trap.pos, bounds)?;
        exists("trap", trap.kind, &rules.traps)?;
    }
    for item in &level.stock {
        check_item(item, rules)?;
    }
    Ok(())
}

/// A stretch of cave may reach over the edge of the map, so this allows a margin.
fn check_area(area: Rect, bounds: Rect) -> Checked {
    for side in [area.width, area.height] {
        in_range("the side of a room", side, 0..=MAX_MAP_SIDE)?;
    }
    on_map(
        "a room",
        Pos::new(area.x, area.y),
        bounds.grown(MAX_MAP_SIDE),
    )
}

fn check_blame(saved: &Saved) -> Checked {
    let blame = &saved.blame;
    let of_creatures = blame.burning.0.values().chain(blame.moved.0.values());
    for culprit in blame.cells.0.values().chain(of_creatures) {
        if let Culprit::Monster(kind) = *culprit {
            exists("monster", kind, &saved.rules.monsters)?;
        }
    }
    Ok(())
}

fn check_knowledge(knowledge: &Knowledge, rules: &Rules) -> Checked {
    let kinds = knowledge
        .appearances
        .keys()
        .chain(&knowledge.identified)
        .chain(knowledge.nicknames.keys());
    for &kind in kinds {
        exists("item", kind, &rules.items)?;
    }
    Ok(())
}

fn check_tally(tally: &Tally, rules: &Rules) -> Checked {
    in_range("`turns_per_sample`", tally.turns_per_sample, 1..=MAX_TOTAL)?;
    in_range("the deepest floor", tally.deepest, 1..=max_depth(rules))?;
    in_range("the gold found", tally.gold_found, 0..=MAX_TOTAL)?;
    ensure(!tally.samples.is_empty(), "the run has no history")?;
    for sample in &tally.samples {
        in_range("the gold in the history", sample.gold, 0..=MAX_TOTAL)?;
    }

    for &kind in tally.kills.keys().chain(&tally.met) {
        exists("monster", kind, &rules.monsters)?;
    }
    let kills = tally.kills.values().chain([&tally.unseen_kills]);
    let total_kills: u64 = kills.map(|&count| u64::from(count)).sum();
    in_range("the number of kills", total_kills, 0..=MAX_COUNT.into())?;
    in_range("the guardians killed", tally.guardians, 0..=MAX_COUNT)?;

    if let Some(close_call) = tally.closest_with_prize {
        check_cause(close_call.cause, rules)?;
    }
    for (&cause, &damage) in &tally.damage_taken {
        check_cause(cause, rules)?;
        in_range("the damage taken", damage, 0..=MAX_TOTAL)?;
    }
    for (&depth, floor) in &tally.floors {
        in_range("a floor's depth", depth, 1..=max_depth(rules))?;
        in_range("a floor's kills", floor.kills, 0..=MAX_COUNT)?;
        if let Some(floor_type) = floor.floor_type {
            exists("floor type", floor_type, &rules.floor_types)?;
        }
        if let Some(close_call) = floor.closest_call {
            check_cause(close_call.cause, rules)?;
        }
        for total in [floor.turns, floor.gold, floor.damage_taken] {
            in_range("a floor's total", total, 0..=MAX_TOTAL)?;
        }
    }
    Ok(())
}

fn check_cause(cause: Cause, rules: &Rules) -> Checked {
    match cause {
        Cause::Monster(id) => exists("monster", id, &rules.monsters),
        Cause::Trap(id) => exists("trap", id, &rules.traps),
        Cause::Item(id) => exists("item", id, &rules.items),
        Cause::Terrain(id) => exists("terrain", id, &rules.terrain),
        Cause::Hunger | Cause::Cold | Cause::Hero | Cause::Fire | Cause::Unseen => Ok(()),
    }
}

pub fn in_range<T: PartialOrd + Display>(
    what: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    let value = value.to_string();
    Err(InvalidGame::OutOfRange { what, value })
}

fn exists<Kind>(what: &'static str, id: Id, catalog: &Catalog<Kind>) -> Checked {
    if catalog.contains_key(&id) {
        Ok(())
    } else {
        Err(InvalidGame::UnknownKind { what, id })
    }
}

fn on_map(what: &'static str, pos: Pos, bounds: Rect) -> Checked {
    if bounds.contains(pos) {
        Ok(())
    } else {
        Err(InvalidGame::OffTheMap { what })
    }
}

fn ensure(holds: bool, problem: &'static str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(InvalidGame::Inconsistent(problem))
    }
}
