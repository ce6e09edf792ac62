//! Generates floors: `(rules, seed, depth, floor type) -> Level`.
//!
//! A generator only sketches a [`Layout`]. [`generate_floor`] then adds vaults, the region's terrain,
//! stairs, secrets and contents, in the same way for every generator.
//!
//! A seed must keep giving the same floor, so the order of random draws must not change. A step
//! that the rules have no data for draws nothing, which leaves the floors of older rules as they were.

mod bsp;
mod builder;
mod carve;
mod cave;
mod encounters;
mod features;
mod fixtures;
mod floor_types;
mod grid_rooms;
mod groups;
mod halls;
mod lakes;
mod merchant;
mod monsters;
mod populate;
mod shapes;
pub mod spawn;
#[cfg(test)]
mod tests;
mod tunnels;
mod vault_plans;
mod vaults;

use builder::LevelBuilder;
pub use fixtures::hide_traps;
pub use monsters::strength_in_region;
use vault_plans::VaultPlan;
use vaults::Remedy;

use crate::grid::{Grid, Rect};
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Generator, Id, Rules, TerrainRole};
use crate::world::{Level, Room};

/// The fewest rooms that the grid and cave generators leave on a floor.
const MIN_ROOMS: usize = 3;

/// What a generator makes: the role of each cell, and the rooms. Every edge is rock or wall.
struct Layout {
    tiles: Grid<TerrainRole>,
    rooms: Vec<Room>,
}

/// Generates the floor that `seed` has at `depth`. Where floors are not kept, `visit` counts the
/// hero's earlier visits, so that each gets a new floor.
pub fn generate_floor(rules: &Rules, seed: &Seed, depth: u32, visit: u32) -> Level {
    generate_floor_of_type(rules, seed, depth, visit, None)
}

/// Does the same as [`generate_floor`], for a floor that may have one of the rules' `floor_types`.
pub fn generate_floor_of_type(
    rules: &Rules,
    seed: &Seed,
    depth: u32,
    visit: u32,
    type_id: Option<Id>,
) -> Level {
    let floor_type = type_id.map(|id| &rules.floor_types[&id]);
    let rng = &mut Rng::stream(seed, Stream::Floor { depth, visit });
    let generator = choose_generator(rules, depth, rng);
    let mut plans = vault_plans::choose(rules, depth, floor_type, rng);
    let layout = generate_layout(rules, depth, generator, &mut plans, rng);
    vault_plans::find_areas(&mut plans, &layout.tiles, rng);

    let mut builder = LevelBuilder::new(rules, depth, visit, generator, layout);
    builder.floor_type = floor_type;
    builder.level.floor_type = type_id;
    floor_types::darken_rooms(&mut builder, rng);

    // A floor type's contents are placed like remedies: anywhere that the hero can walk to.
    let contents = floor_type.iter().flat_map(|it| &it.contents);
    let mut remedies: Vec<Remedy> = contents.map(Remedy::Entry).collect();
    for plan in &plans {
        remedies.extend(vaults::build(&mut builder, plan, rng));
    }
    if !plans.is_empty() || generator == Generator::Halls {
        tunnels::join_all(&mut builder, rng);
    }
    features::place_all(&mut builder, rng);

    fixtures::place_stairs(&mut builder, rng);
    let types_below = floor_types::offered_at(rules, seed, depth + 1);
    fixtures::place_exits(&mut builder, &types_below, rng);
    fixtures::hide_doors(&mut builder, rng);
    vaults::place_remedies(&mut builder, &remedies, rng);
    populate::populate(&mut builder, seed, rng);
    fixtures::place_traps(&mut builder, rng);
    builder.finish()
}

fn choose_generator(rules: &Rules, depth: u32, rng: &mut Rng) -> Generator {
    let order = &rules.generators.order;
    if !order.is_empty() {
        return order[(depth as usize - 1) % order.len()];
    }
    if !rules.regions.is_empty() {
        return Generator::Halls;
    }
    if let Some(generator) = rng.weighted(rules.generators.weights(depth).into_iter()) {
        return generator;
    }
    // Every weight has run down to 0 at this depth, so those of floor 1 stand in.
    rng.weighted(rules.generators.weights(1).into_iter())
        .unwrap_or(Generator::Grid)
}

fn generate_layout(
    rules: &Rules,
    depth: u32,
    generator: Generator,
    plans: &mut [VaultPlan],
    rng: &mut Rng,
) -> Layout {
    if plans.first().is_some_and(|plan| plan.is_whole_floor) {
        return Layout {
            tiles: solid_rock(rules),
            rooms: Vec::new(),
        };
    }
    match generator {
        Generator::Grid => grid_rooms::generate(rules, depth, rng),
        Generator::Bsp => bsp::generate(rules, depth, rng),
        Generator::Cave => cave::generate(rules, rng),
        Generator::Halls => {
            // This generator fills the whole map with rooms, so the vaults get their places first.
            vault_plans::find_areas(plans, &solid_rock(rules), rng);
            let vault_areas: Vec<Rect> = plans.iter().filter_map(|plan| plan.area).collect();
            halls::generate(rules, depth, &vault_areas, rng)
        }
    }
}

/// Returns a map of the rules' size that is all rock.
fn solid_rock(rules: &Rules) -> Grid<TerrainRole> {
    Grid::new(rules.dungeon.width, rules.dungeon.height, TerrainRole::Rock)
}
