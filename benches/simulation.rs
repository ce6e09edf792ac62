//! How fast games are simulated, how that grows with a second thread, the memory that it takes, and
//! what `tune` costs.
//!
//! `cargo bench --features internals --bench simulation`
//!
//! With the path of another version's binary in `UNDERCROFT_BASELINE`, it only compares the speeds of the two.

use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use undercroft::internals::bot::Style;
use undercroft::internals::config::test_rules;
use undercroft::internals::sim::Simulation;

const OURS: &str = env!("CARGO_BIN_EXE_undercroft");
const TIMED_GAMES: u64 = 100;
const ROUNDS: usize = 7;

fn main() {
    if let Ok(baseline) = std::env::var("UNDERCROFT_BASELINE") {
        return compare_with(&baseline);
    }
    // Memory comes first, because the peak of a process never falls. The short ruleset keeps it quick.
    for games in [1000, 10_000] {
        turns_a_second("orb", games, 1);
        println!(
            "peak memory, {games:>5} games of orb: {}",
            peak_memory().as_deref().unwrap_or("unknown")
        );
    }
    for ruleset in ["amulet", "descent"] {
        let rounds = [(); ROUNDS]
            .map(|()| [1, 2].map(|threads| turns_a_second(ruleset, TIMED_GAMES, threads)));
        let [one, two] = medians(rounds);
        println!(
            "{ruleset}: {one:.0} turns a second on one thread, {:.2} times that on two",
            two / one
        );
    }
    let tuning = seconds_of("tune --rules descent --win-rate 15");
    let simulating = seconds_of("simulate --rules descent --games 4000");
    println!(
        "tune: {tuning:.1} s, which is {:.2} of the time for 4,000 games",
        tuning / simulating
    );
}

fn turns_a_second(ruleset: &str, games: u64, threads: usize) -> f64 {
    let rules = test_rules(&format!("rules = '{ruleset}'"));
    let simulation = Simulation {
        style: Style::Skilled,
        first_seed: 1.into(),
        games,
        threads,
    };
    let started = Instant::now();
    let trials = simulation
        .run(&[rules], &AtomicBool::new(false), || ())
        .expect("the threads start");
    trials[0].stats.turns as f64 / started.elapsed().as_secs_f64()
}

/// Only Linux tells.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

fn compare_with(baseline: &str) {
    let speed = |(program, ruleset): (&str, &str)| {
        let output = output_of(
            program,
            &format!("simulate --json --threads 1 --games {TIMED_GAMES} --rules {ruleset}"),
        );
        let report: serde_json::Value = serde_json::from_slice(&output).expect("it prints JSON");
        let [turns, seconds] =
            ["turns", "seconds"].map(|field| report[field].as_f64().expect("it is a number"));
        turns / seconds
    };
    let contenders = [(baseline, "amulet"), (OURS, "amulet"), (OURS, "undercroft")];
    let speeds = medians([(); ROUNDS].map(|()| contenders.map(speed)));
    for ((program, ruleset), speed) in contenders.into_iter().zip(speeds) {
        println!(
            "{program}, {ruleset}: {speed:.0} turns a second, {:.2} times the first",
            speed / speeds[0]
        );
    }
}

fn medians<const N: usize>(rounds: [[f64; N]; ROUNDS]) -> [f64; N] {
    std::array::from_fn(|column| {
        let mut values = rounds.map(|round| round[column]);
        values.sort_by(f64::total_cmp);
        values[ROUNDS / 2]
    })
}

fn seconds_of(args: &str) -> f64 {
    let started = Instant::now();
    output_of(OURS, args);
    started.elapsed().as_secs_f64()
}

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
