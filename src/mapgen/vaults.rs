//! Chooses a floor's vaults, finds them room, and builds them.

use std::collections::BTreeMap;

use super::site::{Claim, Site};
use super::{cave, inhabit, spawn};
use crate::grid::{Dir, Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Flags, Id, Role, Rules, Stamp, Vault};
use crate::world::{Loot, Placed, Room, Trap};

/// Rock kept between a vault and the edge of the map or another vault, to dig round it in.
const MARGIN: i32 = 2;
const PLOT_TRIES: usize = 30;
/// Where there are no regions to say how many vaults a floor has.
const VAULTS_WITHOUT_A_REGION: i32 = 1;
/// A smaller floor may have nowhere to put a lever.
const CELLS_FOR_REMEDIES: i32 = 600;
const MAX_VAULTS: i32 = 50;

/// A vault as one floor will have it.
pub struct Plan<'a> {
    id: Id,
    vault: &'a Vault,
    /// Turned, mirrored, and with every substitution made.
    drawing: Grid<char>,
    /// It is not there by chance, so it brings even what has no weight.
    is_fixed: bool,
    pub is_whole_floor: bool,
    /// `None` until it has a place, and for good if it finds none.
    pub area: Option<Rect>,
}

/// What a vault needs to have put outside it.
pub enum Remedy<'a> {
    Key,
    Stamp(&'a Stamp),
}

/// Those that must be there come first.
pub fn choose<'a>(rules: &'a Rules, depth: u32, rng: &mut Rng) -> Vec<Plan<'a>> {
    let stretch = rules.region_at(depth);
    let fixed = rules
        .vaults
        .iter()
        .filter(|(_, vault)| vault.floor == Some(depth))
        .map(|(&id, _)| id);
    let halls = stretch
        .filter(|it| it.is_last && !it.region.halls.is_empty())
        .map(|it| &it.region.halls);
    let hall = halls.and_then(|halls| rng.pick(halls));
    let mut plans: Vec<Plan> = fixed
        .chain(hall)
        .filter_map(|id| Plan::new(rules, id, true, rng))
        .collect();
    if !plans.iter().take(1).any(|plan| plan.is_whole_floor) {
        plans.retain(|plan| !plan.is_whole_floor);
    } else {
        plans.truncate(1);
        return plans;
    }

    let suits = |vault: &Vault| {
        let is_local =
            vault.regions.is_empty() || stretch.is_some_and(|it| vault.regions.contains(&it.id));
        let has_room = vault.remedies.is_empty()
            || rules.dungeon.width * rules.dungeon.height >= CELLS_FOR_REMEDIES;
        is_local
            && has_room
            && vault.floor.is_none()
            && (vault.min_depth..=vault.max_depth).contains(&depth)
            && vault.weight > 0
    };
    let mut choices: Vec<(Id, u32)> = rules
        .vaults
        .iter()
        .filter(|(_, vault)| suits(vault))
        .map(|(&id, vault)| (id, vault.weight))
        .collect();
    let count = stretch.map_or(VAULTS_WITHOUT_A_REGION, |it| it.region.vaults.roll(rng));
    for _ in 0..count.min(MAX_VAULTS).min(choices.len() as i32) {
        let Some(id) = rng.weighted(choices.iter().copied()) else {
            break;
        };
        choices.retain(|&(other, _)| other != id);
        plans.extend(Plan::new(rules, id, false, rng).filter(|plan| !plan.is_whole_floor));
    }
    plans
}

impl<'a> Plan<'a> {
    /// `None` if it is too large for the floor.
    fn new(rules: &'a Rules, id: Id, is_fixed: bool, rng: &mut Rng) -> Option<Self> {
        let vault = &rules.vaults[&id];
        let drawn = vault.drawing();
        let fits = |width: i32, height: i32| vault.fits(width, height, &rules.dungeon);
        let width = drawn.width();
        let height = drawn.height();
        // Cells are tall, so what was drawn wide looks wrong on its side.
        let is_turned = width <= height + 4 && fits(height, width) && rng.percent(50);
        let flip_x = rng.percent(50);
        let flip_y = rng.percent(50);
        let mut drawing = if is_turned {
            Grid::new(height, width, ' ')
        } else {
            Grid::new(width, height, ' ')
        };
        let mut shared: BTreeMap<char, char> = BTreeMap::new();
        for from in drawn.bounds().cells() {
            let x = if flip_x { width - 1 - from.x } else { from.x };
            let y = if flip_y { height - 1 - from.y } else { from.y };
            let glyph = drawn[from];
            let mut pick = || rng.pick(&vault.outcomes(glyph)).unwrap_or(glyph);
            drawing[if is_turned {
                Pos::new(y, x)
            } else {
                Pos::new(x, y)
            }] = match vault.stamp(glyph) {
                Some(stamp) if !stamp.one_of.is_empty() => {
                    *shared.entry(glyph).or_insert_with(pick)
                }
                Some(stamp) if !stamp.any_of.is_empty() => pick(),
                _ => glyph,
            };
        }
        let is_whole_floor = vault.is_whole_floor();
        fits(drawing.width(), drawing.height()).then_some(Self {
            id,
            vault,
            drawing,
            is_fixed,
            is_whole_floor,
            area: None,
        })
    }
}

/// Gives each plan that has none a place where it covers little open ground.
pub fn find_plots(plans: &mut [Plan], tiles: &Grid<Role>, rng: &mut Rng) {
    let bounds = tiles.bounds();
    let mut taken = Vec::from_iter(plans.iter().filter_map(|plan| plan.area));
    for plan in plans.iter_mut().filter(|plan| plan.area.is_none()) {
        let width = plan.drawing.width();
        let height = plan.drawing.height();
        if plan.is_whole_floor {
            plan.area = Some(Rect::new(
                (bounds.width - width) / 2,
                (bounds.height - height) / 2,
                width,
                height,
            ));
            continue;
        }
        // Vaults leave most of a floor to its rooms.
        let covered: i32 = taken
            .iter()
            .map(|area| area.grown(MARGIN))
            .map(|area| area.width * area.height)
            .sum();
        if !plan.is_fixed
            && (covered + (width + 2 * MARGIN) * (height + 2 * MARGIN)) * 5
                > bounds.width * bounds.height * 2
        {
            continue;
        }
        let mut corner = |side: i32, room: i32| rng.between(MARGIN, room - MARGIN - side);
        let plots = std::iter::repeat_with(|| {
            Rect::new(
                corner(width, bounds.width),
                corner(height, bounds.height),
                width,
                height,
            )
        });
        let clear = plots.take(PLOT_TRIES).filter(|plot| {
            !taken
                .iter()
                .any(|other| other.grown(MARGIN).overlaps(*plot))
        });
        plan.area =
            clear.min_by_key(|plot| plot.cells().filter(|&pos| !tiles[pos].is_wall()).count());
        taken.extend(plan.area);
    }
}

pub fn build<'a>(site: &mut Site, plan: &Plan<'a>, rng: &mut Rng) -> Vec<Remedy<'a>> {
    let Some(area) = plan.area else {
        return Vec::new();
    };
    site.level.vaults.push((
        plan.id,
        Room {
            area,
            dark: plan.vault.dark,
        },
    ));
    let drawn = || {
        area.cells()
            .map(|pos| (pos, plan.drawing[pos.offset(-area.x, -area.y)]))
            .filter(|it| it.1 != ' ')
    };
    let mut remedies: Vec<Remedy> = plan.vault.remedies.iter().map(Remedy::Stamp).collect();
    for (pos, glyph) in drawn() {
        site.claims[pos] = Claim::Vault;
        site.build(pos, Role::Floor);
        match (plan.vault.stamp(glyph), glyph) {
            (Some(stamp), _) => apply(site, stamp, pos, plan.is_fixed, rng),
            (None, '#') => site.build(pos, Role::Wall),
            (None, '+') => site.hang_door(pos),
            (None, '*') => site.level.loot.push(Placed::new(pos, Loot::Stash)),
            (None, '<') => site.entrance = Some(pos),
            (None, '>') => site.exit = Some(pos),
            (None, _) => {}
        }
        if site.level.map.has(pos, Flags::LOCKED) {
            remedies.push(Remedy::Key);
        }
    }
    site.is_drawn = plan.is_whole_floor;
    if site.is_drawn {
        site.level.rooms = cave::sectors(site.level.bounds(), |pos| site.level.is_firm(pos));
        return remedies;
    }
    let ways_in: Vec<Pos> = drawn()
        .map(|(pos, _)| pos)
        .filter(|&pos| !site.level.map.role(pos).is_wall())
        .collect();
    for porch in ways_in
        .into_iter()
        .flat_map(|pos| Dir::STRAIGHT.map(|dir| pos.step(dir)))
    {
        if site.is_free(porch) {
            site.claims[porch] = Claim::Porch;
            site.build(porch, Role::Floor);
        }
    }
    remedies
}

fn apply(site: &mut Site, stamp: &Stamp, pos: Pos, is_fixed: bool, rng: &mut Rng) {
    let rules = site.rules;
    let depth = site.level.depth;
    for &id in &stamp.terrain {
        site.lay(pos, id);
    }
    inhabit::post(site, stamp, pos, is_fixed, rng);
    let named = stamp.item.map(|id| spawn::item(rules, id, rng));
    let random = || {
        let class = rng.pick(&stamp.loot)?;
        if stamp.fine {
            spawn::fine_item(rules, class, depth, rng)
        } else {
            spawn::item_of_class(rules, class, depth, rng)
        }
    };
    let item = match named {
        Some(item) if stamp.fine => Some(spawn::refined(rules, item, depth, rng)),
        named => named.or_else(random),
    };
    site.level.loot.extend(item.map(|item| Placed {
        lent: stamp.lent,
        ..Placed::new(pos, Loot::Item(item))
    }));
    site.level.traps.extend(stamp.trap.map(|kind| Trap {
        pos,
        kind,
        found: false,
    }));
}

/// On ground that can be reached from the stairs without passing any obstacle or secret.
pub fn place_remedies(site: &mut Site, remedies: &[Remedy], rng: &mut Rng) {
    if remedies.is_empty() {
        return;
    }
    let reachable = site.level.distances();
    let mut spots = site.ground(site.level.bounds());
    spots.retain(|&pos| {
        reachable.get(pos).is_some()
            && pos != site.level.exit
            && site.level.monsters.at(pos).is_none()
    });
    for remedy in remedies {
        // A lever stands in the way, so it must not stand in the only way.
        let is_roomy = |pos: &Pos| {
            site.level.map.can_be_walked_round(*pos) && site.level.map.role(*pos) == Role::Floor
        };
        let Some(pos) = std::iter::from_fn(|| rng.take(&mut spots)).find(is_roomy) else {
            return;
        };
        match remedy {
            Remedy::Key => site.level.loot.push(Placed::new(pos, Loot::Key)),
            Remedy::Stamp(stamp) => apply(site, stamp, pos, false, rng),
        }
        site.claims[pos] = Claim::Porch;
    }
}
