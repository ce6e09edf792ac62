//! Makes floors: `(rules, seed, depth) -> Level`.
//!
//! A generator only sketches a [`Layout`]. Vaults, the region's ground, stairs, secrets and contents
//! are added here, in the same way for all of them. A step that the rules have no data for draws no
//! random number, so it leaves the floors of older rules as they were.

mod bsp;
mod carve;
mod cave;
mod features;
mod fixtures;
mod grid_rooms;
mod halls;
mod inhabit;
mod populate;
mod shapes;
mod site;
pub mod spawn;
#[cfg(test)]
mod tests;
mod tunnels;
mod vaults;

use site::Site;

use crate::grid::{Grid, Rect};
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Generator, Role, Rules};
use crate::world::{Level, Room};

const MIN_ROOMS: usize = 3;

/// Open ground with at least [`MIN_ROOMS`] rooms, and rock or wall at every edge.
struct Layout {
    tiles: Grid<Role>,
    rooms: Vec<Room>,
}

/// The floor that `seed` has at `depth`. `visit` counts from 0 where floors are not kept.
pub fn floor(rules: &Rules, seed: &Seed, depth: u32, visit: u32) -> Level {
    let rng = &mut Rng::stream(seed, Stream::Floor { depth, visit });
    let generator = choose_generator(rules, depth, rng);
    let mut plans = vaults::choose(rules, depth, rng);
    let layout = match generator {
        _ if plans.first().is_some_and(|plan| plan.is_whole_floor) => solid_rock(rules),
        Generator::Grid => grid_rooms::generate(rules, depth, rng),
        Generator::Bsp => bsp::generate(rules, depth, rng),
        Generator::Cave => cave::generate(rules, rng),
        Generator::Halls => {
            vaults::find_plots(&mut plans, &solid_rock(rules).tiles, rng);
            let plots: Vec<Rect> = plans.iter().filter_map(|plan| plan.area).collect();
            halls::generate(rules, depth, &plots, rng)
        }
    };
    vaults::find_plots(&mut plans, &layout.tiles, rng);
    let mut building = Site::new(rules, depth, visit, generator, layout);
    let site = &mut building;
    let remedies: Vec<_> = plans
        .iter()
        .flat_map(|plan| vaults::build(site, plan, rng))
        .collect();
    if !plans.is_empty() || generator == Generator::Halls {
        tunnels::join_all(site, rng);
    }
    features::lay_all(site, rng);
    fixtures::place_stairs(site, rng);
    fixtures::hide_doors(site, rng);
    vaults::place_remedies(site, &remedies, rng);
    populate::populate(site, seed, rng);
    fixtures::lay_traps(site, rng);
    building.finish()
}

fn solid_rock(rules: &Rules) -> Layout {
    Layout {
        tiles: Grid::new(rules.dungeon.width, rules.dungeon.height, Role::Rock),
        rooms: Vec::new(),
    }
}

fn choose_generator(rules: &Rules, depth: u32, rng: &mut Rng) -> Generator {
    match rules.generators.order.as_slice() {
        [] if !rules.regions.is_empty() => Generator::Halls,
        // Where every weight has run down to 0, those of floor 1 stand in.
        [] => [depth, 1]
            .into_iter()
            .find_map(|depth| rng.weighted(rules.generators.weights(depth).into_iter()))
            .unwrap_or(Generator::Grid),
        order => order[(depth as usize - 1) % order.len()],
    }
}
