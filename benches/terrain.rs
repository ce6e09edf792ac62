//! Measures the time to generate a floor of each region, and the time of a turn on a calm floor and
//! on one that is all on fire.
//!
//! `cargo bench --features internals --bench terrain`

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use undercroft::internals::config::test_rules;
use undercroft::internals::game::{Action, Cheat, Game, Setup};
use undercroft::internals::mapgen;
use undercroft::internals::rules::Rules;

const FLOORS: u64 = 500;
const GAMES: u64 = 100;
const FLOORS_PER_REGION: u32 = 5;
const CALM_TURNS: u32 = 100;
const CALM_DEPTH: u32 = 3;
/// A floor of the Overgrowth, where the most can burn.
const BURNING_DEPTH: u32 = 13;

fn main() {
    report_generation();
    report_calm_turn("amulet");
    report_calm_turn("undercroft");
    report_burning_turn();
}

fn report_generation() {
    let rules = test_rules("rules = 'undercroft'");
    for (first_depth, region) in [
        (1, "Cellars"),
        (6, "Cloister"),
        (11, "Overgrowth"),
        (16, "Ossuary"),
        (21, "Forge"),
    ] {
        let times = (0..FLOORS).map(|seed| {
            let depth = first_depth + seed as u32 % FLOORS_PER_REGION;
            timed(|| {
                black_box(mapgen::generate_floor(&rules, &seed.into(), depth, 0));
            })
        });
        println!("floor, {region:<10} {:>9.1?}", median(times));
    }
}

fn report_calm_turn(ruleset: &str) {
    let rules = test_rules(&format!(
        "rules = '{ruleset}'\nspawn = {{ count = 0, count_per_depth = 0 }}"
    ));
    let times = (0..GAMES).map(|seed| {
        let mut game = start(&rules, seed, CALM_DEPTH);
        timed(|| wait(&mut game, CALM_TURNS)) / CALM_TURNS
    });
    println!(
        "calm turn without monsters, {ruleset:<10} {:>9.1?}",
        median(times)
    );
}

fn report_burning_turn() {
    let rules = test_rules("rules = 'undercroft'\nplayer.hp = 100000");
    let times = (0..GAMES).map(|seed| {
        let mut game = start(&rules, seed, BURNING_DEPTH);
        set_floor_on_fire(&mut game);
        timed(|| wait(&mut game, 1))
    });
    println!("turn with the whole floor ablaze {:>9.1?}", median(times));
}

/// Starts a game in wizard mode at `depth`.
fn start(rules: &Arc<Rules>, seed: u64, depth: u32) -> Game {
    let setup = Setup {
        wizard: true,
        depth,
        ..Setup::new("Bench", seed.into())
    };
    let (game, _events) = Game::start(Arc::clone(rules), setup);
    game
}

fn set_floor_on_fire(game: &mut Game) {
    game.act(Action::Cheat(Cheat::Reveal))
        .expect("the hero is a wizard");
    let known_map = game.view().known_map().clone();
    let fire = "fire".parse().expect("it is an id");

    let mut burning = 0;
    for pos in known_map.bounds().cells() {
        if known_map.tile(pos).is_open() && game.act(Action::Cheat(Cheat::Lay(fire, pos))).is_ok() {
            burning += 1;
        }
    }
    assert!(burning > 200, "only {burning} cells are on fire");
}

fn wait(game: &mut Game, turns: u32) {
    for _ in 0..turns {
        black_box(game.act(Action::Wait).expect("the hero lives"));
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    times[times.len() / 2]
}
