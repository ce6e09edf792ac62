//! The two ways to bend a run, at the price of its rank: cheats, and new rules.

use std::sync::Arc;

use super::hero::loot::{self, Taking};
use super::hero::{growth, search};
use super::{Cheat, Cost, Event, FREE, Game, Outcome, Refusal, floors, ground, senses};
use crate::mapgen::spawn;
use crate::rules::{
    Id, MAX_MONSTERS, MAX_TERRAIN_KINDS, Rules, TerrainId, TerrainKind, Terrains, Win,
};
use crate::world::{Cell, KnownMap, Level, Loot, Map, Placed};

pub fn cheat(game: &mut Game, cheat: Cheat) -> Result<Cost, Refusal> {
    let rules = game.rules();
    match cheat {
        _ if !game.setup.wizard => return Err(Refusal::NotWizard),
        Cheat::Jump(depth) if !(1..=rules.dungeon.floors).contains(&depth) => {
            return Err(Refusal::NoSuchFloor {
                floors: rules.dungeon.floors,
            });
        }
        Cheat::Create(id) if !rules.items.contains_key(&id) => return Err(Refusal::NoSuchItem),
        Cheat::Lay(id, pos)
            if !rules.terrain.contains_key(&id) || !ground::change::can_lay(game, pos, id) =>
        {
            return Err(Refusal::NoRoom);
        }
        Cheat::Summon(id, pos)
            if !rules.monsters.contains_key(&id)
                || !game.is_vacant(pos)
                || game.level.monsters.len() >= MAX_MONSTERS =>
        {
            return Err(Refusal::NoRoom);
        }
        Cheat::Jump(depth) => floors::go_to(game, depth),
        Cheat::Reveal => {
            search::map_floor(game);
            senses::remember_loot(&mut game.level, |_| true);
        }
        Cheat::Heal => {
            let hero = &mut game.hero;
            hero.body.hp = hero.body.max_hp;
            hero.body
                .conditions
                .retain(|(condition, _)| !condition.is_harmful());
            hero.body.cooldowns.clear();
            hero.strength = hero.peak_strength;
            hero.food = rules.hunger.max * 100;
        }
        Cheat::LevelUp => _ = growth::gain_level(game),
        Cheat::Create(id) => {
            let item = spawn::item(&rules, id, &mut game.rng);
            game.level
                .loot
                .push(Placed::new(game.hero.body.pos, Loot::Item(item)));
            loot::collect_all(game, Taking::All);
        }
        Cheat::Lay(id, pos) => _ = ground::change::lay(game, pos, id),
        Cheat::Summon(id, pos) => {
            game.level.monsters.add(spawn::monster(
                &rules,
                id,
                game.level.depth,
                pos,
                &mut game.rng,
            ));
        }
    }
    game.tell(Event::Cheated);
    Ok(FREE)
}

/// What exists keeps its state, and new rolls use the new numbers.
pub fn apply_rules(game: &mut Game, rules: Rules) -> Result<Cost, Refusal> {
    let floors = game.rules.dungeon.floors;
    let new_floors = rules.dungeon.floors;
    if new_floors != floors && game.tally.deepest >= floors.min(new_floors) {
        return Err(Refusal::FloorsFixed { floors });
    }
    let old = game.rules();
    let rules = rules.keeping_kinds_of(&game.rules);
    if let Some((&id, _)) = old
        .items
        .iter()
        .find(|(id, kind)| rules.items[*id].class != kind.class)
    {
        return Err(Refusal::ClassFixed(id));
    }
    if old.terrain != rules.terrain {
        let is_changed = |(id, kind): &(&Id, &TerrainKind)| {
            let new = &rules.terrain[*id];
            (new.layer, new.role, &new.blocks) != (kind.layer, kind.role, &kind.blocks)
        };
        let surplus = rules.terrain.keys().nth(MAX_TERRAIN_KINDS);
        if let Some(&id) = old
            .terrain
            .iter()
            .find(is_changed)
            .map(|(id, _)| id)
            .or(surplus)
        {
            return Err(Refusal::TerrainFixed(id));
        }
        senses::close_eyes(game);
        for level in game
            .away
            .values_mut()
            .map(Arc::make_mut)
            .chain([&mut game.level])
        {
            renumber(level, &old.terrain, &rules.terrain);
        }
    }
    game.knowledge.assign_looks(&rules, &mut game.rng);
    game.rules = Arc::new(rules);
    game.ranked = false;
    game.vision.invalidate();
    floors::schedule_wanderer(game);
    game.tell(Event::RulesChanged);
    // The way up may be sealed now, so a prize in hand must count.
    if game.hero.has_prize && game.rules.prize.win == Win::PickUp {
        game.finish(Outcome::Won);
    }
    Ok(FREE)
}

/// Cells hold rows of the terrain catalog, which move when kinds are added.
fn renumber(level: &mut Level, old: &Terrains, new: &Terrains) {
    let row = |terrain: TerrainId| {
        if terrain == TerrainId::NONE {
            terrain
        } else {
            new.index_of(old.id_of(terrain))
        }
    };
    let moved = |cell: Cell| cell.map(row);
    let gas_left = level.map.gas_left.clone();
    level.map = Map::of(&level.map.tiles().map(|tile| moved(tile.cell)), new);
    level.map.gas_left = gas_left;
    level.chart = KnownMap::of(&level.chart.tiles().map(|tile| moved(tile.cell)), new);
}
