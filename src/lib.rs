//! Undercroft, a roguelike for the terminal.
//!
//! The library's whole public interface is [`run`]. Scripts use the command line and its JSON.

// Each module imports only those above it. `tests/architecture.rs` holds this order.
mod grid;

mod rng;

mod rules;

mod world;

mod mapgen;

mod game;

mod autopilot;

mod bot;

mod sim;

mod postmortem;

mod text;

mod scene;

mod store;

mod session;

mod input;

mod config;

mod screen;

mod ui;

mod speech;

mod terminal;

mod cast;

mod app;

mod cli;

pub use cli::run;

/// For the benchmarks and the screenshots. Nothing here is a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($layer:ident),*) => { $(pub mod $layer { pub use crate::$layer::*; })* };
    }
    expose!(
        grid, rng, rules, world, mapgen, game, autopilot, bot, sim, postmortem, text, scene, store,
        session, input, config, screen, ui, terminal, app
    );
}
