//! Builds a copy of a game that holds only what the hero knows.

use crate::game::query::{actors, perception};
use crate::game::state::{ACTION_ENERGY, Game, Saved};
use crate::game::tally::Tally;
use crate::game::view::View;
use crate::grid::Dir;
use crate::rng::Rng;
use crate::rules::{Condition, TerrainId, TerrainRole};
use crate::world::{Cell, Creature, Hero, Level, Map, Monster, MonsterList};

/// The hero knows only the percent of a monster's HP. With this maximum, no copy is ever killed,
/// so a forecast never counts on a kill.
const MONSTER_HP: i32 = 1_000_000_000;
/// The turns left of a condition whose end the hero cannot know. It outlasts any one action.
const UNKNOWN_DURATION: u32 = 1000;

pub fn build(view: View) -> Game {
    let game = view.game;
    let mut saved = Saved::new(
        game.shared_rules(),
        game.setup.clone(),
        Rng::new(0),
        known_hero(view),
        known_level(view),
    );
    saved.turn = game.turn;
    saved.tally = Tally::new(&saved.hero, game.level.depth);
    saved.knowledge.identified = game.knowledge.identified.clone();
    Game::from(saved)
}

fn known_hero(view: View) -> Hero {
    let game = view.game;
    let mut hero = game.hero.clone();

    hero.body.conditions.clear();
    for (condition, turns_left) in view.conditions() {
        // The caller tries each way in which confusion can send an action astray.
        if condition != Condition::Confused {
            let turns = turns_left.unwrap_or(UNKNOWN_DURATION);
            hero.body.conditions.push((condition, turns));
        }
    }

    for item in hero.pack.items_mut() {
        let seen = perception::item_view(game, item);
        if seen.kind.is_none() {
            // What an unknown ring does is a secret, so the copy does without it.
            item.equipped_in = None;
        }
        if seen.detail.is_none() {
            item.bonus = 0;
            item.damage_bonus = 0;
            item.charges = 1;
            item.rustproof = false;
        }
        item.cursed = seen.cursed == Some(true);
    }
    hero
}

fn known_level(view: View) -> Level {
    let level = &view.game.level;
    let mut known = Level::empty(level.depth, level.generator, known_map(view), Vec::new());
    known.known_map = level.known_map.clone();
    // The stairs are known by their terrain. Where these two are matters only for random landings.
    known.entrance = view.pos();
    known.loot = level.remembered_loot.clone();
    known.traps = level.traps.clone();
    known.services_sold = level.services_sold.clone();
    known.traps.retain(|trap| trap.found);
    known.monsters = known_monsters(view);

    // Whether it is dark here is plain to see, and some abilities depend on it.
    let rooms = level.rooms.iter();
    let vaults = level.vaults.iter().map(|(_, room)| room);
    known.rooms = rooms.chain(vaults).copied().collect();
    known.rooms.retain(|room| room.area.contains(view.pos()));
    known
}

/// Cells that the hero has not seen are taken to be open floor.
fn known_map(view: View) -> Map {
    let catalog = &view.rules().terrain;
    let bounds = view.known_map().bounds();
    let floor = catalog.for_role(TerrainRole::Floor);
    let rock = Cell::bare(catalog.for_role(TerrainRole::Rock));

    let mut map = Map::filled(bounds.width, bounds.height, floor, catalog);
    let inner = bounds.inner();
    for pos in bounds.cells() {
        let tile = view.known_map().tiles()[pos];
        if !tile.is_known() {
            if !inner.contains(pos) {
                map.set(pos, rock, catalog);
            }
        } else if tile.cell != Cell::bare(floor) {
            map.set(pos, tile.cell, catalog);
            // The hero cannot tell how old a cloud is, so it is taken to be fresh.
            if tile.cell.gas != TerrainId::NONE {
                map.gas_left[pos] = catalog[tile.cell.gas].lasts as u8;
            }
        }
    }
    map.copy_light(view.known_map().tiles());
    map
}

fn known_monsters(view: View) -> MonsterList {
    let game = view.game;
    let bounds = game.level.bounds();
    let mut perceived: Vec<&Monster> = game.living_monsters().collect();
    perceived.retain(|monster| perception::perceives(game, monster));
    // The order of their turns is a secret.
    perceived.sort_by_key(|monster| monster.body.pos);

    let mut known = MonsterList::new(bounds.width, bounds.height);
    for monster in perceived {
        known.add(known_monster(view, monster));
    }
    known
}

fn known_monster(view: View, monster: &Monster) -> Monster {
    let mut body = Creature::new(monster.body.pos, MONSTER_HP);
    body.hp = MONSTER_HP / 100 * monster.body.health_percent() as i32;
    // It is taken to be ready to act, so that a blow which is due is sure to fall.
    body.energy = ACTION_ENERGY;
    for &(condition, _) in &monster.body.conditions {
        body.conditions.push((condition, UNKNOWN_DURATION));
    }

    let kind = perception::apparent_kind(view.game, monster);
    let mut known = Monster::new(kind, body, Dir::Up);
    known.faction = actors::side(view.game, monster.id);
    known.strength_percent = monster.strength_percent;
    known.mood = monster.mood;
    if kind == monster.kind {
        known.phases_begun = monster.phases_begun;
    }
    known.is_spotted = true;
    // This keeps it from reacting with its abilities.
    known.is_cancelled = true;
    if has_known_blow(view, monster) {
        known.windup = monster.windup.clone();
    }
    known
}

/// Whether the hero can tell what this monster's announced blow will do. Otherwise the hero sees
/// only the marks.
pub fn has_known_blow(view: View, monster: &Monster) -> bool {
    perception::perceives(view.game, monster) && !view.is(Condition::Hallucinating)
}
