//! Measures the release binary's start-up, time from key to frame, bytes for each step and memory, on a
//! pseudo-terminal of 80 × 24. Whichever of NetHack, Boohu and Crawl are installed run in the same rounds,
//! and so does another version's binary if `UNDERCROFT_BASELINE` gives its path.

#[cfg(target_os = "linux")]
mod games;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod rounds;

fn main() {
    #[cfg(target_os = "linux")]
    rounds::run();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark reads /proc, so it needs Linux.");
}
