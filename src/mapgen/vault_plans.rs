//! Chooses a floor's vaults, turns and mirrors their drawings, and finds a place for each.

use std::collections::BTreeMap;

use crate::grid::{Grid, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{FloorRegion, FloorType, Id, Rules, TerrainRole, Vault};

/// The rock kept between a vault and the edge of the map or another vault, for tunnels to pass.
const MARGIN: i32 = 2;
/// How many random places are compared for each vault.
const PLACEMENT_TRIES: usize = 30;
/// Random vaults with their margins cover at most this much of the map, to leave space for rooms.
const MAX_COVERED_PERCENT: i32 = 40;
/// How many random vaults a floor has if there are no regions to say so.
const VAULTS_WITHOUT_A_REGION: i32 = 1;
const MAX_RANDOM_VAULTS: i32 = 50;
/// A smaller map gets no random vault that needs a remedy, since it may have no place for a lever.
const MIN_CELLS_FOR_REMEDIES: i32 = 600;
/// A drawing that is wider than it is high by more than this is never turned. Cells are tall, so
/// it would look wrong on its side.
const MAX_EXTRA_WIDTH_TO_TURN: i32 = 4;

/// Why a vault is on a floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Its `floor`, its region's `halls` or the floor's type put it there. It may hold uniques, and monsters of weight 0.
    Required,
    Random,
}

/// A vault as one floor will have it.
pub struct VaultPlan<'a> {
    pub id: Id,
    pub vault: &'a Vault,
    /// The vault's map after turning and mirroring, with each random glyph replaced by its choice.
    pub drawing: Grid<char>,
    pub presence: Presence,
    pub is_whole_floor: bool,
    /// Where it goes. This is `None` before [`find_areas`], and afterwards if it did not fit.
    pub area: Option<Rect>,
}

/// Chooses the vaults of a floor, the required ones first. A vault that is a whole floor is used
/// only if it is the first, and then it is the only one.
pub fn choose<'a>(
    rules: &'a Rules,
    depth: u32,
    floor_type: Option<&FloorType>,
    rng: &mut Rng,
) -> Vec<VaultPlan<'a>> {
    let floor_region = rules.region_at(depth);
    let mut plans = Vec::new();
    let mut required = required_vaults(rules, depth, floor_region, rng);
    if let Some(floor_type) = floor_type {
        required.extend(rng.pick(&floor_type.vaults));
    }
    for &id in &required {
        plans.extend(VaultPlan::new(rules, id, Presence::Required, rng));
    }
    if plans.first().is_some_and(|plan| plan.is_whole_floor) {
        plans.truncate(1);
        return plans;
    }

    let mut choices = Vec::new();
    for (&id, vault) in rules.vaults.iter() {
        let is_of_floor_type = floor_type.is_some_and(|it| it.vaults.contains(&id));
        // The floor type has placed one of its vaults already, and gets no second by chance.
        if can_appear_at_random(vault, rules, depth, floor_region) && !is_of_floor_type {
            choices.push((id, vault.weight));
        }
    }
    let count = match floor_region {
        Some(floor_region) => floor_region.region.vaults.roll(rng),
        None => VAULTS_WITHOUT_A_REGION,
    };
    for _ in 0..count.min(MAX_RANDOM_VAULTS).min(choices.len() as i32) {
        let Some(id) = rng.weighted(choices.iter().copied()) else {
            break;
        };
        choices.retain(|&(other, _)| other != id);
        plans.extend(VaultPlan::new(rules, id, Presence::Random, rng));
    }

    plans.retain(|plan| !plan.is_whole_floor);
    plans
}

/// Returns the vaults that name this floor, and on a region's last floor one of its halls.
fn required_vaults(
    rules: &Rules,
    depth: u32,
    floor_region: Option<FloorRegion>,
    rng: &mut Rng,
) -> Vec<Id> {
    let mut ids = Vec::new();
    for (&id, vault) in rules.vaults.iter() {
        if vault.floor == Some(depth) {
            ids.push(id);
        }
    }
    if let Some(floor_region) = floor_region
        && floor_region.is_last_floor
        && !floor_region.region.halls.is_empty()
    {
        ids.extend(rng.pick(&floor_region.region.halls));
    }
    ids
}

fn can_appear_at_random(
    vault: &Vault,
    rules: &Rules,
    depth: u32,
    floor_region: Option<FloorRegion>,
) -> bool {
    let suits_region = vault.regions.is_empty()
        || floor_region.is_some_and(|floor_region| vault.regions.contains(&floor_region.id));
    let suits_depth = (vault.min_depth..=vault.max_depth).contains(&depth);
    let map_cells = rules.dungeon.width * rules.dungeon.height;
    let suits_map = vault.remedies.is_empty() || map_cells >= MIN_CELLS_FOR_REMEDIES;
    vault.floor.is_none() && vault.weight > 0 && suits_region && suits_depth && suits_map
}

impl<'a> VaultPlan<'a> {
    /// Rolls the vault's orientation and its random glyphs. Returns `None` if it is too large for the map.
    fn new(rules: &'a Rules, id: Id, presence: Presence, rng: &mut Rng) -> Option<Self> {
        let vault = &rules.vaults[&id];
        let mut drawing = vault.drawing();
        let width = drawing.width();
        let height = drawing.height();

        let can_turn =
            width <= height + MAX_EXTRA_WIDTH_TO_TURN && vault.fits(height, width, &rules.dungeon);
        let orientation = Orientation {
            is_turned: can_turn && rng.percent(50),
            flips_x: rng.percent(50),
            flips_y: rng.percent(50),
        };
        choose_random_glyphs(&mut drawing, vault, rng);
        let drawing = orientation.apply(&drawing);

        if !vault.fits(drawing.width(), drawing.height(), &rules.dungeon) {
            return None;
        }
        Some(Self {
            id,
            vault,
            drawing,
            presence,
            is_whole_floor: vault.is_whole_floor(),
            area: None,
        })
    }
}

/// Replaces each glyph whose legend has `any_of` or `one_of` by one of its choices.
fn choose_random_glyphs(drawing: &mut Grid<char>, vault: &Vault, rng: &mut Rng) {
    let mut one_of_choices: BTreeMap<char, char> = BTreeMap::new();
    for pos in drawing.bounds().cells() {
        let glyph = drawing[pos];
        let Some(entry) = vault.legend_entry(glyph) else {
            continue;
        };
        let mut pick = || rng.pick(&vault.outcomes(glyph)).unwrap_or(glyph);
        // `one_of` chooses once for all cells with this glyph, and `any_of` anew for each.
        if !entry.one_of.is_empty() {
            drawing[pos] = *one_of_choices.entry(glyph).or_insert_with(pick);
        } else if !entry.any_of.is_empty() {
            drawing[pos] = pick();
        }
    }
}

/// One of the eight ways to lay a drawing on the map.
struct Orientation {
    /// Whether rows become columns, after any mirroring.
    is_turned: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    fn apply(&self, drawing: &Grid<char>) -> Grid<char> {
        let width = drawing.width();
        let height = drawing.height();
        let mut result = if self.is_turned {
            Grid::new(height, width, ' ')
        } else {
            Grid::new(width, height, ' ')
        };
        for from in drawing.bounds().cells() {
            let x = if self.flips_x {
                width - 1 - from.x
            } else {
                from.x
            };
            let y = if self.flips_y {
                height - 1 - from.y
            } else {
                from.y
            };
            let to = if self.is_turned {
                Pos::new(y, x)
            } else {
                Pos::new(x, y)
            };
            result[to] = drawing[from];
        }
        result
    }
}

/// Looks for a place for each plan that has none yet.
pub fn find_areas(plans: &mut [VaultPlan], tiles: &Grid<TerrainRole>, rng: &mut Rng) {
    let bounds = tiles.bounds();
    let mut taken: Vec<Rect> = plans.iter().filter_map(|plan| plan.area).collect();
    for plan in plans.iter_mut().filter(|plan| plan.area.is_none()) {
        let size = plan.drawing.bounds();
        if plan.is_whole_floor {
            let x = (bounds.width - size.width) / 2;
            let y = (bounds.height - size.height) / 2;
            plan.area = Some(Rect { x, y, ..size });
        } else if plan.presence == Presence::Required
            || leaves_space_for_rooms(size, &taken, bounds)
        {
            plan.area = least_open_area(size, &taken, tiles, rng);
            taken.extend(plan.area);
        }
    }
}

/// Returns whether one more vault of this `size` stays within [`MAX_COVERED_PERCENT`].
fn leaves_space_for_rooms(size: Rect, taken: &[Rect], bounds: Rect) -> bool {
    let mut covered = 0;
    for area in taken.iter().chain([&size]) {
        let with_margin = area.grown(MARGIN);
        covered += with_margin.width * with_margin.height;
    }
    covered * 100 <= bounds.width * bounds.height * MAX_COVERED_PERCENT
}

/// Tries random places clear of the `taken` ones, and returns the one that covers the least open ground.
fn least_open_area(
    size: Rect,
    taken: &[Rect],
    tiles: &Grid<TerrainRole>,
    rng: &mut Rng,
) -> Option<Rect> {
    let mut candidates = Vec::new();
    for _ in 0..PLACEMENT_TRIES {
        let x = rng.between(MARGIN, tiles.width() - MARGIN - size.width);
        let y = rng.between(MARGIN, tiles.height() - MARGIN - size.height);
        let area = Rect { x, y, ..size };
        if !taken.iter().any(|other| other.grown(MARGIN).overlaps(area)) {
            candidates.push(area);
        }
    }
    let open_cells = |area: &Rect| area.cells().filter(|&pos| !tiles[pos].is_wall()).count();
    candidates.into_iter().min_by_key(open_cells)
}
