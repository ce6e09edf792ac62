//! Draws the pictures in this folder from the real game: `cargo test --test screenshots [-- NAME...]`.
//!
//! It plays by what the screen shows, and keeps the moment that rates best among a few seeds.

#[cfg(unix)]
mod picture;
#[cfg(unix)]
mod player;
#[cfg(unix)]
#[path = "../tests/support/pty.rs"]
mod pty;
#[cfg(unix)]
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/sandbox.rs"]
mod sandbox;
#[cfg(unix)]
mod scenes;

fn main() {
    #[cfg(unix)]
    scenes::draw_all();
}
