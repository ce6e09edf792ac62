//! The cheats of a run begun with `--wizard`.

use super::cost::{ActionCost, FREE};
use crate::game::query::{actors, terrain};
use crate::game::resolve::changes::loot::{self, AutoPickUp};
use crate::game::resolve::changes::{growth, search, sight};
use crate::game::resolve::effects::terrain_change;
use crate::game::resolve::floors;
use crate::game::{Cheat, Event, Game, Refusal};
use crate::grid::Pos;
use crate::mapgen::spawn;
use crate::rules::Id;
use crate::world::{FOOD_PER_TURN, Loot, PlacedLoot};

pub fn perform(game: &mut Game, cheat: Cheat) -> Result<ActionCost, Refusal> {
    if !game.setup.wizard {
        return Err(Refusal::NotWizard);
    }
    match cheat {
        Cheat::Jump(depth) => jump(game, depth)?,
        Cheat::Create(kind) => create_item(game, kind)?,
        Cheat::Lay(kind, pos) => lay_terrain(game, kind, pos)?,
        Cheat::Summon(kind, pos) => summon(game, kind, pos)?,
        Cheat::Heal => restore_hero(game),
        Cheat::Reveal => {
            search::map_floor(game);
            sight::reveal_loot(&mut game.level, |_| true);
        }
        Cheat::LevelUp => {
            growth::gain_level(game);
        }
    }
    game.report(Event::Cheated);
    Ok(FREE)
}

fn jump(game: &mut Game, depth: u32) -> Result<(), Refusal> {
    let floors = game.rules.dungeon.floors;
    if !(1..=floors).contains(&depth) {
        return Err(Refusal::NoSuchFloor { floors });
    }
    floors::go_by_stairs(game, depth);
    Ok(())
}

fn create_item(game: &mut Game, kind: Id) -> Result<(), Refusal> {
    if !game.rules.items.contains_key(&kind) {
        return Err(Refusal::NoSuchItem);
    }
    let item = spawn::item(&game.rules, kind, &mut game.rng);
    let placed = PlacedLoot::new(game.hero.body.pos, Loot::Item(item));
    game.level.loot.push(placed);
    loot::pick_up_automatically(game, AutoPickUp::Everything);
    Ok(())
}

fn lay_terrain(game: &mut Game, kind: Id, pos: Pos) -> Result<(), Refusal> {
    if !game.rules.terrain.contains_key(&kind) || !terrain::can_lay(game, pos, kind) {
        return Err(Refusal::NoRoom);
    }
    terrain_change::lay(game, pos, kind);
    Ok(())
}

fn summon(game: &mut Game, kind: Id, pos: Pos) -> Result<(), Refusal> {
    let has_room = game.is_vacant(pos) && !actors::is_floor_full(game);
    if !game.rules.monsters.contains_key(&kind) || !has_room {
        return Err(Refusal::NoRoom);
    }
    let monster = spawn::monster(&game.rules, kind, game.level.depth, pos, &mut game.rng);
    game.level.monsters.add(monster);
    Ok(())
}

fn restore_hero(game: &mut Game) {
    let hero = &mut game.hero;
    let body = &mut hero.body;
    body.hp = body.max_hp;
    body.conditions
        .retain(|(condition, _)| !condition.is_harmful());
    body.cooldowns.clear();
    hero.strength = hero.peak_strength;
    hero.food = game.rules.hunger.max * FOOD_PER_TURN;
}
