//! `undercroft map`: prints generated floors, as a drawing or as JSON.

use std::collections::BTreeMap;
use std::io::IsTerminal;

use anyhow::{bail, ensure};
use serde_json::{Value, json};

use super::common::{Common, require_floor, terminal_capabilities};
use super::output;
use crate::config::Config;
use crate::config::settings::{Charset, ColorDepth};
use crate::grid::Pos;
use crate::mapgen;
use crate::rng::Seed;
use crate::rules::{Id, Rules, suggest};
use crate::scene::Scene;
use crate::ui::{self, Theme};
use crate::world::{Level, Loot, Monster, PlacedLoot, Room};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The floor to print
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// How many seeds, counting up from --seed
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The type of floor, from the rules' `floor_types`
    #[arg(long, value_name = "ID")]
    floor_type: Option<String>,
    /// Print a line of JSON for each floor
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.load_config()?.config;
    let depth = args.depth;
    require_floor(&config.rules, depth)?;

    let floor_type = match &args.floor_type {
        Some(name) => Some(find_floor_type(name, depth, &config.rules)?),
        None => None,
    };

    let first_seed = common.first_seed();
    for index in 0..args.count {
        let seed = first_seed.plus(index);
        let earlier_visits = 0;
        let level =
            mapgen::generate_floor_of_type(&config.rules, &seed, depth, earlier_visits, floor_type);
        if args.json {
            output::json(&level_to_json(&level, &seed, &config.rules))?;
        } else {
            print_floor(level, &seed, &config)?;
        }
    }
    Ok(())
}

fn find_floor_type(name: &str, depth: u32, rules: &Rules) -> anyhow::Result<Id> {
    let Some(&id) = rules.floor_types.keys().find(|id| id.as_str() == name) else {
        let known: Vec<&str> = rules.floor_types.keys().map(Id::as_str).collect();
        let hint = suggest::hint(name, &known, known.len());
        bail!("there is no floor type `{name}`{hint}");
    };
    ensure!(
        rules.can_have_floor_type(depth),
        "floor {depth} has no type: the first floor, the last, a guardian's and one that is drawn whole never do. Choose another with --depth"
    );
    Ok(id)
}

/// Lists the stairs down. On the last floor, that is the place of the prize.
fn exits_to_json(level: &Level) -> Value {
    let entry = |pos: Pos, floor_type: Option<Id>| json!({ "x": pos.x, "y": pos.y, "floor_type": floor_type });
    if level.exits.is_empty() {
        return json!([entry(level.exit, None)]);
    }
    let exits = level.exits.iter();
    exits
        .map(|exit| entry(exit.pos, Some(exit.floor_type)))
        .collect()
}

fn level_to_json(level: &Level, seed: &Seed, rules: &Rules) -> Value {
    let rooms = level.rooms.iter().map(|room| room_to_json(room, level));
    let monsters = level.monsters.iter().map(monster_to_json);
    let items = level.loot.iter().map(item_to_json);
    let vaults = level.vaults.iter().map(|(id, _)| id.as_str());
    json!({
        "seed": seed,
        "depth": level.depth,
        "generator": level.generator,
        "open": open_cells(level),
        "start": [level.entrance.x, level.entrance.y],
        "exit": [level.exit.x, level.exit.y],
        "exits": exits_to_json(level),
        "floor_type": level.floor_type,
        "rooms": rooms.collect::<Value>(),
        "monsters": monsters.collect::<Value>(),
        "items": items.collect::<Value>(),
        "region": rules.region_at(level.depth).map(|region| region.id),
        "vaults": vaults.collect::<Value>(),
        "terrain": terrain_counts(level, rules),
    })
}

fn room_to_json(room: &Room, level: &Level) -> Value {
    let area = room.area;
    let mut loot = level.loot.iter();
    let has_gold = loot.any(|placed| placed.loot.is_gold() && area.contains(placed.pos));
    json!({
        "x": area.x,
        "y": area.y,
        "width": area.width,
        "height": area.height,
        "dark": room.dark,
        "gold": has_gold,
    })
}

fn monster_to_json(monster: &Monster) -> Value {
    let body = &monster.body;
    json!({ "kind": monster.kind, "x": body.pos.x, "y": body.pos.y, "hp": body.hp })
}

fn item_to_json(placed: &PlacedLoot) -> Value {
    let kind = match &placed.loot {
        Loot::Item(item) => item.kind.as_str(),
        Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) => "gold",
        Loot::Key => "key",
        Loot::Prize => "prize",
    };
    json!({ "kind": kind, "x": placed.pos.x, "y": placed.pos.y })
}

/// Writes a row for each row of the map, with `.` for safe ground or a secret door, and else `#`.
fn open_cells(level: &Level) -> Vec<String> {
    let bounds = level.bounds();
    let mut rows = Vec::new();
    for y in 0..bounds.height {
        let mut row = String::new();
        for x in 0..bounds.width {
            let pos = Pos::new(x, y);
            let is_open = level.map.tile(pos).is_safe() || level.secret_doors.contains(&pos);
            row.push(if is_open { '.' } else { '#' });
        }
        rows.push(row);
    }
    rows
}

/// Counts the cells of each kind of terrain, in all layers.
fn terrain_counts(level: &Level, rules: &Rules) -> BTreeMap<Id, u32> {
    let mut counts = BTreeMap::new();
    for tile in level.map.tiles().cells() {
        for terrain in tile.cell.layers() {
            *counts.entry(rules.terrain.id_of(terrain)).or_default() += 1;
        }
    }
    counts
}

/// Draws a floor with every secret shown: in the theme's colours on a terminal, and in plain ASCII
/// anywhere else.
fn print_floor(level: Level, seed: &Seed, config: &Config) -> std::io::Result<()> {
    let mut settings = config.settings.clone();
    let is_terminal = std::io::stdout().is_terminal();
    if !is_terminal {
        settings.theme.glyphs = Charset::Ascii;
        settings.theme.colors = ColorDepth::None;
    }
    let theme = Theme::new(&settings, terminal_capabilities());
    let scene = Scene::of_revealed_floor(level, &config.rules);

    let mut title = format!("Seed {seed}, floor {}", scene.depth);
    if !scene.region.is_empty() {
        title += &format!(": {}", scene.region);
    }
    output::line(title)?;
    output::picture(&ui::floor_as_text(&scene, &theme, is_terminal))
}
