//! Plays each game in turn for some rounds, and prints a table of the medians.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use undercroft::internals::rng::Rng;

use crate::games::{self, MeasuredGame};
use crate::process::{COLUMNS, GameProcess, ROWS};

const ROUNDS: usize = 15;
const STEPS_PER_ROUND: usize = 40;
/// A frame is over when nothing more has come for this long.
const FRAME_PAUSE: Duration = Duration::from_millis(12);
/// At each step, the hero has this chance to pick a new direction although the old one is open.
const TURN_PERCENT: u32 = 15;

#[derive(Clone, Copy, PartialEq)]
struct Move {
    key: &'static str,
    dx: i16,
    dy: i16,
}

const MOVES: [Move; 4] = [
    Move {
        key: "l",
        dx: 1,
        dy: 0,
    },
    Move {
        key: "h",
        dx: -1,
        dy: 0,
    },
    Move {
        key: "j",
        dx: 0,
        dy: 1,
    },
    Move {
        key: "k",
        dx: 0,
        dy: -1,
    },
];

/// What has been measured of one game.
#[derive(Default)]
struct Measurements {
    start_ms: Vec<f64>,
    start_cpu_ms: Vec<f64>,
    key_ms: Vec<f64>,
    key_cpu_ms: Vec<f64>,
    frame_bytes: Vec<f64>,
    memory_mib: Vec<f64>,
    idle_wakeups: f64,
}

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let games = games::installed(scratch.path());

    // Each game keeps its home folder, so a round that is not counted can fill any cache in it.
    let homes: Vec<_> = games.iter().map(|_| tempfile::tempdir().unwrap()).collect();
    for (game, home) in games.iter().zip(&homes) {
        play_round(game, 0, home.path(), &mut Measurements::default());
    }

    let mut measurements: Vec<_> = games.iter().map(|_| Measurements::default()).collect();
    for round in 1..=ROUNDS {
        for (index, game) in games.iter().enumerate() {
            play_round(game, round, homes[index].path(), &mut measurements[index]);
        }
    }
    print_table(&games, &measurements);
}

fn print_table(games: &[MeasuredGame], measurements: &[Measurements]) {
    let baseline = &measurements[0];
    println!(
        "Medians of {ROUNDS} launches and up to {} steps; ratios are to {}.",
        ROUNDS * STEPS_PER_ROUND,
        games[0].name
    );
    println!(
        "{:<18}{:>18}{:>18}{:>18}{:>18}{:>8}{:>12}{:>16}",
        "",
        "Start",
        "Its CPU time",
        "Key to frame",
        "Its CPU time",
        "Bytes",
        "Memory",
        "Idle wake-ups"
    );

    for (game, measured) in games.iter().zip(measurements) {
        print!("{:<18}", game.name);
        print_time(&measured.start_ms, &baseline.start_ms);
        print_time(&measured.start_cpu_ms, &baseline.start_cpu_ms);
        print_time(&measured.key_ms, &baseline.key_ms);
        print_time(&measured.key_cpu_ms, &baseline.key_cpu_ms);
        print!("{:>8.0}", median(&measured.frame_bytes));
        print!("{:>8.1} MiB", median(&measured.memory_mib));
        println!("{:>11.0} in 2 s", measured.idle_wakeups);
    }
}

/// Prints the median of some times, and its ratio to that of the baseline.
fn print_time(times_ms: &[f64], baseline_ms: &[f64]) {
    let time_ms = median(times_ms);
    print!("{time_ms:>8.2} ms {:>5.2}x", time_ms / median(baseline_ms));
}

fn play_round(game: &MeasuredGame, round: usize, home: &Path, measured: &mut Measurements) {
    remove_saves(home);
    let mut process = GameProcess::launch(game.command(round, home));
    if let Some(title_text) = game.title_text {
        process.wait_for(title_text);
        process.send(" ");
    }
    let ready = process.wait_for(game.ready_text);
    measured
        .start_ms
        .push(milliseconds(ready - process.launched));
    process.settle(Duration::from_millis(150));
    measured.start_cpu_ms.push(milliseconds(process.cpu_time()));

    walk_about(&mut process, game, round as u64, measured);
    measured.memory_mib.push(process.peak_memory_mib());
    // This takes long, so it is done in only one round.
    if round == 1 {
        measured.idle_wakeups = count_idle_wakeups(&mut process);
    }

    for key in game.quit_keys.chars() {
        process.send(&key.to_string());
        process.settle(FRAME_PAUSE);
    }
    process.settle(Duration::from_millis(100));
}

/// Makes the next launch start a new game. Errors are ignored, since each game has only one of these.
fn remove_saves(home: &Path) {
    let _ = fs::remove_dir_all(home.join("saves"));
    let _ = fs::remove_dir_all(home.join(".local/share/boohu"));
    let _ = fs::remove_file(home.join(".crawl/saves/Bench.cs"));
}

/// Walks at random, and measures the frame that each step brings.
fn walk_about(
    process: &mut GameProcess,
    game: &MeasuredGame,
    seed: u64,
    measured: &mut Measurements,
) {
    let mut rng = Rng::new(seed);
    let mut heading = MOVES[0];
    for _ in 0..STEPS_PER_ROUND {
        if process.text().contains("--More--") {
            process.send("\x1b");
            process.settle(FRAME_PAUSE);
        }

        let open_moves = open_moves(process.screen.screen(), game);
        let Some(random_move) = rng.pick(&open_moves) else {
            return;
        };
        if !open_moves.contains(&heading) || rng.percent(TURN_PERCENT) {
            heading = random_move;
        }

        let cpu_time_before = process.cpu_time();
        let pressed = Instant::now();
        process.send(heading.key);
        if let Some(frame) = process.settle(FRAME_PAUSE) {
            measured.key_ms.push(milliseconds(frame.ended - pressed));
            let cpu_time = process.cpu_time().saturating_sub(cpu_time_before);
            measured.key_cpu_ms.push(milliseconds(cpu_time));
            measured.frame_bytes.push(frame.byte_count as f64);
        }
    }
}

/// Returns the moves that lead from the hero's `@` to a cell that can be stepped on.
fn open_moves(screen: &vt100::Screen, game: &MeasuredGame) -> Vec<Move> {
    let glyph_at = |x: u16, y: u16| screen.cell(y, x).map_or("", |cell| cell.contents());
    let mut positions = (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y)));
    let Some((x, y)) = positions.find(|&(x, y)| glyph_at(x, y) == "@") else {
        return Vec::new();
    };

    let is_open = |step: &Move| {
        let glyph = glyph_at(
            x.wrapping_add_signed(step.dx),
            y.wrapping_add_signed(step.dy),
        );
        !glyph.is_empty() && game.walkable_glyphs.contains(glyph)
    };
    MOVES.into_iter().filter(is_open).collect()
}

/// Counts how often the game wakes up in two seconds without input, once it has had time to save.
fn count_idle_wakeups(process: &mut GameProcess) -> f64 {
    process.settle(Duration::from_secs(2));
    let before = process.sleep_count();
    process.settle(Duration::from_secs(2));
    process.sleep_count() - before
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(f64::NAN)
}
