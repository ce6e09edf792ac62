//! Draws the pictures in this folder from the real game: `cargo run --example screenshots [-- NAME...]`.
//!
//! It plays by what the screen shows, and keeps the screen that rates best among a few seeds.

#[cfg(unix)]
mod box_drawing;
#[cfg(unix)]
mod picture;
#[cfg(unix)]
mod player;
#[cfg(unix)]
#[path = "../tests/support/pty.rs"]
mod pty;
#[cfg(unix)]
mod scenes;

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    // Cargo builds no binary for an example, so this program starts copies of itself as the game.
    if std::env::var_os(player::RUN_AS_GAME).is_some() {
        return undercroft::run();
    }
    let names: Vec<String> = std::env::args().skip(1).collect();
    scenes::draw(&names)
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("Drawing the screenshots needs a Unix pseudo-terminal.");
    ExitCode::FAILURE
}
