//! Feeds the readers of stored files with inputs that are altered at random but have right checksums,
//! and then uses what they accept. It fails if anything panics or hangs.
//!
//! `cargo bench --profile dev --features internals --bench fuzz -- READER [SECONDS [FIRST]]`
//!
//! The number of an input decides all of it, so a failure is repeated with 0 seconds from that number.

mod files;
mod mutate;
mod readers;

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::Parser;
use readers::{Corpus, Reader, Verdict};
use undercroft::internals::rng::Rng;

/// An input that takes this long counts as a hang.
const HANG: Duration = Duration::from_secs(120);

/// The places in the source that have panicked. Each is reported once.
static PANIC_SITES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

#[derive(Parser)]
struct Args {
    reader: Reader,
    #[arg(default_value_t = 600)]
    seconds: u64,
    #[arg(default_value_t = 0)]
    first: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let corpus = Corpus::collect();
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let site = info.location().map(ToString::to_string).unwrap_or_default();
        if PANIC_SITES.lock().unwrap().insert(site) {
            report_panic(info);
        }
    }));
    let watchdog = start_watchdog();

    let end = Instant::now() + Duration::from_secs(args.seconds);
    let mut inputs = 0;
    let mut accepted = 0;
    let mut panics = 0;
    let mut slowest = (Duration::ZERO, 0);
    while inputs == 0 || Instant::now() < end {
        let number = args.first + inputs;
        watchdog.send(number).unwrap();
        let known_sites = PANIC_SITES.lock().unwrap().len();
        let began = Instant::now();
        let try_input = || corpus.try_one(args.reader, &mut Rng::new(number));
        match panic::catch_unwind(AssertUnwindSafe(try_input)) {
            Ok(Verdict::Accepted) => accepted += 1,
            Ok(Verdict::Refused) => {}
            Err(_) => panics += 1,
        }
        if PANIC_SITES.lock().unwrap().len() > known_sites {
            eprintln!("That was input {number}.");
        }
        slowest = slowest.max((began.elapsed(), number));
        inputs += 1;
    }

    let (time, number) = slowest;
    println!(
        "{inputs} inputs: {accepted} accepted, {panics} panics; the slowest was {number}, at {time:.1?}"
    );
    if panics == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Returns a channel for the number of each input as it begins. The process ends if one hangs.
fn start_watchdog() -> mpsc::Sender<u64> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut number = 0;
        loop {
            match receiver.recv_timeout(HANG) {
                Ok(next) => number = next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    eprintln!("Input {number} hangs.");
                    std::process::exit(1);
                }
            }
        }
    });
    sender
}
