//! Measures the speed of simulation on one thread and on two, its peak memory, and the time that
//! `tune` takes.
//!
//! `cargo bench --features internals --bench simulation`
//!
//! With the path of another version's binary in `UNDERCROFT_BASELINE`, it only compares the speeds of the two.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use undercroft::internals::bot::BotStyle;
use undercroft::internals::config::test_rules;
use undercroft::internals::sim::Simulation;

const THIS_BINARY: &str = env!("CARGO_BIN_EXE_undercroft");
const TIMED_GAMES: u64 = 100;
const ROUNDS: usize = 7;

fn main() {
    if let Ok(baseline) = std::env::var("UNDERCROFT_BASELINE") {
        compare_with(&baseline);
        return;
    }
    // Memory comes first, because the peak of a process never falls.
    report_memory();
    report_speed("amulet");
    report_speed("descent");
    report_tuning_time();
}

fn report_memory() {
    for games in [1000, 10_000] {
        // The short ruleset keeps this quick.
        turns_per_second("orb", games, 1);
        let peak = peak_memory().unwrap_or_else(|| "unknown".to_owned());
        println!("peak memory, {games:>5} games of orb: {peak}");
    }
}

fn report_speed(ruleset: &str) {
    let [one_thread, two_threads] = median_of_rounds([1, 2], |threads| {
        turns_per_second(ruleset, TIMED_GAMES, threads)
    });
    let speedup = two_threads / one_thread;
    println!(
        "{ruleset}: {one_thread:.0} turns a second on one thread, {speedup:.2} times that on two"
    );
}

fn report_tuning_time() {
    let tuning = seconds_of("tune --rules descent --win-rate 15");
    let simulating = seconds_of("simulate --rules descent --games 4000");
    let ratio = tuning / simulating;
    println!("tune: {tuning:.1} s, which is {ratio:.2} of the time for 4,000 games");
}

fn turns_per_second(ruleset: &str, games: u64, threads: usize) -> f64 {
    let rules = test_rules(&format!("rules = '{ruleset}'"));
    let simulation = Simulation {
        style: BotStyle::Skilled,
        first_seed: 1.into(),
        games,
        threads,
    };
    let started = Instant::now();
    let trials = simulation
        .run(&[rules], &AtomicBool::new(false), |_| ())
        .expect("the threads start");
    trials[0].totals.turns as f64 / started.elapsed().as_secs_f64()
}

/// Returns the most memory that this process has used, as Linux reports it. Other systems give
/// `None`.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

/// Prints the speed of this build beside that of the binary at the path `baseline`.
fn compare_with(baseline: &str) {
    let contenders = [
        (baseline, "amulet"),
        (THIS_BINARY, "amulet"),
        (baseline, "undercroft"),
        (THIS_BINARY, "undercroft"),
    ];
    let speeds = median_of_rounds(contenders, |(program, ruleset)| {
        reported_speed(program, ruleset)
    });
    for ((program, ruleset), speed) in contenders.into_iter().zip(speeds) {
        println!("{program}, {ruleset}: {speed:.1} games a second");
    }
}

/// Returns the games per second that the `simulate` command of `program` reports.
fn reported_speed(program: &str, ruleset: &str) -> f64 {
    let args = format!("simulate --json --threads 1 --games {TIMED_GAMES} --rules {ruleset}");
    let output = output_of(program, &args);
    let report: serde_json::Value = serde_json::from_slice(&output).expect("it prints JSON");

    let seconds = report["seconds"].as_f64().expect("it is a number");
    TIMED_GAMES as f64 / seconds
}

/// Measures each case [`ROUNDS`] times, and returns its median. The cases take turns, so that a
/// busy spell on the machine slows them all alike.
fn median_of_rounds<T: Copy, const N: usize>(
    cases: [T; N],
    measure: impl Fn(T) -> f64,
) -> [f64; N] {
    let mut results = cases.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (case, values) in cases.into_iter().zip(&mut results) {
            values.push(measure(case));
        }
    }
    results.map(|mut values| {
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    })
}

fn seconds_of(args: &str) -> f64 {
    let started = Instant::now();
    output_of(THIS_BINARY, args);
    started.elapsed().as_secs_f64()
}

/// Runs `program` with an empty config, so that the user's own settings play no part.
fn output_of(program: &str, args: &str) -> Vec<u8> {
    let config = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    let output = Command::new(program)
        .args(args.split(' '))
        .arg("--config")
        .arg(config.path())
        .output();
    let output = output.expect("the game starts");
    assert!(output.status.success(), "{args}: {output:?}");
    output.stdout
}
