//! Draws the pictures in this folder from the real game: `cargo test --test screenshots`.
//!
//! It plays by what the screen shows, and tries seed after seed until a scene is worth a picture.

#[cfg(unix)]
mod picture;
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
