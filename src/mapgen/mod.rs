//! Makes floors: `(rules, depth, rng) -> Level`.
//!
//! A generator only carves a [`Layout`]. Stairs, secrets and contents are added here, in the same
//! way for all of them.

mod bsp;
mod carve;
mod cave;
mod features;
mod grid_rooms;
mod populate;
pub mod spawn;
#[cfg(test)]
mod tests;

use crate::grid::Grid;
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Generator, Rules};
use crate::world::{Level, Room, Tile};

const MIN_ROOMS: usize = 3;

/// Open ground that is all connected, with at least [`MIN_ROOMS`] rooms and rock or wall at every edge.
struct Layout {
    tiles: Grid<Tile>,
    rooms: Vec<Room>,
}

/// The floor that `seed` has at `depth`. `visit` counts from 0 where floors are not kept.
pub fn floor(rules: &Rules, seed: &Seed, depth: u32, visit: u32) -> Level {
    let rng = &mut Rng::stream(seed, Stream::Floor { depth, visit });
    let generator = choose_generator(rules, depth, rng);
    let Layout { tiles, rooms } = match generator {
        Generator::Grid => grid_rooms::generate(rules, depth, rng),
        Generator::Bsp => bsp::generate(rules, depth, rng),
        Generator::Cave => cave::generate(rules, rng),
    };
    let mut level = Level::empty(depth, generator, tiles, rooms);
    features::place_stairs(&mut level, rules, rng);
    features::hide_doors(&mut level, rules, rng);
    populate::populate(&mut level, rules, rng);
    features::lay_traps(&mut level, rules, rng);
    level
}

fn choose_generator(rules: &Rules, depth: u32, rng: &mut Rng) -> Generator {
    match rules.generators.order.as_slice() {
        // Where every weight has run down to 0, those of floor 1 stand in.
        [] => [depth, 1]
            .into_iter()
            .find_map(|depth| rng.weighted(rules.generators.weights(depth).into_iter()))
            .unwrap_or(Generator::Grid),
        order => order[(depth as usize - 1) % order.len()],
    }
}
