use std::collections::BTreeMap;
use std::io::IsTerminal;

use anyhow::ensure;
use serde_json::{Value, json};

use super::common::Common;
use super::output;
use crate::config::Config;
use crate::config::settings::{Charset, ColorDepth};
use crate::grid::Pos;
use crate::mapgen;
use crate::rng::Seed;
use crate::rules::{Id, Rules};
use crate::scene::Scene;
use crate::ui::{self, Capabilities, Theme};
use crate::world::{Level, Loot, Placed, Room};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The floor to print
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// How many seeds, counting up from --seed
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Print a line of JSON for each floor
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.load()?.config;
    let floors = config.rules.dungeon.floors;
    ensure!(
        args.depth <= floors,
        "there is no floor {}: `dungeon.floors` is {floors}",
        args.depth
    );
    let first = common.seed.clone().unwrap_or_else(|| 1.into());
    for seed in (0..args.count).map(|steps| first.plus(steps)) {
        let level = mapgen::floor(&config.rules, &seed, args.depth, 0);
        if args.json {
            output::json(&describe(&level, &seed, &config.rules))
        } else {
            output::line(draw(level, &seed, &config))
        }?;
    }
    Ok(())
}

fn describe(level: &Level, seed: &Seed, rules: &Rules) -> Value {
    let room = |&Room { area, dark }: &Room| {
        let gold = level
            .loot
            .iter()
            .any(|placed| placed.loot.is_gold() && area.contains(placed.pos));
        json!({ "x": area.x, "y": area.y, "width": area.width, "height": area.height, "dark": dark, "gold": gold })
    };
    let item = |placed: &Placed| {
        let kind = match &placed.loot {
            Loot::Item(item) => item.kind.as_str(),
            Loot::Stash | Loot::Coins(_) | Loot::Stolen(_) => "gold",
            Loot::Key => "key",
            Loot::Prize => "prize",
        };
        json!({ "kind": kind, "x": placed.pos.x, "y": placed.pos.y })
    };
    let monsters = level.monsters.iter().map(
        |it| json!({ "kind": it.kind, "x": it.body.pos.x, "y": it.body.pos.y, "hp": it.body.hp }),
    );
    let is_open = |pos: Pos| level.map.tile(pos).is_safe() || level.secret_doors.contains(&pos);
    let row = |y: i32| {
        (0..level.bounds().width)
            .map(|x| if is_open(Pos::new(x, y)) { '.' } else { '#' })
            .collect::<String>()
    };
    let mut terrain: BTreeMap<Id, u32> = BTreeMap::new();
    for layer in level
        .map
        .tiles()
        .cells()
        .iter()
        .flat_map(|tile| tile.cell.layers())
    {
        *terrain.entry(rules.terrain.id_of(layer)).or_default() += 1;
    }
    json!({
        "seed": seed,
        "depth": level.depth,
        "generator": level.generator,
        "open": (0..level.bounds().height).map(row).collect::<Value>(),
        "start": [level.entrance.x, level.entrance.y],
        "exit": [level.exit.x, level.exit.y],
        "rooms": level.rooms.iter().map(room).collect::<Value>(),
        "monsters": monsters.collect::<Value>(),
        "items": level.loot.iter().map(item).collect::<Value>(),
        "region": rules.region_at(level.depth).map(|stretch| stretch.id),
        "vaults": level.vaults.iter().map(|(id, _)| id.as_str()).collect::<Value>(),
        "terrain": terrain,
    })
}

/// With every secret shown: in the theme's colours on a terminal, and in plain ASCII anywhere else.
fn draw(level: Level, seed: &Seed, config: &Config) -> String {
    let mut settings = config.settings.clone();
    let is_terminal = std::io::stdout().is_terminal();
    if !is_terminal {
        settings.theme.glyphs = Charset::Ascii;
        settings.theme.colors = ColorDepth::None;
    }
    let theme = Theme::new(
        &settings,
        Capabilities::detect(|name| std::env::var(name).ok()),
    );
    let scene = Scene::survey(level, &config.rules);
    let region = if scene.region.is_empty() {
        String::new()
    } else {
        format!(": {}", scene.region)
    };
    format!(
        "Seed {seed}, floor {}{region}\n{}",
        scene.depth,
        ui::poster(&scene, &theme, is_terminal).join("\n")
    )
}
