//! Finding out about the floor: searching, maps, detection and light.

use crate::game::{Event, Game, senses};
use crate::grid::Pos;
use crate::rules::{Class, Condition, Detectable, Role};
use crate::world::{Cell, Loot};

/// Returns whether anything was found.
pub fn search(game: &mut Game) -> bool {
    let rules = game.rules();
    let hazards = &rules.hazards;
    let impaired =
        game.hero.body.is(Condition::Blind) || game.hero.body.is(Condition::Hallucinating);
    let chance = |base: u32| {
        if impaired {
            base * hazards.impaired_search_percent / 100
        } else {
            base
        }
    };
    let told = game.events.len();
    for pos in game.hero.body.pos.neighbors() {
        if game.level.secret_doors.contains(&pos)
            && game.rng.percent(chance(hazards.find_door_chance))
        {
            reveal_door(game, pos);
            game.tell(Event::FoundDoor);
        }
        let hidden = game
            .level
            .trap_at(pos)
            .filter(|&index| !game.level.traps[index].found);
        if let Some(index) = hidden
            && game.rng.percent(chance(hazards.find_trap_chance))
        {
            game.level.traps[index].found = true;
            game.tell(Event::FoundTrap(game.level.traps[index].kind));
        }
    }
    game.events.len() > told
}

fn reveal_door(game: &mut Game, pos: Pos) {
    let level = &mut game.level;
    let terrain = &game.rules.terrain;
    let door = match game
        .rules
        .region_at(level.depth)
        .and_then(|it| Some((it.region.floor, it.region.door?)))
    {
        Some((floor, door)) => {
            Cell::bare(terrain.index_of(floor)).with(terrain[&door].layer, terrain.index_of(door))
        }
        None => Cell::bare(terrain.for_role(Role::Doorway)),
    };
    level.secret_doors.retain(|&door| door != pos);
    level.map.set(pos, door, terrain);
    level.chart.learn(pos, level.map.tile(pos));
    game.paths.invalidate();
}

/// Always true, since it is always noticed.
pub fn map_floor(game: &mut Game) -> bool {
    while let Some(&door) = game.level.secret_doors.first() {
        reveal_door(game, door);
    }
    let level = &mut game.level;
    for trap in &mut level.traps {
        trap.found = true;
    }
    for pos in level.bounds().cells() {
        let is_bedrock = level.map.role(pos) == Role::Rock
            && !pos.ring().iter().any(|&beside| level.is_open(beside));
        if !is_bedrock && !level.chart.is_lit(pos) {
            level.chart.learn(
                pos,
                senses::lasting(level.map.tile(pos), &game.rules.terrain),
            );
        }
    }
    true
}

/// Returns whether there is any.
pub fn detect(game: &mut Game, what: Detectable) -> bool {
    let items = &game.rules.items;
    senses::remember_loot(&mut game.level, |loot| match (what, loot) {
        (Detectable::Food, Loot::Item(item)) => items[&item.kind].class == Class::Food,
        (Detectable::Magic, Loot::Item(item)) => {
            items[&item.kind].class.is_magic() || item.bonus != 0 || item.rune.is_some()
        }
        (Detectable::Magic, Loot::Prize) => true,
        _ => false,
    })
}

/// Returns whether the hero can see it.
pub fn light_room(game: &mut Game) -> bool {
    let level = &mut game.level;
    let hero = game.hero.body.pos;
    let all = level
        .rooms
        .iter_mut()
        .chain(level.vaults.iter_mut().map(|(_, room)| room));
    for room in all.filter(|room| room.area.contains(hero)) {
        room.dark = false;
    }
    game.vision.invalidate();
    !game.hero.body.is(Condition::Blind)
}
