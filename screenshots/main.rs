//! Draws the pictures in this folder: `cargo run --release --features internals --example screenshots`.
//!
//! A bot plays whole games under the default rules, and every turn is rated for every picture.
//! The best moments are then played again on the real dashboard, and drawn.

#[cfg(unix)]
mod balance;
mod box_drawing;
mod picture;
mod player;
#[cfg(unix)]
#[path = "../tests/support/pty.rs"]
mod pty;
mod rating;
mod runs;
mod scenes;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Cargo builds no binary for an example, so this program starts a copy of itself as the game.
    #[cfg(unix)]
    if std::env::var_os(balance::RUN_AS_GAME).is_some() {
        return undercroft::run();
    }

    scenes::draw_all();
    #[cfg(unix)]
    balance::draw();
    ExitCode::SUCCESS
}
