//! The time to make a floor of each region, and what a turn costs with the ground calm and with all of it on fire.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use undercroft::internals::config::test_rules;
use undercroft::internals::game::{Action, Cheat, Game, Setup};
use undercroft::internals::mapgen;
use undercroft::internals::rules::Rules;

const FLOORS: u64 = 500;
const GAMES: u64 = 100;

fn main() {
    let rules = test_rules("rules = 'undercroft'");
    for (first, region) in [
        (1, "Cellars"),
        (6, "Cloister"),
        (11, "Overgrowth"),
        (16, "Ossuary"),
        (21, "Forge"),
    ] {
        let make = |seed: u64| {
            timed(|| {
                _ = black_box(mapgen::floor(
                    &rules,
                    &seed.into(),
                    first + seed as u32 % 5,
                    0,
                ))
            })
        };
        println!(
            "floor, {region:<10} {:>9.1?}",
            median((0..FLOORS).map(make))
        );
    }
    for ruleset in ["amulet", "undercroft"] {
        let empty = test_rules(&format!(
            "rules = '{ruleset}'\nspawn = {{ count = 0, count_per_depth = 0 }}"
        ));
        let calm = (0..GAMES)
            .map(|seed| start(&empty, seed, 3))
            .map(|mut game| timed(|| wait(&mut game, 100)) / 100);
        println!(
            "calm turn without monsters, {ruleset:<10} {:>9.1?}",
            median(calm)
        );
    }
    let sturdy = test_rules("rules = 'undercroft'\nplayer.hp = 100000");
    let ablaze = (0..GAMES)
        .map(|seed| set_alight(start(&sturdy, seed, 13)))
        .map(|mut game| timed(|| wait(&mut game, 1)));
    println!("turn with the whole floor ablaze {:>9.1?}", median(ablaze));
}

fn start(rules: &Arc<Rules>, seed: u64, depth: u32) -> Game {
    Game::start(
        Arc::clone(rules),
        Setup {
            wizard: true,
            depth,
            ..Setup::new("Bench", seed.into())
        },
    )
    .0
}

fn set_alight(mut game: Game) -> Game {
    game.act(Action::Cheat(Cheat::Reveal))
        .expect("the hero is a wizard");
    let chart = game.view().chart().clone();
    let fire = "fire".parse().expect("it is an id");
    let open = chart
        .bounds()
        .cells()
        .filter(|&pos| chart.tile(pos).is_open());
    let lit = open
        .filter(|&pos| game.act(Action::Cheat(Cheat::Lay(fire, pos))).is_ok())
        .count();
    assert!(lit > 200, "only {lit} cells are on fire");
    game
}

fn wait(game: &mut Game, turns: u32) {
    (0..turns).for_each(|_| _ = black_box(game.act(Action::Wait).expect("the hero lives")));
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
