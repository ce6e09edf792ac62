//! Start-up, key-to-frame time, bytes a step and memory of the release binary on an 80 × 24 pty,
//! in interleaved rounds beside whichever of NetHack, Boohu and Crawl are installed.

#[cfg(target_os = "linux")]
mod contenders;
#[cfg(target_os = "linux")]
mod race;
#[cfg(target_os = "linux")]
mod session;

fn main() {
    #[cfg(target_os = "linux")]
    race::run();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark reads /proc, so it needs Linux.");
}
