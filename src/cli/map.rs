use anyhow::ensure;
use serde_json::{Value, json};

use super::common::Common;
use super::output;
use crate::config::Config;
use crate::grid::Pos;
use crate::mapgen;
use crate::rng::Seed;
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
    ensure!(args.depth <= floors, "there is no floor {}: `dungeon.floors` is {floors}", args.depth);
    let first = common.seed.clone().unwrap_or_else(|| 1.into());
    for seed in (0..args.count).map(|steps| first.plus(steps)) {
        let level = mapgen::floor(&config.rules, &seed, args.depth, 0);
        if args.json { output::json(&describe(&level, &seed)) } else { output::line(draw(&level, &seed, &config)) }?;
    }
    Ok(())
}

fn rows(level: &Level, glyph: impl Fn(Pos) -> char) -> Vec<String> {
    (0..level.tiles.height()).map(|y| (0..level.tiles.width()).map(|x| glyph(Pos::new(x, y))).collect()).collect()
}

fn describe(level: &Level, seed: &Seed) -> Value {
    let room = |&Room { area, dark }: &Room| {
        let gold = level.loot.iter().any(|placed| placed.loot.is_gold() && area.contains(placed.pos));
        json!({ "x": area.x, "y": area.y, "width": area.width, "height": area.height, "dark": dark, "gold": gold })
    };
    let item = |placed: &Placed| {
        let kind = match &placed.loot {
            Loot::Item(item) => item.kind.as_str(),
            Loot::Stash | Loot::Coins(_) => "gold",
            Loot::Prize => "prize",
        };
        json!({ "kind": kind, "x": placed.pos.x, "y": placed.pos.y })
    };
    let monsters = level
        .monsters
        .iter()
        .map(|it| json!({ "kind": it.kind, "x": it.body.pos.x, "y": it.body.pos.y, "hp": it.body.hp }));
    json!({
        "seed": seed,
        "depth": level.depth,
        "generator": level.generator,
        "open": rows(level, |pos| if level.is_open(pos) || level.secret_doors.contains(&pos) { '.' } else { '#' }),
        "start": [level.entrance.x, level.entrance.y],
        "exit": [level.exit.x, level.exit.y],
        "rooms": level.rooms.iter().map(room).collect::<Value>(),
        "monsters": monsters.collect::<Value>(),
        "items": level.loot.iter().map(item).collect::<Value>(),
    })
}

/// In the ASCII glyphs, with every secret shown.
fn draw(level: &Level, seed: &Seed, config: &Config) -> String {
    let (rules, glyphs) = (&config.rules, &config.settings.glyphs.ascii);
    let glyph = |pos: Pos| {
        let monster = level.monster_at(pos).map(|index| rules.monsters[&level.monsters[index].kind].glyph);
        let loot = level.loot_at(pos).last().map(|placed| match placed.loot {
            Loot::Item(item) => glyphs.class(rules.items[&item.kind].class),
            Loot::Stash | Loot::Coins(_) => glyphs.gold,
            Loot::Prize => rules.prize.ascii_glyph,
        });
        let hidden =
            level.trap_at(pos).map(|_| glyphs.trap).or(level.secret_doors.contains(&pos).then_some(glyphs.door));
        monster.or(loot).or(hidden).or(glyphs.tile(level.tiles[pos])).map_or(' ', |glyph| glyph.char())
    };
    let rows: Vec<String> = rows(level, glyph).iter().map(|row| row.trim_end().to_owned()).collect();
    format!("Seed {seed}, floor {}\n{}", level.depth, rows.join("\n"))
}
