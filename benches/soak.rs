//! Bot games under random mods and settings, to find stalls and panics. It fails if there is one.
//!
//! `cargo bench --features internals --bench soak [-- GAMES [FIRST]]`

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use undercroft::internals::bot::BotStyle;
use undercroft::internals::config::{ConfigSources, MODS};
use undercroft::internals::rng::Rng;
use undercroft::internals::sim::Simulation;

const GAMES_FOR_EACH_CONFIG: u64 = 10;
/// The percent chance that a config has each mod.
const MOD_CHANCE: u32 = 25;
/// The percent chance that a config changes each setting.
const SETTING_CHANCE: u32 = 20;
/// The percent chance that a config is played by the skilled bot.
const SKILLED_CHANCE: u32 = 75;

/// Settings that take a number, each with the lowest and the highest value to try.
const NUMBER_SETTINGS: [(&str, i32, i32); 24] = [
    ("dungeon.width", 30, 120),
    ("dungeon.height", 15, 50),
    ("dungeon.secret_limit", 0, 100),
    ("sight.radius", 2, 20),
    ("player.hp", 5, 100),
    ("player.gold", 0, 5000),
    ("player.pack_slots", 4, 30),
    ("gold.percent", 0, 500),
    ("gold.skew", 0, 100),
    ("spawn.count", 0, 25),
    ("spawn.hp_percent", 30, 300),
    ("spawn.damage_percent", 30, 300),
    ("spawn.asleep_chance", 0, 100),
    ("ai.notice_radius", 2, 20),
    ("ai.trail_turns", 1, 100),
    ("loot.tries", 0, 20),
    ("loot.rune_chance", 0, 100),
    ("merchant.every", 0, 5),
    ("stealth.range", 0, 12),
    ("growth.perk_every", 1, 5),
    ("growth.cells_per_recharge", 0, 100),
    ("climb.pursuer_delay", 0, 50),
    ("tactics.pack_patience", 0, 50),
    ("tactics.harm_percent_per_depth", 0, 40),
];
/// Settings that take a word, each with the words to try.
const WORD_SETTINGS: [(&str, &[&str]); 6] = [
    ("generators.order", &["grid", "bsp", "cave"]),
    ("hunger.enabled", &["true", "false"]),
    ("loot.unknown", &["true", "false"]),
    ("climb.short", &["true", "false"]),
    ("prize.win", &["pick_up", "carry_out"]),
    ("dungeon.persistent", &["true", "false"]),
];

fn main() -> ExitCode {
    // Cargo passes `--bench` too, which is skipped here.
    let numbers: Vec<u64> = std::env::args()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    let games = numbers.first().copied().unwrap_or(20_000);
    let first = numbers.get(1).copied().unwrap_or(0);
    let configs = (first..first + games).step_by(GAMES_FOR_EACH_CONFIG as usize);
    let failures = configs.par_bridge().filter(|&seed| !passes(seed)).count();
    println!("{games} games: {failures} of their configs had a stall or a panic");
    if failures == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Plays some games under the random config that `first_seed` gives. If one stalls or panics, it
/// prints the command that repeats them and returns false.
fn passes(first_seed: u64) -> bool {
    let rng = &mut Rng::new(first_seed);
    let sources = random_sources(rng);
    let loaded = sources.load();
    assert_eq!(loaded.errors().next(), None, "{sources:?}");
    let (style, bot) = if rng.percent(SKILLED_CHANCE) {
        (BotStyle::Skilled, "skilled")
    } else {
        (BotStyle::Routine, "routine")
    };
    let simulation = Simulation {
        style,
        first_seed: first_seed.into(),
        games: GAMES_FOR_EACH_CONFIG,
        threads: 1,
    };
    let play = || {
        simulation
            .run(&[loaded.config.rules], &AtomicBool::new(false), |_| ())
            .expect("the thread starts")
    };
    let failure = match panic::catch_unwind(AssertUnwindSafe(play)) {
        Ok(trials) if trials[0].totals.stalls == 0 => return true,
        Ok(_) => "A stall",
        Err(_) => "A panic",
    };

    let mods = sources.mods.iter().map(|name| format!(" --mod {name}"));
    let sets = sources
        .sets
        .iter()
        .map(|setting| format!(" --set {setting}"));
    let options: String = mods.chain(sets).collect();
    println!(
        "{failure}: undercroft simulate --games {GAMES_FOR_EACH_CONFIG} --seed {first_seed} --bot {bot}{options}"
    );
    false
}

/// Rolls a config: a class, a number of floors, some other settings and some mods.
fn random_sources(rng: &mut Rng) -> ConfigSources {
    let classes = ["fighter", "thief", "ranger", "mage"];
    let class = classes[rng.below(classes.len())];
    let floors = rng.between(1, 26);
    let mut sets = vec![
        format!("growth.default_class={class}"),
        format!("dungeon.floors={floors}"),
    ];
    for (key, lowest, highest) in NUMBER_SETTINGS {
        if rng.percent(SETTING_CHANCE) {
            sets.push(format!("{key}={}", rng.between(lowest, highest)));
        }
    }
    for (key, words) in WORD_SETTINGS {
        if rng.percent(SETTING_CHANCE) {
            sets.push(format!("{key}={}", words[rng.below(words.len())]));
        }
    }

    let mut mods = Vec::new();
    for built_in in MODS {
        if rng.percent(MOD_CHANCE) {
            mods.push(built_in.name.to_owned());
        }
    }
    ConfigSources {
        mods,
        sets,
        ..ConfigSources::default()
    }
}
