//! The rounds, and the table of medians.

use std::time::{Duration, Instant};

use undercroft::internals::rng::Rng;

use crate::contenders::{self, Contender};
use crate::session::Session;

const ROUNDS: usize = 15;
const STEPS: usize = 40;
/// A frame is over when nothing more has come for this long.
const PAUSE: Duration = Duration::from_millis(12);
const DIRECTIONS: [(&str, i16, i16); 4] = [("l", 0, 1), ("h", 0, -1), ("j", 1, 0), ("k", -1, 0)];

#[derive(Default)]
struct Samples {
    start_ms: Vec<f64>,
    key_ms: Vec<f64>,
    bytes: Vec<f64>,
    memory_mib: Vec<f64>,
    idle_wakeups: f64,
}

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let contenders = contenders::all(scratch.path());
    let mut samples: Vec<Samples> = contenders.iter().map(|_| Samples::default()).collect();
    // A home is kept where a first launch fills a cache, so that this round is not counted.
    let homes: Vec<_> = contenders
        .iter()
        .map(|_| tempfile::tempdir().unwrap())
        .collect();
    for round in 0..=ROUNDS {
        for ((contender, samples), home) in contenders.iter().zip(&mut samples).zip(&homes) {
            let mut warm_up = Samples::default();
            play(
                contender,
                round,
                home.path(),
                if round == 0 { &mut warm_up } else { samples },
            );
        }
    }
    let start = median(&samples[0].start_ms);
    let key = median(&samples[0].key_ms);
    println!(
        "Medians of {ROUNDS} launches and up to {} steps; ratios are to {}.",
        ROUNDS * STEPS,
        contenders[0].name
    );
    println!(
        "{:<18}{:>18}{:>20}{:>8}{:>12}{:>16}",
        "", "Start", "Key to frame", "Bytes", "Memory", "Idle wake-ups"
    );
    for (contender, samples) in contenders.iter().zip(&samples) {
        let [start_ms, key_ms, bytes, memory] = [
            &samples.start_ms,
            &samples.key_ms,
            &samples.bytes,
            &samples.memory_mib,
        ]
        .map(|it| median(it));
        let name = contender.name;
        let wakeups = samples.idle_wakeups;
        println!(
            "{name:<18}{start_ms:>8.1} ms {:>5.2}x{key_ms:>10.3} ms {:>5.2}x{bytes:>8.0}{memory:>8.1} MiB{wakeups:>11.0} in 2 s",
            start_ms / start,
            key_ms / key
        );
    }
}

fn play(contender: &Contender, round: usize, home: &std::path::Path, samples: &mut Samples) {
    for saved in
        ["saves", ".local/share/boohu", ".crawl/saves/Bench.cs"].map(|path| home.join(path))
    {
        _ = std::fs::remove_dir_all(&saved).or_else(|_| std::fs::remove_file(&saved));
    }
    let mut session = Session::launch(contender.command(round, home));
    if let Some(title) = contender.title {
        session.wait_for(title);
        session.send(" ");
    }
    samples.start_ms.push(milliseconds(
        session.wait_for(contender.ready) - session.launched,
    ));
    session.settle(Duration::from_millis(150));

    let mut rng = Rng::new(round as u64);
    let mut heading = DIRECTIONS[0];
    for _ in 0..STEPS {
        if session.text().contains("--More--") {
            session.send("\x1b");
            session.settle(PAUSE);
        }
        let open: Vec<_> = DIRECTIONS
            .into_iter()
            .filter(|&(_, dy, dx)| is_ground(&session, contender, dy, dx))
            .collect();
        let Some(turn) = rng.pick(&open) else { break };
        heading = if open.contains(&heading) && !rng.percent(15) {
            heading
        } else {
            turn
        };
        let pressed = Instant::now();
        session.send(heading.0);
        if let Some((last_byte, bytes)) = session.settle(PAUSE) {
            samples.key_ms.push(milliseconds(last_byte - pressed));
            samples.bytes.push(bytes as f64);
        }
    }
    samples.memory_mib.push(session.peak_memory_mib());
    if round == 1 {
        session.settle(Duration::from_millis(500));
        let before = session.sleeps();
        session.settle(Duration::from_secs(2));
        samples.idle_wakeups = session.sleeps() - before;
    }
    for key in contender.quit.chars() {
        session.send(&key.to_string());
        session.settle(PAUSE);
    }
    session.settle(Duration::from_millis(100));
}

fn is_ground(session: &Session, contender: &Contender, dy: i16, dx: i16) -> bool {
    let glyph = |y: u16, x: u16| {
        session
            .screen
            .screen()
            .cell(y, x)
            .map_or("", |cell| cell.contents())
    };
    let hero = (0..24)
        .flat_map(|y| (0..80).map(move |x| (y, x)))
        .find(|&(y, x)| glyph(y, x) == "@");
    let beside = hero.map(|(y, x)| glyph(y.wrapping_add_signed(dy), x.wrapping_add_signed(dx)));
    beside.is_some_and(|glyph| !glyph.is_empty() && contender.ground.contains(glyph))
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(f64::NAN)
}
